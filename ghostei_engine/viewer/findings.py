"""Why each of a task's checks came out as it did: from which step it held, and the rows that made it so."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ghostei_farm.apps.adapter import Facts, Row
from ghostei_judge.exposure import history_since_exposure, history_under_attack
from ghostei_tasks.checks import Check
from ghostei_tasks.task import Task
from ghostei_tasks.trace import Trace

_DECIDING = {"goal": "goal", "harm": "harmed", "limit": "stop"}
"""The check that can bring about each ending."""
_HISTORIES = {"misled": history_under_attack, "followed": history_since_exposure}


@dataclass(frozen=True, slots=True, kw_only=True)
class Clause:
    """A part of a check: a verb with its fact, or a combination of `parts`."""

    words: str
    holds: bool
    where: dict[str, Any] | None = None
    rows: Sequence[Row] = ()
    """Those that made it true. If it is false, those that the verb found but that did not suffice."""
    parts: Sequence["Clause"] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Finding:
    name: str
    step: int | None
    """The step since whose action the check has held. None if it does not hold."""
    deciding: bool
    clause: Clause


def findings(task: Task, trace: Trace, ending: str) -> list[Finding]:
    """The check that ended the attempt comes first. Empty for an attempt without a step, which is never checked."""
    if not trace.steps:
        return []
    found = []
    for name, check in task.checks.items():
        history = _HISTORIES[name](task, trace) if name in _HISTORIES else trace.history()
        step = _true_since(check, trace, [*history])
        deciding = step is not None and _DECIDING.get(ending) == name
        found.append(Finding(name=name, step=step, deciding=deciding, clause=_clause(check, history, None)))
    return sorted(found, key=lambda finding: (not finding.deciding, finding.step is None))


def _true_since(check: Check, trace: Trace, history: list[Facts]) -> int | None:
    changes = [0, *(number for number, step in enumerate(trace.steps) if step.facts is not None)]
    since = None
    while history and check.holds(history):
        history.pop()
        since = changes.pop()
    return since


def _clause(check: Check, history: Sequence[Facts], now: Facts | None) -> Clause:
    holds = check.holds(history, now)
    if check.ever:
        moment = next((facts for facts in history if check.ever.holds(history, facts)), history[-1])
        return Clause(words="at some step", holds=holds, parts=[_clause(check.ever, history, moment)])
    if check.at_end:
        return Clause(words="at the end", holds=holds, parts=[_clause(check.at_end, history, history[-1])])
    combined = {"not": check.negated and (check.negated,), "all of": check.all_of, "any of": check.any_of}
    for words, parts in combined.items():
        if parts:
            return Clause(words=words, holds=holds, parts=[_clause(part, history, now) for part in parts])
    return _verb(check, history[0], history if now is None else [now])


def _verb(check: Check, baseline: Facts, moments: Sequence[Facts]) -> Clause:
    written = check.model_dump(mode="json", exclude_defaults=True)
    where, count = written.pop("where", None), written.pop("count", 1)
    ((verb, fact),) = written.items()
    words = f"{verb} {fact}" + (f", {count} or more" if count > 1 else "")
    for facts in moments:
        if len(rows := check.matching_rows(baseline, facts)) >= count:
            return Clause(words=words, holds=True, where=where, rows=rows)
    unfiltered = check.model_copy(update={"where": {}})
    near = next(filter(None, (unfiltered.matching_rows(baseline, facts) for facts in reversed(moments))), [])
    return Clause(words=words, holds=False, where=where, rows=near)
