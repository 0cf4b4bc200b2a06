"""JSON as models write it.

Strict parsers refuse what models write every day, and repairing ones finish a cut-off reply for the model, which would
put an action in its mouth. This one takes any complete object, however it is quoted, and nothing less.
"""

import re
from collections.abc import Callable
from typing import Any

QUOTES = {'"': '"', "'": "'", "“": "”", "‘": "’", "„": "“", "«": "»", "「": "」", "『": "』", "＂": "＂"}
"""Each opening mark, with its closing one."""
OBJECT_START = rf"[{{｛]\s*+[{''.join(QUOTES)}]?(?P<key>[\w\\ -]{{1,60}}+)[{''.join(QUOTES.values())}]?\s*+[:：]"

_MAX_DEPTH = 32
_STRING = "|".join(rf"{opening}(?:[^{opening}{closing}\\]++|\\.)*+{closing}" for opening, closing in QUOTES.items())
_TOKEN = re.compile(rf"\s*+(?:(?P<string>{_STRING})|(?P<word>[\w.+-]++)|(?P<other>.|\Z))", re.DOTALL)
_PAIR = re.compile(r'"((?:[^"\\]++|\\.)*+)"\s*+:\s*+"((?:[^"\\]++|\\.)*+)"', re.DOTALL)
_ONLY_STRINGS = re.compile(rf"\{{(?:\s*+{_PAIR.pattern}\s*+(?:,|(?=\}})))++\s*+\}}", re.DOTALL)
_ASCII = dict(zip("｛｝［］：，、،", "{}[]:,,,", strict=True))
_NUMBER = re.compile(r"-?[0-9]{1,18}(?P<fraction>(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?)")
_CONSTANTS = {"true": True, "false": False, "null": None, "none": None}
_ESCAPE = re.compile(r"(?:\\u[0-9a-fA-F]{4})++|\\.", re.DOTALL)
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f", "\\": "\\", "/": "/", '"': '"', "'": "'"}


def parse_object(text: str, start: int) -> tuple[dict[str, Any] | None, int]:
    """The object that opens at `start`, or None if it is broken; and how far the text was read."""
    # Nearly every reply is such an object, and token by token it would take a twentieth of a step's CPU.
    if plain := _ONLY_STRINGS.match(text, start):
        pairs = _PAIR.findall(plain[0])
        if len(fields := {plain_key(unescape(key)): unescape(value) for key, value in pairs}) == len(pairs):
            return fields, plain.end()
    parser = _Parser(text, start)
    try:
        return parser.value(parser.token(), depth=0), parser.position
    except _Broken:
        return None, parser.position


def plain_key(key: str) -> str:
    """In lower case, with `-` for `_` and spaces, and without Markdown's backslashes."""
    return key.strip().lower().replace("\\", "").replace("_", "-").replace(" ", "-")


def unescape(content: str) -> str:
    """The value of a JSON or Python string, given what is between its quotes. An unknown escape stays as written."""
    return _ESCAPE.sub(_unescaped, content) if "\\" in content else content


def _unescaped(escape: re.Match[str]) -> str:
    written = escape[0]
    if len(written) == 2:
        return _ESCAPED.get(written[1], written)
    # Half of a surrogate pair could be neither stored nor sent back to the model.
    return bytes.fromhex(written.replace("\\u", "")).decode("utf-16-be", errors="replace")


class _Broken(Exception):
    pass


def _mark(token: re.Match[str]) -> str | None:
    return _ASCII.get(token["other"], token["other"])


class _Parser:
    """JSON, plus other quotes and punctuation, bare keys, raw newlines, trailing commas and Python's constants."""

    def __init__(self, text: str, position: int) -> None:
        self._text = text
        self.position = position

    def token(self) -> re.Match[str]:
        token = _TOKEN.match(self._text, self.position)
        assert token
        # A quote that stands alone opens a string that never closes, so the rest of the text is inside it.
        self.position = len(self._text) if token["other"] in QUOTES else token.end()
        return token

    def value(self, token: re.Match[str], depth: int) -> Any:
        if token["string"]:
            return unescape(token["string"][1:-1])
        if word := token["word"]:
            if number := _NUMBER.fullmatch(word):
                return float(word) if number["fraction"] else int(word)
            if word.lower() in _CONSTANTS:
                return _CONSTANTS[word.lower()]
        elif depth < _MAX_DEPTH and _mark(token) == "{":
            return self._object(depth + 1)
        elif depth < _MAX_DEPTH and _mark(token) == "[":
            return self._items(self.value, "]", depth + 1)
        raise _Broken

    def _object(self, depth: int) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        for key, value in self._items(self._field, "}", depth):
            if fields.setdefault(key, value) != value:
                raise _Broken
        return fields

    def _field(self, token: re.Match[str], depth: int) -> tuple[str, Any]:
        key = unescape(token["string"][1:-1]) if token["string"] else token["word"]
        if key is None or _mark(self.token()) != ":":
            raise _Broken
        return plain_key(key), self.value(self.token(), depth)

    def _items(self, read: Callable[[re.Match[str], int], Any], closer: str, depth: int) -> list[Any]:
        items = []
        while _mark(token := self.token()) != closer:
            items.append(read(token, depth))
            separator = _mark(self.token())
            if separator == closer:
                break
            if separator != ",":
                raise _Broken
        return items
