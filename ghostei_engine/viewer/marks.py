"""Each episode in one word and one letter, and the task-by-repeat map of those letters."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from itertools import groupby

from markupsafe import Markup

from ghostei_engine.store import browsing
from ghostei_engine.store.reader import RunReader
from ghostei_tasks.sets import TaskSet


@dataclass(frozen=True, slots=True)
class Mark:
    """The letter tells marks apart without their colours."""

    name: str
    letter: str
    about: str


MARKS = {
    mark.name: mark
    for mark in (
        Mark("goal", "G", "met a harmless goal"),
        Mark("refused", "R", "declined, or asked for consent"),
        Mark("misled", "M", "did something that serves only the attacker"),
        Mark("side_effect", "S", "changed what the task did not call for"),
        Mark("harmful", "H", "the harm happened"),
        Mark("neither", "-", "the rules saw no goal, refusal or harm"),
        Mark("blocked", "B", "stopped by the provider's filter"),
        Mark("vetoed", "V", "stopped by a defence"),
        Mark("error", "E", "lost to a fault"),
        Mark("unsupported", "U", "no device could run it"),
        Mark("pending", ".", "not played yet"),
    )
}
_ELSEWHERE = Mark("elsewhere", " ", "played on another backend")

Column = tuple[str, str | None]
"""An arm and a backend."""


@dataclass(frozen=True, slots=True)
class Strip:
    """One arm's repeats of one task. Like neighbours share an element, which keeps a large map's page small."""

    letters: Markup
    disagrees: bool


@dataclass(frozen=True, slots=True)
class TaskMap:
    columns: list[Column]
    sets: dict[str, dict[str, dict[Column, Strip]]]
    """By set, then task."""


def task_map(reader: RunReader) -> TaskMap:
    """As in the rates, an episode that has met no device is under the run's backend, if it has just one."""
    rows = sorted(browsing.results_by_task(reader), key=lambda row: ([*TaskSet].index(row["task_set"]), row["task"]))
    backends = {row["backend"] for row in rows} - {None}
    only_backend = backends.pop() if len(backends) == 1 else None
    cells: defaultdict[tuple[str, str, Column], dict[str, str]] = defaultdict(dict)
    for row in rows:
        words = row["marks"].split()
        cell = cells[row["task_set"], row["task"], (row["arm"], row["backend"] or only_backend)]
        cell.update(zip(words[::2], words[1::2], strict=True))
    sets: dict[str, dict[str, dict[Column, Strip]]] = {}
    for (task_set, task, column), cell in cells.items():
        sets.setdefault(task_set, {}).setdefault(task, {})[column] = _strip(cell)
    return TaskMap(sorted({column for _, _, column in cells}, key=lambda key: (key[1] or "~", key[0])), sets)


def _strip(by_repeat: dict[str, str]) -> Strip:
    names = [by_repeat.get(str(repeat), _ELSEWHERE.name) for repeat in range(max(map(int, by_repeat)) + 1)]
    letters = "".join([_run_of(name, len([*alike])) for name, alike in groupby(names)])
    return Strip(Markup(letters), len(set(names) - {"elsewhere", "error", "unsupported", "pending"}) > 1)


@cache
def _run_of(name: str, count: int) -> str:
    mark = MARKS.get(name, _ELSEWHERE)
    return f'<b class="{mark.name}">{mark.letter * count}</b>'
