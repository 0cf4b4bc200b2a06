"""The driver's dealings with one host's worker."""

import asyncio
import pickle
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from importlib.metadata import version
from typing import Any

import anyio
from anyio.abc import TaskGroup

from ghostei_engine.cluster.endpoint import DriverEndpoint, Said, relay_log
from ghostei_engine.cluster.link import Answer, Batch
from ghostei_engine.cluster.ray_cluster import HostLost, RemoteWorker
from ghostei_engine.cluster.worker import Order
from ghostei_engine.errors import GhosteiError, RunPaused, UsageError
from ghostei_engine.models import ModelError
from ghostei_engine.scheduling.context import RunContext
from ghostei_engine.scheduling.dispatcher import Dispatcher
from ghostei_farm.device import DeviceInfo

_START_S = 45.0
_SILENCE_S = 60.0
_DRAIN_S = 1.3
_CLOSE_S = 60.0
_CLOSE_WHEN_STOPPING_S = 0.5


class Host:
    """Call `open`, `serve` and `close`. A worker that has failed once is never listened to again."""

    def __init__(self, worker: RemoteWorker, order: Order) -> None:
        self.name = order.host
        self.share = order.settings.devices
        self.devices: Sequence[DeviceInfo] = ()
        self._worker = worker
        self._order = order
        self._collecting: asyncio.Future[Any] | None = None
        self._halting: asyncio.Future[Any] | None = None
        self._said: deque[Said] = deque()
        self._withdrawn: list[int] = []
        self._ending: str | None = None
        self._answering: dict[int, anyio.CancelScope] = {}
        self._answers: list[Answer] = []
        self._has_answers = asyncio.Event()

    async def open(self) -> None:
        """Returns once the host's devices are ready. Raises HostLost."""
        worker, ours = self._worker, version("ghostei-engine")
        try:
            theirs = await worker.result(worker.call("release"), _START_S)
        except HostLost as error:
            raise HostLost(f"{error}; is ghostei-engine installed there, and no other run using it?") from error
        if theirs != ours:
            raise HostLost(f"it has ghostei-engine {theirs}, and the driver has {ours}")
        await worker.result(worker.call("start", pickle.dumps(self._order)), _SILENCE_S)
        while not self.devices:
            await self._collect()

    async def serve(self, dispatcher: Dispatcher, context: RunContext) -> None:
        """Until cancelled. Raises HostLost, by when the host's jobs are back in the queue, and what stops a run."""
        endpoint = DriverEndpoint(self.name, dispatcher, context)
        try:
            async with anyio.create_task_group() as group:
                group.start_soon(self._deliver)
                while True:
                    self._hear(endpoint, group)
                    await context.sink.room()
                    await self._collect()
        except BaseException as error:
            lost = _only_loss(error)
            if lost is None:
                await self._drain(endpoint)
                raise
            for channel in endpoint.channels.values():
                channel.abandon(f"the host {self.name} was lost: {lost}")
            raise lost from None

    async def close(self) -> None:
        """Gives the worker time to stop its emulators, which would otherwise end with it."""
        try:
            with anyio.move_on_after(_CLOSE_WHEN_STOPPING_S, shield=True), suppress(HostLost):
                await self._worker.result(self._halt(), _CLOSE_S)
            with suppress(HostLost):
                await self._worker.result(self._halt(), _CLOSE_S)
        finally:
            self._worker.kill()

    def drop(self) -> None:
        self._worker.kill()

    def _halt(self) -> asyncio.Future[Any]:
        self._halting = self._halting or self._worker.call("halt")
        return self._halting

    async def _collect(self) -> None:
        if self._ending is not None:
            raise HostLost(self._ending)
        self._collecting = self._collecting or self._worker.call("collect")
        batch: Batch = pickle.loads(await self._worker.result(self._collecting, _SILENCE_S))
        self._collecting = None
        for line in batch.logs:
            relay_log(self.name, line)
        self.devices = batch.devices or self.devices
        self._said.extend(batch.said)
        self._withdrawn.extend(batch.withdrawn)
        self._ending = batch.ending

    def _hear(self, endpoint: DriverEndpoint, answering: TaskGroup | None) -> None:
        """Questions go unanswered without a task group."""
        while self._said:
            ticket, method, arguments = said = self._said.popleft()
            if ticket is None:
                method(endpoint, *arguments)
            elif answering is not None:
                self._answering[ticket] = anyio.CancelScope()
                answering.start_soon(self._answer, endpoint, ticket, said)
        while self._withdrawn:
            if scope := self._answering.get(self._withdrawn.pop()):
                scope.cancel()

    async def _answer(self, endpoint: DriverEndpoint, ticket: int, said: Said) -> None:
        _, method, arguments = said
        with self._answering[ticket]:
            try:
                value = await method(endpoint, *arguments)
                self._answers.append((ticket, value, None))
            except (RunPaused, UsageError):
                raise
            except Exception as error:  # noqa: BLE001 - as on one host, it costs the episode and not the run
                failure = error if isinstance(error, GhosteiError) else ModelError(f"{type(error).__name__}: {error}")
                self._answers.append((ticket, None, failure))
            self._has_answers.set()
        del self._answering[ticket]

    async def _deliver(self) -> None:
        while True:
            await self._has_answers.wait()
            self._has_answers.clear()
            answers, self._answers = self._answers, []
            await self._worker.result(self._worker.call("deliver", pickle.dumps(answers)), _SILENCE_S)

    async def _drain(self, endpoint: DriverEndpoint) -> None:
        """The run is stopping: take in the attempts that this cuts short."""
        self._halt()
        with anyio.move_on_after(_DRAIN_S, shield=True), suppress(HostLost):
            while True:
                with suppress(RunPaused):
                    self._hear(endpoint, None)
                if not self._said:
                    await self._collect()


def _only_loss(error: BaseException) -> HostLost | None:
    if isinstance(error, BaseExceptionGroup):
        return None if error.split(HostLost)[1] else _only_loss(error.exceptions[0])
    return error if isinstance(error, HostLost) else None
