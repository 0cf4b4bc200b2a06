"""A run's hosts as they come and go."""

import time
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

import anyio
import structlog

from ghostei_engine.cluster.host import Host
from ghostei_engine.cluster.nodes import Node, shares
from ghostei_engine.cluster.ray_cluster import HostLost, RayCluster, joined
from ghostei_engine.cluster.shipping import shipped
from ghostei_engine.cluster.worker import Order, Worker
from ghostei_engine.devices.settings import DeviceSettings
from ghostei_engine.devices.sources import allow_open_files
from ghostei_engine.errors import UsageError
from ghostei_engine.scheduling.context import RunContext, RunSpec
from ghostei_engine.scheduling.dispatcher import Dispatcher
from ghostei_engine.scheduling.scheduler import GRACE_S
from ghostei_farm.device import DeviceInfo

log = structlog.get_logger()

_LIST_EVERY_S = 1.0
_VIRTUAL_GRACE_S = 30.0
# Longer than Ray takes to see that a node is dead.
_FIRST_PAUSE_S = 20.0
_LONGEST_PAUSE_S = 120.0


class Cluster:
    def __init__(self, ray: RayCluster, settings: DeviceSettings, spec: RunSpec) -> None:
        self.grace_s = GRACE_S if settings.avd or settings.adb else _VIRTUAL_GRACE_S
        self._ray = ray
        self._settings = DeviceSettings(**settings.model_dump(include=set(DeviceSettings.model_fields)))
        self._shipment = shipped(spec, ray.pack)
        self._hosts: dict[Node, Host] = {}
        self._failures: Counter[Node] = Counter()
        self._not_before: dict[Node, float] = {}

    @property
    def devices(self) -> Sequence[DeviceInfo]:
        return [device for host in self._hosts.values() for device in host.devices]

    async def open(self) -> None:
        """Raises UsageError where no host has a device."""
        causes: list[str] = []

        async def open_host(node: Node) -> None:
            try:
                await self._hosts[node].open()
            except HostLost as error:
                causes.append(f"{self._hosts[node].name}: {error}")
                self._drop(node, error)

        async with anyio.create_task_group() as group:
            for node in await self._place():
                group.start_soon(open_host, node)
        if not self._hosts:
            raise UsageError(f"no run is possible: {causes[0] if causes else 'no host of the cluster has devices'}")
        if len(self.devices) < (self._settings.devices or 0):
            log.warning("fewer_devices_than_asked_for", asked=self._settings.devices, usable=len(self.devices))

    async def work(self, dispatcher: Dispatcher, context: RunContext) -> None:
        async with anyio.create_task_group() as group:
            nodes = list(self._hosts)
            while True:
                for node in nodes:
                    group.start_soon(self._serve, node, dispatcher, context)
                await anyio.sleep(_LIST_EVERY_S)
                nodes = await self._place()

    async def close(self) -> None:
        async with anyio.create_task_group() as group:
            for host in self._hosts.values():
                group.start_soon(host.close)

    async def _serve(self, node: Node, dispatcher: Dispatcher, context: RunContext) -> None:
        host = self._hosts[node]
        try:
            if not host.devices:
                await host.open()
            log.info("host_joined", host=host.name, devices=len(host.devices))
            allow_open_files(len(self.devices))
            await host.serve(dispatcher, context)
        except HostLost as error:
            self._drop(node, error)

    async def _place(self) -> list[Node]:
        """Start a worker on each host that lacks one, while the run has fewer devices than were asked for."""
        nodes = await self._ray.hosts()
        free = [node for node in nodes if node not in self._hosts and self._not_before.get(node, 0) < time.monotonic()]
        wanted = self._settings.devices
        if wanted is not None:
            wanted -= sum(host.share or 0 for host in self._hosts.values())
        for node, share in zip(free, shares(free, wanted), strict=True):
            if share != 0:
                is_taken = any(host.name == node.name for host in self._hosts.values())
                name = f"{node.name}-{node.id[:6]}" if is_taken else node.name
                order = Order(name, self._settings.model_copy(update={"devices": share}), self._shipment)
                self._hosts[node] = Host(self._ray.place(Worker, node), order)
        return [node for node in free if node in self._hosts]

    def _drop(self, node: Node, cause: HostLost) -> None:
        host = self._hosts.pop(node)
        host.drop()
        log.warning("host_lost" if host.devices else "host_left_out", host=host.name, cause=str(cause))
        self._failures[node] += 1
        self._not_before[node] = time.monotonic() + min(_LONGEST_PAUSE_S, _FIRST_PAUSE_S * self._failures[node])


@asynccontextmanager
async def open_cluster(address: str, settings: DeviceSettings, spec: RunSpec) -> AsyncIterator[Cluster]:
    """Raises UsageError."""
    if settings.serial:
        raise UsageError("--serial names one host's devices, so it cannot go with --ray")
    async with joined(address) as ray:
        cluster = Cluster(ray, settings, spec)
        try:
            await cluster.open()
            yield cluster
        finally:
            await cluster.close()
