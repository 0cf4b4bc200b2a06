"""An asyncio client for the adb server: host services, shell v2, exec and sync."""

import asyncio
import re
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import TypeVar

from ghostei_farm.adb import dialogues
from ghostei_farm.adb.commands import Argument, Command, command
from ghostei_farm.adb.dialogues import ShellResult
from ghostei_farm.adb.exchange import exchange
from ghostei_farm.adb.wire import Address, Connection, Dialogue, deadline
from ghostei_farm.errors import BadOutput, CommandFailed

MAX_COMMAND_BYTES = 0xFFFF - len("shell,v2,raw:")
DEFAULT_TIMEOUT_S = 30.0

_T = TypeVar("_T")
_LARGE_TRANSFERS = 8
_LISTING = re.compile(
    r"(?P<serial>\S+)\s+(?P<state>no permissions|device|offline|unauthorized|authorizing|connecting"
    r"|bootloader|recovery|rescue|sideload|host|unknown)\b(?P<rest>.*)"
)


@dataclass(frozen=True, slots=True)
class Listing:
    """One line of `adb devices -l`."""

    serial: str
    state: str
    model: str | None = None


def parse_listings(text: str) -> list[Listing]:
    """Read the short or long device list, with or without the command line's headings."""
    listings = []
    for line in text.splitlines():
        if found := _LISTING.fullmatch(line.strip()):
            model = re.search(r"\bmodel:(\S+)", found["rest"])
            listings.append(Listing(found["serial"], found["state"], model[1] if model else None))
    return listings


class AdbServer:
    """One adb server. It is never started or stopped from here, and no call is repeated."""

    def __init__(self, address: Address) -> None:
        self.address = address
        self._large_transfers = asyncio.Semaphore(_LARGE_TRANSFERS)
        self._standing_by: dict[str, Connection] = {}

    async def version(self, *, timeout_s: float = DEFAULT_TIMEOUT_S) -> int:
        return dialogues.hex_number(await self._ask_host("host:version", timeout_s))

    async def devices(self, *, timeout_s: float = DEFAULT_TIMEOUT_S) -> list[Listing]:
        return parse_listings((await self._ask_host("host:devices-l", timeout_s)).decode(errors="replace"))

    async def shell(
        self,
        serial: str,
        line: Command,
        *,
        stdin: bytes | None = None,
        timeout_s: float = DEFAULT_TIMEOUT_S,
        urgent: bool = False,
    ) -> ShellResult:
        """Run a command with its streams apart. A stream that ends with no exit status is an error."""
        dialogue = dialogues.shell(serial, line, stdin)
        if urgent and (ready := self._standing_by.pop(serial, None)):
            with closing(ready), deadline(f"{serial}: {line[:60]}", timeout_s):
                if not (ready.reader.at_eof() or ready.writer.is_closing()):
                    return await ready.play(dialogue)
        return await self._ask_device(serial, line, dialogue, timeout_s)

    async def exec_out(self, serial: str, line: Command, *, timeout_s: float = DEFAULT_TIMEOUT_S) -> bytes:
        """Run a command for its raw output: no exit status, and standard error mixed in."""
        return await self._ask_device(serial, f"exec:{line}", dialogues.raw_output(serial, line), timeout_s)

    async def push(
        self, serial: str, path: str, data: bytes, *, mtime_s: int = 0, timeout_s: float = DEFAULT_TIMEOUT_S
    ) -> None:
        await self._ask_device(serial, f"push {path}", dialogues.push(serial, path, data, mtime_s), timeout_s)

    async def pull(self, serial: str, path: str, *, timeout_s: float = DEFAULT_TIMEOUT_S) -> bytes:
        return await self._ask_device(serial, f"pull {path}", dialogues.pull(serial, path), timeout_s)

    async def reverse(self, serial: str, *, device_port: int, host_port: int) -> None:
        """Let the device reach one port of the adb server's host, until its transport next drops."""
        service = f"reverse:forward:tcp:{device_port};tcp:{host_port}"
        dialogue = _in_turn(dialogues.request(service, serial), dialogues.status(serial))
        await self._ask_device(serial, service, dialogue, DEFAULT_TIMEOUT_S)

    async def install(self, serial: str, apk: bytes, *flags: str, timeout_s: float = 300.0) -> None:
        await self._package_call(serial, ("install", *flags, "-S", len(apk)), apk, timeout_s)

    async def install_splits(self, serial: str, apks: Sequence[bytes], *flags: str, timeout_s: float = 300.0) -> None:
        """Install a base APK and its splits as one app."""
        size = sum(map(len, apks))
        created = await self._package_call(serial, ("install-create", *flags, "-S", size), b"", timeout_s)
        if (session := re.search(r"\[(\d+)\]", created)) is None:
            raise BadOutput(f"{serial}: install-create names no session: {created[:200]!r}")
        try:
            for number, apk in enumerate(apks):
                write = ("install-write", "-S", len(apk), session[1], f"{number}.apk", "-")
                await self._package_call(serial, write, apk, timeout_s)
        except CommandFailed:
            await self._package_call(serial, ("install-abandon", session[1]), b"", timeout_s)
            raise
        await self._package_call(serial, ("install-commit", session[1]), b"", timeout_s)

    async def _package_call(self, serial: str, arguments: Sequence[Argument], data: bytes, timeout_s: float) -> str:
        service = f"exec:{command('cmd', 'package', *arguments)}"
        with deadline(f"{serial}: {service[:60]}", timeout_s), closing(await self._open(serial, service)) as connection:
            await connection.send(data)
            answer = (await connection.reader.readuntil(b"\n")).decode(errors="replace").strip()
        if not answer.startswith("Success"):
            raise CommandFailed(f"{serial}: {arguments[0]}: {answer[:300]}")
        return answer

    async def open_stream(self, serial: str, service: str) -> Connection:
        """A service that stays open, such as `exec:logcat` or `tcp:9008`. The caller closes it."""
        with deadline(f"{serial}: {service[:60]}", DEFAULT_TIMEOUT_S):
            return await self._open(serial, service)

    async def stand_by(self, serial: str) -> None:
        """Hold a connection ready, which spares the next `urgent` command two of its three round trips."""
        self.stand_down(serial)
        with deadline(f"{serial}: standing by", DEFAULT_TIMEOUT_S):
            self._standing_by[serial] = await self._open(serial, None)

    def stand_down(self, serial: str) -> None:
        if connection := self._standing_by.pop(serial, None):
            connection.close()

    async def _open(self, serial: str, service: str | None) -> Connection:
        connection = await Connection.open(self.address)
        try:
            await connection.play(dialogues.switch(serial))
            if service is not None:
                await connection.play(dialogues.request(service, serial))
        except BaseException:
            connection.close()
            raise
        return connection

    async def _ask_host(self, service: str, timeout_s: float) -> bytes:
        owner = f"adb server {self.address}"
        query, subject = dialogues.host_query(service, owner), f"{owner}: {service}"
        return await exchange(self.address, query, self._large_transfers, subject=subject, timeout_s=timeout_s)

    async def _ask_device(self, serial: str, about: str, dialogue: Dialogue[_T], timeout_s: float) -> _T:
        whole, subject = _in_turn(dialogues.switch(serial), dialogue), f"{serial}: {about[:60]}"
        return await exchange(self.address, whole, self._large_transfers, subject=subject, timeout_s=timeout_s)


def _in_turn(first: Dialogue[None], second: Dialogue[_T]) -> Dialogue[_T]:
    yield from first
    return (yield from second)
