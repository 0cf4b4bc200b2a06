"""Repeat a request whose connection dropped, where doing it twice is as good as once."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

from ghostei_farm.errors import DeviceOffline

_T = TypeVar("_T")
_RECONNECTIONS = 3


async def reconnecting(request: Callable[[], Awaitable[_T]]) -> _T:
    """At once, with no pause: a device that is really gone still fails at once."""
    for _ in range(_RECONNECTIONS):
        with suppress(DeviceOffline):
            return await request()
    return await request()
