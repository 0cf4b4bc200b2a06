"""A parsed script. Every node is immutable, so that parses can be cached."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple


class ShellError(Exception):
    """Ends the script with this message and status 1."""


def unsupported(what: str) -> ShellError:
    """For what mksh would run and this shell cannot. It refuses rather than guesses."""
    return ShellError(f"syntax error: {what} is not supported by the virtual phone")


@dataclass(frozen=True, slots=True)
class Text:
    text: str
    quoted: bool


@dataclass(frozen=True, slots=True)
class Parameter:
    name: str
    quoted: bool


@dataclass(frozen=True, slots=True)
class Substitution:
    script: Script
    quoted: bool


Part = Text | Parameter | Substitution
Word = str | tuple[Part, ...]
"""A plain string needs no expansion."""
LAST_STATUS: Word = (Parameter("?", quoted=False),)
"""Every `$?` that is a word by itself is this very object."""


class Redirection(NamedTuple):
    descriptor: int
    operator: str
    target: Word


class Simple(NamedTuple):
    assignments: tuple[tuple[str, Word], ...]
    words: tuple[Word, ...]


class Group(NamedTuple):
    script: Script
    subshell: bool


class If(NamedTuple):
    branches: tuple[tuple[Script, Script], ...]
    """Each condition, with what it guards."""
    otherwise: Script


class For(NamedTuple):
    name: str
    words: tuple[Word, ...]
    script: Script


class Stage(NamedTuple):
    body: Simple | Group | If | For
    redirections: tuple[Redirection, ...]
    plain: tuple[Word, ...] = ()
    """Its words, where it has nothing else and each is a string or `LAST_STATUS`. Most commands are such."""


class Pipeline(NamedTuple):
    connector: str
    """What ties it to the one before: `;`, `&&` or `||`."""
    negated: bool
    stages: tuple[Stage, ...]


Script = tuple[Pipeline, ...]
