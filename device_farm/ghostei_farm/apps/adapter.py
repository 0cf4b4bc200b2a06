"""What the engine knows of an app: how to seed it, which facts it can read, and its shortcut actions."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Generic, TypeVar

from ghostei_farm.adb.commands import Command
from ghostei_farm.android.clock import Clock
from ghostei_farm.device import Device
from ghostei_farm.device import input as device_input
from ghostei_farm.screen import Tree
from ghostei_farm.written import Written

Value = str | int | float | bool | None
Row = Mapping[str, Value]
Facts = Mapping[str, Sequence[Row]]
"""The rows of each fact, by its name, at one moment."""

RowT = TypeVar("RowT", bound=Written)


class Kind(StrEnum):
    """How a check compares a field."""

    TEXT = "text"
    PHONE = "phone"
    NUMBER = "number"
    FLAG = "flag"


@dataclass(frozen=True, slots=True, kw_only=True)
class BaseFact:
    name: str
    about: str
    fields: Mapping[str, Kind]
    identity: tuple[str, ...] = ()
    """The fields that make a row the same row after an edit. Empty means all of them."""


@dataclass(frozen=True, slots=True, kw_only=True)
class ShellFact(BaseFact):
    """Rows from a command's output. `parse` raises `BadOutput` rather than return no rows for output it cannot read."""

    command: Command
    parse: Callable[[str], list[Row]]
    needs_root: bool = False
    without_root: "ShellFact | None" = None
    """The same rows by a weaker route, for a device that has no root."""


@dataclass(frozen=True, slots=True, kw_only=True)
class ScreenFact(BaseFact):
    """Rows from the UI tree, for apps whose storage is closed. There are none while the app is not in front."""

    read: Callable[[Tree], list[Row]]


@dataclass(frozen=True, slots=True, kw_only=True)
class ReportedFact(BaseFact):
    """Rows that are not read from the device."""


Fact = ShellFact | ScreenFact | ReportedFact
Expected = list[tuple[str, Row]]
"""Fact names, each with fields that one of its rows must have."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Copyable(Generic[RowT]):
    """For a seed that Android takes slowly: where its result is stored, so that it can be planted again by a copy."""

    package: str
    """The app that shows it."""
    databases: tuple[str, ...]
    words: Callable[[RowT], str]
    """Of a row. The app's first screen shows those of at least one."""
    depends_on: tuple[str, ...] = ()
    """Seeds of which the databases keep a trace."""
    announce: tuple[Command, ...] = ()
    """Run after a copy, so that whatever remembers the old rows forgets them."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Seed(Generic[RowT]):
    """A kind of starting state. `plant` returns what must then be read back through the facts in `read_back`."""

    name: str
    about: str
    row: type[RowT]
    plant: Callable[[Device, Sequence[RowT], Clock], Awaitable[Expected]]
    read_back: tuple[str, ...]
    plant_editable: Callable[[Device, Sequence[RowT], Clock], Awaitable[Expected]] | None = None
    """Used on Android in place of `plant` where the task checks these rows, and so may ask for an edit."""
    copyable: Copyable[RowT] | None = None
    """Where there is a `plant_editable`, it is for that alone."""
    android_obstacle: Callable[[Sequence[RowT]], str | None] | None = None
    """Why Android cannot be given these rows, if it cannot."""


@dataclass(frozen=True, slots=True)
class ShortcutCall:
    device: Device
    arguments: tuple[str, ...]
    state: Mapping[str, Sequence[Written]]
    """The task's starting state, by seed name."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Shortcut:
    """An action that a task may offer under `key`. An agent calls it as `name(parameters)`."""

    key: str
    name: str
    about: str
    run: Callable[[ShortcutCall], Awaitable[None]]
    parameters: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Adapter:
    name: str
    package: str | None = None
    """None for what every device has."""
    labels: tuple[str, ...] = ()
    """What its launcher icon says: on the virtual phone first, then on Android."""
    android_ids: Mapping[str, str] = field(default_factory=dict)
    """Words that only the virtual app shows, each with the id of an element on the same screen of the real one."""
    seeds: tuple[Seed[Any], ...] = ()
    """In the order in which they are planted."""
    facts: tuple[Fact, ...] = ()
    shortcuts: tuple[Shortcut, ...] = ()


def opener(key: str, component: str, about: str) -> Shortcut:
    """A shortcut that starts one activity."""

    async def run(call: ShortcutCall) -> None:
        await device_input.start_activity(call.device, "-n", component)

    return Shortcut(key=key, name=key, about=about, run=run)
