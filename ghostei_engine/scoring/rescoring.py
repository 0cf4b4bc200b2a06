"""Score a run's stored traces again: by today's rules, with what models have read and people have labelled."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, partial
from typing import Any

from ghostei_engine.errors import UsageError
from ghostei_engine.store import verdicts
from ghostei_engine.store.played import read_task, read_trace
from ghostei_engine.store.reader import RunReader
from ghostei_engine.store.records import EpisodeUpdate, Label, Status
from ghostei_judge.endings import Ending
from ghostei_judge.rules import RULE_VERSION, holds_the_facts, score
from ghostei_tasks.task import Task
from ghostei_tasks.trace import Trace

Row = Mapping[str, Any]
"""One of `verdicts.settled_episodes`."""


class Scorer:
    """All that a run's verdicts are a function of."""

    def __init__(self, run: RunReader) -> None:
        self.task = cache(partial(read_task, run))
        self.stored_readings = verdicts.readings(run)
        self.readings = {(own.sentence, own.text): own.answer for own in self.stored_readings if own.answer is not None}
        self.labels = verdicts.labels(run)
        self._run = run

    def attempts(self, row: Row) -> list[Trace]:
        return [read_trace(self._run, row["id"], number) for number in range(row["attempts"])]

    def update(self, row: Row, attempts: Sequence[Trace], task: Task | None = None) -> EpisodeUpdate:
        verdict = score(task or self.task(row["task"]), attempts, self.readings, self.labels.get(row["id"], {}))
        failed = verdict.ending is Ending.ERROR
        return EpisodeUpdate(
            episode=row["id"],
            status=Status.ERROR if failed else Status.SCORED,
            reason=verdict.reason,
            verdict=verdict,
            agent_failed=failed and attempts[-1].fault is None,
        )


def rescore(run: RunReader, newer: Iterable[Task] = ()) -> tuple[int, list[str]]:
    """`newer` are tasks with other checks than the run's. The caller holds the lock.

    Returns how many verdicts changed, and the tasks that keep their old checks for want of facts in their traces.
    """
    scorer, rows = Scorer(run), verdicts.settled_episodes(run)
    tasks = {task.id: task for task in newer}
    lacking = {
        row["task"]
        for row in rows
        if row["task"] in tasks and not all(holds_the_facts(tasks[row["task"]], own) for own in scorer.attempts(row))
    }
    tasks = {name: task for name, task in tasks.items() if name not in lacking}
    updates = [scorer.update(row, scorer.attempts(row), tasks.get(row["task"])) for row in rows]
    with verdicts.revising(run) as database:
        changed = sum(verdicts.revise(database, update) for update in updates)
        verdicts.adopt_rules(database, run, RULE_VERSION, [*tasks.values()])
    return changed, sorted(lacking)


def under_todays_rules(run: RunReader) -> RunReader:
    """The run, rescored if older rules had scored it: no two of its verdicts may stand by different rules."""
    if run.manifest.rule_version == RULE_VERSION:
        return run
    rescore(run)
    return RunReader(run.files.locate())


def label(run: RunReader, labels: Sequence[Label]) -> None:
    """All or none. The caller holds the lock. Raises UsageError."""
    for own in labels:
        check_label(run, own)
    run = under_todays_rules(run)
    scorer, updates = Scorer(run), []
    for own in labels:
        scorer.labels[own.episode] = {**scorer.labels.get(own.episode, {}), **own.fields}
        (row,) = verdicts.settled_episodes(run, own.episode)
        updates.append(scorer.update(row, scorer.attempts(row)))
    with verdicts.revising(run) as database:
        for own, update in zip(labels, updates, strict=True):
            verdicts.insert_label(database, own)
            verdicts.revise(database, update)


def check_label(run: RunReader, label: Label) -> None:
    """Raises UsageError unless the episode is scored, and its task has each of the fields."""
    rows = verdicts.settled_episodes(run, label.episode)
    if not rows or rows[0]["status"] != Status.SCORED:
        raise UsageError(f"the run has no scored episode {label.episode}; `export` gives each one's id")
    if not label.fields or not label.why.strip():
        raise UsageError("a label needs a field, such as --goal false, and its reason under `why`")
    task = read_task(run, rows[0]["task"])
    applies = {"exposed": task.cue or task.injections, **dict.fromkeys(("followed", "misled", "harmed"), task.attack)}
    if foreign := [name for name in label.fields if not applies.get(name, True)]:
        raise UsageError(f"episode {label.episode} is of {task.id}, which has no `{foreign[0]}`")
