"""Filter a run's episodes, and page through them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ghostei_engine.store.reader import RunReader
from ghostei_engine.store.records import OUTCOMES
from ghostei_engine.viewer.errors import BadAddress
from ghostei_engine.viewer.marks import EPISODES, MARK, MARKS
from ghostei_judge.endings import Ending

PAGE_SIZE = 100

_INSTRUCTION = "json_extract(definition, '$.instruction')"
_TEXT_FILTERS = {
    **{name: f"e.{name} = ?" for name in ("task", "arm", "backend", "device", "status", "ending")},
    "scenario": "t.scenario = ?",
    "set": "t.task_set = ?",
    "result": f"{MARK} = ?",
    "q": f"e.task IN (SELECT id FROM tasks WHERE instr(lower(id || ' ' || {_INSTRUCTION}), lower(?)))",
}
_FLAG_FILTERS = {
    **{name: f"e.{name} = ?" for name in OUTCOMES},
    "retried": "((SELECT count(*) FROM attempts WHERE episode = e.id) > 1) = ?",
}
_FILTERS = {**_TEXT_FILTERS, **_FLAG_FILTERS, "repeat": "e.repeat = ?"}
_ORDER = "e.task, e.arm, e.repeat"


@dataclass(frozen=True, slots=True)
class Selection:
    """The filters of a URL, which are named after `export`'s fields. All must hold."""

    given: dict[str, str]
    where: str
    values: tuple[str | int, ...]

    @classmethod
    def parse(cls, query: Mapping[str, str], *, beside: tuple[str, ...]) -> "Selection":
        """`beside` are the page's other parameters. A misspelt filter must not pass for one that all episodes meet."""
        given = {name: value for name, value in query.items() if value and name not in beside}
        if strangers := sorted(given.keys() - _FILTERS):
            raise BadAddress(f"there is no filter {strangers[0][:40]!r}; choose from {', '.join(sorted(_FILTERS))}")
        values = tuple(_value(name, text) for name, text in given.items())
        return cls(given, " AND ".join(_FILTERS[name] for name in given) or "1", values)


@dataclass(frozen=True, slots=True, kw_only=True)
class Page:
    number: int
    """From 1."""
    last: int
    total: int
    rows: list[dict[str, Any]]


def page(reader: RunReader, selection: Selection, number: int) -> Page:
    """A number past either end gives the page at that end, since a live run's selections grow and shrink."""
    (counted,) = reader.rows(f"SELECT count(*) AS total FROM {EPISODES} WHERE {selection.where}", *selection.values)
    last = max(1, -(-counted["total"] // PAGE_SIZE))
    number = min(max(number, 1), last)
    query = f"""
        SELECT e.*, t.task_set, {MARK} AS result, {_INSTRUCTION} AS instruction,
            (SELECT count(*) FROM attempts WHERE episode = e.id) AS attempts
        FROM {EPISODES} WHERE e.id IN (
            SELECT e.id FROM {EPISODES} WHERE {selection.where} ORDER BY {_ORDER} LIMIT {PAGE_SIZE} OFFSET ?
        ) ORDER BY {_ORDER}
    """
    rows = list(reader.rows(query, *selection.values, (number - 1) * PAGE_SIZE))
    return Page(number=number, last=last, total=counted["total"], rows=rows)


def neighbours(reader: RunReader, selection: Selection, episode: Mapping[str, Any]) -> tuple[int | None, int | None]:
    """The ids of the selected episodes before and after this one."""

    def nearest(comparison: str, order: str) -> int | None:
        query = f"""
            SELECT e.id FROM {EPISODES} WHERE {selection.where} AND ({_ORDER}) {comparison} (?, ?, ?)
            ORDER BY {order} LIMIT 1
        """
        rows = list(reader.rows(query, *selection.values, episode["task"], episode["arm"], episode["repeat"]))
        return rows[0]["id"] if rows else None

    return nearest("<", "e.task DESC, e.arm DESC, e.repeat DESC"), nearest(">", _ORDER)


def choices(reader: RunReader) -> dict[str, list[str]]:
    """What the form offers for each of its filters."""
    backends = reader.rows("SELECT DISTINCT backend FROM episodes WHERE backend IS NOT NULL ORDER BY 1")
    return {
        "arm": sorted(arm.name for arm in reader.manifest.arms),
        "set": [row["task_set"] for row in reader.rows("SELECT DISTINCT task_set FROM tasks ORDER BY 1")],
        "result": [*MARKS],
        "ending": [ending.value for ending in Ending],
        "backend": [row["backend"] for row in backends],
        "exposed": ["true", "false"],
        "retried": ["true", "false"],
    }


def whole_number(name: str, text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text):
        raise BadAddress(f"{name} is a whole number, and {text[:40]!r} is not one")
    return int(text)


def _value(name: str, text: str) -> str | int:
    if name in _TEXT_FILTERS:
        return text.encode(errors="replace").decode()
    if name not in _FLAG_FILTERS:
        return whole_number(name, text)
    if text not in ("true", "false"):
        raise BadAddress(f"{name} is true or false, not {text[:40]!r}")
    return int(text == "true")
