"""One connection as a byte stream, served by one coroutine."""

import asyncio
import logging
import types
from collections.abc import Callable, Coroutine, Generator
from contextlib import suppress
from typing import Any, cast

from ghostei_virtual.shell.streams import Hangup

log = logging.getLogger(__name__)

_READ_AHEAD_BYTES = 1 << 20
_BATCH_BYTES = 1 << 19
_MAX_UNSENT_BYTES = 128 << 20
_LINGER_S = 5.0
_PEER = object()


@types.coroutine
def _wait_for_peer() -> Generator[object, None, None]:
    yield _PEER


class Stream(asyncio.Protocol):
    """Runs `handler` for as long as the connection lasts. A failure in it ends this connection alone.

    It needs only an `asyncio.Transport`, so a stream multiplexed over another connection can be served too.

    The stream steps its handler itself, straight from the transport's callbacks. A connection lasts for one command,
    and a task with a future for each read would cost as much as a short command does. The handler may await asyncio's
    futures, but nothing that needs a current task, such as a timeout.
    """

    _transport: asyncio.Transport

    def __init__(self, handler: Callable[["Stream"], Coroutine[None, None, None]]) -> None:
        self.peer_may_send = True
        """A handler clears it if its peer has no more to say. The connection can then close without lingering."""
        self.is_behind = False
        """The peer is, with its reading."""
        self._handler = handler
        self._running: Coroutine[Any, None, None] | None = None
        self._received = bytearray()
        self._batch: list[bytes] = []
        self._batch_bytes = 0
        self._linger: asyncio.TimerHandle | None = None
        self._peer_done = self._awaits_peer = self._reading_paused = self._cutting = False

    async def read(self) -> bytes:
        """Whatever has arrived, or nothing once the peer has finished."""
        while not self._received and not self._peer_done:
            await _wait_for_peer()
        return self._take(len(self._received))

    async def read_exactly(self, count: int) -> bytes:
        while len(self._received) < count:
            if self._peer_done:
                raise Hangup
            await _wait_for_peer()
        return self._take(count)

    def write(self, data: bytes) -> None:
        """Small writes leave together, in one system call, when the handler next waits."""
        if len(data) >= _BATCH_BYTES and not self._cutting:
            self._flush()  # So that it is not copied to be joined.
        self._batch.append(data)
        self._batch_bytes += len(data)
        if self._batch_bytes >= _BATCH_BYTES:
            self._flush()
            if self._transport.get_write_buffer_size() > _MAX_UNSENT_BYTES:
                self._transport.abort()
            if self._transport.is_closing():
                raise Hangup

    async def drain(self) -> None:
        """Waits while the peer is behind with its reading."""
        while self.is_behind:
            await _wait_for_peer()

    def drop(self) -> None:
        """Cuts the connection from outside its handler, which does no further work."""
        self._stop()
        self._transport.abort()

    def cut_next_reply(self) -> None:
        """The peer gets half of whatever is next sent, and then the connection closes."""
        self._flush()
        self._cutting = True

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._running = self._handler(self)
        self._step()

    def data_received(self, data: bytes) -> None:
        if self._linger:
            return
        self._received += data
        if len(self._received) > _READ_AHEAD_BYTES and not self._reading_paused:
            self._reading_paused = True
            self._transport.pause_reading()
        self._wake()

    def eof_received(self) -> bool:
        self._peer_done = True
        if self._running is None:
            return False
        # As with a hang-up signal: the handler deals with what has arrived, and ends at its next wait.
        self._wake()
        self._stop()
        return False

    def connection_lost(self, exc: Exception | None) -> None:
        self._peer_done = True
        self._stop()
        if self._linger:
            self._linger.cancel()

    def pause_writing(self) -> None:
        self.is_behind = True

    def resume_writing(self) -> None:
        self.is_behind = False
        # The transport may call this from within a write, and so from within a step.
        asyncio.get_running_loop().call_soon(self._wake)

    def _step(self, _: object = None) -> None:
        """Runs the handler up to its next wait."""
        if self._running is None:
            return
        try:
            awaited = self._running.send(None)
        except (StopIteration, Hangup):
            self._finish()
        except Exception:
            log.exception("a connection failed")
            self._finish()
        else:
            self._flush()
            if awaited is _PEER:
                self._awaits_peer = True
            elif awaited is None:
                asyncio.get_running_loop().call_soon(self._step)
            else:
                awaited.add_done_callback(self._step)

    def _wake(self) -> None:
        if self._awaits_peer:
            self._awaits_peer = False
            self._step()

    def _stop(self) -> None:
        running, self._running = self._running, None
        if running:
            with suppress(Hangup):
                running.throw(Hangup())

    def _finish(self) -> None:
        self._running = None
        self._flush()
        if self._peer_done or not (self.peer_may_send or self._received) or self._transport.is_closing():
            self._transport.close()
            return
        # Closing while the peer still sends would reset the connection, and the reply could be lost.
        self._linger = asyncio.get_running_loop().call_later(_LINGER_S, self._transport.close)
        self._take(len(self._received))
        self._transport.write_eof()

    def _flush(self) -> None:
        if self._batch and not self._transport.is_closing():
            data = b"".join(self._batch)
            self._transport.write(data[: len(data) // 2] if self._cutting else data)
            if self._cutting:
                self._transport.close()
        self._batch.clear()
        self._batch_bytes = 0

    def _take(self, count: int) -> bytes:
        data = bytes(self._received[:count])
        del self._received[:count]
        if self._reading_paused and len(self._received) <= _READ_AHEAD_BYTES:
            self._reading_paused = False
            self._transport.resume_reading()
        return data
