"""The driver's end of one host. Its public methods are all that a worker can say or ask."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import orjson
import structlog

from ghostei_engine.models import Message, Reply
from ghostei_engine.monitoring.progress import DeviceState
from ghostei_engine.scheduling.channel import Played
from ghostei_engine.scheduling.dispatcher import RunDesk
from ghostei_engine.scheduling.scheduler import Stage
from ghostei_farm.device import DeviceInfo

log = structlog.get_logger()

Said = tuple[int | None, Callable[..., Any], tuple[Any, ...]]
"""A ticket where an answer is wanted, a method of `Reception`, and its arguments."""


def relay_log(host: str, line: str) -> None:
    fields = orjson.loads(line)
    del fields["timestamp"]
    getattr(log, fields.pop("level"))(fields.pop("event"), **{**fields, "host": host})


class Reception:
    def __init__(self, host: str, stage: Stage) -> None:
        self.desks: dict[str, RunDesk] = {}
        self._host = host
        self._stage = stage

    def open_desk(self, info: DeviceInfo) -> None:
        self.desks[info.serial] = self._stage.office.open_desk(info, self._host)

    async def take(self, device: str) -> tuple[int, str, str, int]:
        job = await self.desks[device].take()
        return job.episode, job.arm.name, job.task.id, job.repeat

    def entered(self, device: str, state: DeviceState, trouble: str | None) -> None:
        self.desks[device].entered(state, trouble)

    def showing(self, device: str, step: int, screenshot: str) -> None:
        self.desks[device].showing(step, screenshot)

    def set_up_failed(self, device: str, cause: str | None) -> None:
        self.desks[device].set_up_failed(cause)

    def under_way(self, device: str, so_far: Played) -> None:
        self.desks[device].under_way(so_far)

    def ended(self, device: str, played: Played) -> None:
        self.desks[device].ended(played)

    async def generate(
        self, arm: str, messages: Sequence[Message], schema: Mapping[str, Any] | None, seed: int | None
    ) -> Reply:
        return await self._stage.models[arm].generate(messages, schema=schema, seed=seed)

    def keep_blob(self, name: str, data: bytes) -> None:
        self._stage.writer.keep_blob(name, data)

    def count_spending(self, cost_usd: float) -> None:
        self._stage.writer.count_spending(cost_usd)

    def phase_took(self, phase: str, seconds: float) -> None:
        self._stage.office.metrics.phase_took(phase, seconds)

    def loop_lagged(self, seconds: float) -> None:
        self._stage.office.metrics.loop_lagged(seconds)
