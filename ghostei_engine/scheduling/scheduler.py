"""Keep a run's devices at work, wherever they are, until its jobs are settled."""

import time
from collections.abc import Sequence
from typing import Protocol

import anyio

from ghostei_engine.devices.farm import Farm
from ghostei_engine.errors import RunPaused
from ghostei_engine.scheduling.actor import named, run_actors
from ghostei_engine.scheduling.context import RunContext
from ghostei_engine.scheduling.dispatcher import Dispatcher
from ghostei_engine.scheduling.jobs import JobQueue
from ghostei_farm.device import Backend, DeviceInfo

_CHECK_EVERY_S = 0.5
# How long a run with no working device waits for one. An emulator may need minutes to come back.
_VIRTUAL_GRACE_S = 8.0
GRACE_S = 300.0


class DevicePool(Protocol):
    """A run's devices: those of this host, or those of a cluster."""

    @property
    def devices(self) -> Sequence[DeviceInfo]:
        """Those that it starts with. There is at least one."""

    @property
    def grace_s(self) -> float: ...

    async def work(self, dispatcher: Dispatcher, context: RunContext) -> None:
        """Until cancelled. By then, each attempt that was open has been handed in."""


class LocalPool:
    def __init__(self, farm: Farm) -> None:
        self.devices = [named(device) for device in farm]
        is_virtual = not farm.settings.avd and all(info.backend is Backend.VIRTUAL for info in self.devices)
        self.grace_s = _VIRTUAL_GRACE_S if is_virtual else GRACE_S
        self._farm = farm

    async def work(self, dispatcher: Dispatcher, context: RunContext) -> None:
        await run_actors(self._farm, context, dispatcher.open_channel)


async def play_all(pool: DevicePool, dispatcher: Dispatcher, context: RunContext) -> None:
    """Returns once every job is settled. Raises RunPaused where jobs are left and no device comes back for them."""
    async with anyio.create_task_group() as group:
        group.start_soon(pool.work, dispatcher, context)
        await _until_finished_or_stuck(dispatcher.queue, pool.grace_s)
        group.cancel_scope.cancel()
    if not dispatcher.queue.finished.is_set():
        raise RunPaused(f"no device is left for the remaining episodes: {dispatcher.trouble or 'they were lost'}")


async def _until_finished_or_stuck(queue: JobQueue, grace_s: float) -> None:
    last_working = time.monotonic()
    while not queue.finished.is_set() and time.monotonic() - last_working < grace_s:
        with anyio.move_on_after(_CHECK_EVERY_S):
            await queue.finished.wait()
        if not queue.is_stuck:
            last_working = time.monotonic()
