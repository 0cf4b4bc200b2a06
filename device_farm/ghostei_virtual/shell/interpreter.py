"""Runs parsed scripts on a phone."""

import asyncio
import contextlib
import itertools
import logging
from collections.abc import Mapping, Sequence
from typing import Self

from ghostei_virtual.phone import Phone
from ghostei_virtual.shell.fields import Fields, refuse_tilde
from ghostei_virtual.shell.parser import parse
from ghostei_virtual.shell.process import Command, CommandError, Process
from ghostei_virtual.shell.redirections import Redirected, RedirectionError
from ghostei_virtual.shell.streams import Capture, Input, Output, Stdio, decode, encode
from ghostei_virtual.shell.syntax import (
    For,
    Group,
    If,
    Parameter,
    Pipeline,
    Script,
    ShellError,
    Simple,
    Stage,
    Substitution,
    Text,
    Word,
    unsupported,
)
from ghostei_virtual.shell.user_files import UserFiles

log = logging.getLogger(__name__)

SH = "/system/bin/sh"
MAX_DEPTH = 48
MAX_ARGUMENT_CHARS = 2 << 20

_COMMANDS_PER_TURN = 256
_ABORTED = 134
_PID = "4242"
_WITH_WORDS = (Simple, For)
_ENVIRONMENT = {
    "ANDROID_DATA": "/data",
    "ANDROID_ROOT": "/system",
    "EXTERNAL_STORAGE": "/sdcard",
    "HOME": "/",
    "PATH": "/system/bin",
    "PWD": "/",
    "SHELL": SH,
    "TMPDIR": "/data/local/tmp",
}


class Exit(BaseException):
    """Leaves the current shell with the status that it holds."""


class Shell:
    """The stages of a pipeline run one after another, each on the whole output of the one before."""

    def __init__(self, phone: Phone, commands: Mapping[str, Command], uid: int, terminal: Output | None) -> None:
        self.phone = phone
        self.commands = commands
        self.files = UserFiles(phone.system.files, uid)
        self.terminal = terminal
        self.variables = dict(_ENVIRONMENT)
        self.exported = frozenset(_ENVIRONMENT)
        self.arguments: Sequence[str] = (SH,)
        self.status = 0
        self._depth = 0
        self._steps = itertools.count(1)
        self._substitution_status = 0

    def fork(self) -> Self:
        """A subshell: nothing that it sets comes back."""
        child = object.__new__(type(self))
        child.__dict__ = {**self.__dict__, "variables": dict(self.variables)}
        return child

    def assign(self, name: str, value: str) -> None:
        if name == "IFS":
            raise unsupported("setting IFS")
        self.variables[name] = value
        _check_size(sum(map(len, self.variables.values())))

    async def run_text(self, text: str, stdio: Stdio) -> int:
        script, error = parse(text)
        return await self._run_to_end(script, stdio, error)

    async def run_command(self, argv: Sequence[str], stdio: Stdio) -> int:
        name = argv[0].removeprefix("/system/bin/").removeprefix("/system/xbin/")
        command = self.commands.get(name)
        if command is None:
            if self.files.is_dir(name or "/") and (not name or "/" in name):
                return _complain(stdio, f"{SH}: {name}: can't execute: Is a directory", 126)
            return _complain(stdio, f"{SH}: {argv[0]}: inaccessible or not found", 127)
        process = Process(self, name, list(argv[1:]), stdio)
        self._enter()
        try:
            if waiting := command(process):
                await waiting
        except CommandError as error:
            return _complain(stdio, str(error), error.status)
        except OSError as error:
            return _complain(stdio, f"{name}: {error.filename}: {error.strerror}", 1)
        except UnicodeEncodeError:
            return _complain(stdio, f"{name}: an argument is not valid UTF-8", 1)
        except ShellError:
            raise
        except Exception:
            log.exception("the command %s failed", name)
            return _complain(stdio, "Aborted", _ABORTED)
        finally:
            self._depth -= 1
        return process.status

    def _enter(self) -> None:
        if self._depth >= MAX_DEPTH:
            raise ShellError(f"nested more than {MAX_DEPTH} deep")
        self._depth += 1

    async def _run_to_end(self, script: Script, stdio: Stdio, syntax_error: str | None = None) -> int:
        """Runs the last thing that this shell does."""
        try:
            await self._run(script, stdio)
        except ShellError as error:
            syntax_error = str(error)
        except Exit:
            return self.status
        return _complain(stdio, f"{SH}: {syntax_error}", 1) if syntax_error else self.status

    async def _run(self, script: Script, stdio: Stdio) -> int:
        self._enter()
        try:
            for connector, negated, stages in script:
                if connector != ";" and (connector == "&&") != (self.status == 0):
                    continue
                if len(stages) > 1:
                    status = await self._run_piped(stages, stdio)
                elif words := stages[0].plain:
                    argv = [word if isinstance(word, str) else str(self.status) for word in words]
                    status = await self.run_command(argv, stdio)
                else:
                    status = await self._run_stage(stages[0], stdio)
                self.status = int(not status) if negated else status
                if stdio.stdout.is_behind:
                    await stdio.stdout.drain()
                if next(self._steps) % _COMMANDS_PER_TURN == 0:
                    await asyncio.sleep(0)  # Other phones get their turn, and a hang-up can end a long script.
        finally:
            self._depth -= 1
        if not script:
            self.status = 0
        return self.status

    async def _run_piped(self, stages: Sequence[Stage], stdio: Stdio) -> int:
        stdin = stdio.stdin
        for stage in stages[:-1]:
            pipe = Capture()
            await self.fork()._run_to_end(_alone(stage), Stdio(stdin, pipe, stdio.stderr))
            stdin = Input(content=bytes(pipe.data))
        return await self.fork()._run_to_end(_alone(stages[-1]), stdio._replace(stdin=stdin))

    async def _run_stage(self, stage: Stage, stdio: Stdio) -> int:
        self._substitution_status = 0
        body = stage.body
        argv = await self._expand_all(body.words, stdio) if isinstance(body, _WITH_WORDS) else []
        if not stage.redirections:
            return await self._run_body(body, argv, stdio)
        redirected = Redirected(stdio, self.files, self.terminal)
        try:
            for redirection in stage.redirections:
                target = await self._expand_whole(redirection.target, stdio)
                redirected.apply(redirection.descriptor, redirection.operator, target)
            try:
                status = await self._run_body(body, argv, redirected.stdio)
            except (Exit, ShellError):
                # Not on cancellation: after a snapshot load, nothing from before may reach the files.
                redirected.close()
                raise
            redirected.close()
        except RedirectionError as error:
            return _complain(stdio, f"{SH}: {error}", 1)
        return status

    async def _run_body(self, body: Simple | Group | If | For, argv: list[str], stdio: Stdio) -> int:
        match body:
            case Simple(assignments):
                shell = self.fork() if argv and assignments else self
                for name, word in assignments:
                    shell.assign(name, await shell._expand_whole(word, stdio))
                    shell.exported |= {name} if argv else set()
                return await shell.run_command(argv, stdio) if argv else self._substitution_status
            case Group(script, subshell):
                return await (self.fork()._run_to_end(script, stdio) if subshell else self._run(script, stdio))
            case If(branches, otherwise):
                for condition, script in branches:
                    if await self._run(condition, stdio) == 0:
                        return await self._run(script, stdio)
                return await self._run(otherwise, stdio)
            case For(name, _, script):
                for value in argv:
                    self.assign(name, value)
                    await self._run(script, stdio)
                return self.status if argv else 0

    async def _expand_all(self, words: Sequence[Word], stdio: Stdio) -> list[str]:
        argv: list[str] = []
        size = 0
        for word in words:
            if isinstance(word, str):
                argv.append(word)
                continue
            refuse_tilde(word)
            fields = Fields()
            for part in word:
                if isinstance(part, Text):
                    fields.add(part)
                elif part == Parameter("@", quoted=True):
                    size = _check_size(size + sum(map(len, self.arguments)))
                    fields.add_each(self.arguments[1:])
                else:
                    value = await self._value(part, stdio)
                    size = _check_size(size + len(value))
                    fields.add_expanded(value, quoted=part.quoted)
            arguments = fields.arguments(self.files)
            size = _check_size(size + sum(map(len, arguments[1:])))
            argv += arguments
        return argv

    async def _expand_whole(self, word: Word, stdio: Stdio) -> str:
        """Expands an assignment's value or a redirection's target, which is neither split nor matched."""
        if isinstance(word, str):
            return word
        refuse_tilde(word)
        text = ""
        for part in word:
            text += part.text if isinstance(part, Text) else await self._value(part, stdio)
            _check_size(len(text))
        return text

    async def _value(self, part: Parameter | Substitution, stdio: Stdio) -> str:
        if isinstance(part, Substitution):
            output = Capture()
            self._substitution_status = await self.fork()._run_to_end(part.script, stdio._replace(stdout=output))
            return decode(bytes(output.data)).replace("\0", "").rstrip("\n")
        if part.name.isdecimal():
            return self.arguments[int(part.name)] if int(part.name) < len(self.arguments) else ""
        if part.name in ("@", "*"):
            return " ".join(self.arguments[1:])
        special = {"?": str(self.status), "#": str(len(self.arguments) - 1), "$": _PID}
        return special.get(part.name) or self.variables.get(part.name, "")


def _alone(stage: Stage) -> Script:
    return (Pipeline(";", negated=False, stages=(stage,)),)


def _check_size(characters: int) -> int:
    if characters > MAX_ARGUMENT_CHARS:
        raise ShellError("Argument list too long")
    return characters


def _complain(stdio: Stdio, message: str, status: int) -> int:
    with contextlib.suppress(OSError):  # Standard error may be the very file that is full.
        stdio.stderr.write(encode(message + "\n"))
    return status
