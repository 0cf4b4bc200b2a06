"""The channel and the model as an actor on a worker has them: each call goes to the driver."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, cast

import orjson

from ghostei_engine.cluster.endpoint import DriverEndpoint
from ghostei_engine.cluster.link import Link
from ghostei_engine.models import Image, Message, Reply, Role
from ghostei_engine.monitoring.progress import DeviceState
from ghostei_engine.scheduling.attempt import Attempt
from ghostei_engine.scheduling.context import RunSpec
from ghostei_engine.scheduling.jobs import Job
from ghostei_farm.device import DeviceInfo


def on_host(host: str, info: DeviceInfo) -> DeviceInfo:
    """Serials repeat from host to host."""
    return replace(info, serial=f"{host}/{info.serial}")


class RemoteChannel:
    def __init__(self, link: Link, spec: RunSpec, host: str, info: DeviceInfo) -> None:
        info = on_host(host, info)
        self._link = link
        self._spec = spec
        self._device = info.serial
        link.tell(DriverEndpoint.open_channel, info)

    async def take(self) -> Job:
        episode, arm_name, task_id, repeat = await self._link.ask(DriverEndpoint.take, self._device)
        arm = next(arm for arm in self._spec.arms if arm.name == arm_name)
        return Job(episode, arm, self._spec.tasks[task_id], repeat)

    def entered(self, state: DeviceState, trouble: str | None = None) -> None:
        self._link.tell(DriverEndpoint.entered, self._device, state, trouble)

    def showing(self, step: int, screenshot: str) -> None:
        self._link.tell(DriverEndpoint.showing, self._device, step, screenshot)

    def set_up_failed(self, cause: str | None) -> None:
        self._link.tell(DriverEndpoint.set_up_failed, self._device, cause)
        self._link.hurry()

    def under_way(self, so_far: Attempt) -> None:
        self._link.tell(DriverEndpoint.under_way, self._device, so_far)
        self._link.hurry()

    def ended(self, attempt: Attempt) -> None:
        self._link.tell(DriverEndpoint.ended, self._device, attempt)
        self._link.hurry()


class RemoteModel:
    """The driver makes the call, so the limiter, the budget and the keys are in one place."""

    def __init__(self, link: Link, arm: str, name: str, *, vision: bool, image_pixels: tuple[int, int]) -> None:
        self.name = name
        self.vision = vision
        self.image_pixels = image_pixels
        self._link = link
        self._arm = arm

    async def generate(
        self, messages: Sequence[Message], *, schema: Mapping[str, Any] | None = None, seed: int | None = None
    ) -> Reply:
        # An agent's own subclasses would not unpickle there.
        plain = [Message(cast(Role, item.role[:]), tuple(map(_plain, item.parts))) for item in messages]
        schema = schema and orjson.loads(orjson.dumps(schema, default=dict))
        return await self._link.ask(DriverEndpoint.generate, self._arm, plain, schema, seed)


def _plain(part: str | Image) -> str | Image:
    return part[:] if isinstance(part, str) else Image(bytes(part.data), part.media_type[:])
