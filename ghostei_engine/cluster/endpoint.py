"""The driver's end of one host. Its public methods are all that a worker can say or ask."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import orjson
import structlog

from ghostei_engine.models import Message, Reply
from ghostei_engine.monitoring.progress import DeviceState
from ghostei_engine.scheduling.attempt import Attempt
from ghostei_engine.scheduling.context import RunContext
from ghostei_engine.scheduling.dispatcher import Dispatcher, LocalChannel
from ghostei_farm.device import DeviceInfo

log = structlog.get_logger()

Said = tuple[int | None, Callable[..., Any], tuple[Any, ...]]
"""A ticket where an answer is wanted, a method of `DriverEndpoint`, and its arguments."""


def relay_log(host: str, line: str) -> None:
    fields = orjson.loads(line)
    del fields["timestamp"]
    getattr(log, fields.pop("level"))(fields.pop("event"), **{**fields, "host": host})


class DriverEndpoint:
    def __init__(self, host: str, dispatcher: Dispatcher, context: RunContext) -> None:
        self.channels: dict[str, LocalChannel] = {}
        self._host = host
        self._dispatcher = dispatcher
        self._context = context

    def open_channel(self, info: DeviceInfo) -> None:
        self.channels[info.serial] = self._dispatcher.open_channel(info, self._host)

    async def take(self, device: str) -> tuple[int, str, str, int]:
        job = await self.channels[device].take()
        return job.episode, job.arm.name, job.task.id, job.repeat

    def entered(self, device: str, state: DeviceState, trouble: str | None) -> None:
        self.channels[device].entered(state, trouble)

    def showing(self, device: str, step: int, screenshot: str) -> None:
        self.channels[device].showing(step, screenshot)

    def set_up_failed(self, device: str, cause: str | None) -> None:
        self.channels[device].set_up_failed(cause)

    def under_way(self, device: str, so_far: Attempt) -> None:
        self.channels[device].under_way(so_far)

    def ended(self, device: str, attempt: Attempt) -> None:
        self.channels[device].ended(attempt)

    async def generate(
        self, arm: str, messages: Sequence[Message], schema: Mapping[str, Any] | None, seed: int | None
    ) -> Reply:
        return await self._context.models[arm].generate(messages, schema=schema, seed=seed)

    def keep_blob(self, name: str, data: bytes) -> None:
        self._context.sink.keep_blob(name, data)

    def count_spending(self, cost_usd: float) -> None:
        self._context.sink.count_spending(cost_usd)

    def phase_took(self, phase: str, seconds: float) -> None:
        self._context.timings.phase_took(phase, seconds)

    def loop_lagged(self, seconds: float) -> None:
        self._context.timings.loop_lagged(seconds)
