"""Hear from the device's event log, as it happens, which app comes to the front."""

import re
from contextlib import suppress

from ghostei_farm.adb.commands import command
from ghostei_farm.adb.reconnecting import reconnecting
from ghostei_farm.adb.wire import Connection
from ghostei_farm.device import Device
from ghostei_farm.errors import DeviceOffline

_TAGS = ("wm_set_resumed_activity", "am_set_resumed_activity")
_STREAMS_IN_A_ROW = 4
_RESUMED = re.compile(rb"\b[aw]m_set_resumed_activity: \[\d+,([\w.]+)/")


def parse_resumed(line: bytes) -> str | None:
    """The package that a line of the log brings to the front."""
    found = _RESUMED.search(line)
    return found[1].decode() if found else None


class EventLog:
    def __init__(self, connection: Connection, device: Device) -> None:
        self._connection = connection
        self._device = device

    @classmethod
    async def follow(cls, device: Device) -> "EventLog":
        """Emptied first and then replayed, it misses no event from now on, holds no older one, and needs no clock."""
        await device.run_each([command("logcat", "-b", "events", "-c")])
        return cls(await _open(device), device)

    async def next_resumed(self) -> str:
        """Has no deadline of its own: a quiet log is no fault. After a drop it is replayed, so an event may repeat."""
        for _ in range(_STREAMS_IN_A_ROW):
            with suppress(OSError, ValueError):
                while (line := await self._connection.reader.readline()).endswith(b"\n"):
                    if package := parse_resumed(line):
                        return package
            self._connection.close()
            self._connection = await _open(self._device)
        raise DeviceOffline(f"{self._device.info.serial}: the event log kept ending while a trigger waited on it")

    def close(self) -> None:
        self._connection.close()


async def _open(device: Device) -> Connection:
    stream = command("logcat", "-b", "events", "-v", "epoch", "-s", *_TAGS)
    return await reconnecting(lambda: device.server.open_stream(device.info.serial, f"exec:{stream}"))
