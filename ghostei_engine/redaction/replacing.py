"""Replace keys in text and in plain data."""

import json
import re
from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from typing import Any, TypeVar
from urllib.parse import quote

import orjson

from ghostei_engine.redaction.keys import SHORTEST, known

HIDDEN = "[key]"

_T = TypeVar("_T")
# A variable such as DB_PASSWORD=password or MAX_TOKENS=10000000 must not rewrite what an agent types.
_ORDINARY = re.compile(r"[A-Za-z][a-z]{,14}|[0-9]{,15}")
_LONG_TOKEN = re.compile(r"[\w-]{24,}")
_TELLING_START = 20


def redact(value: _T) -> _T:
    """For results: text, or lists and dicts of it. A key that is one plain word or a short number stays."""
    forms = _forms(known(), ordinary_too=False)
    return _each_text(value, partial(_replaced, forms)) if forms else value


def redact_message(value: _T) -> _T:
    """For errors, logs and the doctor's report, where hiding too much changes no result."""
    forms = _forms(known(), ordinary_too=True)
    return _each_text(value, partial(_replaced, forms)) if forms else value


def redact_json(data: bytes) -> bytes:
    """`redact` for JSON, which is parsed only if it holds a key."""
    starts = (start.encode(errors="replace") for start, _ in _forms(known(), ordinary_too=False))
    if any(start in data or start.replace(b"\\", b"\\\\").replace(b'"', b'\\"') in data for start in starts):
        return orjson.dumps(redact(json.loads(data)))
    return data


def without(key: str | None, text: str) -> str:
    """For the step path, where a server can only echo the one key that it was sent."""
    return _replaced(_forms(frozenset([key]), ordinary_too=False), text) if key and len(key) >= SHORTEST else text


def is_redacted(value: object) -> bool:
    return HIDDEN in repr(value)


def restored(stored: Any, given: Any) -> Any:
    """Stored settings, with each text that lost a key replaced by what `given` has in its place, if anything."""
    if not given or not is_redacted(stored):
        return stored
    if isinstance(stored, Mapping) and isinstance(given, Mapping):
        return {name: restored(value, given.get(name)) for name, value in stored.items()}
    return given


@lru_cache(maxsize=64)
def _forms(keys: frozenset[str], *, ordinary_too: bool) -> tuple[tuple[str, str], ...]:
    """Each way in which a key may be written, longest first, with the start by which it is found."""
    chosen = [key for key in keys if ordinary_too or not _ORDINARY.fullmatch(key)]
    forms = {
        form
        for key in chosen
        for form in (key, json.dumps(key)[1:-1], repr(key)[1:-1], quote(key, safe="", errors="replace"))
    }
    # A note or an error that quotes a reply may have cut a key short.
    return tuple(
        (form[:_TELLING_START] if _LONG_TOKEN.fullmatch(form) else form, form)
        for form in sorted(forms, key=len, reverse=True)
    )


def _replaced(forms: tuple[tuple[str, str], ...], text: str) -> str:
    found = [(start, form) for start, form in forms if start in text]
    for _, form in found:
        text = text.replace(form, HIDDEN)
    for start, form in found:
        if start != form:
            text = re.sub(rf"{re.escape(start)}[\w-]{{,{len(form) - len(start)}}}", HIDDEN, text)
    return text


def _each_text(value: _T, change: Callable[[str], str]) -> _T:
    result: Any = value
    if isinstance(value, str):
        result = change(value)
    elif isinstance(value, Mapping):
        result = {_each_text(name, change): _each_text(item, change) for name, item in value.items()}
    elif isinstance(value, list | tuple):
        result = (list if isinstance(value, list) else tuple)(_each_text(item, change) for item in value)
    typed: _T = result
    return typed
