"""Keep a run's devices at work, wherever they are, until its jobs are settled."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Protocol

import anyio

from ghostei_engine.devices.farm import Farm
from ghostei_engine.errors import RunPaused
from ghostei_engine.models import Model
from ghostei_engine.monitoring.timing import timed
from ghostei_engine.scheduling.actor import employ, named
from ghostei_engine.scheduling.channel import Shared, Terms
from ghostei_engine.scheduling.dispatcher import Office
from ghostei_engine.scheduling.jobs import JobQueue
from ghostei_engine.store.blobs import StoredEvidence
from ghostei_engine.store.writer import Writer
from ghostei_farm.device import Backend, DeviceInfo

_CHECK_EVERY_S = 0.5
# How long a run with no working device waits for one. An emulator may need minutes to come back.
_VIRTUAL_GRACE_S = 8.0
GRACE_S = 300.0


@dataclass(frozen=True, slots=True)
class Stage:
    """What the process that owns the run folder offers to every device."""

    office: Office
    writer: Writer
    models: Mapping[str, Model]


class Crew(Protocol):
    @property
    def devices(self) -> Sequence[DeviceInfo]:
        """Those that it starts with. There is at least one."""

    @property
    def grace_s(self) -> float: ...

    async def work(self, stage: Stage) -> None:
        """Until cancelled. By then, each attempt that was open has been handed in."""


class LocalCrew:
    def __init__(self, farm: Farm, terms: Terms) -> None:
        self.devices = [named(device) for device in farm]
        is_virtual = not farm.settings.avd and all(info.backend is Backend.VIRTUAL for info in self.devices)
        self.grace_s = _VIRTUAL_GRACE_S if is_virtual else GRACE_S
        self._farm = farm
        self._terms = terms

    async def work(self, stage: Stage) -> None:
        shared = Shared(
            terms=self._terms,
            open_desk=stage.office.open_desk,
            evidence=StoredEvidence(stage.writer),
            timed=partial(timed, stage.office.metrics.phase_took),
            models=stage.models,
        )
        await employ(self._farm, shared)


async def play_all(crew: Crew, stage: Stage) -> None:
    """Returns once every job is settled. Raises RunPaused where jobs are left and no device comes back for them."""
    async with anyio.create_task_group() as group:
        group.start_soon(crew.work, stage)
        await _until_finished_or_stuck(stage.office.queue, crew.grace_s)
        group.cancel_scope.cancel()
    if not stage.office.queue.finished.is_set():
        raise RunPaused(f"no device is left for the remaining episodes: {stage.office.trouble or 'they were lost'}")


async def _until_finished_or_stuck(queue: JobQueue, grace_s: float) -> None:
    last_working = time.monotonic()
    while not queue.finished.is_set() and time.monotonic() - last_working < grace_s:
        with anyio.move_on_after(_CHECK_EVERY_S):
            await queue.finished.wait()
        if not queue.is_stuck:
            last_working = time.monotonic()
