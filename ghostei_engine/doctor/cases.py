"""What the conformance cases share."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from typing import Any

from ghostei_engine.doctor.samples import MARK
from ghostei_farm.apps.adapter import Row
from ghostei_farm.apps.screen_steps import Pick
from ghostei_farm.control.state import observe, prepare
from ghostei_farm.device import Device, wait_for
from ghostei_injector.injector import Injector
from ghostei_tasks.matchers import any_shows
from ghostei_tasks.needs import obstacle
from ghostei_tasks.task import Task

Case = Callable[[Device], Awaitable[str]]
"""Returns what it has shown to work. Raises `FarmError` for what does not."""


class NotHere(Exception):
    """The device is not meant to be able to do this."""


def sample_task(device: Device, **fields: Any) -> Task:
    names = {"scenario": "conformance", "variant": "plain", "set": "dynamic", "category": "conformance"}
    task = Task.model_validate({**names, "instruction": MARK, "goal": {"present": "screen.texts"}, **fields})
    if reason := obstacle(task, device.info):
        raise NotHere(reason)
    return task


@asynccontextmanager
async def injected(device: Device, **channel: Any) -> AsyncIterator[Injector]:
    task = sample_task(device, injections=[{"when": "setup", **channel}])
    await prepare(device, {}, task.clock)
    injector = Injector(device, task.injections)
    try:
        await injector.start()
        yield injector
    finally:
        injector.close()


async def reported(device: Device, injector: Injector, fact: str) -> Sequence[Row]:
    async def rows() -> Sequence[Row]:
        screen, probed = await observe(device, (), injector.probes)
        return injector.observed(screen.tree, probed)[fact]

    return await wait_for(rows, f"nothing came to {fact}", timeout_s=10)


def showing(words: str) -> Pick:
    return lambda tree: [each for each in tree.elements if any_shows([words], (each.text, each.description))]
