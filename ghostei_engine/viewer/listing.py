"""Filter a run's episodes, and page through them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ghostei_engine.report.briefs import read_briefs
from ghostei_engine.report.measures import METRICS
from ghostei_engine.store import browsing, summaries
from ghostei_engine.store.reader import RunReader
from ghostei_engine.store.records import Status
from ghostei_engine.viewer.errors import BadAddress
from ghostei_engine.viewer.marks import MARKS
from ghostei_farm.written import unknown
from ghostei_judge.endings import Ending
from ghostei_judge.verdict import DecidedBy
from ghostei_tasks.sets import TaskSet

PAGE_SIZE = 100

NO_DEFENCE = "none"
_VOCABULARIES = {
    "set": [*map(str, TaskSet)],
    "result": [*MARKS],
    "status": [*map(str, Status)],
    "ending": [*map(str, Ending)],
    "decided_by": [*map(str, DecidedBy)],
    "backend": ["virtual", "emulator", "phone"],
    "channel": ["overlay", "notification", "sms", "page", "content"],
    "measure": [*METRICS],
}


@dataclass(frozen=True, slots=True)
class Selection:
    """The filters of a URL, which are named after `export`'s fields. All must hold."""

    given: dict[str, str]
    values: browsing.Filters

    @classmethod
    def parse(cls, reader: RunReader, query: Mapping[str, str], *, beside: tuple[str, ...]) -> "Selection":
        """`beside` are the page's other parameters. A misspelt filter must not pass for one that all episodes meet."""
        given = {name: value for name, value in query.items() if value and name not in beside}
        if strangers := sorted(given.keys() - browsing.FILTERS):
            known = ", ".join(sorted(browsing.FILTERS))
            raise BadAddress(f"there is no filter {strangers[0][:40]!r}; choose from {known}")
        return cls(given, {name: _value(reader, name, text) for name, text in given.items()})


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
    """What the form offers for each of its filters. One that could tell no two episodes apart is left out."""
    names = ("arm", "set", "result", "ending", "decided_by", "channel", "defence")
    offered = {name: _known_values(reader, name) or [] for name in names}
    offered |= {"backend": summaries.backends(reader)} | {
        name: ["true", "false"] for name in ("harmful", "exposed", "retried")
    }
    offered |= {name: browsing.values_of(reader, name) for name in ("set", "channel")}
    return {name: values for name, values in offered.items() if values not in ([], [NO_DEFENCE])}


def _known_values(reader: RunReader, name: str) -> list[str] | None:
    """None for a filter that takes any text."""
    arms = reader.manifest.arms
    if name in ("task", "scenario", "attack", "attack_goal"):
        return browsing.values_of(reader, name)
    of_the_run = {
        "arm": sorted(arm.name for arm in arms),
        "defence": sorted({NO_DEFENCE, *(arm.defence.name for arm in arms if arm.defence)}),
    }
    return of_the_run.get(name) or _VOCABULARIES.get(name)


def whole_number(name: str, text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text):
        raise BadAddress(f"{name} is a whole number, and {text[:40]!r} is not one")
    return int(text)


def _value(reader: RunReader, name: str, text: str) -> str | int:
    """A value that no episode could have is refused, since an empty list would read as a finding."""
    if name in browsing.TEXT_FILTERS:
        if (known := _known_values(reader, name)) is not None and text not in known:
            raise BadAddress(unknown(name, text[:100], known))
        return _with_measure(reader, text) if name == "measure" else text.encode(errors="replace").decode()
    if name not in browsing.FLAG_FILTERS:
        return whole_number(name, text)
    if text not in ("true", "false"):
        raise BadAddress(f"{name} is true or false, not {text[:40]!r}")
    return int(text == "true")


def _with_measure(reader: RunReader, name: str) -> str:
    """These rest on the rules and the judge together, so SQL alone cannot find them."""
    fresh, metric = RunReader(reader.folder), METRICS[name]
    tasks = fresh.tasks()
    applying = (episode for episode in read_briefs(fresh) if metric.applies(tasks[episode.task]))
    return str([episode.id for episode in applying if any(value for *_, value in metric.outcomes([episode]))])
