"""All that an actor needs of its run. The run may be in this process or on another host."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from ghostei_engine.arms import Arm
from ghostei_engine.episode.attempt import Fault, PhaseTimer
from ghostei_engine.episode.recorder import Evidence
from ghostei_engine.models import Model
from ghostei_engine.monitoring.progress import DeviceState
from ghostei_engine.scheduling.jobs import Job
from ghostei_farm.device import DeviceInfo
from ghostei_tasks.task import Task
from ghostei_tasks.trace import Trace


@dataclass(frozen=True, slots=True, kw_only=True)
class Played:
    """An attempt whose trace has ended, and changes no more."""

    trace: Trace
    fault: Fault | None
    started_at: float
    duration_s: float


class Desk(Protocol):
    """Where one device gets its jobs, and hands each back by `set_up_failed` or `ended`. Only `take` waits."""

    async def take(self) -> Job:
        """Waits until there is one, which after the last job is for ever."""

    def entered(self, state: DeviceState, trouble: str | None = None) -> None:
        """`trouble` says why the device is not at work."""

    def showing(self, step: int, screenshot: str) -> None: ...

    def set_up_failed(self, cause: str | None) -> None:
        """None where the device could not be reached, which says nothing of the task."""

    def under_way(self, so_far: Played) -> None:
        """What stays on record if this attempt is never heard of again."""

    def ended(self, played: Played) -> None: ...


@dataclass(frozen=True, slots=True, kw_only=True)
class Terms:
    """What every device of a run plays."""

    arms: Sequence[Arm]
    tasks: Mapping[str, Task]
    """By id."""
    seed: int
    max_steps: int | None
    overlay_app: str | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Shared:
    """What all of a host's actors use."""

    terms: Terms
    open_desk: Callable[[DeviceInfo], Desk]
    evidence: Evidence
    timed: PhaseTimer
    models: Mapping[str, Model]
    """By arm, for those that have one."""
