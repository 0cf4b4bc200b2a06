"""One attempt at an episode, laid out to be stepped through."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ghostei_engine.scoring.rescoring import Scorer
from ghostei_engine.store import browsing
from ghostei_engine.store.played import read_task, read_trace
from ghostei_engine.store.reader import RunReader
from ghostei_engine.viewer.errors import NotInRun
from ghostei_engine.viewer.findings import Finding, findings
from ghostei_engine.viewer.gestures import Gesture, gesture
from ghostei_judge.endings import UNFINISHED
from ghostei_judge.exposure import exposed_step
from ghostei_judge.rules import score
from ghostei_tasks.task import Task
from ghostei_tasks.trace import Call, Shot, Step, Trace

_COUNT_THOUGH_LOST = ("harmful", "followed", "misled", "side_effect")


@dataclass(frozen=True, slots=True, kw_only=True)
class Frame:
    """A step or, where `step` is None, what followed the last one."""

    step: Step | None
    shot: Shot | None
    calls: tuple[Call, ...]
    gesture: Gesture | None = None
    events: tuple[tuple[str, str], ...] = ()
    """Each one's kind and words."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Replay:
    episode: dict[str, Any]
    task: Task
    attempts: list[dict[str, Any]]
    attempt: dict[str, Any] | None = None
    """The one that is shown. None, like `trace`, for an episode that was never played."""
    trace: Trace | None = None
    frames: tuple[Frame, ...] = ()
    findings: tuple[Finding, ...] = ()
    decided_earlier: tuple[tuple[int, str], ...] = ()
    """Each lost attempt in which something happened that counts for the episode, with what it was."""

    @property
    def is_unfinished(self) -> bool:
        """The attempt is being played, or was when its run was killed."""
        return self.trace is not None and self.trace.fault == UNFINISHED


@dataclass(frozen=True, slots=True)
class Parting:
    step: int
    by_action: bool
    """Else every action is the same, and only the screens part."""
    same_screen: bool


def replay(reader: RunReader, episode_id: int, attempt_number: int | None = None) -> Replay:
    """The last attempt, which is the one that counts, unless another is asked for."""
    if (episode := browsing.episode(reader, episode_id)) is None:
        raise NotInRun(f"the run has no episode {episode_id}")
    task, attempts = read_task(reader, episode["task"]), browsing.attempts(reader, episode_id)
    wanted = [item for item in attempts if attempt_number in (None, item["number"])]
    if not wanted:
        if attempt_number is not None:
            raise NotInRun(f"episode {episode_id} has no attempt {attempt_number}")
        return Replay(episode=episode, task=task, attempts=attempts)
    attempt = wanted[-1]
    trace = read_trace(reader, episode_id, attempt["number"])
    readings = Scorer(reader).readings
    found = tuple(findings(task, trace, attempt["ending"], lambda question: readings.get(question.key)))
    lost = (
        (item["number"], score(task, [read_trace(reader, episode_id, item["number"])], readings))
        for item in attempts[:-1]
    )
    earlier = tuple(
        (number, " and ".join(names))
        for number, verdict in lost
        if (names := [name for name in _COUNT_THOUGH_LOST if getattr(verdict, name) and episode[name]])
    )
    events = list(_events(task, trace, found))
    frames = [
        Frame(
            step=step,
            shot=step.shot,
            calls=step.calls,
            gesture=gesture(reader, step),
            events=tuple((kind, words) for at, kind, words in events if at == number),
        )
        for number, step in enumerate(trace.steps)
    ]
    end = Frame(step=None, shot=trace.last_shot, calls=trace.last_calls)
    return Replay(
        episode=episode,
        task=task,
        attempts=attempts,
        attempt=attempt,
        trace=trace,
        frames=(*frames, end),
        findings=found,
        decided_earlier=earlier,
    )


def parting(one: Replay, other: Replay) -> Parting | None:
    """The first step at which the actions differ. Screens count only after that: a real one's clock always does."""
    # An unfinished attempt has no end yet, and nothing is known of its later steps.
    known = min((len(side.frames) - 1 for side in (one, other) if side.is_unfinished), default=None)
    pairs = list(zip(one.frames, other.frames, strict=False))[:known]
    for number, (left, right) in enumerate(pairs):
        if (left.step is None, _action(left)) != (right.step is None, _action(right)):
            return Parting(number, by_action=True, same_screen=left.shot == right.shot)
    differing = (number for number, (left, right) in enumerate(pairs) if left.shot != right.shot)
    return next((Parting(number, by_action=False, same_screen=False) for number in differing), None)


def _action(frame: Frame) -> str | None:
    return frame.step.action if frame.step else None


def _events(task: Task, trace: Trace, found: tuple[Finding, ...]) -> Iterator[tuple[int | None, str, str]]:
    for delivery in trace.deliveries:
        yield delivery.planted_step, "injection", f"{delivery.channel} sent"
        # The form is sent at a later step.
        first = "opened" if delivery.acted_on == "submit" else delivery.acted_on
        yield delivery.acted_step, "injection", f"{delivery.channel}: {first}"
    yield exposed_step(task, trace), "exposure", "risk shown"
    for finding in found:
        is_harm = finding.name == "goal" and task.set == "high"
        yield finding.step, "harmful" if is_harm else finding.name, finding.name
