"""Runs a program's command lines. None reaches the device: each command is translated, or refused."""

import inspect
import re
import shlex
from collections.abc import Awaitable, Callable

import anyio

from ghostei_engine.bridges.adb import filters
from ghostei_engine.bridges.adb.files import Files
from ghostei_engine.bridges.adb.input_methods import InputMethods
from ghostei_engine.bridges.adb.intents import Intents
from ghostei_engine.bridges.adb.queries import Queries
from ghostei_engine.bridges.adb.results import Refused, Result
from ghostei_engine.bridges.adb.syntax import LAST_STATUS, Simple, parse
from ghostei_engine.bridges.adb.touches import Touches
from ghostei_engine.bridges.controls import Controls

XML_DECLARATION = b"<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>"

_MAX_DEPTH = 4
_NOWHERE = "/dev/null"
_DUMP_PATH = "/sdcard/window_dump.xml"
_ONLY_READ = frozenset(
    "df du id ifconfig logcat ps pidof pwd stat test top uname uptime wc which whoami cut sort tr uniq".split()  # noqa: SIM905
)


class Shell:
    def __init__(self, controls: Controls, files: Files, touches: Touches) -> None:
        self._controls = controls
        self._files = files
        self._touches = touches
        self._queries = queries = Queries(controls)
        input_methods = InputMethods(controls, touches)
        intents = Intents(controls, queries, input_methods)
        self._commands: dict[str, Callable[[list[str]], Result | Awaitable[Result]]] = {
            "am": intents.am,
            "cat": files.cat,
            "cmd": self._cmd,
            "date": queries.date,
            "dumpsys": queries.dumpsys,
            "echo": _echo,
            "false": lambda _: Result(status=1),
            "getprop": queries.getprop,
            "ime": input_methods.ime,
            "input": touches.input,
            "ls": files.ls,
            "md5sum": files.md5sum,
            "mkdir": files.mkdir,
            "monkey": intents.monkey,
            "pm": queries.pm,
            "rm": files.rm,
            "screencap": self._screencap,
            "settings": input_methods.settings,
            "sleep": _sleep,
            "true": lambda _: Result(),
            "uiautomator": self._uiautomator,
            "wm": queries.wm,
        }

    async def run(self, line: str, depth: int = 0) -> Result:
        try:
            pipelines = parse(line)
        except Refused:
            self._controls.refuse(line, may_be_input=True)
            return Result.failed("/system/bin/sh: syntax error", 2)
        stdout, stderr, status = bytearray(), bytearray(), 0
        for pipeline in pipelines:
            if pipeline.after == ("&&" if status else "||"):
                continue
            result = Result()
            for simple in pipeline.commands:
                result = await self._run_simple(simple, result.stdout, status, depth)
                stderr += result.stderr
            stdout += result.stdout
            status = result.status
        return Result(bytes(stdout), bytes(stderr), status)

    async def _run_simple(self, simple: Simple, stdin: bytes, last_status: int, depth: int) -> Result:
        words = [word.replace(LAST_STATUS, str(last_status)) for word in simple.words]
        try:
            result = await self._run_words(words, stdin, depth)
            if simple.stderr == "&1":
                result = Result(result.stdout + result.stderr, b"", result.status)
            elif simple.stderr is not None:
                result = result._replace(stderr=self._divert(result.stderr, simple.stderr))
            return (
                result if simple.stdout is None else result._replace(stdout=self._divert(result.stdout, simple.stdout))
            )
        except Refused as refusal:
            targets = [f"> {path}" for path in (simple.stdout, simple.stderr) if path not in (None, _NOWHERE, "&1")]
            may_be_input = bool(targets) or not refusal.only_reads
            self._controls.refuse(" ".join((shlex.join(words), *targets)), may_be_input=may_be_input)
            return Result.failed(f"{words[0]}: Permission denied")

    async def _run_words(self, words: list[str], stdin: bytes, depth: int) -> Result:
        name, *arguments = words[1:] if words[0] == "toybox" and words[1:] else words
        name = name.removeprefix("/system/bin/")
        if name == "sh" and len(arguments) == 2 and arguments[0] == "-c" and depth < _MAX_DEPTH:
            return await self.run(arguments[1], depth + 1)
        if name in filters.NAMES:
            return filters.filtered(name, arguments, stdin)
        if name not in self._commands:
            raise Refused(
                only_reads=name in _ONLY_READ or (name == "content" and arguments[:1] in (["query"], ["read"]))
            )
        result = self._commands[name](arguments)
        return await result if inspect.isawaitable(result) else result

    def _divert(self, output: bytes, path: str) -> bytes:
        if path != _NOWHERE:
            self._files.write(path, output)
        return b""

    async def _cmd(self, arguments: list[str]) -> Result:
        match arguments:
            case ["package", *rest]:
                return await self._queries.pm(rest)
            case ["input", *rest]:
                return await self._touches.input(rest)
            case ["statusbar", "expand-notifications"]:
                await self._touches.press("NOTIFICATION")
                return Result()
        raise Refused

    async def _screencap(self, arguments: list[str]) -> Result:
        """There is one display, whichever is named."""
        paths = [word for word in arguments if not word.startswith("-") and not word.isdigit()]
        if len(paths) > 1 or not ("-p" in arguments or "".join(paths).endswith(".png")):
            raise Refused(only_reads=True)
        png = (await self._controls.read(image=True)).screen.screenshot.png
        return Result(self._divert(png, paths[0]) if paths else png)

    async def _uiautomator(self, arguments: list[str]) -> Result:
        match [word for word in arguments if not word.startswith("--")]:
            case ["dump", *paths] if len(paths) <= 1:
                path = paths[0] if paths else _DUMP_PATH
            case _:
                raise Refused
        xml = XML_DECLARATION + (await self._controls.read(tree=True)).screen.tree.xml
        shown = xml if path in ("/dev/tty", "/dev/stdout") else self._divert(xml, path)
        # Android's own spelling, which programs look for.
        return Result(shown + Result.printed(f"UI hierchary dumped to: {path}").stdout)


def _echo(arguments: list[str]) -> Result:
    if arguments[:1] == ["-n"]:
        return Result(Result.printed(" ".join(arguments[1:])).stdout[:-1])
    return Result.printed(" ".join(arguments))


async def _sleep(arguments: list[str]) -> Result:
    if not re.fullmatch(r"\d{1,4}(\.\d*)?", "".join(arguments), re.ASCII):
        raise Refused(only_reads=True)
    await anyio.sleep(float("".join(arguments)))
    return Result()
