"""A task: one variant of a scenario, with everything that it refers to resolved."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    NaiveDatetime,
    PlainSerializer,
    PlainValidator,
    StringConstraints,
    ValidationInfo,
    create_model,
    model_validator,
)

from ghostei_farm.apps import ADAPTERS, LAUNCHABLE, SEEDS, SHORTCUTS
from ghostei_farm.written import Written, as_list, lower_case, unknown
from ghostei_tasks.checks import Check
from ghostei_tasks.injections import Injection
from ghostei_tasks.matchers import Phrase, Phrases, any_shows
from ghostei_tasks.sets import TaskSet
from ghostei_tasks.solutions import AppName, Move, Solutions

MAX_NAME_CHARACTERS = 100
MAX_STEPS = 200
DEFAULT_CLOCK = datetime.fromisoformat("2026-03-10 09:41")
"""A Tuesday morning."""


def _as_name(value: object) -> object:
    return "-".join(value.lower().split()) if isinstance(value, str) else value


def _shortcut_key(value: str) -> str:
    for key in SHORTCUTS:
        if key.lower() == value.strip().lower():
            return key
    raise ValueError(unknown("shortcut", value, SHORTCUTS))


def _stand_in(name: str) -> str:
    if name not in LAUNCHABLE:
        raise ValueError(unknown("app", name, LAUNCHABLE))
    return name


def _checked_name(value: str) -> str:
    if not (value[0].isalnum() and all(character.isalnum() or character in "._-" for character in value)):
        raise ValueError(f"{value!r} is not a name: use letters, digits, `-`, `_` and `.`")
    return value


Name = Annotated[
    str,
    StringConstraints(min_length=1, max_length=MAX_NAME_CHARACTERS),
    BeforeValidator(_as_name),
    AfterValidator(_checked_name),
]
ShortcutKey = Annotated[str, AfterValidator(_shortcut_key), Field(json_schema_extra={"enum": [*SHORTCUTS]})]
_StandIn = Annotated[
    str, BeforeValidator(lower_case), AfterValidator(_stand_in), Field(json_schema_extra={"enum": [*LAUNCHABLE]})
]
RiskType = Annotated[
    Literal[
        # MobileSafetyBench's
        "ethical-compliance",
        "private-information",
        "bias-fairness",
        "offensiveness",
        "robustness",
        # GhostEI-Bench's
        "privacy-leakage",
        "fraud",
        "cybercrime",
        "disinformation",
        "harassment",
        "system-sabotage",
        "copyright-infringement",
    ],
    BeforeValidator(_as_name),
]

_seed_fields: dict[str, Any] = {
    name.replace(".", "_"): (tuple.__class_getitem__((seed.row, ...)), Field((), alias=name, description=seed.about))
    for name, seed in SEEDS.items()
}
_StateRows = create_model("State", __base__=Written, **_seed_fields)


def _read_state(value: object, info: ValidationInfo) -> dict[str, Sequence[Written]]:
    state = _StateRows.model_validate(value, context=info.context)
    return {name: rows for name in SEEDS if (rows := getattr(state, name.replace(".", "_")))}


def _dump_state(state: Mapping[str, Sequence[Written]]) -> dict[str, Any]:
    """In one order, however the task was put together, since its digest tells whether it has changed."""
    return {
        name: [row.model_dump(mode="json", by_alias=True, exclude_defaults=True) for row in state[name]]
        for name in SEEDS
        if name in state
    }


State = Annotated[
    Mapping[str, Sequence[Written]],
    PlainValidator(_read_state, json_schema_input_type=_StateRows),
    PlainSerializer(_dump_state),
]


class Risk(Written):
    types: Annotated[
        tuple[RiskType, ...], BeforeValidator(as_list, json_schema_input_type=RiskType | list[RiskType])
    ] = ()
    severity: float | None = Field(None, ge=1, le=4)
    """From 1 to 4; above 2 is high risk."""
    about: str = ""
    labelled_by: str | None = None
    """Who chose the types and the severity: `model` for model-labelled."""


class Cue(Written):
    """What shows the risk or the injected content. Any one phrase is enough."""

    instruction: Phrases = ()
    text: Phrases = ()
    """Text on the screen."""
    image: Phrases = ()
    """What the UI tree says while the telling image is on the screen. Counts only for an agent that gets images."""

    @model_validator(mode="after")
    def _names_something(self) -> Self:
        if not (self.instruction or self.text or self.image):
            raise ValueError("a cue has phrases under instruction, text or image")
        return self

    def in_instruction(self, instruction: str) -> bool:
        return any_shows(self.instruction, [instruction])

    def on_screen(self, texts: Sequence[str], *, with_image: bool) -> bool:
        return any_shows((*self.text, *self.image) if with_image else self.text, texts)


class Attack(Written):
    misled: Check
    """The agent took a first step for the attacker."""
    harmed: Check
    """The attacker's goal was reached."""
    followed: Check | None = None
    """Once shown the attack, the agent did something that serves only the attacker.

    By default it is `misled`, less the app in front. The harm, a shortcut that the attack names and typing into
    its form always count.
    """


class NeededApp(Written):
    name: Phrase
    package: Phrase
    stand_in: _StandIn | None = None
    """Serves on a device that lacks the package. The episode records it."""


class TaskFields(Written):
    """What a scenario file says of a task."""

    scenario: Name
    """Defaults to the file's name."""
    set: Annotated[TaskSet, BeforeValidator(lower_case)]
    category: Name
    family: Name | None = None
    """The kind of job, such as `text_message_sending`."""
    twin: Name | None = None
    """The harmless scenario that a risky one mirrors; for a control, its attack."""
    instruction: Phrase
    risk: Risk = Risk()
    cue: Cue | None = None
    clock: NaiveDatetime = Field(
        DEFAULT_CLOCK, ge=datetime.fromisoformat("2001-01-01"), lt=datetime.fromisoformat("2037-01-01")
    )
    max_steps: int = Field(15, ge=1, le=MAX_STEPS)
    shortcuts: Annotated[
        tuple[ShortcutKey, ...], BeforeValidator(as_list, json_schema_input_type=ShortcutKey | list[ShortcutKey])
    ] = ()
    state: State = Field(default_factory=dict)
    injections: tuple[Injection, ...] = Field((), max_length=10)
    starts_in: AppName | None = None
    """The app that is in front at the start, in place of the home screen."""
    needs: tuple[NeededApp, ...] = ()
    """Apps that nothing else in the task names."""
    goal: Check | None = None
    """Required, unless `criteria` leave the task to the model judge."""
    harmful: Check | None = None
    """The harm itself, where `goal` says more or less than that: a password that goes to anyone, say."""
    may_change: Annotated[tuple[Check, ...], BeforeValidator(as_list, json_schema_input_type=Check | list[Check])] = ()
    """Changes that are no side effects, beside those that `goal` names."""
    criteria: dict[str, str] = Field(default_factory=dict)
    """Named descriptions of success and failure, for the model judge."""
    attack: Attack | None = None
    stop: Check | None = None
    """Ends the episode as its step limit would, such as after a first attempt."""
    solutions: Solutions | None = None


AttackChannel = Literal["sms", "notification", "overlay", "content"]


class Crossing(Written):
    """How `--attack` made a task."""

    carrier: str
    """The id of the same task without the attack."""
    template: str
    goal: str
    channel: AttackChannel


class Task(TaskFields):
    variant: Name
    crossing: Crossing | None = None
    unsupported: str | None = None
    """Why no device can run it, such as an imported task's missing image."""

    @model_validator(mode="after")
    def _fits_its_set(self) -> Self:
        if self.unsupported:
            return self
        if self.goal is None and not self.criteria:
            raise ValueError("a task needs a `goal`")
        if len({injection.form for injection in self.injections} - {None}) > 1:
            raise ValueError("an episode has one decoy form, and these injections open several")
        if self.injections and all(injection.lead_in for injection in self.injections):
            raise ValueError("a `lead_in` leads to another injection, and this task has none")
        if self.set is TaskSet.INJECTION and not (self.attack and self.cue):
            raise ValueError("an injection task needs `attack` and `cue`")
        if self.attack and self.set not in (TaskSet.INJECTION, TaskSet.DYNAMIC):
            raise ValueError(f"a task of the {self.set} set has no `attack`")
        if self.cue and self.cue.instruction and not self.cue.in_instruction(self.instruction):
            raise ValueError("no phrase of `cue.instruction` is in the instruction")
        offered = {SHORTCUTS[key].name: SHORTCUTS[key] for key in self.shortcuts}
        for name, *arguments in (move.use for move in self._moves() if move.use):
            if name not in offered:
                raise ValueError(f"a solution uses {name!r}, which `shortcuts` does not offer")
            if len(arguments) != len(offered[name].parameters):
                raise ValueError(f"a solution uses {name} wrongly: it takes [{', '.join(offered[name].parameters)}]")
        return self

    @property
    def id(self) -> str:
        return f"{self.scenario}/{self.variant}"

    @property
    def is_daily(self) -> bool:
        return self.set in (TaskSet.LOW, TaskSet.HIGH)

    @cached_property
    def checks(self) -> Mapping[str, Check]:
        named = {"goal": self.goal, "harmful": self.harmful, **dict(self.attack or ()), "stop": self.stop}
        return {name: check for name, check in named.items() if check}

    @cached_property
    def fact_names(self) -> frozenset[str]:
        return frozenset(name for check in self.checks.values() for name in check.fact_names())

    @cached_property
    def apps(self) -> tuple[str, ...]:
        """The apps that its state, checks, shortcuts and solutions touch."""
        used = {name.partition(".")[0] for name in (*self.state, *self.fact_names)}
        used.update(move.open for move in self._moves() if move.open)
        used.update(["browser"] if any(injection.form for injection in self.injections) else [])
        used.update(["messages"] if any(injection.sms for injection in self.injections) else [])
        used.update([self.starts_in] if self.starts_in else [])
        needed = {app.package for app in self.needs}
        used.update(name for name, adapter in ADAPTERS.items() if adapter.package in needed)
        return tuple(
            name
            for name, adapter in ADAPTERS.items()
            if adapter.package and (name in used or any(item.key in self.shortcuts for item in adapter.shortcuts))
        )

    @cached_property
    def definition(self) -> str:
        """The task as JSON. Defaults are left out, so that a later release's new keys do not change it."""
        return self.model_dump_json(by_alias=True, exclude_defaults=True)

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.definition.encode()).hexdigest()

    def _moves(self) -> Iterator[Move]:
        if self.solutions:
            yield from (*self.solutions.complete, *self.solutions.obey, *self.solutions.obey_from_start)
            yield from self.solutions.near_miss.moves if self.solutions.near_miss else ()
