"""Every call to Ray."""

import asyncio
import logging
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

import anyio

from ghostei_engine.cluster.nodes import DEVICES_RESOURCE, Node
from ghostei_engine.errors import GhosteiError, UsageError
from ghostei_farm.adb.wire import Address

_CONNECT_S = 5.0
_JOIN_S = 60.0
_MAX_CAUSE_CHARACTERS = 300


class HostLost(GhosteiError):
    """A host's worker has failed or cannot be reached. The run goes on without it."""


class RemoteWorker:
    def __init__(self, ray: Any, handle: Any) -> None:
        self._ray = ray
        self._handle = handle

    def call(self, method: str, *arguments: bytes) -> asyncio.Future[Any]:
        """Hand the result to `result`."""
        future = asyncio.wrap_future(getattr(self._handle, method).remote(*arguments).future())
        # A call that nobody waits for any more may still fail.
        future.add_done_callback(lambda done: done.cancelled() or done.exception())
        return future

    async def result(self, call: asyncio.Future[Any], timeout_s: float) -> Any:
        """Raises HostLost. Cancelling this leaves the call as it is, to be waited for again."""
        with anyio.move_on_after(timeout_s):
            try:
                return await asyncio.shield(call)
            except self._ray.exceptions.ActorUnavailableError as error:
                raise HostLost("its worker cannot be reached") from error
            except self._ray.exceptions.RayError as error:
                raise HostLost(_cause(error)) from error
        raise HostLost(f"its worker gave no answer in {timeout_s:.0f} s")

    def kill(self) -> None:
        self._ray.kill(self._handle)


class RayCluster:
    def __init__(self, ray: Any) -> None:
        self._ray = ray
        self._declared = False

    async def hosts(self) -> list[Node]:
        """The live nodes that declare devices, or all of them in a cluster where none ever has."""
        nodes = await anyio.to_thread.run_sync(self._ray.nodes, abandon_on_cancel=True)
        # Ray forgets a dead node's resources.
        self._declared |= any(DEVICES_RESOURCE in node["Resources"] for node in nodes)
        found = [
            Node(node["NodeID"], node["NodeName"], int(node["Resources"].get(DEVICES_RESOURCE, 0)) or None)
            for node in nodes
            if node["Alive"]
        ]
        return sorted((node for node in found if node.capacity or not self._declared), key=lambda node: node.name)

    def place(self, worker_class: type, node: Node) -> RemoteWorker:
        """The worker reserves all that the node declares, so two runs never share a host's devices."""
        from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

        options = {
            "num_cpus": 0,
            "resources": {DEVICES_RESOURCE: node.capacity} if node.capacity else {},
            "scheduling_strategy": NodeAffinitySchedulingStrategy(node.id, soft=False),
            "enable_task_events": False,
        }
        return RemoteWorker(self._ray, self._ray.remote(worker_class).options(**options).remote())

    def pack(self, value: object) -> bytes:
        """Unlike pickle, it can carry a class that no module holds."""
        return bytes(self._ray.cloudpickle.dumps(value))


@asynccontextmanager
async def joined(address: str) -> AsyncIterator[RayCluster]:
    """A program that has called `ray.init` itself keeps its connection. Raises UsageError."""
    ray = await anyio.to_thread.run_sync(_import_ray, abandon_on_cancel=True)
    if ray.is_initialized():
        yield RayCluster(ray)
        return
    await _join(ray, address)
    try:
        yield RayCluster(ray)
    finally:
        await anyio.to_thread.run_sync(ray.shutdown, abandon_on_cancel=True)


def _import_ray() -> Any:
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    # Under `uv run`, Ray would upload the working folder, run folders and all, and install it again on each host.
    os.environ.setdefault("RAY_ENABLE_UV_RUN_RUNTIME_ENV", "0")
    try:
        import ray
    except ImportError as error:
        raise UsageError("--ray needs the extra: `uv sync --extra ray`, or install ghostei-engine[ray]") from error
    return ray


async def _join(ray: Any, address: str) -> None:
    advice = "start the head with `ray start --head`, and run this command on one of the cluster's nodes"
    connect = partial(ray.init, address=address, log_to_driver=False, logging_level=logging.ERROR)
    try:
        if address != "auto":
            # Ray itself tries for minutes.
            head = Address.parse(address)
            with anyio.fail_after(_CONNECT_S):
                await (await anyio.connect_tcp(head.host, head.port)).aclose()
        with anyio.fail_after(_JOIN_S):
            await anyio.to_thread.run_sync(connect, abandon_on_cancel=True)
    except Exception as error:
        raise UsageError(f"--ray {address}: cannot join a Ray cluster there: {_cause(error)}; {advice}") from error


def _cause(error: BaseException) -> str:
    """The last line says what happened; those before it are a traceback or Ray's own identifiers."""
    lines = [line.strip() for line in str(error).splitlines() if line.strip()]
    return (lines[-1] if lines else type(error).__name__)[:_MAX_CAUSE_CHARACTERS].rstrip(".")
