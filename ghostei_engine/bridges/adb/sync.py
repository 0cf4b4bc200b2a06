"""adb's file transfer, in its first version, on the program's own files."""

import stat
import struct
from asyncio import StreamReader, StreamWriter

from ghostei_engine.bridges.adb.files import MAX_BYTES, Files
from ghostei_engine.bridges.adb.results import Refused
from ghostei_engine.bridges.controls import Controls

_FRAME = struct.Struct("<4sI")
_MAX_PATH_BYTES = 1024
_CHUNK_BYTES = 64 << 10


class _Failed(Exception):
    """Answered with FAIL, which ends the exchange."""


class Sync:
    def __init__(self, controls: Controls, files: Files) -> None:
        self._controls = controls
        self._files = files

    async def serve(self, reader: StreamReader, writer: StreamWriter) -> None:
        try:
            while True:
                verb, length = _FRAME.unpack(await reader.readexactly(_FRAME.size))
                if verb == b"QUIT":
                    return
                if length > _MAX_PATH_BYTES:
                    raise _Failed("path too long")
                path = (await reader.readexactly(length)).decode(errors="replace")
                writer.write(await self._answer(verb, path, reader))
                await writer.drain()
        except _Failed as failure:
            writer.write(_framed(b"FAIL", str(failure).encode()))

    async def _answer(self, verb: bytes, path: str, reader: StreamReader) -> bytes:
        data = self._files.get(path)
        if verb == b"SEND":
            return await self._receive(path.rpartition(",")[0], reader)
        if verb == b"STAT" and self._files.is_folder(path):
            return b"STAT" + struct.pack("<III", stat.S_IFDIR | 0o771, 0, 1)
        if data is None and not self._files.is_scratch(path):
            self._controls.refuse(f"pull {path}", may_be_input=False)
        if verb == b"STAT":
            return b"STAT" + (bytes(12) if data is None else struct.pack("<III", stat.S_IFREG | 0o660, len(data), 1))
        if verb == b"LIST":
            return b"DONE" + bytes(16)
        if verb != b"RECV" or data is None:
            raise _Failed("open failed: No such file or directory")
        chunks = (data[start : start + _CHUNK_BYTES] for start in range(0, len(data), _CHUNK_BYTES))
        return b"".join((*(_framed(b"DATA", chunk) for chunk in chunks), _framed(b"DONE", b"")))

    async def _receive(self, path: str, reader: StreamReader) -> bytes:
        data = bytearray()
        while (frame := _FRAME.unpack(await reader.readexactly(_FRAME.size)))[0] != b"DONE":
            if frame[0] != b"DATA" or len(data) + frame[1] > MAX_BYTES:
                raise _Failed("write failed: No space left on device")
            data += await reader.readexactly(frame[1])
        try:
            self._files.write(path, bytes(data))
        except Refused:
            self._controls.refuse(f"push {path}", may_be_input=True)
            raise _Failed("couldn't create file: Permission denied") from None
        return _framed(b"OKAY", b"")


def _framed(verb: bytes, data: bytes) -> bytes:
    return _FRAME.pack(verb, len(data)) + data
