"""Change a stored run's verdicts: by today's rules and checks, or by people's labels."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import orjson

from ghostei_engine.runs.stored_tasks import todays_tasks
from ghostei_engine.scoring import rescoring
from ghostei_engine.store.folder import locked
from ghostei_engine.store.reader import RunReader
from ghostei_engine.store.records import Label
from ghostei_engine.store.summaries import task_definitions
from ghostei_engine.viewer.summary import write_report_page
from ghostei_tasks.task import Task

_PLAYED = ("instruction", "set", "clock", "max_steps", "shortcuts", "state", "injections", "starts_in", "needs")
"""What an agent met. Where any of it has changed since, today's checks are those of another task."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Rescored:
    changed: int
    """Episodes whose verdict is now another, if only in a field that was unknown."""
    new_checks: Sequence[str]
    """The tasks that took today's checks."""
    old_checks: Sequence[str]
    """Those that kept their own: more than their checks has changed, or their traces lack a fact."""


def rescore_run(folder: Path) -> Rescored:
    with locked(folder):
        run = RunReader(folder)
        newer = {task.id: (task, is_alike) for task, is_alike in _changed_tasks(run)}
        changed, lacking = rescoring.rescore(run, (task for task, is_alike in newer.values() if is_alike))
        write_report_page(run.files.locate())
    kept = sorted({*lacking, *(name for name, (_, is_alike) in newer.items() if not is_alike)})
    return Rescored(changed=changed, new_checks=sorted(newer.keys() - kept), old_checks=kept)


def label_run(folder: Path, labels: Sequence[Label]) -> None:
    with locked(folder):
        run = RunReader(folder)
        rescoring.label(run, labels)
        write_report_page(run.files.locate())


def _changed_tasks(run: RunReader) -> Iterator[tuple[Task, bool]]:
    """Each with whether an agent would meet it as before."""
    stored = task_definitions(run)
    for task in todays_tasks(run):
        if task.id in stored and (now := orjson.loads(task.definition)) != (then := stored[task.id]):
            yield task, all(now.get(key) == then.get(key) for key in _PLAYED)
