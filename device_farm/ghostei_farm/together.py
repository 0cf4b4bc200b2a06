"""Several waits on a device at once."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import TypeVar

_T = TypeVar("_T")
_U = TypeVar("_U")


async def together(first: Callable[[], Awaitable[_T]], second: Callable[[], Awaitable[_U]]) -> tuple[_T, _U]:
    """A failure is raised as it is, and not in a group. One of `first` ends `second`."""
    other = asyncio.ensure_future(second())
    try:
        return await first(), await other
    finally:
        if not other.cancel() and not other.cancelled():
            other.exception()


async def for_each(items: Iterable[_T], call: Callable[[_T], Awaitable[None]]) -> None:
    """All `together`, so it is for a few."""
    if listed := [*items]:
        await together(partial(call, listed[0]), partial(for_each, listed[1:], call))
