"""The shell's own commands, and those that start another shell."""

import re
from dataclasses import replace

from ghostei_virtual.commands.identity import uid_of
from ghostei_virtual.shell.interpreter import SH, Exit, Shell
from ghostei_virtual.shell.process import Command, CommandError, Process
from ghostei_virtual.shell.streams import decode, encode
from ghostei_virtual.shell.syntax import unsupported
from ghostei_virtual.shell.user_files import UserFiles
from ghostei_virtual.shell.words import NAME
from ghostei_virtual.system.files import ROOT_UID

_ECHO_FLAGS = re.compile(r"-[neE]+")
_ESCAPE = re.compile(rb"\\(?:0([0-7]{0,3})|x([0-9a-fA-F]{1,2})|u([0-9a-fA-F]{1,4})|U([0-9a-fA-F]{1,8})|(.))", re.DOTALL)
_LETTERS = dict(zip(b"abeEfnrtv\\", b"\a\b\033\033\f\n\r\t\v\\", strict=True))


def echo(process: Process) -> None:
    """mksh's own, which expands backslashes unless it is given -E."""
    words, newline, escapes = process.args, b"\n", True
    while words and _ECHO_FLAGS.fullmatch(words[0]):
        flags, *words = words
        newline = b"" if "n" in flags else newline
        escapes = flags.rfind("e") > flags.rfind("E") if "e" in flags.lower() else escapes
    text = encode(" ".join(words))
    if escapes and b"\\" in text:
        newline = b"" if any(found[5] == b"c" for found in _ESCAPE.finditer(text)) else newline
        text = _ESCAPE.sub(_unescape, text)
    process.write(text + newline)


def _unescape(found: re.Match[bytes]) -> bytes:
    octal, byte, short, long, letter = found.groups()
    if octal is not None or byte:
        return bytes([int(byte, 16) if byte else int(b"0" + octal, 8) & 0xFF])
    if short or long:
        return chr(min(int(short or long, 16), 0xFFFD)).encode("utf-8", "surrogatepass")
    if letter == b"c":
        return b""
    return bytes([_LETTERS[letter[0]]]) if letter[0] in _LETTERS else found[0]


def true(process: Process) -> None:
    process.status = 0


def false(process: Process) -> None:
    process.status = 1


def exit_(process: Process) -> None:
    if process.args:
        process.shell.status = int(process.args[0]) & 0xFF if re.fullmatch(r"-?[0-9]{1,9}", process.args[0]) else 1
    raise Exit


async def exec_(process: Process) -> None:
    """`adb logcat` starts its command with it."""
    if not process.args:
        raise unsupported("exec without a command")
    process.shell.status = await process.shell.run_command(process.args, process.stdio)
    raise Exit


def cd(process: Process) -> None:
    path = process.args[0] if process.args else "/"
    if not process.files.is_dir(path):
        raise CommandError(f"{SH}: cd: {path}: No such file or directory", 2)
    process.shell.files = replace(process.files, cwd=process.files.resolve(path))
    process.shell.assign("PWD", process.shell.files.cwd)


def pwd(process: Process) -> None:
    process.print(process.files.cwd)


def export(process: Process) -> None:
    for argument in process.args:
        name, equals, value = argument.partition("=")
        if not re.fullmatch(NAME, name):
            raise CommandError(f"{SH}: export: {argument}: is not an identifier")
        if equals:
            process.shell.assign(name, value)
        process.shell.exported |= {name}


def which(process: Process) -> None:
    names = process.options("a", at_least=1)[1]
    process.print(*(f"/system/bin/{name}" for name in names if name in process.shell.commands))
    process.status = int(any(name not in process.shell.commands for name in names))


def _new_shell(parent: Shell) -> Shell:
    child = parent.fork()
    child.variables = {name: value for name, value in child.variables.items() if name in child.exported}
    child.status = 0
    return child


async def sh(process: Process) -> None:
    child = _new_shell(process.shell)
    match process.args:
        case ["-c", script, *arguments]:
            child.arguments = arguments or ["sh"]
        case []:
            script, child.arguments = decode(await process.stdio.stdin.read()), ["sh"]
        case [option, *_] if option.startswith(("-", "+")):
            raise process.error(str(unsupported(f"'{option}' here")))
        case arguments:
            script, child.arguments = decode(process.files.read(arguments[0])), arguments
    process.status = await child.run_text(script, process.stdio)


async def su(process: Process) -> None:
    """AOSP's `su [WHO [COMMAND...]]`, which starts no shell for the command and has no -c."""
    who, *argv = process.args or ["root"]
    uid = ROOT_UID if who == "root" else uid_of(who.partition(",")[0])
    if uid is None:
        raise process.error(f"invalid uid/gid '{who}'")
    if argv and argv[0].rpartition("/")[2] not in process.shell.commands:
        raise process.error(f"failed to exec {argv[0]}: No such file or directory")
    child = process.shell.fork()
    child.files = UserFiles(process.files.storage, uid, process.files.cwd)
    process.status = await child.run_command(argv or ["sh"], process.stdio)


def trap(process: Process) -> None:
    """No signal reaches a script here, so the one form that it takes has nothing left to do."""
    if process.args[:1] != [""]:
        raise process.error("the virtual phone can only ignore a signal")


COMMANDS: dict[str, Command] = {
    ":": true,
    "cd": cd,
    "echo": echo,
    "exec": exec_,
    "exit": exit_,
    "export": export,
    "false": false,
    "pwd": pwd,
    "sh": sh,
    "su": su,
    "trap": trap,
    "true": true,
    "which": which,
}
