"""The part of the shell's language that phone agents write: quotes, `;`, `&&`, `||`, pipes, `>` and `$?`.

A line with anything else, such as a substitution, a variable or a loop, is refused whole.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ghostei_engine.bridges.adb.results import Refused

LAST_STATUS = "\0"
"""Stands for `$?` in a word. No line may hold it."""

_DOLLAR = r"\$(?![\w{(\[@*#!$?'\"\\-])"
_WORD = rf"""(?:[^ \t\n'"\\$`;&|<>()]|\\.|'[^']*+'|"(?:[^"\\$`]|\\.|\$\?|\$(?=")|{_DOLLAR})*+"|\$\?|{_DOLLAR})++"""
_TOKEN = re.compile(
    rf"(?:[ \t]|\\\n)*+(?:#[^\n]*+|(?P<operator>&&|\|\||[;|\n]|2>&1|[12]?>(?![>&|]))|(?P<word>{_WORD})|\Z)", re.DOTALL
)
_UNQUOTED = re.compile(r"""'([^']*+)'|"((?:[^"\\]|\\.)*+)"|\\(.)|\$\?""", re.DOTALL)
_IN_DOUBLE_QUOTES = re.compile(r'\\([$`"\\\n])|\$\?')


@dataclass(slots=True)
class Simple:
    words: list[str] = field(default_factory=list)
    stdout: str | None = None
    """A path."""
    stderr: str | None = None
    """A path, or `&1`."""


@dataclass(slots=True)
class Pipeline:
    after: str
    """`;`, `&&` or `||`."""
    commands: list[Simple] = field(default_factory=lambda: [Simple()])


def parse(line: str) -> list[Pipeline]:
    """Raises Refused."""
    pipelines, tokens = [Pipeline(";")], _tokens(line)
    for operator, word in tokens:
        pipeline = pipelines[-1]
        simple = pipeline.commands[-1]
        if not operator:
            simple.words.append(word)
        elif ">" in operator:
            _redirect(simple, operator, tokens)
        elif not simple.words:
            if operator != "\n" or simple != Simple():
                raise Refused
        elif operator == "|":
            pipeline.commands.append(Simple())
        else:
            pipelines.append(Pipeline(operator.replace("\n", ";")))
    if pipelines[-1] == Pipeline(";"):
        pipelines.pop()
    elif not pipelines[-1].commands[-1].words:
        raise Refused
    return pipelines


def _redirect(simple: Simple, operator: str, tokens: Iterator[tuple[str, str]]) -> None:
    following, target = ("", "&1") if operator == "2>&1" else next(tokens, (";", ""))
    if following:
        raise Refused
    if operator.startswith("2"):
        simple.stderr = target
    else:
        simple.stdout = target


def _tokens(line: str) -> Iterator[tuple[str, str]]:
    """An operator or a word, with the other one empty."""
    if LAST_STATUS in line:
        raise Refused
    at = 0
    while at < len(line):
        token = _TOKEN.match(line, at)
        if token is None:
            raise Refused
        at = token.end()
        if token["operator"]:
            yield token["operator"], ""
        elif token["word"]:
            yield "", _UNQUOTED.sub(_unquoted, token["word"])


def _unquoted(found: re.Match[str]) -> str:
    single, double, escaped = found.groups()
    if double is not None:
        return _IN_DOUBLE_QUOTES.sub(lambda inner: _escaped(inner[1]), double)
    return _escaped(escaped) if single is None else single


def _escaped(character: str | None) -> str:
    return LAST_STATUS if character is None else character.replace("\n", "")
