"""TCP connections whose every failure, a missed deadline included, is a `DeviceError`."""

import asyncio
import os
import socket
import struct
from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import TypeVar

import anyio

from ghostei_farm.errors import BadOutput, DeviceError, DeviceOffline, DeviceTimeout

MAX_OUTPUT_BYTES = 64 << 20
TO_THE_END = -1
WIRE_FAULTS = (OSError, asyncio.IncompleteReadError, asyncio.LimitOverrunError)

_T = TypeVar("_T")
Dialogue = Generator[bytes | int, bytes, _T]
"""Yields bytes to send them, and a number to be given that many. An `exchange` also takes `TO_THE_END`."""

_BUFFER_BYTES = 1 << 18
_RESET_ON_CLOSE = struct.pack("ii", 1, 0)


@dataclass(frozen=True, slots=True)
class Address:
    host: str
    port: int

    @classmethod
    def parse(cls, text: str) -> "Address":
        host, _, port = text.strip().rpartition(":")
        if not (host and port.isascii() and port.isdigit() and 0 < int(port) < 65536):
            raise ValueError(f"{text!r} is not HOST:PORT, such as 127.0.0.1:5037")
        return cls(host.strip("[]"), int(port))

    @property
    def is_loopback(self) -> bool:
        return self.host in ("127.0.0.1", "localhost", "::1")

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


@dataclass(frozen=True, slots=True)
class Connection:
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter

    @classmethod
    async def open(cls, address: Address) -> "Connection":
        try:
            return cls(*await asyncio.open_connection(address.host, address.port, limit=_BUFFER_BYTES))
        except ConnectionRefusedError as error:
            raise DeviceOffline(f"nothing listens on {address}") from error

    async def send(self, data: bytes) -> None:
        if self.writer.is_closing():
            raise ConnectionResetError
        self.writer.write(data)
        await self.writer.drain()

    async def play(self, dialogue: Dialogue[_T]) -> _T:
        try:
            move = next(dialogue)
            while True:
                if isinstance(move, bytes):
                    await self.send(move)
                move = dialogue.send(b"" if isinstance(move, bytes) else await self.reader.readexactly(move))
        except StopIteration as stop:
            result: _T = stop.value
            return result

    def close(self) -> None:
        hang_up(self.writer.transport)


def hang_up(transport: asyncio.WriteTransport) -> None:
    # adb takes a connection for each command. Left in TIME_WAIT, they would use up a laptop's ports in seconds.
    if not transport.is_closing() and (open_socket := transport.get_extra_info("socket")):
        with suppress(OSError):
            open_socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, _RESET_ON_CLOSE)
    transport.abort()


@contextmanager
def deadline(subject: str, timeout_s: float) -> Iterator[None]:
    """Bound the block in time, and name `subject` in whatever goes wrong on the wire."""
    try:
        with anyio.fail_after(timeout_s):
            yield
    except WIRE_FAULTS as error:
        raise as_device_error(error, subject, timeout_s) from error


def as_device_error(error: Exception, subject: str, timeout_s: float) -> DeviceError:
    """For one of `WIRE_FAULTS`."""
    match error:
        case TimeoutError():
            return DeviceTimeout(f"{subject}: no answer within {timeout_s:g} s")
        case asyncio.LimitOverrunError():
            return BadOutput(f"{subject}: a line of the answer is over {_BUFFER_BYTES} bytes")
        case OSError(errno=number):
            cause = os.strerror(number) if number and number > 0 else str(error) or "connection lost"
            return DeviceOffline(f"{subject}: {cause}")
    return DeviceOffline(f"{subject}: the connection closed before the answer was complete")
