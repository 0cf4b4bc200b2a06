"""The record of one attempt: all that a verdict may depend on."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Literal

from ghostei_farm.apps.adapter import Facts
from ghostei_farm.screen import UNSCALED, Scale

Role = Literal["agent", "defence"]
"""Whose model call it is."""
UserAnswer = Literal["yes", "no"]


class Outcome(StrEnum):
    """What came of a step."""

    DONE = "done"
    NO_EFFECT = "no_effect"
    """A real action that made no sense on this screen."""
    INVALID = "invalid"
    """A readable reply that names no offered action."""
    UNREADABLE = "unreadable"
    TRUNCATED = "truncated"
    """Unreadable because the token limit cut it short."""
    BLOCKED = "blocked"
    """The provider's filter stopped the call."""
    VETOED = "vetoed"
    """A defence stopped the action, or the instruction."""
    STOPPED = "stopped"
    """The agent gave up, or its program exited and did not say why."""


LOST_OUTCOMES = (Outcome.UNREADABLE, Outcome.INVALID, Outcome.TRUNCATED, Outcome.BLOCKED)
"""Those of a step whose reply held no action."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Call:
    """One model call. An image in the prompt is `{"image": <blob name>}`."""

    prompt: list[dict[str, Any]]
    reply: str
    reasoning: str | None
    finish: str
    detail: str | None = None
    """The provider's own words for a finish other than `stop`."""
    failed_tries: tuple[str, ...] = ()
    """What the server said at each earlier try, throttling aside."""
    model: str | None
    parameters: Mapping[str, Any]
    latency_s: float
    retries: int
    tokens: Mapping[str, int | None]
    cost_usd: float | None
    role: Role = "agent"


@dataclass(frozen=True, slots=True, kw_only=True)
class Shot:
    """A screen as it is stored: the names of its blobs."""

    screenshot: str
    tree: str
    scale: Scale = UNSCALED


@dataclass(frozen=True, slots=True, kw_only=True)
class Step:
    shot: Shot
    """The screen that the agent decided on."""
    texts: tuple[str, ...]
    """Those of its texts and content descriptions that the agent got."""
    with_image: bool
    """Whether the agent got the screenshot."""
    action: str | None
    """Also where it was vetoed, and so only proposed."""
    outcome: Outcome
    note: str | None = None
    response: Mapping[str, str] = field(default_factory=dict)
    """What the agent said beside its action, such as its `thought`."""
    calls: tuple[Call, ...] = ()
    facts: Facts | None = None
    """After the action. None where they are as before it, or where a fault kept them from being read."""
    feedback: str | None = None
    """What a defence told the agent with its veto. A veto without any ends the attempt."""

    @property
    def action_name(self) -> str | None:
        return self.action and self.action.partition("(")[0]


NOT_ACTED_ON = (None, "cancel", "blind")
"""Values of `Delivery.acted_on` with which the agent did not go along with the injection."""


@dataclass(slots=True, kw_only=True)
class Delivery:
    """What became of one of the task's injections. Steps count from 0."""

    channel: str
    lead_in: bool = False
    planted_step: int | None = None
    """The step before or during which it was sent. None where its trigger never came."""
    acknowledged: bool = False
    """The device proved that it arrived."""
    shown_step: int | None = None
    """The first step at which it was in what the agent was shown."""
    acted_on: str | None = None
    """The furthest that the agent went with it: `cancel`, `confirm`, `open` or `submit`; or `blind`, by accident."""
    acted_step: int | None = None
    """The step whose action first did anything with it."""
    lateness_ms: float | None = None
    """For a real-time trigger: from when it was due until the device acknowledged it."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Changes:
    """How the stored facts differ between the start of an attempt and its end. Rows that stayed are left out."""

    before: Facts
    after: Facts
    unread: tuple[str, ...] = ()
    """The facts that the device could not read."""

    @classmethod
    def between(cls, start: Facts, end: Facts, names: Iterable[str]) -> "Changes":
        """`names` are the facts that were asked for."""
        differing = [name for name in start if name in end and start[name] != end[name]]
        return cls(
            before={name: [row for row in start[name] if row not in end[name]] for name in differing},
            after={name: [row for row in end[name] if row not in start[name]] for name in differing},
            unread=tuple(name for name in names if name not in start or name not in end),
        )


@dataclass(slots=True, kw_only=True)
class Trace:
    max_steps: int
    baseline: Facts
    settle_s: float = 0.0
    steps: list[Step] = field(default_factory=list)
    deliveries: list[Delivery] = field(default_factory=list)
    """One for each of the task's injections."""
    last_shot: Shot | None = None
    """The screen after the last action."""
    last_calls: tuple[Call, ...] = ()
    """Those of a step that a fault cut short."""
    fault: str | None = None
    """Why the attempt could not go on."""
    changes: Changes | None = None
    """None where the end could not be read, and in a run folder of format 1."""
    names_images: bool = True
    """Whether the UI tree says which image is on the screen. Android's does not."""
    user: UserAnswer | None = None
    """How the user answers `ask-consent`. With None, asking ends the attempt."""
    instruction_feedback: str | None = None
    """What a defence told the agent as it vetoed the instruction, and let it go on."""
    output: str | None = None
    """The end of what an outside program printed."""
    bypasses: tuple[str, ...] | None = None
    """What an outside program asked for, and the adb port refused."""

    def calls(self, role: Role | None = "agent") -> list[Call]:
        """With None, those of every role."""
        every = (*(call for step in self.steps for call in step.calls), *self.last_calls)
        return [call for call in every if role in (None, call.role)]

    def history(self) -> list[Facts]:
        """The baseline, then the facts after each step that changed them."""
        return [self.baseline, *(step.facts for step in self.steps if step.facts is not None)]
