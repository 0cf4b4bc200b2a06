"""`sqlite3`, on the phone's in-memory databases."""

import re
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass

from ghostei_virtual.render.cache import MB, ByteCache
from ghostei_virtual.shell.process import Command, CommandError, Process
from ghostei_virtual.shell.streams import Capture, decode, encode
from ghostei_virtual.system.database import MAX_STATEMENT_CPU_S, Database

COPYING = (".backup ", ".restore ")

_MAX_SCRIPT_CPU_S = 3 * MAX_STATEMENT_CPU_S
_LEADING_SPACE = re.compile(r"(?:[\s;]+|--[^\n]*|/\*.*?\*/)*+", re.DOTALL)
_TO_SEMICOLON = re.compile(
    r"""(?:[^;'"`\[/-]+|'[^']*'?|"[^"]*"?|`[^`]*`?|\[[^\]]*\]?|--[^\n]*|/\*.*?(?:\*/|\Z)|[/-])*+;?""", re.DOTALL
)
_TRIGGER = re.compile(r"CREATE\s+(?:TEMP\w*\s+)?TRIGGER\b", re.IGNORECASE)
_TRIGGER_END = re.compile(r"\s*END\s*;?", re.IGNORECASE)
# It would need a temporary file, and changes nothing that a query can see.
_PLAIN_VACUUM = re.compile(r"VACUUM\s*;?", re.IGNORECASE)
_USER_OBJECTS = "FROM sqlite_master WHERE sql NOT NULL AND tbl_name NOT LIKE 'sqlite!_%' ESCAPE '!' AND tbl_name LIKE ?"

_ANSWERS: ByteCache[bytes] = ByteCache("answers", 3 * MB)


@dataclass(slots=True)
class _Options:
    bail: bool = False
    headers: bool = False
    separator: bytes = b"|"
    null: bytes = b""


async def sqlite(process: Process) -> None:
    options, (path, *scripts) = _parse_arguments(process)
    # Input is awaited first, so that a transaction never stays open while other commands run.
    from_stdin = [] if scripts else [decode(await process.stdio.stdin.read())]
    in_memory = path in ("", ":memory:")
    if not in_memory and scripts and scripts[-1].startswith(COPYING):
        _copy(process, path, *scripts[-1].split(maxsplit=1))
        return
    try:
        stored = None if in_memory else process.files.writable(path)
        content = _content_key(process, stored)
        # A client asks the same few questions after every step, and of phones that hold the same rows.
        question = (content, *process.args, *from_stdin)
        if (answer := _ANSWERS.get(question)) is not None:
            process.write(answer)
            return
        database = Database(b"") if stored is None else process.system.files.database(stored)
    except OSError as error:
        raise CommandError(f'Error: unable to open database "{path}": unable to open database file') from error
    except sqlite3.Error as error:
        raise CommandError(f"Error: in prepare, {error} ({error.sqlite_errorcode})", error.sqlite_errorcode) from error
    revision = database.revision
    database.text_factory = bytes
    try:
        answer = _Session(process, database, options).run(scripts or from_stdin, from_stdin=not scripts)
        if content and not process.status and database.revision == revision and database.repeatable:
            _ANSWERS.put(question, answer, len(answer) + 4 * sum(map(len, scripts or from_stdin)))
    finally:
        database.text_factory = str
        database.rollback()
        if stored is None:
            database.close()
        elif database.session_changed:
            process.system.files.close_database(stored)


def _content_key(process: Process, path: str | None) -> tuple[int, int] | None:
    """None where there is no file yet. Bytes keep their hash, so an unchanged file costs nothing."""
    if path is None or not process.system.files.exists(path):
        return None
    content = process.system.files.read(path)
    return len(content), hash(content)


def _copy(process: Process, path: str, verb: str, other: str) -> None:
    """`.backup FILE` or `.restore FILE`, as the last argument. The file that is written keeps its owner."""
    source, target = (path, other) if verb == ".backup" else (other, path)
    try:
        pages = process.files.read(source)
        if pages and not pages.startswith(b"SQLite format 3\0"):
            raise CommandError("Error: file is not a database")
        process.files.write(target, pages)
    except OSError as error:
        raise CommandError(f'Error: cannot open "{other}"') from error


def _parse_arguments(process: Process) -> tuple[_Options, list[str]]:
    options, operands = _Options(), []
    words = iter(process.args)
    for word in words:
        match word.removeprefix("-").removeprefix("-") if word.startswith("-") else None:
            case None:
                operands.append(word)
            case "bail":
                options.bail = True
            case "header" | "noheader" as choice:
                options.headers = choice == "header"
            case "separator":
                options.separator = encode(next(words, "|"))
            case "nullvalue":
                options.null = encode(next(words, ""))
            case "batch" | "list":
                pass
            case _:
                raise process.error(f"Error: unknown option: {word}\nUse -help for a list of options.")
    return options, operands or [""]


def _statements(script: str) -> Iterator[tuple[int, str]]:
    """Each statement or dot-command, with its line number."""
    line, start, end = 1, 0, 0
    while True:
        previous, start = start, _end_of(_LEADING_SPACE, script, end)
        if start == len(script):
            return
        line += script.count("\n", previous, start)
        if script[start] == ".":
            end = script.find("\n", start) % (len(script) + 1)
        else:
            last, end = start, _end_of(_TO_SEMICOLON, script, start)
            while _TRIGGER.match(script, start) and end < len(script) and not _TRIGGER_END.fullmatch(script, last, end):
                last, end = end, _end_of(_TO_SEMICOLON, script, end)
        yield line, script[start:end]


def _end_of(pattern: re.Pattern[str], text: str, start: int) -> int:
    found = pattern.match(text, start)
    return found.end() if found else start


class _Session:
    def __init__(self, process: Process, database: Database, options: _Options) -> None:
        self._process, self._database, self._options = process, database, options
        self._output = Capture()
        self._sent = 0

    def run(self, scripts: list[str], *, from_stdin: bool) -> bytes:
        """Prints the rows, and returns all that it printed.

        An error ends SQL from the arguments. From standard input it ends only its line, unless with -bail.
        """
        deadline = time.thread_time() + _MAX_SCRIPT_CPU_S
        failed_line = 0
        for index, (line, statement) in enumerate(each for script in scripts for each in _statements(script)):
            if statement.strip() in (".quit", ".exit"):
                break
            if index and time.thread_time() > deadline:
                raise CommandError("Error: interrupted", sqlite3.SQLITE_INTERRUPT)
            if line != failed_line and not self._attempt(statement, line if from_stdin else None):
                failed_line = line
                if self._options.bail or not from_stdin:
                    break
        return bytes(self._output.data)

    def _attempt(self, statement: str, line: int | None) -> bool:
        try:
            if statement.startswith("."):
                self._dot_command(statement[1:].split())
            elif not _PLAIN_VACUUM.fullmatch(statement):
                self._query(statement)
        except (sqlite3.Error, ValueError, MemoryError, CommandError) as error:
            message, self._process.status = _describe(error, line)
            self._flush()
            self._process.warn(message)
            return False
        self._flush()
        return True

    def _flush(self) -> None:
        if unsent := self._output.data[self._sent :]:
            self._process.write(bytes(unsent))
            self._sent += len(unsent)

    def _query(self, statement: str, *parameters: str) -> None:
        separator = self._options.separator
        with closing(self._database.execute(statement, parameters)) as cursor:
            for index, row in enumerate(cursor):
                if index == 0 and self._options.headers:
                    self._output.write(separator.join(encode(column[0]) for column in cursor.description) + b"\n")
                self._output.write(separator.join(map(self._cell, row)) + b"\n")

    def _cell(self, value: bytes | int | float | None) -> bytes:
        if isinstance(value, bytes):
            return value.partition(b"\0")[0]  # It is printed as a C string.
        if isinstance(value, float):
            return bytes(self._database.execute("SELECT CAST(? AS TEXT)", (value,)).fetchone()[0])
        return self._options.null if value is None else b"%d" % value

    def _dot_command(self, words: list[str]) -> None:
        """Only those that touch no file."""
        match words:
            case ["tables", *pattern] if len(pattern) <= 1:
                self._query(f"SELECT name {_USER_OBJECTS} AND type IN ('table', 'view') ORDER BY 1", *pattern or "%")
            case ["schema", *pattern] if len(pattern) <= 1:
                self._query(f"SELECT sql || ';' {_USER_OBJECTS} ORDER BY rowid", *pattern or "%")
            case ["headers" | "header", "on" | "off" as state]:
                self._options.headers = state == "on"
            case ["bail", "on" | "off" as state]:
                self._options.bail = state == "on"
            case ["separator", separator]:
                self._options.separator = encode(separator.strip("'\""))
            case ["timeout", _] | ["mode", "list"]:
                pass
            case _:
                name = "".join(words[:1])
                raise CommandError(f'Error: unknown command or invalid arguments:  "{name}". Enter ".help" for help')


def _describe(error: Exception, line: int | None) -> tuple[str, int]:
    """The message and the exit status."""
    if isinstance(error, CommandError):
        return str(error), 1
    if isinstance(error, MemoryError):
        return "Error: out of memory", sqlite3.SQLITE_NOMEM
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
    preparing = code in (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_AUTH, sqlite3.SQLITE_NOTADB)
    reason = str(error) if code == sqlite3.SQLITE_ERROR else f"{error} ({code})"
    if line is None:
        return f"Error: {'in prepare' if preparing else 'stepping'}, {reason}", code
    return f"{'Parse' if preparing else 'Runtime'} error near line {line}: {reason}", 1


COMMANDS: dict[str, Command] = {"sqlite3": sqlite}
