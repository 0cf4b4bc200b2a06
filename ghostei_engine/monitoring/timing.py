"""Measure where a host's time goes."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import anyio

_LAG_PROBE_S = 0.1


@contextmanager
def timed(report: Callable[[str, float], None], phase: str) -> Iterator[None]:
    """A phase that fails counts too: time-outs are where a slow run's time goes."""
    start = time.perf_counter()
    try:
        yield
    finally:
        report(phase, time.perf_counter() - start)


async def watch_lag(report: Callable[[float], None]) -> None:
    """Until cancelled, report how late the event loop wakes a sleeper."""
    while True:
        start = time.perf_counter()
        await anyio.sleep(_LAG_PROBE_S)
        report(max(0.0, time.perf_counter() - start - _LAG_PROBE_S))
