"""JSON-RPC over HTTP over an adb stream."""

import json
import re

from ghostei_farm.adb import AdbServer
from ghostei_farm.adb.wire import MAX_OUTPUT_BYTES, deadline
from ghostei_farm.errors import BadOutput, CommandFailed, DeviceError

PORT = 9008
_CALL_TIMEOUT_S = 20.0
_PING_TIMEOUT_S = 3.0


class CallFailed(CommandFailed):
    """The server is up, and the method threw."""


async def answers(server: AdbServer, serial: str) -> bool:
    try:
        return await _request(server, serial, "GET /ping", b"", _PING_TIMEOUT_S) == b"pong"
    except DeviceError:
        return False


async def call(server: AdbServer, serial: str, method: str, *parameters: object) -> object:
    # ASCII only: the server decodes a body that names no charset as ASCII.
    body = json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": parameters}).encode()
    answer = await _request(server, serial, "POST /jsonrpc/0", body, _CALL_TIMEOUT_S)
    try:
        reply = json.loads(answer)
    except (ValueError, RecursionError):
        reply = None
    if not isinstance(reply, dict) or not reply.keys() & {"result", "error"}:
        raise BadOutput(f"{serial}: uiautomator2 answered {method} with {answer[:200]!r}")
    if "error" in reply:
        raise CallFailed(f"{serial}: uiautomator2: {method}: {str(reply['error'])[:300]}")
    return reply["result"]


async def _request(server: AdbServer, serial: str, target: str, body: bytes, timeout_s: float) -> bytes:
    """Each request has a connection of its own, since the server drops one that has been quiet for 5 s."""
    # An empty Accept-Encoding, because the server's gzip leaks.
    head = (
        f"{target} HTTP/1.1\r\nHost: localhost:{PORT}\r\nAccept-Encoding: \r\n"
        f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n"
    )
    with deadline(f"{serial}: uiautomator2: {target}", timeout_s):
        connection = await server.open_stream(serial, f"tcp:{PORT}")
        try:
            await connection.send(head.encode() + body)
            headers = await connection.reader.readuntil(b"\r\n\r\n")
            length = re.search(rb"\r\ncontent-length: *(\d{1,9})\r\n", headers, re.IGNORECASE)
            if not re.match(rb"HTTP/1\.[01] 200 ", headers) or length is None or int(length[1]) > MAX_OUTPUT_BYTES:
                raise BadOutput(f"{serial}: uiautomator2 answered {target} with {headers[:200]!r}")
            return await connection.reader.readexactly(int(length[1]))
        finally:
            connection.close()
