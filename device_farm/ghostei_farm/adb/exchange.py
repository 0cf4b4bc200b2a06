"""A connection that lasts for one dialogue, which is played straight from the transport's callbacks.

A step takes three of these. Streams would wake the caller for each part of an answer, at 6% of the step's CPU.
"""

import asyncio
from typing import Generic, TypeVar, cast

from ghostei_farm.adb.wire import MAX_OUTPUT_BYTES, TO_THE_END, WIRE_FAULTS, Address, Dialogue, as_device_error, hang_up
from ghostei_farm.errors import BadOutput, DeviceOffline

_T = TypeVar("_T")
_LARGE_BYTES = 256 << 10


async def exchange(
    address: Address, dialogue: Dialogue[_T], large_transfers: asyncio.Semaphore, *, subject: str, timeout_s: float
) -> _T:
    """Fails as it would under a `deadline`.

    A large answer is read on only with a slot of `large_transfers`, so a device that is slow to begin holds none.
    """
    player = _Player(dialogue, subject)
    try:
        async with asyncio.timeout(timeout_s):  # anyio's costs several times as much.
            await asyncio.get_running_loop().create_connection(lambda: player, address.host, address.port)
            await player.halted
            if not player.results and player.failure is None:
                async with large_transfers:
                    await player.read_on()
        if player.failure is not None:
            raise player.failure
    except ConnectionRefusedError as error:
        raise DeviceOffline(f"nothing listens on {address}") from error
    except WIRE_FAULTS as error:
        raise as_device_error(error, subject, timeout_s) from error
    finally:
        player.close()
    return player.results[0]


class _Player(asyncio.Protocol, Generic[_T]):
    def __init__(self, dialogue: Dialogue[_T], subject: str) -> None:
        self.results: list[_T] = []
        self.failure: Exception | None = None
        self.halted: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        """Done once there is a result or a failure, or the answer has turned out to be large."""
        self._dialogue = dialogue
        self._subject = subject
        self._transport: asyncio.Transport | None = None
        self._received = bytearray()
        self._rest: list[bytes] = []
        """What has come since the dialogue asked for `TO_THE_END`. It is joined once: a screenshot is megabytes."""
        self._rest_bytes = 0
        self._wanted = 0
        self._has_slot = False
        self._is_over = False

    async def read_on(self) -> None:
        if self._transport is not None and not self._is_over:
            self._has_slot, self.halted = True, asyncio.get_running_loop().create_future()
            self._transport.resume_reading()
            await self.halted

    def close(self) -> None:
        self._is_over = True
        if self._transport is not None:
            hang_up(self._transport)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._play(None)

    def data_received(self, data: bytes) -> None:
        if self._wanted == TO_THE_END:
            self._gather(data)
            return
        self._received += data
        if len(self._received) >= self._wanted:
            self._play(self._take())

    def eof_received(self) -> bool:
        if self._wanted == TO_THE_END:
            self._play(b"".join([self._received, *self._rest]))
        self.connection_lost(None)
        return True  # It is left for `hang_up` to close.

    def connection_lost(self, exc: Exception | None) -> None:
        if not self._is_over:
            self._end(exc or asyncio.IncompleteReadError(b"", None))

    def _gather(self, data: bytes) -> None:
        if self._is_over:
            return
        self._rest.append(data)
        self._rest_bytes += len(data)
        size = len(self._received) + self._rest_bytes
        if size > MAX_OUTPUT_BYTES:
            self._end(BadOutput(f"{self._subject}: the output is over {MAX_OUTPUT_BYTES >> 20} MiB"))
        elif size > _LARGE_BYTES and not self._has_slot and self._transport is not None:
            self._transport.pause_reading()
            self._halt()

    def _play(self, answer: bytes | None) -> None:
        # Nothing more is sent for a caller that has been cancelled, though it has yet to wake.
        if self._is_over or self.halted.cancelled() or self._transport is None:
            return
        try:
            while True:
                move = self._dialogue.send(cast(bytes, answer))
                if isinstance(move, bytes):
                    if self._transport.is_closing():
                        raise ConnectionResetError
                    self._transport.write(move)
                    answer = b""
                    continue
                self._wanted = move
                if move == TO_THE_END or len(self._received) < move:
                    return
                answer = self._take()
        except StopIteration as stop:
            self.results.append(stop.value)
            self._end(None)
        except Exception as error:  # noqa: BLE001 - it is raised again in the caller
            self._end(error)

    def _take(self) -> bytes:
        data = bytes(self._received[: self._wanted])
        del self._received[: self._wanted]
        return data

    def _end(self, failure: Exception | None) -> None:
        if not self._is_over:
            self._is_over, self.failure = True, failure
            self._received.clear()
            self._rest.clear()
            self._halt()

    def _halt(self) -> None:
        if not self.halted.done():
            self.halted.set_result(None)
