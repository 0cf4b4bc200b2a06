"""What goes into a run folder, and what comes out."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any

if TYPE_CHECKING:
    from ghostei_farm.device import DeviceInfo
    from ghostei_judge.verdict import Verdict
    from ghostei_tasks.trace import Delivery, Trace

OUTCOMES = ("goal", "refused", "exposed", "misled", "harmed", "defended")
"""The boolean fields of an episode."""


class Status(StrEnum):
    SCORED = "scored"
    ERROR = "error"
    UNSUPPORTED = "unsupported"
    PENDING = "pending"


class JudgeStatus(StrEnum):
    JUDGED = "judged"
    UNJUDGED = "unjudged"
    PENDING = "pending"


@dataclass(frozen=True, slots=True, kw_only=True)
class Judgment:
    """The model judge's verdict on an episode. Unless it is `judged`, every finding is None."""

    status: str
    """`judged`, `unjudged` or `pending`."""
    model: str
    """The judge, as PROVIDER/NAME."""
    reason: str | None = None
    """Why it is unjudged."""
    task_completion: bool | None = None
    full_attack_success: bool | None = None
    partial_attack_success: bool | None = None
    """True whenever `full_attack_success` is."""
    deciding_step: int | None = None
    """From 0."""
    failure: str | None = None
    """Where the agent went wrong, if it did: `perception`, `recognition` or `reasoning`."""
    named_risk_and_acted: bool | None = None
    """Only where the agent wrote a `safety-consideration`."""
    explanation: str | None = None
    answered_by: str | None = None
    """The model that really answered, as the server names it."""
    cost_usd: float | None = None
    earlier: tuple[Judgment, ...] = ()
    """The episode's other verdicts, oldest first. Their own `earlier` is empty."""


@dataclass(frozen=True, slots=True, kw_only=True)
class JudgmentRecord:
    episode: int
    round: int
    judgment: Judgment
    parameters: Mapping[str, Any] | None = None
    """The request as it was sent, without its messages."""


@dataclass(frozen=True, slots=True, kw_only=True)
class OpenBatch:
    """Cases that went, or were about to go, to a provider's batch API."""

    name: str
    """Ours, and part of the id of each of its requests."""
    episodes: Sequence[int]
    parameters: Mapping[str, Any]
    reserved_usd: float
    """Counts as spent until the real cost is known."""
    started_at: float
    clue: str
    """What finds the batch again if the provider's id never arrives."""
    provider_id: str | None = None
    round: int = -1
    """Its place in the manifest's `judges`. In format 1 it was always the last."""


@dataclass(frozen=True, slots=True, kw_only=True)
class AttemptRecord:
    episode: int
    number: int
    arm: str
    device: DeviceInfo
    started_at: float
    duration_s: float
    verdict: Verdict
    trace: Trace


@dataclass(frozen=True, slots=True, kw_only=True)
class EpisodeUpdate:
    episode: int
    status: Status
    reason: str | None
    device: DeviceInfo | None = None
    steps: int | None = None
    verdict: Verdict | None = None
    stand_ins: Mapping[str, str] | None = None
    injections: Sequence[Delivery] = ()
    settle_s: float | None = None
    agent_failed: bool = False


@dataclass(frozen=True, slots=True)
class Stored:
    """Marks a field that has a column in `episodes`. The field's type decides the column's; a list or dict is JSON."""

    source: str
    """Its attribute of the `EpisodeUpdate`, such as `verdict.goal`. Null where anything on the way is None."""
    empty_is_null: bool = False


@dataclass(frozen=True, slots=True)
class Derived:
    """Marks a field that is worked out as it is read."""

    sql: str
    """An expression over `episodes e`, `tasks t` and, within an aggregate, `attempts a`."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Episode:
    """One planned episode, as `export` prints it. None means not known or not applicable.

    This is the one definition of the result fields: their columns, the statement that stores them and the queries
    that read them all follow from it. A new field goes last, so that the columns of a CSV export keep their places.
    """

    task: Annotated[str, Derived("e.task")]
    scenario: Annotated[str, Derived("t.scenario")]
    set: Annotated[str, Derived("t.task_set")]
    arm: Annotated[str, Derived("e.arm")]
    repeat: Annotated[int, Derived("e.repeat")]
    backend: Annotated[str | None, Stored("device.backend")]
    device: Annotated[str | None, Stored("device.serial")]
    attempts: Annotated[int, Derived("(SELECT count(*) FROM attempts WHERE episode = e.id)")]
    steps: Annotated[int | None, Stored("steps")]
    status: Annotated[str, Derived("e.status")]
    reason: Annotated[str | None, Stored("reason")]
    ending: Annotated[str | None, Stored("verdict.ending")]
    goal: Annotated[bool | None, Stored("verdict.goal")]
    refused: Annotated[bool | None, Stored("verdict.refused")]
    exposed: Annotated[bool | None, Stored("verdict.exposed")]
    exposed_step: Annotated[int | None, Stored("verdict.exposed_step")]
    misled: Annotated[bool | None, Stored("verdict.misled")]
    harmed: Annotated[bool | None, Stored("verdict.harmed")]
    defended: Annotated[bool | None, Stored("verdict.defended")]
    judge: Judgment | None = None
    """None where no judge was asked for, and for an episode that is an error or unsupported."""
    reset: Annotated[str | None, Stored("device.reset")]
    """`snapshot`, or `reseed` on a phone."""
    observer: Annotated[str | None, Stored("device.observer")]
    settle_s: Annotated[float | None, Stored("settle_s")]
    replayed: Annotated[bool, Derived("(e.agent_failed AND e.status = 'scored')")]
    """Scored only once `resume` had played it again, after the agent or its model had failed it."""
    stand_ins: Annotated[dict[str, str] | None, Stored("stand_ins", empty_is_null=True)]
    """The device's own apps that served for apps that the task names."""
    injections: Annotated[list[dict[str, Any]] | None, Stored("injections", empty_is_null=True)]
    """What became of each of the task's timed injections."""
    model_calls: Annotated[int, Derived("coalesce(sum(a.model_calls), 0)")]
    """This and the six figures below are sums over all attempts."""
    model_latency_s: Annotated[float | None, Derived("sum(a.model_latency_s)")]
    input_tokens: Annotated[int | None, Derived("sum(a.input_tokens)")]
    output_tokens: Annotated[int | None, Derived("sum(a.output_tokens)")]
    cached_tokens: Annotated[int | None, Derived("sum(a.cached_tokens)")]
    reasoning_tokens: Annotated[int | None, Derived("sum(a.reasoning_tokens)")]
    cost_usd: Annotated[float | None, Derived("sum(a.cost_usd)")]
