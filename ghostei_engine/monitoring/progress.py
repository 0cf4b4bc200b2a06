"""A run as it stands, for the progress display and the wall of devices."""

import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from ghostei_engine.store.records import Status


class DeviceState(StrEnum):
    IDLE = "idle"
    BUSY = "busy"
    RECOVERING = "recovering"
    QUARANTINED = "quarantined"
    LOST = "lost"

    @property
    def is_at_work(self) -> bool:
        return self not in (DeviceState.QUARANTINED, DeviceState.LOST)


@dataclass(slots=True)
class LiveDevice:
    """Made anew for every device each second, which takes a frozen class several times as long."""

    serial: str
    backend: str
    state: DeviceState
    task: str | None = None
    arm: str | None = None
    repeat: int | None = None
    step: int | None = None
    screenshot: str | None = None
    episode: int | None = None


@dataclass(slots=True)
class Progress:
    """The run keeps it up to date."""

    folder: Path = Path()
    arms: tuple[str, ...] = ()
    backends: tuple[str, ...] = ()
    metrics_url: str | None = None
    planned: int = 0
    settled_before: int = 0
    """Episodes that this resume leaves as they are."""
    replays_failed: bool = False
    """Those that the agent itself failed are played again."""
    statuses: Counter[Status] = field(default_factory=Counter)
    devices: Counter[DeviceState] = field(default_factory=Counter)
    spent_usd: float = 0.0
    judge_backlog: int = 0
    started: float = field(default_factory=time.monotonic)
    watched: list[Callable[[], LiveDevice]] = field(default_factory=list)

    def live(self) -> list[LiveDevice]:
        return [describe() for describe in self.watched]

    @property
    def settled(self) -> int:
        return self.statuses.total()

    @property
    def elapsed_s(self) -> float:
        return time.monotonic() - self.started

    @property
    def remaining_s(self) -> float | None:
        played = self.settled - self.settled_before - self.statuses[Status.UNSUPPORTED]
        return (self.planned - self.settled) * self.elapsed_s / played if played > 0 else None
