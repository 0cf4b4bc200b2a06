"""One headless emulator."""

import fcntl
import os
import socket
import tempfile
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import ExitStack, asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import anyio

from ghostei_farm.adb import AdbServer
from ghostei_farm.backends.emulators.adb_process import announce
from ghostei_farm.backends.emulators.avd import Avd
from ghostei_farm.backends.emulators.kept_process import KeptProcess
from ghostei_farm.backends.emulators.sdk import Sdk
from ghostei_farm.device import wait_until_booted
from ghostei_farm.errors import DeviceOffline

# Past the ports that a starting adb server scans, so that the user's own server does not take these emulators.
_CONSOLE_PORTS = range(5586, 7586, 2)
_BOOT_TIMEOUT_S = 600
_ANNOUNCE_EVERY_S = 2
_HEADLESS = ("-no-window", "-no-audio", "-no-boot-anim", "-no-snapshot-save")
_SOFTWARE_GPU = ("-gpu", "swiftshader_indirect")
# Once Chrome has used Vulkan, the emulator skips every snapshot with UNSUPPORTED_VK_APP.
_NO_VULKAN = ("-feature", "-Vulkan")


@dataclass(frozen=True, slots=True)
class Emulator:
    serial: str
    process: KeptProcess


@asynccontextmanager
async def running(
    sdk: Sdk,
    avd: Avd,
    server: AdbServer,
    flags: Sequence[str],
    snapshot: str | None = None,
    turn: anyio.Semaphore | None = None,
) -> AsyncIterator[Emulator]:
    """Booted from the snapshot, or cold, and started again under the same serial if it dies. `turn` staggers boots."""
    with _free_port() as port:
        serial = f"emulator-{port}"

        async def booted() -> None:
            cause = ""
            with anyio.move_on_after(_BOOT_TIMEOUT_S):
                while True:
                    try:
                        return await wait_until_booted(server, serial, timeout_s=_ANNOUNCE_EVERY_S)
                    except DeviceOffline as error:
                        cause = str(error).rpartition(" s: ")[2]
                    await announce(server, serial)
            raise DeviceOffline(f"{serial} did not boot within {_BOOT_TIMEOUT_S} s: {cause}")

        # Without -force-snapshot-load, a snapshot that no longer fits the image would be a silent cold boot.
        start = ("-snapshot", snapshot, "-force-snapshot-load") if snapshot else ("-no-snapshot-load",)
        line = [str(sdk.emulator), "-avd", avd.name, "-port", str(port), *_HEADLESS, *_NO_VULKAN, *start]
        line += (*(() if "-gpu" in flags else _SOFTWARE_GPU), *flags)
        environment = {"ANDROID_AVD_HOME": str(avd.home), "ANDROID_ADB_SERVER_PORT": str(server.address.port)}
        process = KeptProcess(serial, line, environment, booted, turn)
        async with process.kept():
            yield Emulator(serial, process)


@contextmanager
def _free_port() -> Iterator[int]:
    """An even port that is free, with the one above it. A lock keeps other runs off it until the emulator is gone."""
    locks = Path(tempfile.gettempdir(), f"ghostei-ports-{os.getuid()}")
    locks.mkdir(mode=0o700, exist_ok=True)
    for port in _CONSOLE_PORTS:
        with ExitStack() as held, suppress(OSError):
            fcntl.flock(held.enter_context((locks / str(port)).open("a")), fcntl.LOCK_EX | fcntl.LOCK_NB)
            with socket.create_server(("127.0.0.1", port)), socket.create_server(("127.0.0.1", port + 1)):
                reservation = held.pop_all()
                break
    else:
        raise DeviceOffline(f"no pair of ports is free from {_CONSOLE_PORTS.start} to {_CONSOLE_PORTS.stop}")
    with reservation:
        yield port
