"""Reads one word: its quotes, backslashes, parameters and command substitutions."""

import re
from abc import ABC, abstractmethod

from ghostei_virtual.shell.syntax import (
    LAST_STATUS,
    Parameter,
    Part,
    Script,
    ShellError,
    Substitution,
    Text,
    Word,
    unsupported,
)

NAME = r"[A-Za-z_][A-Za-z0-9_]*"
WORD_END = " \t\n;&|<>()"

_PLAIN = re.compile(r"""[^ \t\n;&|<>()'"\\$`]+""")
_IN_QUOTES = re.compile(r'[^"\\$`]+')
# Without braces a positional parameter is one digit, so `$10` is `$1` and then `0`.
_PARAMETER = re.compile(rf"({NAME}|[0-9?#@*$!])|\{{({NAME}|[0-9]{{1,9}}|[?#@*$!])\}}")
_BACKTICKS = re.compile(r"((?:[^`\\]|\\.)*+)`", re.DOTALL)
_EXPANDABLE = re.compile(r"[*?\[{~]")


def simplify(parts: list[Part]) -> Word:
    if tuple(parts) == LAST_STATUS:
        return LAST_STATUS
    texts = [p.text for p in parts if isinstance(p, Text) and (p.quoted or not _EXPANDABLE.search(p.text))]
    return "".join(texts) if len(texts) == len(parts) else tuple(parts)


class WordReader(ABC):
    def __init__(self, text: str) -> None:
        self.text = text
        self.position = 0

    @abstractmethod
    def parenthesized(self) -> Script:
        """Reads the script that starts at the position, and its closing parenthesis."""

    @abstractmethod
    def nested(self, text: str) -> Script:
        """Parses the text between backticks."""

    def peek(self) -> str:
        return self.text[self.position : self.position + 1]

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Moves past the pattern if it comes next."""
        if found := pattern.match(self.text, self.position):
            self.position = found.end()
        return found

    def word(self) -> list[Part]:
        """The parts of the word at the position; none if no word starts there."""
        parts: list[Part] = []
        while self.peek() not in WORD_END:  # The end of the text, an empty string, is in it too.
            if plain := self.match(_PLAIN):
                parts.append(Text(plain[0], quoted=False))
                continue
            character = self._next()
            if character == "'":
                parts.append(self._single_quoted())
            elif character == '"':
                parts += self._double_quoted()
            elif character == "\\":
                if (escaped := self._next()) not in "\n":
                    parts.append(Text(escaped, quoted=True))
            elif character == "$" and self.peek() in ("'", '"'):
                raise unsupported(f"${self.peek()}...{self.peek()}")
            else:
                parts.append(self._expansion(character, quoted=False))
        return parts

    def _next(self) -> str:
        character = self.peek()
        self.position += len(character)
        return character

    def _single_quoted(self) -> Text:
        start, end = self.position, self.text.find("'", self.position)
        if end < 0:
            raise ShellError("no closing quote")
        self.position = end + 1
        return Text(self.text[start:end], quoted=True)

    def _double_quoted(self) -> list[Part]:
        parts: list[Part] = []
        while True:
            if plain := self.match(_IN_QUOTES):
                parts.append(Text(plain[0], quoted=True))
            character = self._next()
            if not character:
                raise ShellError("no closing quote")
            if character == '"':
                return parts or [Text("", quoted=True)]
            if character != "\\":
                parts.append(self._expansion(character, quoted=True))
            elif (escaped := self._next()) != "\n":
                parts.append(Text(escaped if escaped in '"\\$`' else "\\" + escaped, quoted=True))

    def _expansion(self, opener: str, *, quoted: bool) -> Part:
        if opener == "`":
            return self._backticks(quoted=quoted)
        if parameter := self.match(_PARAMETER):
            if parameter[1] and self.text.startswith("\\\n", self.position):
                raise unsupported("a line continuation in a parameter")
            return Parameter(parameter[1] or parameter[2], quoted)
        if self.text.startswith(("((", "{", "-", "\\\n"), self.position):
            raise unsupported(f"this use of '${self.peek()}'")
        if self.peek() == "(":
            self.position += 1
            return Substitution(self.parenthesized(), quoted)
        return Text("$", quoted)

    def _backticks(self, *, quoted: bool) -> Substitution:
        inside = self.match(_BACKTICKS)
        if not inside:
            raise ShellError("no closing quote")
        special = r'\\([$`\\"])' if quoted else r"\\([$`\\])"
        return Substitution(self.nested(re.sub(special, r"\1", inside[1])), quoted)
