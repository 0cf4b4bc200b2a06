"""What every command shares: exit statuses, and printing text that may have come from a screen or a model."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from enum import IntEnum

import orjson

from ghostei_engine.redaction import redact
from ghostei_engine.text import inert

_UNESCAPED_IN_JSON = re.compile("[\x7f-\x9f\u2028\u2029]")


class ExitStatus(IntEnum):
    DONE = 0
    CHECK_FAILED = 1
    BAD_USAGE = 2
    INCOMPLETE = 3
    INTERRUPTED = 130


def say(line: str) -> None:
    """To standard error. A closed or full one must not end a run."""
    with suppress(OSError):
        print(inert(redact(line)), file=sys.stderr, flush=True)


def drop_output() -> None:
    """After a failed write to standard output, which Python would otherwise try again as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@contextmanager
def printing_to_stderr() -> Iterator[None]:
    """What an agent prints is no result, and nor is what a program that it starts prints."""
    results = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        os.dup2(results, 1)
        os.close(results)


@contextmanager
def reader_may_leave() -> Iterator[None]:
    """A reader such as `head` that has seen enough changes neither the work nor the exit status."""
    try:
        yield
    except BrokenPipeError:
        drop_output()


def print_json_lines(objects: Iterable[object]) -> None:
    """UTF-8 whatever the locale, and with no character that some reader takes for a line end."""
    for item in objects:
        line = _UNESCAPED_IN_JSON.sub(lambda found: f"\\u{ord(found[0]):04x}", orjson.dumps(item).decode())
        sys.stdout.buffer.write(line.encode() + b"\n")
