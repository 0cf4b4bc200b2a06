"""adb's wire format, as dialogues that any connection can play."""

import re
import struct
from dataclasses import dataclass

from ghostei_farm.adb.wire import MAX_OUTPUT_BYTES, TO_THE_END, Dialogue
from ghostei_farm.errors import BadOutput, CommandFailed, DeviceOffline

_CHUNK_BYTES = 64 << 10
_PACKET = struct.Struct("<BI")
_STDIN, _STDOUT, _STDERR, _EXIT, _CLOSE_STDIN = range(5)
_FRAME = struct.Struct("<4sI")


@dataclass(frozen=True, slots=True)
class ShellResult:
    stdout: bytes
    stderr: bytes
    exit_status: int


def request(service: str, owner: str) -> Dialogue[None]:
    payload = service.encode()
    if len(payload) > 0xFFFF:
        raise CommandFailed(f"{owner}: a request of {len(payload)} bytes is over adb's limit of 65,535")
    yield b"%04x%s" % (len(payload), payload)
    yield from status(owner)


def status(owner: str) -> Dialogue[None]:
    answer = yield 4
    if answer == b"FAIL":
        message = yield from block()
        raise DeviceOffline(f"{owner}: {message.decode(errors='replace').strip()}")
    if answer != b"OKAY":
        raise BadOutput(f"{owner}: the answer {answer!r} is not adb's; is this an adb server's port?")


def block() -> Dialogue[bytes]:
    return (yield hex_number((yield 4)))


def hex_number(digits: bytes) -> int:
    if not re.fullmatch(rb"[0-9a-fA-F]+", digits):
        raise BadOutput(f"the adb server sent {digits[:20]!r} in place of a hex number")
    return int(digits, 16)


def switch(serial: str) -> Dialogue[None]:
    """The next request on this connection goes to the device. The server drops one that is sent before it answers."""
    return request(f"host:transport:{serial}", serial)


def host_query(service: str, owner: str) -> Dialogue[bytes]:
    yield from request(service, owner)
    return (yield from block())


def raw_output(serial: str, line: str) -> Dialogue[bytes]:
    yield from request(f"exec:{line}", serial)
    return (yield TO_THE_END)


def shell(serial: str, line: str, stdin: bytes | None) -> Dialogue[ShellResult]:
    yield from request(f"shell,v2,raw:{line}", serial)
    if stdin is not None:
        for chunk in _chunks(stdin):
            yield _PACKET.pack(_STDIN, len(chunk)) + chunk
        yield _PACKET.pack(_CLOSE_STDIN, 0)
    streams: dict[int, list[bytes]] = {_STDOUT: [], _STDERR: []}
    size = 0
    while True:
        kind, length = _PACKET.unpack((yield _PACKET.size))
        size = _within_limit(size + length, serial)
        data = yield length
        if kind == _EXIT and data:
            return ShellResult(b"".join(streams[_STDOUT]), b"".join(streams[_STDERR]), data[0])
        if kind not in streams:
            raise BadOutput(f"{serial}: a shell packet has the unknown id {kind}")
        streams[kind].append(data)


def push(serial: str, path: str, data: bytes, mtime_s: int) -> Dialogue[bytes]:
    yield from request("sync:", serial)
    yield _sync_frame(b"SEND", f"{path},{0o100644}".encode())
    for chunk in _chunks(data):
        yield _sync_frame(b"DATA", chunk)
    yield _FRAME.pack(b"DONE", mtime_s)
    return (yield from _sync_answer(f"{serial}: push {path}", last=b"OKAY"))


def pull(serial: str, path: str) -> Dialogue[bytes]:
    yield from request("sync:", serial)
    yield _sync_frame(b"RECV", path.encode())
    return (yield from _sync_answer(f"{serial}: pull {path}", last=b"DONE"))


def _chunks(data: bytes) -> list[bytes]:
    return [data[start : start + _CHUNK_BYTES] for start in range(0, len(data), _CHUNK_BYTES)]


def _sync_frame(kind: bytes, data: bytes) -> bytes:
    return _FRAME.pack(kind, len(data)) + data


def _sync_answer(subject: str, *, last: bytes) -> Dialogue[bytes]:
    chunks: list[bytes] = []
    size = 0
    while True:
        kind, length = _FRAME.unpack((yield _FRAME.size))
        if kind == last:
            return b"".join(chunks)
        if kind not in (b"DATA", b"FAIL"):
            raise BadOutput(f"{subject}: a sync frame has the unknown id {kind!r}")
        size = _within_limit(size + length, subject)
        chunks.append((yield length))
        if kind == b"FAIL":
            raise CommandFailed(f"{subject}: {chunks[-1].decode(errors='replace')}")


def _within_limit(size: int, subject: str) -> int:
    if size > MAX_OUTPUT_BYTES:
        raise BadOutput(f"{subject}: the output is over {MAX_OUTPUT_BYTES >> 20} MiB")
    return size
