"""Where an attempt puts its screens and images."""

from typing import Protocol

from ghostei_farm.screen import Screen
from ghostei_tasks.trace import Shot


class Evidence(Protocol):
    """Where an attempt puts what is too large for its trace. A full queue makes the caller wait."""

    async def keep_screen(self, screen: Screen) -> Shot: ...

    async def keep_image(self, data: bytes, media_type: str) -> str: ...

    def count_spending(self, cost_usd: float) -> None: ...


class NoEvidence:
    """For a play that needs only its verdict."""

    async def keep_screen(self, screen: Screen) -> Shot:
        return Shot(screenshot="", tree="")

    async def keep_image(self, data: bytes, media_type: str) -> str:
        return ""

    def count_spending(self, cost_usd: float) -> None:
        return
