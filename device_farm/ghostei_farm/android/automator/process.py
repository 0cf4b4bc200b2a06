"""The server's process on one device. It lives while the shell that started it stays open."""

import asyncio
import re
from contextlib import suppress
from functools import partial

import anyio

from ghostei_farm.adb import AdbServer
from ghostei_farm.adb.commands import Command, command
from ghostei_farm.adb.reconnecting import reconnecting
from ghostei_farm.adb.wire import Connection
from ghostei_farm.android.automator import assets, rpc
from ghostei_farm.errors import AutomationTaken, CommandFailed, DeviceTimeout

_JAR = "/data/local/tmp/u2.jar"
_MAIN = "com.wetest.uia2.Main"
_LAUNCH = Command(f"CLASSPATH={_JAR} {command('app_process', '/', _MAIN, '-p', rpc.PORT)}")
_PROCESSES = command("ps", "-A", "-o", "PID,ARGS")
_OURS = re.compile(rf"^ *(\d+) +(?:\S*/)?app_process\S* / {re.escape(_MAIN)}(?: -p {rpc.PORT})? *\r?$", re.MULTILINE)
_OCCUPIED = b"already registered"
_START_TIMEOUT_S = 30.0
_STOP_TIMEOUT_S = 10.0
_FIRST_POLL_S, _SLOWEST_POLL_S = 0.005, 0.2
_KEPT_OUTPUT_BYTES = 4096
TAKEN = "another program holds its UiAutomation connection; stop Appium, Maestro or any instrumented test on it"


async def stop_leftovers(server: AdbServer, serial: str) -> bool:
    """End every server like ours, and no other process. Returns whether there was one."""

    async def find() -> list[str]:
        listed = await reconnecting(partial(server.shell, serial, _PROCESSES))
        return _OURS.findall(listed.stdout.decode(errors="replace"))

    if not (found := await find()):
        return False
    await reconnecting(partial(server.shell, serial, command("kill", "-9", *found)))
    with anyio.move_on_after(_STOP_TIMEOUT_S):
        while await find():  # noqa: ASYNC110 - a device has no event for this
            await anyio.sleep(_SLOWEST_POLL_S)
        return True
    raise AutomationTaken(f"{serial}: a leftover uiautomator2 server (process {found[0]}) does not end; reboot it")


class ServerProcess:
    def __init__(self, server: AdbServer, serial: str) -> None:
        self._server = server
        self._serial = serial
        self._shell: tuple[Connection, asyncio.Task[None]] | None = None
        self._output = b""

    async def start(self) -> None:
        """A server that an earlier run left is stopped, since nothing else could end it later."""
        self.close()
        await reconnecting(self._install)
        is_served = await rpc.answers(self._server, self._serial)
        if not is_served and await self._launch():
            return
        if not (await stop_leftovers(self._server, self._serial) and await self._launch()):
            raise AutomationTaken(f"{self._serial}: {TAKEN}")

    async def _install(self) -> None:
        digest = await self._server.shell(self._serial, command("sha256sum", _JAR))
        if not digest.stdout.startswith(assets.server_digest().encode()):
            await self._server.push(self._serial, _JAR, assets.server_jar())

    def close(self) -> None:
        if self._shell is not None:
            connection, reading = self._shell
            reading.cancel()
            connection.close()
            self._shell = None

    async def _launch(self) -> bool:
        """Whether it came up, which it cannot beside another UiAutomation client. Any other failure is an error."""
        connection = await self._server.open_stream(self._serial, f"shell:{_LAUNCH}")
        self._output = b""
        reading = asyncio.create_task(self._read(connection))
        self._shell = (connection, reading)
        pause_s = _FIRST_POLL_S
        with anyio.move_on_after(_START_TIMEOUT_S):
            while not (reading.done() or _OCCUPIED in self._output):
                if await rpc.answers(self._server, self._serial):
                    return True
                await asyncio.wait([reading], timeout=pause_s)
                pause_s = min(2 * pause_s, _SLOWEST_POLL_S)
            self.close()
            if _OCCUPIED in self._output:
                return False
            said = self._output.decode(errors="replace").strip()[-300:]
            raise CommandFailed(f"{self._serial}: uiautomator2's server ended as it started: {said or 'no text'}")
        self.close()
        raise DeviceTimeout(f"{self._serial}: uiautomator2's server gave no answer within {_START_TIMEOUT_S:g} s")

    async def _read(self, connection: Connection) -> None:
        """Goes on to the end, since a server whose output nobody takes would block on it."""
        with suppress(OSError):
            while chunk := await connection.reader.read(_KEPT_OUTPUT_BYTES):
                self._output = self._output[-_KEPT_OUTPUT_BYTES:] + chunk
