"""A worker's end of the way to its driver: messages wait here until the driver collects them."""

import asyncio
import itertools
import pickle
from collections.abc import Callable, Coroutine, Sequence
from dataclasses import dataclass, field
from typing import Any, Concatenate, ParamSpec, TypeVar

import anyio

from ghostei_engine.cluster.endpoint import DriverEndpoint, Said
from ghostei_engine.errors import GhosteiError
from ghostei_farm.device import DeviceInfo

_P = ParamSpec("_P")
_T = TypeVar("_T")

_MAX_QUEUED_BYTES = 16 << 20
# An empty batch at least this often shows the driver that the host lives.
_HEARTBEAT_S = 1.0
# A call to Ray costs each side about as much as a step does, so steps that come close together share one.
_LINGER_S = 0.005

Answer = tuple[int, object, GhosteiError | None]
"""A ticket, and the value or the failure."""


@dataclass(slots=True)
class Batch:
    """Pickled as one, so that a screenshot that is both stored and shown to a model travels once."""

    logs: list[str] = field(default_factory=list)
    devices: Sequence[DeviceInfo] = ()
    """Given once, when they are ready."""
    said: list[Said] = field(default_factory=list)
    withdrawn: list[int] = field(default_factory=list)
    """Tickets whose answers are no longer wanted."""
    ending: str | None = None
    """Why no more will come."""


class Link:
    def __init__(self) -> None:
        self._batch = Batch()
        self._bytes = 0
        self._tickets = itertools.count()
        self._asked: dict[int, asyncio.Future[Any]] = {}
        self._urgent = asyncio.Event()
        self._collected = asyncio.Event()

    def tell(
        self, method: Callable[Concatenate[DriverEndpoint, _P], None], *arguments: _P.args, **_: _P.kwargs
    ) -> None:
        """It goes with the next question or heartbeat, unless `hurry` follows."""
        self._batch.said.append((None, method, arguments))

    async def ask(
        self,
        method: Callable[Concatenate[DriverEndpoint, _P], Coroutine[Any, Any, _T]],
        *arguments: _P.args,
        **_: _P.kwargs,
    ) -> _T:
        ticket = next(self._tickets)
        answer: asyncio.Future[_T] = asyncio.get_running_loop().create_future()
        self._asked[ticket] = answer
        self._batch.said.append((ticket, method, arguments))
        self.hurry()
        try:
            return await answer
        finally:
            if self._asked.pop(ticket, None):
                self._batch.withdrawn.append(ticket)
                self.hurry()

    def hurry(self) -> None:
        self._urgent.set()

    def log(self, line: str) -> None:
        self._batch.logs.append(line)

    def ready(self, devices: Sequence[DeviceInfo]) -> None:
        self._batch.devices = devices
        self.hurry()

    def end(self, cause: str) -> None:
        self._batch.ending = cause
        self.hurry()

    async def room(self) -> None:
        while self._bytes > _MAX_QUEUED_BYTES:
            self.hurry()
            await self._collected.wait()

    def keep_blob(self, name: str, data: bytes) -> None:
        self._bytes += len(data)
        self.tell(DriverEndpoint.keep_blob, name, data)

    def count_spending(self, cost_usd: float) -> None:
        self.tell(DriverEndpoint.count_spending, cost_usd)

    def phase_took(self, phase: str, seconds: float) -> None:
        self.tell(DriverEndpoint.phase_took, phase, seconds)

    def loop_lagged(self, seconds: float) -> None:
        self.tell(DriverEndpoint.loop_lagged, seconds)

    async def collect(self) -> bytes:
        with anyio.move_on_after(_HEARTBEAT_S):
            await self._urgent.wait()
            await anyio.sleep(_LINGER_S)
        self._urgent.clear()
        batch, self._batch, self._bytes = self._batch, Batch(), 0
        self._collected.set()
        self._collected.clear()
        return pickle.dumps(batch, pickle.HIGHEST_PROTOCOL)

    def deliver(self, answers: Sequence[Answer]) -> None:
        for ticket, value, failure in answers:
            answer = self._asked.pop(ticket, None)
            if answer is None or answer.cancelled():
                continue
            if failure is None:
                answer.set_result(value)
            else:
                answer.set_exception(failure)
