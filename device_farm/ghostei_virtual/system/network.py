"""All the network that a phone has: the ports of its own loopback that `adb reverse` leads to the host."""

import asyncio
import errno
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

from ghostei_virtual.system.files import os_error

TIMEOUT_S = 8.0
MAX_IN_FLIGHT = 16

Connection = tuple[asyncio.StreamReader, asyncio.StreamWriter]
Listener = Callable[[bytes | OSError], object]


class Reverse(NamedTuple):
    target: str
    """As adb spells it: `tcp:8000`."""
    connect: Callable[[], Awaitable[Connection]]


class Network:
    """No snapshot holds any of it."""

    def __init__(self) -> None:
        self.reverses: dict[int, Reverse] = {}
        self.cookies: dict[str, str] = {}
        """The loopback's, which as on the web are shared by all its ports."""
        self.run_in_app: Callable[[str, Callable[[], object]], object] = lambda _, handler: handler()
        """How a reply reaches an app's code, so that the screen learns of what it changes."""
        self._in_flight: set[asyncio.Task[None]] = set()

    def exchange(self, package: str, port: int, request: bytes, max_bytes: int, listener: Listener) -> None:
        """Sends a request, and gives the listener all that comes back until the peer closes, or the failure.

        Returns at once. A reply of more than `max_bytes` is an `OSError` with `EFBIG`.
        """
        if port not in self.reverses or len(self._in_flight) >= MAX_IN_FLIGHT:
            listener(ConnectionRefusedError())
            return

        async def run(reverse: Reverse) -> None:
            reply: bytes | OSError
            try:
                async with asyncio.timeout(TIMEOUT_S):
                    reply = await _exchange(reverse, request, max_bytes)
            except OSError as error:
                reply = error
            self.run_in_app(package, partial(listener, reply))

        task = asyncio.create_task(run(self.reverses[port]))
        self._in_flight.add(task)
        task.add_done_callback(self._in_flight.discard)

    async def idle(self) -> None:
        """Waits until every request has been answered, with those that the answers led to."""
        while self._in_flight:
            await asyncio.wait(self._in_flight)

    def end_sessions(self) -> None:
        """Forgets the cookies, and abandons the requests in flight, whose listeners are never called."""
        self.cookies.clear()
        for task in self._in_flight:
            task.cancel()


async def _exchange(reverse: Reverse, request: bytes, max_bytes: int) -> bytes:
    reader, writer = await reverse.connect()
    try:
        writer.write(request)
        await reader.readexactly(max_bytes + 1)
    except asyncio.IncompleteReadError as ended:
        return ended.partial
    finally:
        writer.transport.abort()
    raise os_error(errno.EFBIG, reverse.target)
