"""An adb server of the run's own, so that the user's server and devices are left alone."""

import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import anyio

from ghostei_farm.adb import AdbServer
from ghostei_farm.adb.wire import Address, Connection, deadline
from ghostei_farm.backends.emulators.kept_process import KeptProcess
from ghostei_farm.backends.emulators.sdk import Sdk
from ghostei_farm.errors import DeviceError, DeviceTimeout

_START_TIMEOUT_S = 30
_POLL_S = 0.05
# Without these it would take over whatever else it finds: other emulators, USB phones, phones on the network.
_FIND_NOTHING = {"ADB_LOCAL_TRANSPORT_MAX_PORT": "5553", "ADB_USB": "0", "ADB_MDNS": "0", "ADB_MDNS_AUTO_CONNECT": "0"}


@asynccontextmanager
async def private_adb_server(sdk: Sdk) -> AsyncIterator[AdbServer]:
    """It is started again on the same port if it dies."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        server = AdbServer(Address("127.0.0.1", probe.getsockname()[1]))

    async def answers() -> None:
        with anyio.move_on_after(_START_TIMEOUT_S):
            while True:
                with suppress(DeviceError):
                    await server.version()
                    return
                await anyio.sleep(_POLL_S)
        raise DeviceTimeout(f"{sdk.adb} did not listen within {_START_TIMEOUT_S} s")

    line = [str(sdk.adb), "-L", f"tcp:{server.address.port}", "server", "nodaemon"]
    async with KeptProcess("the adb server", line, _FIND_NOTHING, answers).kept():
        yield server


async def announce(server: AdbServer, serial: str) -> None:
    """Tell the server of an emulator. It scans for only 16, once, and forgets the rest when it restarts."""
    kind, _, console_port = serial.partition("-")
    if kind != "emulator" or not console_port.isdigit():
        return
    request = f"host:emulator:{int(console_port) + 1}".encode()
    with suppress(DeviceError), deadline(f"{serial}: announcing", 5):
        connection = await Connection.open(server.address)
        try:
            await connection.send(b"%04x%s" % (len(request), request))
            # No answer comes. The server hangs up once it has acted, and a reset before that could lose the request.
            await connection.reader.read(1)
        finally:
            connection.close()
