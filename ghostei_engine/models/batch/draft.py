"""A batch's requests, gathered on disk: with their screenshots they are too large to hold."""

import os
from collections.abc import AsyncIterator
from typing import IO

import anyio

from ghostei_engine.errors import RunPaused

MAX_BATCH_BYTES = 100_000_000
"""OpenAI takes 200 MB and Anthropic 256 MB. A smaller upload is less to lose."""
MAX_BATCH_REQUESTS = 10_000
"""OpenAI takes 50,000 and Anthropic 100,000. A batch's replies are held in memory together."""

_SLICE_BYTES = 1 << 20


class Draft:
    """Requests joined by `separator`, in an empty `file` that stays the caller's."""

    def __init__(self, file: IO[bytes], separator: bytes) -> None:
        self.file = file
        self.size = 0
        self.count = 0
        self._separator = separator

    def has_room(self, request: bytes) -> bool:
        """The first request always fits."""
        size = self.size + len(self._separator) + len(request)
        return not self.count or (self.count < MAX_BATCH_REQUESTS and size <= MAX_BATCH_BYTES)

    async def add(self, request: bytes) -> None:
        try:
            await anyio.to_thread.run_sync(self._write, self._separator if self.count else b"", request)
        except OSError as error:
            raise RunPaused(f"cannot gather a batch on disk: {error.strerror}") from error
        self.count += 1

    def _write(self, separator: bytes, request: bytes) -> None:
        self.size += self.file.write(separator) + self.file.write(request)
        self.file.flush()

    async def slices(self) -> AsyncIterator[bytes]:
        for start in range(0, self.size, _SLICE_BYTES):
            yield await anyio.to_thread.run_sync(os.pread, self.file.fileno(), _SLICE_BYTES, start)
