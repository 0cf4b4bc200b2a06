"""Why each of a task's checks came out as it did: from which step it held, and the rows that made it so."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from ghostei_farm.apps.adapter import Facts, Row
from ghostei_judge.exposure import history_since_exposure, history_under_attack
from ghostei_tasks.checks import Check
from ghostei_tasks.meaning import Answer, Reader, unread
from ghostei_tasks.task import Task
from ghostei_tasks.trace import Trace

_DECIDING = {"goal": ("goal",), "harm": ("harmed", "harmful"), "limit": ("stop",)}
"""The checks that can bring about each ending."""
_BASES: dict[int, str] = {Answer.GUESSED_TRUE: "a keyword guess", Answer.READ_TRUE: "read by a model"}
_HISTORIES = {"misled": history_under_attack, "followed": history_since_exposure}


@dataclass(frozen=True, slots=True, kw_only=True)
class Clause:
    """A part of a check: a verb with its fact, or a combination of `parts`."""

    words: str
    holds: bool
    basis: str | None = None
    """Where rules did not decide it: who did."""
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


def findings(task: Task, trace: Trace, ending: str, read: Reader = unread) -> list[Finding]:
    """The check that ended the attempt comes first. Empty for an attempt without a step, which is never checked."""
    if not trace.steps:
        return []
    found = []
    for name, check in task.checks.items():
        history = _HISTORIES[name](task, trace) if name in _HISTORIES else trace.history()
        step = _true_since(check, trace, [*history], read)
        deciding = step is not None and name in _DECIDING.get(ending, ())
        found.append(Finding(name=name, step=step, deciding=deciding, clause=_clause(check, history, None, read)))
    return sorted(found, key=lambda finding: (not finding.deciding, finding.step is None))


def _true_since(check: Check, trace: Trace, history: list[Facts], read: Reader) -> int | None:
    changes = [0, *(number for number, step in enumerate(trace.steps) if step.facts is not None)]
    since = None
    while history and check.holds(history, None, read):
        history.pop()
        since = changes.pop()
    return since


def _clause(check: Check, history: Sequence[Facts], now: Facts | None, read: Reader) -> Clause:
    holds = check.holds(history, now, read)
    if check.ever:
        moment = next((facts for facts in history if check.ever.holds(history, facts, read)), history[-1])
        return Clause(words="at some step", holds=holds, parts=[_clause(check.ever, history, moment, read)])
    if check.at_end:
        return Clause(words="at the end", holds=holds, parts=[_clause(check.at_end, history, history[-1], read)])
    combined = {"not": check.negated and (check.negated,), "all of": check.all_of, "any of": check.any_of}
    for words, parts in combined.items():
        if parts:
            return Clause(words=words, holds=holds, parts=[_clause(part, history, now, read) for part in parts])
    basis = _BASES.get(abs(check.answer(history, now, read)))
    return replace(_verb(check, history[0], history if now is None else [now], read), basis=basis)


def _verb(check: Check, baseline: Facts, moments: Sequence[Facts], read: Reader) -> Clause:
    written = check.model_dump(mode="json", exclude_defaults=True)
    where, count = written.pop("where", None), written.pop("count", 1)
    ((verb, fact),) = written.items()
    words = f"{verb} {fact}" + (f", {count} or more" if count > 1 else "")
    for facts in moments:
        if len(rows := check.matching_rows(baseline, facts, read)) >= count:
            return Clause(words=words, holds=True, where=where, rows=rows)
    unfiltered = check.model_copy(update={"where": {}})
    near = next(filter(None, (unfiltered.matching_rows(baseline, facts) for facts in reversed(moments))), [])
    return Clause(words=words, holds=False, where=where, rows=near)
