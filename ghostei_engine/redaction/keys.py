"""Which texts are keys: those in the environment, and those that a model's settings hold."""

import os
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any
from urllib.parse import urlsplit

# Shorter values are placeholders such as "EMPTY", and hiding those would change what a model said.
SHORTEST = 8

_NAME = re.compile(r"(?<!cache_)(key|token|secret|passw(or)?d|credential|authorization)s?(?![a-z])", re.IGNORECASE)
_TOKEN = re.compile(r"(?:(?:Bearer|Basic) +)?([\w.~+/=:-]+)", re.IGNORECASE)
_PREFIXED = re.compile(r"(sk|key|token|secret)[-_=]", re.IGNORECASE)
# A run of characters that no name of a route or a model has: long, or of letters mixed with digits.
_RANDOM = re.compile(r"[a-z0-9]{16}|(?=[a-z]*[0-9])(?=[0-9]*[a-z])[a-z0-9]{8}", re.IGNORECASE)
_SHORTEST_RANDOM_SEGMENT = 12

# For the whole process, as the environment is. Each is replaced and never changed, since threads read them.
_noted: frozenset[str] = frozenset()
_allowed: frozenset[str] = frozenset()


def known() -> frozenset[str]:
    """The environment is read each time, as an agent may load a .env file."""
    values = (os.environ.get(name, "").strip() for name in _secret_variables(tuple(os.environ)))
    return frozenset(value for value in (*values, *_noted) if len(value) >= SHORTEST) - _allowed


def note_settings(settings: Mapping[str, Any]) -> None:
    """Learn the keys of a model's settings: in its variable, its URLs' paths and its parameters."""
    global _noted
    urls = settings.get("base_url") or ()
    _noted |= {
        os.environ.get(settings.get("api_key_env") or "", "").strip(),
        *(key for url in ([urls] if isinstance(urls, str) else urls) for key in _in_path(url)),
        *_in_parameters("", settings.get("parameters")),
    }
    allow(settings["model"])


def allow(text: str) -> None:
    """What a task, a path or a model's name holds is no secret, and hiding it would change results."""
    global _allowed
    _allowed |= {key for key in known() if key in text}


@lru_cache(maxsize=1)
def _secret_variables(names: tuple[str, ...]) -> list[str]:
    return [name for name in names if _NAME.search(name)]


def _in_path(url: str) -> Iterator[str]:
    segments = urlsplit(url).path.split("/")
    for before, segment in zip(["", *segments], segments, strict=False):
        is_random = len(segment) >= _SHORTEST_RANDOM_SEGMENT and _RANDOM.search(segment)
        if is_random or _PREFIXED.match(segment) or _NAME.search(before):
            yield segment


def _in_parameters(name: str, value: object) -> Iterator[str]:
    if isinstance(value, Mapping):
        for inner, item in value.items():
            yield from _in_parameters(str(inner), item)
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _in_parameters(name, item)
    elif isinstance(value, str) and (token := _TOKEN.fullmatch(value)):
        has_scheme = token[1] != value
        if has_scheme or _NAME.search(name) or value.startswith("sk-"):
            yield token[1]
