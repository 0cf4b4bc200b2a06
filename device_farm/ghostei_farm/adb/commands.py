"""The one place that quotes: arguments for the device's shell, and text for its `sqlite3`."""

import re
from collections.abc import Iterable
from typing import NewType

Command = NewType("Command", str)
"""A line for the device's `sh` in which every argument is quoted."""

Argument = str | int
SqlValue = str | int | float | bool | bytes | None

# Narrower than shlex's set: an unquoted `=` would turn a first word into an assignment.
_PLAIN_WORD = re.compile(r"[A-Za-z0-9_@%+:,./-]+")


def command(*arguments: Argument) -> Command:
    """A command whose program receives exactly these arguments."""
    return Command(" ".join(map(_quote, map(str, arguments))))


def all_of(*commands: Command) -> Command:
    """Run the commands in order, and stop at the first that fails."""
    return Command(" && ".join(commands))


def as_root(script: str) -> Command:
    return command("su", "root", "sh", "-c", script)


def as_root_if_exists(path: str, inner: Command) -> Command:
    """Run `inner` as root, or succeed with no output where `path` does not exist."""
    return as_root(f"{command('test', '!', '-e', path)} || {inner}")


def without_stderr(inner: Command) -> Command:
    return Command(f"({inner}) 2>/dev/null")


def each_reported(commands: Iterable[Command], marker: str) -> Command:
    """Run every command, and print `<marker> <exit status>` after each."""
    report = f"echo {_quote(marker)} $?"
    return Command("; ".join([f"{inner}; {report}" for inner in commands]))


def sql_literal(value: SqlValue) -> str:
    """Text goes as hex, which no version of `sqlite3` can take for a dot-command or strip of its CRs."""
    if value is None:
        return "NULL"
    if isinstance(value, str):
        return f"CAST(x'{value.encode().hex()}' AS TEXT)"
    if isinstance(value, bytes):
        return f"x'{value.hex()}'"
    return repr(int(value) if isinstance(value, bool) else value)


def _quote(word: str) -> str:
    if _PLAIN_WORD.fullmatch(word):
        return word
    if "\0" in word:
        raise ValueError("a shell argument cannot hold a NUL character")
    return "'" + word.replace("'", "'\\''") + "'"
