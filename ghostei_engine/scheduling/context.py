"""What a run gives to all of its devices, on whichever host they are."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from ghostei_engine.arms import Arm
from ghostei_engine.models import Model
from ghostei_engine.store.blobs import Sink
from ghostei_tasks.task import Task
from ghostei_tasks.trace import UserAnswer


@dataclass(frozen=True, slots=True, kw_only=True)
class RunSpec:
    """What is played."""

    arms: Sequence[Arm]
    tasks: Mapping[str, Task]
    """By id."""
    seed: int
    max_steps: int | None
    overlay_app: str | None
    user: UserAnswer | None = None


class Timings(Protocol):
    """The run's metrics, or the way to them from another host."""

    def phase_took(self, phase: str, seconds: float) -> None: ...

    def loop_lagged(self, seconds: float) -> None: ...


@dataclass(frozen=True, slots=True, kw_only=True)
class RunContext:
    spec: RunSpec
    models: Mapping[str, Model]
    """By `model_key`."""
    sink: Sink
    timings: Timings
