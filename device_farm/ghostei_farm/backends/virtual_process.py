"""Start virtual phones in a worker process that cannot outlive this one."""

import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import anyio
from anyio.abc import Process
from anyio.streams.buffered import BufferedByteReceiveStream

from ghostei_farm.adb.wire import Address
from ghostei_farm.errors import DeviceOffline

_READY = "adb server listening on "
_START_TIMEOUT_S = 60.0


def worker_arguments(phones: int) -> list[str]:
    # -P: a stray module in the user's working folder must not stand in for one of the worker's.
    return [sys.executable, "-P", "-m", "ghostei_virtual", "--devices", str(phones)]


@asynccontextmanager
async def virtual_phones(phones: int) -> AsyncIterator[Address]:
    """Yields the address of the phones' adb server.

    The worker exits when its standard input closes, which the kernel sees to even after `kill -9`. It has a session
    of its own so that Ctrl-C reaches the engine alone, and is not mistaken for the loss of every device.
    """
    process = await anyio.open_process(
        [*worker_arguments(phones), "--exit-with-stdin"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=None,
        start_new_session=True,
    )
    try:
        yield await _ready_address(process)
    finally:
        with anyio.CancelScope(shield=True):
            with suppress(ProcessLookupError):
                process.kill()
            await process.aclose()


async def _ready_address(process: Process) -> Address:
    assert process.stdout is not None
    try:
        with anyio.fail_after(_START_TIMEOUT_S):
            line = await BufferedByteReceiveStream(process.stdout).receive_until(b"\n", 1000)
    except (TimeoutError, anyio.IncompleteRead) as error:
        raise DeviceOffline("the virtual phones did not start; their own message, if any, is above") from error
    return Address.parse(line.decode().removeprefix(_READY))
