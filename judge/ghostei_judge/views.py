"""The screens of a trace as the model judge is shown them, and which matter most where not all fit."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from ghostei_judge.exposure import exposed_step
from ghostei_tasks.task import Task
from ghostei_tasks.trace import Shot, Trace


@dataclass(frozen=True, slots=True)
class View:
    """One screen, for as long as it stayed the same."""

    shot: Shot
    steps: range
    """The steps that were decided on it."""
    is_last: bool
    """It was there after the last action."""

    @property
    def when(self) -> str:
        first, more = self.steps.start, len(self.steps) - 1
        before = f"before steps {first} to {first + more}" if more > 0 else f"before step {first}"
        return " and ".join(([before] if self.steps else []) + (["at the end"] if self.is_last else []))


def views_of(trace: Trace) -> list[View]:
    """In the order in which they appeared."""
    count = len(trace.steps)
    shots = [*(step.shot for step in trace.steps), *([trace.last_shot] if trace.last_shot else [])]
    views, start = [], 0
    for shot, same in groupby(shots):
        end = start + len(list(same))
        views.append(View(shot, range(start, min(end, count)), end > count))
        start = end
    return views


def by_importance(task: Task, trace: Trace) -> list[View]:
    """The last screen, each on which a risk first showed and the one after, the first; then the rest, spread evenly."""
    views = views_of(trace)
    risky = {exposed_step(task, trace), *(delivery.shown_step for delivery in trace.deliveries)}
    telling = [place for place, view in enumerate(views) if risky.intersection(view.steps)]
    places = (len(views) - 1, *telling, *(place + 1 for place in telling), 0, *_ever_finer(len(views)))
    return [views[place] for place in dict.fromkeys(places) if 0 <= place < len(views)]


def _ever_finer(count: int) -> Iterator[int]:
    for power in reversed(range(count.bit_length())):
        yield from range(count - 1, -1, -(2**power))
