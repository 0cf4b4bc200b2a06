"""The HTTP side of uiautomator2's server, which is NanoHTTPD's."""

import asyncio
import json
import re

from ghostei_virtual.automator import methods
from ghostei_virtual.server.farm import Device
from ghostei_virtual.server.request_faults import before_call
from ghostei_virtual.server.stream import Stream
from ghostei_virtual.shell.streams import Hangup
from ghostei_virtual.system.processes import Daemon

MAX_BODY_BYTES = 1 << 20

_MAX_HEAD_BYTES = 8192
_IDLE_TIMEOUT_S = 5.0
_REQUEST_LINE = re.compile(r"([A-Z]+) (\S+) HTTP/1\.([01])")


async def serve_http(device: Device, daemon: Daemon, stream: Stream) -> None:
    daemon.connections.add(stream.drop)
    try:
        while await _serve_request(device, stream):
            await stream.drain()
    finally:
        daemon.connections.discard(stream.drop)


async def _serve_request(device: Device, stream: Stream) -> bool:
    """Whether the connection stays open."""
    timer = asyncio.get_running_loop().call_later(_IDLE_TIMEOUT_S, stream.drop)
    try:
        first, *lines = (await _read_head(stream)).split("\r\n")
    finally:
        timer.cancel()
    headers = {name.lower(): value.strip().lower() for name, _, value in (line.partition(":") for line in lines)}
    request, length = _REQUEST_LINE.fullmatch(first), headers.get("content-length", "0")
    if not request or not re.fullmatch(r"[0-9]{1,9}", length) or int(length) > MAX_BODY_BYTES:
        return _reply(stream, "400 Bad Request", "text/plain", "BAD REQUEST", keep_open=False)
    # A body that names no charset is read as ASCII, so only JSON's escapes carry other characters.
    charset = "utf-8" if "charset=utf-8" in headers.get("content-type", "") else "ascii"
    body = (await stream.read_exactly(int(length))).decode(charset, "replace")
    keep_open = request[3] == "1" and headers.get("connection") != "close"
    if device.faults:
        await before_call(device.faults, f"{first} {body}", stream)
    if request[2] == "/ping":
        return _reply(stream, "200 OK", "text/plain", "pong", keep_open=keep_open)
    if request.group(1, 2) != ("POST", "/jsonrpc/0"):
        return _reply(stream, "404 Not Found", "text/plain", "Not Found!!!", keep_open=keep_open)
    # Android's server does not wait for a page. This one does, so that a tree depends on state alone.
    await device.phone.system.network.idle()
    answer = json.dumps(methods.answer(device.phone, body, device.faults), ensure_ascii=False, separators=(",", ":"))
    return _reply(stream, "200 OK", "application/json", answer, keep_open=keep_open)


async def _read_head(stream: Stream) -> str:
    head = bytearray()
    while not head.endswith(b"\r\n\r\n"):
        if len(head) > _MAX_HEAD_BYTES:
            raise Hangup
        head += await stream.read_exactly(1)
    return head[:-4].decode("latin-1")


def _reply(stream: Stream, status: str, kind: str, text: str, *, keep_open: bool) -> bool:
    body = text.encode(errors="replace")
    connection = "keep-alive" if keep_open else "close"
    head = f"HTTP/1.1 {status} \r\nContent-Type: {kind}\r\nConnection: {connection}\r\nContent-Length: {len(body)}"
    stream.write(f"{head}\r\n\r\n".encode() + body)
    return keep_open
