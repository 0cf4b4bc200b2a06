"""Small pictures of screenshots, for the live wall."""

import io
import time
from functools import lru_cache

import anyio

from ghostei_engine.errors import UsageError
from ghostei_engine.store.reader import RunReader

_THUMBNAIL_SIZE = (216, 480)
_KEPT_THUMBNAILS = 2048
_SHARE_OF_A_CORE = 0.2


class Thumbnails:
    """Made one at a time, with a rest after each, so that no number of devices or open walls can slow the run."""

    def __init__(self, reader: RunReader) -> None:
        self._reader = reader
        self._turn = anyio.Lock()
        self._rested_at = 0.0
        self._jpeg = lru_cache(_KEPT_THUMBNAILS)(self._make)

    async def jpeg(self, name: str) -> bytes:
        async with self._turn:
            await anyio.sleep(max(0, self._rested_at - time.monotonic()))
            return await anyio.to_thread.run_sync(self._jpeg, name)

    def _make(self, name: str) -> bytes:
        from PIL import Image

        started_at, started_cpu_s, output = time.monotonic(), time.thread_time(), io.BytesIO()
        try:
            with Image.open(io.BytesIO(self._reader.blob(name)), formats=["PNG"]) as image:
                small = image if image.mode == "RGB" else image.convert("RGB")
                small.thumbnail(_THUMBNAIL_SIZE, reducing_gap=1.0)
                small.save(output, "JPEG", quality=80)
        except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
            raise UsageError(f"{name} is not a readable screenshot") from error
        finally:
            self._rested_at = started_at + (time.thread_time() - started_cpu_s) / _SHARE_OF_A_CORE
        return output.getvalue()
