"""How each result field is stored and read, worked out from its definition in `Episode`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from types import UnionType
from typing import Annotated, Any, get_args, get_origin, get_type_hints

import orjson

from ghostei_engine.store.records import Derived, Episode, EpisodeUpdate, Stored

EPISODES = "episodes e JOIN task_labels t ON t.id = e.task JOIN arms r ON r.name = e.arm"
"""The tables that a field's SQL may name, less `attempts`."""

_COLUMN_TYPES = {bool: "INTEGER", int: "INTEGER", float: "REAL", str: "TEXT", list: "TEXT", dict: "TEXT"}
_DECODERS: dict[type, Callable[[Any], Any]] = {bool: bool, list: orjson.loads, dict: orjson.loads}


@dataclass(frozen=True, slots=True)
class Field:
    name: str
    kind: type
    origin: Stored | Derived

    @property
    def sql(self) -> str:
        return self.origin.sql if isinstance(self.origin, Derived) else f"e.{self.name}"


def _defined() -> Iterator[Field]:
    for name, hint in get_type_hints(Episode, include_extras=True).items():
        if get_origin(hint) is Annotated:
            kind, origin = get_args(hint)
            kind = get_args(kind)[0] if isinstance(kind, UnionType) else kind
            yield Field(name, get_origin(kind) or kind, origin)


FIELDS = {field.name: field for field in _defined()}
"""All but `judge`, which is put together from the rows of `judgments`."""


def columns() -> dict[str, str]:
    """The SQL type of each stored field."""
    return {name: _COLUMN_TYPES[field.kind] for name, field in FIELDS.items() if isinstance(field.origin, Stored)}


def column_values(update: EpisodeUpdate) -> dict[str, object]:
    values = {}
    for name, field in FIELDS.items():
        if isinstance(field.origin, Stored):
            value: Any = update
            for attribute in field.origin.source.split("."):
                value = None if value is None else getattr(value, attribute)
            if field.origin.empty_is_null and not value:
                value = None
            values[name] = orjson.dumps(value).decode() if field.kind in (list, dict) and value is not None else value
    return values


def selected(names: Iterable[str]) -> str:
    return ", ".join(f'{FIELDS[name].sql} AS "{name}"' for name in names)


def decoded(names: Sequence[str], rows: Iterable[Sequence[Any]]) -> Iterator[list[Any]]:
    """Rows that begin with these fields, with each value as its field's type. Later columns stay as they are."""
    decoders = [(place, decode) for place, name in enumerate(names) if (decode := _DECODERS.get(FIELDS[name].kind))]
    for row in rows:
        values = list(row)
        for place, decode in decoders:
            if (value := values[place]) is not None:
                values[place] = decode(value)
        yield values
