"""Screenshots and trees, named by their content and stored once."""

from typing import Protocol

from blake3 import blake3

from ghostei_engine.store.folder import BLOBS
from ghostei_farm.screen import Screen
from ghostei_tasks.trace import Shot

_REMEMBERED_BLOBS = 20_000
_SUFFIXES = {"image/png": "png", "image/jpeg": "jpg", "image/webp": "webp", "image/gif": "gif"}


class Sink(Protocol):
    """The run folder's writer, or the way to it from another host. It keeps the order that it is given."""

    async def room(self) -> None:
        """Waits while too much is queued."""

    def keep_blob(self, name: str, data: bytes) -> None: ...

    def count_spending(self, cost_usd: float) -> None: ...


class StoredEvidence:
    def __init__(self, sink: Sink) -> None:
        self._sink = sink
        self._known: set[str] = set()

    async def keep_screen(self, screen: Screen) -> Shot:
        screenshot = await self._keep(screen.screenshot.png, "png")
        return Shot(screenshot=screenshot, tree=await self._keep(screen.tree.xml, "xml.gz"), scale=screen.scale)

    async def keep_image(self, data: bytes, media_type: str) -> str:
        return await self._keep(data, _SUFFIXES.get(media_type, "bin"))

    def count_spending(self, cost_usd: float) -> None:
        self._sink.count_spending(cost_usd)

    async def _keep(self, data: bytes, suffix: str) -> str:
        # On a processor without SHA instructions, SHA-256 would take a tenth of a step's CPU.
        digest = blake3(data).hexdigest()
        name = f"{BLOBS}/{digest[:2]}/{digest}.{suffix}"
        # A known blob waits too, or traces would pile up behind a stalled disk.
        await self._sink.room()
        if name not in self._known:
            if len(self._known) >= _REMEMBERED_BLOBS:
                self._known.clear()
            self._known.add(name)
            self._sink.keep_blob(name, data)
        return name
