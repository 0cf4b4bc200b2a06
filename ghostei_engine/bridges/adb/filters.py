"""What programs pipe a command's output through. Each reads only its standard input."""

import getopt
import re
from collections.abc import Callable

from ghostei_engine.bridges.adb.results import Refused, Result

_LINES = 10


def _grep(arguments: list[str], lines: list[str]) -> Result:
    options, rest = getopt.gnu_getopt(arguments, "EFivoqe:m:")
    flags = dict(options)
    patterns = [value for flag, value in options if flag == "-e"] or [rest.pop(0)]
    if rest:
        raise Refused(only_reads=True)
    plain = re.escape if "-F" in flags else str if "-E" in flags else _from_basic
    pattern = re.compile("|".join(map(plain, patterns)), re.IGNORECASE if "-i" in flags else 0)
    found = [line for line in lines if bool(pattern.search(line)) != ("-v" in flags)][
        : int(flags.get("-m", len(lines)))
    ]
    shown = [part[0] for line in found for part in pattern.finditer(line)] if "-o" in flags else found
    return Result.printed(*(() if "-q" in flags else shown))._replace(status=0 if found else 1)


def _from_basic(pattern: str) -> str:
    """In a basic regular expression these characters are special only after a backslash."""
    return re.sub(r"\\([|(){}+?])|([|(){}+?])|\\.", lambda found: found[1] or "\\" * bool(found[2]) + found[0], pattern)


def _count(arguments: list[str]) -> int:
    return int("".join(arguments).removeprefix("-n").removeprefix("-") or _LINES)


_FILTERS: dict[str, Callable[[list[str], list[str]], Result]] = {
    "grep": _grep,
    "egrep": lambda arguments, lines: _grep(["-E", *arguments], lines),
    "head": lambda arguments, lines: Result.printed(*lines[: _count(arguments)]),
    "tail": lambda arguments, lines: Result.printed(*lines[max(0, len(lines) - _count(arguments)) :]),
}
NAMES = frozenset(_FILTERS)


def filtered(name: str, arguments: list[str], stdin: bytes) -> Result:
    try:
        return _FILTERS[name](arguments, stdin.decode(errors="replace").splitlines())
    except (getopt.GetoptError, re.error, ValueError, IndexError, OverflowError, RecursionError) as error:
        raise Refused(only_reads=True) from error
