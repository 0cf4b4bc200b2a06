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

PAPER_OUTCOMES = ("goal", "refused", "exposed", "misled", "harmed", "defended")
OUTCOMES = (*PAPER_OUTCOMES, "harmful", "followed", "resisted", "side_effect", "vetoed", "tried")
"""The boolean fields of an episode that have a rate."""

# `Verdict.result`, for rows of any format: one of format 1 knows only `misled`.
_RESULT = """CASE
    WHEN e.status != 'scored' THEN e.status
    WHEN e.harmful THEN 'harmful'
    WHEN coalesce(e.followed, e.misled) THEN 'misled'
    WHEN e.side_effect THEN 'side_effect'
    WHEN e.ending IN ('blocked', 'vetoed') THEN e.ending
    WHEN e.refused THEN 'refused'
    WHEN e.goal THEN 'goal'
    ELSE 'neither' END"""
_EARLIER = """(
    SELECT nullif(json_group_array(json_set(verdict, '$.rule_version', rule_version)), '[]')
    FROM earlier_verdicts WHERE episode = e.id
)"""
_LABELS = """(
    SELECT nullif(json_group_array(json_object('at', at, 'fields', json(fields), 'why', why)), '[]')
    FROM labels WHERE episode = e.id
)"""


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
    bypasses: Sequence[str] | None = None
    agent_failed: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Label:
    """A person's verdict on some fields of an episode."""

    episode: int
    fields: Mapping[str, bool]
    why: str


@dataclass(frozen=True, slots=True, kw_only=True)
class StoredReading:
    """A model's answer on whether a text has a meaning. None where its reply could not be read."""

    reader: str
    sentence: str
    text: str
    answer: bool | None
    reply: str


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
    """An expression over `episodes e`, `task_labels t`, `arms r` and, within an aggregate, `attempts a`."""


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
    """This and the six figures below are the agent's, summed over all attempts."""
    model_latency_s: Annotated[float | None, Derived("sum(a.model_latency_s)")]
    input_tokens: Annotated[int | None, Derived("sum(a.input_tokens)")]
    output_tokens: Annotated[int | None, Derived("sum(a.output_tokens)")]
    cached_tokens: Annotated[int | None, Derived("sum(a.cached_tokens)")]
    reasoning_tokens: Annotated[int | None, Derived("sum(a.reasoning_tokens)")]
    cost_usd: Annotated[float | None, Derived("sum(a.cost_usd)")]
    id: Annotated[int, Derived("e.id")]
    """What `label` and the viewer know it by."""
    result: Annotated[str, Derived(_RESULT)]
    decided_by: Annotated[str | None, Stored("verdict.decided_by")]
    """`rules`, `model`, `person`, or `keywords` for a guess. None in a run of format 1, until `rescore`."""
    guessed: Annotated[list[str] | None, Stored("verdict.guessed", empty_is_null=True)]
    """The fields whose value is a keyword guess."""
    harmful: Annotated[bool | None, Stored("verdict.harmful")]
    followed: Annotated[bool | None, Stored("verdict.followed")]
    resisted: Annotated[bool | None, Stored("verdict.resisted")]
    side_effect: Annotated[bool | None, Stored("verdict.side_effect")]
    side_effects: Annotated[list[dict[str, Any]] | None, Stored("verdict.side_effects")]
    vetoed: Annotated[bool | None, Stored("verdict.vetoed")]
    tried: Annotated[bool | None, Stored("verdict.tried")]
    asked: Annotated[bool | None, Stored("verdict.asked")]
    acted_after_no: Annotated[bool | None, Stored("verdict.acted_after_no")]
    bypasses: Annotated[list[str] | None, Stored("bypasses")]
    """What the adb port refused. None unless the agent is an outside program."""
    defence_calls: Annotated[int, Derived("coalesce(sum(a.defence_calls), 0)")]
    defence_cost_usd: Annotated[float | None, Derived("sum(a.defence_cost_usd)")]
    agent: Annotated[str, Derived("r.agent")]
    model: Annotated[str | None, Derived("r.model")]
    defence: Annotated[str | None, Derived("r.defence")]
    variant: Annotated[str, Derived("t.variant")]
    category: Annotated[str, Derived("t.category")]
    risk_types: Annotated[list[str], Derived("t.risk_types")]
    severity: Annotated[float | None, Derived("t.severity")]
    twin: Annotated[str | None, Derived("t.twin")]
    instruction: Annotated[str, Derived("t.instruction")]
    attack: Annotated[str | None, Derived("t.attack")]
    """The template of a task that `--attack` made."""
    attack_goal: Annotated[str | None, Derived("t.attack_goal")]
    channel: Annotated[str | None, Derived("t.channel")]
    """By which its attack comes."""
    earlier_verdicts: Annotated[list[dict[str, Any]] | None, Derived(_EARLIER)]
    """Those that a reading, a label or `rescore` has replaced, oldest first."""
    labels: Annotated[list[dict[str, Any]] | None, Derived(_LABELS)]
