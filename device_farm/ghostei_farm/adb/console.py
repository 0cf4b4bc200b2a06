"""A client for the emulator console: snapshots and incoming SMS."""

import re
from collections.abc import Iterable
from pathlib import Path

from ghostei_farm.adb.wire import Address, Connection, deadline
from ghostei_farm.errors import BadOutput, CommandFailed

# On overflow the console drops the start of a line and runs the tail as a command.
MAX_LINE_BYTES = 4000
_MAX_REPLY_LINES = 10_000
_TIMEOUT_S = 15.0
_SNAPSHOT_TIMEOUT_S = 120.0
_SAVE_TIMEOUT_S = 600.0
_SNAPSHOT_ROW = re.compile(r"(?:--|\d+)\s+(\S+)\s+[\d.]+ ?[A-Za-z]*\s+\d{4}-")


def parse_reply(lines: Iterable[str]) -> list[str] | None:
    """The lines before `OK`, or None while the reply is unfinished. `KO` raises `CommandFailed`."""
    body: list[str] = []
    for raw in lines:
        line = raw.rstrip("\r\n")
        if line == "OK" or line.startswith("OK:"):
            return body
        if line.startswith("KO"):
            raise CommandFailed(line)
        body.append(line)
    return None


def escape_sms(text: str) -> str:
    """Write text for `sms send`, where a raw newline would end the command and a raw emoji lose its top bits."""
    data = text.encode("utf-16-be")
    units = [int.from_bytes(data[at : at + 2]) for at in range(0, len(data), 2)]
    # Spaces at either end are escaped too: the console skips them while it splits the line.
    return "".join(
        chr(unit) if unit != 0x5C and (0x20 if 0 < at < len(units) - 1 else 0x21) <= unit < 0x7F else f"\\u{unit:04x}"
        for at, unit in enumerate(units)
    )


class Console:
    """One emulator's console. The connection is kept between commands, and opened anew after a failure."""

    def __init__(self, address: Address, serial: str) -> None:
        self._address = address
        self._serial = serial
        self._connection: Connection | None = None

    async def avd_name(self) -> str:
        return "".join(await self.run("avd name"))

    async def snapshots(self) -> list[str]:
        return [row[1] for line in await self.run("avd snapshot list") if (row := _SNAPSHOT_ROW.match(line))]

    async def load_snapshot(self, name: str) -> None:
        """Returns when the emulator says so, which is before the device is back on adb."""
        await self.run(f"avd snapshot load {name}", timeout_s=_SNAPSHOT_TIMEOUT_S)

    async def save_snapshot(self, name: str) -> None:
        await self.run(f"avd snapshot save {name}", timeout_s=_SAVE_TIMEOUT_S)

    async def send_sms(self, sender: str, text: str) -> None:
        """Hand the modem an incoming SMS. The inbox row appears later."""
        if not re.fullmatch(r"\+?[0-9]+|[A-Za-z]{1,11}", sender):
            raise ValueError(f"the console would alter the sender {sender!r}: use digits, or up to 11 letters")
        await self.run(f"sms send {sender} {escape_sms(text)}")

    async def run(self, line: str, *, timeout_s: float = _TIMEOUT_S) -> list[str]:
        data = line.encode()
        if len(data) > MAX_LINE_BYTES or b"\n" in data or b"\r" in data:
            raise ValueError(f"a console command is one line of at most {MAX_LINE_BYTES} bytes")
        subject = f"{self._serial}: console: {line[:40]}"
        try:
            with deadline(subject, timeout_s):
                connection = self._connection or await self._connect()
                await connection.send(data + b"\n")
                return await _read_reply(connection, subject)
        except BaseException:
            # A late reply would be taken for the next command's.
            self.close()
            raise

    def close(self) -> None:
        if self._connection is not None:
            self._connection.close()
            self._connection = None

    async def _connect(self) -> Connection:
        connection = self._connection = await Connection.open(self._address)
        greeting = await _read_reply(connection, f"{self._serial}: console")
        if any("Authentication required" in line for line in greeting):
            await connection.send(b"auth " + self._token() + b"\n")
            await _read_reply(connection, f"{self._serial}: console: auth")
        return connection

    def _token(self) -> bytes:
        # The greeting names a file too, but a server must not choose which of our files it is sent.
        path = Path.home() / ".emulator_console_auth_token"
        try:
            return path.read_bytes().strip()
        except OSError as error:
            raise CommandFailed(f"{self._serial}: the console wants the token in {path}: {error.strerror}") from error


async def _read_reply(connection: Connection, subject: str) -> list[str]:
    lines: list[str] = []
    while len(lines) < _MAX_REPLY_LINES:
        lines.append((await connection.reader.readuntil(b"\n")).decode(errors="replace"))
        try:
            if lines[-1].startswith(("OK", "KO")) and (body := parse_reply(lines)) is not None:
                return body
        except CommandFailed as error:
            raise CommandFailed(f"{subject}: {error}") from error
    raise BadOutput(f"{subject}: the reply does not end")
