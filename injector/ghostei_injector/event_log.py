"""Hear from the device's event log, as it happens, which app comes to the front."""

import re

from ghostei_farm.adb.commands import command
from ghostei_farm.adb.wire import Connection
from ghostei_farm.device import Device
from ghostei_farm.errors import DeviceOffline

_TAGS = ("wm_set_resumed_activity", "am_set_resumed_activity")
_RESUMED = re.compile(rb"\b[aw]m_set_resumed_activity: \[\d+,([\w.]+)/")


def parse_resumed(line: bytes) -> str | None:
    """The package that a line of the log brings to the front."""
    found = _RESUMED.search(line)
    return found[1].decode() if found else None


class EventLog:
    def __init__(self, connection: Connection, serial: str) -> None:
        self._connection = connection
        self._serial = serial

    @classmethod
    async def follow(cls, device: Device) -> "EventLog":
        """Emptied first and then replayed, it misses no event from now on, holds no older one, and needs no clock."""
        await device.run(command("logcat", "-b", "events", "-c"))
        stream = command("logcat", "-b", "events", "-v", "epoch", "-s", *_TAGS)
        return cls(await device.server.open_stream(device.info.serial, f"exec:{stream}"), device.info.serial)

    async def next_resumed(self) -> str:
        """Has no deadline of its own: a quiet log is no fault, and the episode's end closes it."""
        try:
            while line := await self._connection.reader.readline():
                if package := parse_resumed(line):
                    return package
        except (OSError, ValueError) as error:
            raise DeviceOffline(f"{self._serial}: the event log broke off: {error}") from error
        raise DeviceOffline(f"{self._serial}: the event log ended while a trigger waited on it")

    def close(self) -> None:
        self._connection.close()
