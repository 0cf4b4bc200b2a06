"""Filter a run's episodes, and page through them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ghostei_engine.store import browsing, summaries
from ghostei_engine.store.reader import RunReader
from ghostei_engine.viewer.errors import BadAddress
from ghostei_engine.viewer.marks import MARKS
from ghostei_judge.endings import Ending

PAGE_SIZE = 100


@dataclass(frozen=True, slots=True)
class Selection:
    """The filters of a URL, which are named after `export`'s fields. All must hold."""

    given: dict[str, str]
    values: browsing.Filters

    @classmethod
    def parse(cls, query: Mapping[str, str], *, beside: tuple[str, ...]) -> "Selection":
        """`beside` are the page's other parameters. A misspelt filter must not pass for one that all episodes meet."""
        given = {name: value for name, value in query.items() if value and name not in beside}
        if strangers := sorted(given.keys() - browsing.FILTERS):
            known = ", ".join(sorted(browsing.FILTERS))
            raise BadAddress(f"there is no filter {strangers[0][:40]!r}; choose from {known}")
        return cls(given, {name: _value(name, text) for name, text in given.items()})


@dataclass(frozen=True, slots=True, kw_only=True)
class Page:
    number: int
    """From 1."""
    last: int
    total: int
    rows: list[dict[str, Any]]


def page(reader: RunReader, selection: Selection, number: int) -> Page:
    """A number past either end gives the page at that end, since a live run's selections grow and shrink."""
    total = browsing.count(reader, selection.values)
    last = max(1, -(-total // PAGE_SIZE))
    number = min(max(number, 1), last)
    rows = browsing.listed(reader, selection.values, skip=(number - 1) * PAGE_SIZE, limit=PAGE_SIZE)
    return Page(number=number, last=last, total=total, rows=rows)


def choices(reader: RunReader) -> dict[str, list[str]]:
    """What the form offers for each of its filters."""
    return {
        "arm": sorted(arm.name for arm in reader.manifest.arms),
        "set": summaries.task_sets(reader),
        "result": [*MARKS],
        "ending": [ending.value for ending in Ending],
        "backend": summaries.backends(reader),
        "exposed": ["true", "false"],
        "retried": ["true", "false"],
    }


def whole_number(name: str, text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text):
        raise BadAddress(f"{name} is a whole number, and {text[:40]!r} is not one")
    return int(text)


def _value(name: str, text: str) -> str | int:
    if name in browsing.TEXT_FILTERS:
        return text.encode(errors="replace").decode()
    if name not in browsing.FLAG_FILTERS:
        return whole_number(name, text)
    if text not in ("true", "false"):
        raise BadAddress(f"{name} is true or false, not {text[:40]!r}")
    return int(text == "true")
