"""What Ray runs on each host: the actors of a local run, beside that host's devices."""

import asyncio
import pickle
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import anyio

from ghostei_engine.cluster.link import Link
from ghostei_engine.cluster.remote import RemoteChannel, RemoteModel, on_host
from ghostei_engine.cluster.shipping import Shipment, unpacked
from ghostei_engine.devices.settings import DeviceSettings
from ghostei_engine.devices.sources import open_devices
from ghostei_engine.errors import GhosteiError
from ghostei_engine.event_loop import rare_collections
from ghostei_engine.monitoring.logs import configure_logs, logging_to
from ghostei_engine.monitoring.timing import watch_lag
from ghostei_engine.scheduling.actor import named, run_actors
from ghostei_engine.scheduling.context import RunContext, RunSpec


@dataclass(frozen=True, slots=True)
class Order:
    host: str
    settings: DeviceSettings
    shipment: Shipment


class Worker:
    """Arguments and results are pickled by us, so that none is read before the two releases are known to match."""

    def __init__(self) -> None:
        self._link = Link()
        self._scope: anyio.CancelScope | None = None
        self._work: asyncio.Task[None] | None = None

    async def release(self) -> str:
        return version("ghostei-engine")

    async def start(self, order: bytes) -> None:
        self._scope = anyio.CancelScope()
        self._work = asyncio.create_task(self._serve(pickle.loads(order), self._scope))

    async def collect(self) -> bytes:
        return await self._link.collect()

    async def deliver(self, answers: bytes) -> None:
        self._link.deliver(pickle.loads(answers))

    async def halt(self) -> None:
        """The open attempts are handed in through `collect`. Returns once the devices are closed."""
        if self._scope and self._work:
            self._scope.cancel()
            await asyncio.wait([self._work])

    async def _serve(self, order: Order, scope: anyio.CancelScope) -> None:
        configure_logs("critical")
        loop = asyncio.get_running_loop()

        def keep_line(line: str) -> None:
            loop.call_soon_threadsafe(self._link.log, line)

        try:
            with logging_to(keep_line), rare_collections(), TemporaryDirectory(prefix="ghostei-agents-") as folder:
                await self._play(order, unpacked(order.shipment, Path(folder)), scope)
        except Exception as error:  # noqa: BLE001 - the driver must hear of it, whatever it is
            while isinstance(error, ExceptionGroup):
                error = error.exceptions[0]
            self._link.end(str(error) if isinstance(error, GhosteiError) else f"{type(error).__name__}: {error}")

    async def _play(self, order: Order, spec: RunSpec, scope: anyio.CancelScope) -> None:
        link = self._link
        context = RunContext(
            spec=spec,
            sink=link,
            timings=link,
            models={
                key: RemoteModel(link, key, model.name, vision=model.vision, image_pixels=model.image_pixels)
                for key, model in order.shipment.models.items()
            },
        )
        with scope:
            async with open_devices(order.settings) as farm:
                # From here on a halt ends the actors alone, which may still have to read from their devices.
                with anyio.CancelScope() as self._scope:
                    link.ready([on_host(order.host, named(device)) for device in farm])
                    async with anyio.create_task_group() as group:
                        group.start_soon(watch_lag, link.loop_lagged)
                        await run_actors(farm, context, partial(RemoteChannel, link, spec, order.host))
                link.end("it was halted")
