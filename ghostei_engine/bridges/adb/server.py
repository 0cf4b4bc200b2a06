"""The adb server's protocol, for one attempt and one phone."""

import asyncio
import re
import socket
import struct
from asyncio import StreamReader, StreamWriter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from ghostei_engine.bridges.adb import automator
from ghostei_engine.bridges.adb.files import Files
from ghostei_engine.bridges.adb.results import Result
from ghostei_engine.bridges.adb.shell import Shell
from ghostei_engine.bridges.adb.sync import Sync
from ghostei_engine.bridges.adb.touches import Touches
from ghostei_engine.bridges.controls import Controls, EpisodeOver
from ghostei_engine.bridges.process import LOOPBACK
from ghostei_farm.adb.wire import WIRE_FAULTS

_VERSION = 41
_FEATURES = "shell_v2,cmd"
_TRANSPORT_ID = 1
_LENGTH = re.compile(rb"[0-9a-fA-F]{4}")
_HOST = re.compile(r"host(?:-usb|-local|-transport-id:\d+|-serial:(?P<serial>.*?))?:(?P<service>\D.*)", re.DOTALL)
_SWITCH = re.compile(r"transport-(?:any|usb|local|id:\d+)|tport:(?:any|usb|local)|(?:transport|tport:serial):(.*)")
_COMMAND = re.compile(r"(?:exec|shell(?P<options>,[^:]*)?):(?P<line>.*)", re.DOTALL)
_NO_INPUT = ("root:", "unroot:", "framebuffer:", "jdwp", "track-jdwp", "reverse:")
_PACKET = struct.Struct("<BI")
_STDOUT, _STDERR, _EXIT = 1, 2, 3
_READ_BYTES = 1 << 20


class _Failed(Exception):
    """Answered with FAIL and this message."""


@asynccontextmanager
async def adb_port(controls: Controls) -> AsyncIterator[tuple[int, str]]:
    """Yields the port and the phone's serial."""
    listener = socket.create_server((LOOPBACK, 0))
    port = listener.getsockname()[1]
    # Not the device's own serial, with which a program that ignores our variables could find it on a real server.
    serial = f"phone-{port}"
    handler, connections = _Handler(controls, serial), set[asyncio.Task[None]]()

    def accept(reader: StreamReader, writer: StreamWriter) -> None:
        connections.add(task := asyncio.create_task(handler.serve(reader, writer)))
        task.add_done_callback(connections.discard)
        task.add_done_callback(lambda _: writer.close())

    server = await asyncio.start_server(accept, sock=listener)
    try:
        yield port, serial
    finally:
        server.close()
        for task in connections:
            task.cancel()
        await asyncio.gather(*connections, return_exceptions=True)


class _Handler:
    def __init__(self, controls: Controls, serial: str) -> None:
        files, touches = Files(), Touches(controls)
        self._controls = controls
        self._serial = serial
        self._shell = Shell(controls, files, touches)
        self._sync = Sync(controls, files)
        self._automator = automator.Automator(controls, touches)

    async def serve(self, reader: StreamReader, writer: StreamWriter) -> None:
        try:
            try:
                await self._serve_host(await _request(reader), reader, writer)
            except _Failed as failure:
                writer.write(b"FAIL" + _framed(str(failure)))
            # Closing with bytes unread, such as the end of a client's standard input, would reset the connection.
            writer.write_eof()
            while await reader.read(_READ_BYTES):
                pass
        except EpisodeOver:
            # An error would make the program print a failure that is none, just before it is ended.
            await reader.read()
        except WIRE_FAULTS:
            return
        except Exception as error:  # noqa: BLE001 - the engine's loop raises it again
            if not writer.is_closing():
                self._controls.fail(error)

    async def _serve_host(self, request: str, reader: StreamReader, writer: StreamWriter) -> None:
        if (host := _HOST.fullmatch(request)) is None:
            raise self._refusal(request, "unknown host service", may_be_input=True)
        service = host["service"]
        switch = _SWITCH.fullmatch(service)
        if (serial := host["serial"] or (switch and switch[1])) and serial != self._serial:
            raise self._refusal(request, f"device '{serial[:80]}' not found", may_be_input=True)
        if switch:
            writer.write(b"OKAY" + (_TRANSPORT_ID.to_bytes(8, "little") if service.startswith("tport") else b""))
            await self._serve_device(await _request(reader), reader, writer)
        elif service.startswith("wait-for-"):
            writer.write(b"OKAYOKAY")
        elif service == "kill":
            # Programs restart adb as a habit. The port goes on serving.
            writer.write(b"OKAY")
        elif (answer := self._host_answer(service)) is not None:
            writer.write(b"OKAY" + _framed(answer))
            if service.startswith("track-devices"):
                await reader.read()
        else:
            raise self._refusal(request, "unknown host service", may_be_input=False)

    def _host_answer(self, service: str) -> str | None:
        listing = f"{self._serial}\tdevice\n"
        details = f"{self._serial:<22} device product:phone model:phone device:phone transport_id:{_TRANSPORT_ID}\n"
        return {
            "version": f"{_VERSION:04x}",
            "devices": listing,
            "devices-l": details,
            "track-devices": listing,
            "track-devices-l": details,
            "features": _FEATURES,
            "host-features": _FEATURES,
            "get-state": "device",
            "get-serialno": self._serial,
            "get-devpath": "unknown",
            "list-forward": "",
        }.get(service)

    async def _serve_device(self, service: str, reader: StreamReader, writer: StreamWriter) -> None:
        if (found := _COMMAND.fullmatch(service)) and found["line"].strip():
            writer.write(b"OKAY")
            result = await self._shell.run(found["line"])
            is_v2 = "v2" in (found["options"] or "").split(",")
            writer.write(_packets(result) if is_v2 else result.stdout + result.stderr)
        elif service == "sync:":
            writer.write(b"OKAY")
            await self._sync.serve(reader, writer)
        elif service == f"tcp:{automator.PORT}":
            writer.write(b"OKAY")
            await self._automator.serve(reader, writer)
        else:
            raise self._refusal(service, "closed", may_be_input=not service.startswith(_NO_INPUT))

    def _refusal(self, request: str, message: str, *, may_be_input: bool) -> _Failed:
        self._controls.refuse(request.replace(self._serial, "{serial}"), may_be_input=may_be_input)
        return _Failed(message)


async def _request(reader: StreamReader) -> str:
    length = await reader.readexactly(4)
    if not _LENGTH.fullmatch(length):
        raise ConnectionAbortedError
    return (await reader.readexactly(int(length, 16))).decode(errors="replace")


def _framed(text: str) -> bytes:
    data = text.encode()
    return b"%04x%s" % (len(data), data)


def _packets(result: Result) -> bytes:
    streams = ((_STDOUT, result.stdout), (_STDERR, result.stderr), (_EXIT, bytes([result.status])))
    return b"".join(_PACKET.pack(kind, len(data)) + data for kind, data in streams if data)
