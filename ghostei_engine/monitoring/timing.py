"""Measure where a host's time goes."""

import asyncio
import time
from collections.abc import Callable

_LAG_PROBE_S = 0.1


class Timed:
    """Reports how long its block took. A phase that fails counts too: time-outs are where a slow run's time goes."""

    def __init__(self, report: Callable[[str, float], None], phase: str) -> None:
        self._report = report
        self._phase = phase

    def __enter__(self) -> None:
        self._start = time.perf_counter()

    def __exit__(self, *_error: object) -> None:
        self._report(self._phase, time.perf_counter() - self._start)


async def watch_lag(report: Callable[[float], None]) -> None:
    """Until cancelled, report how late the event loop wakes a sleeper."""
    while True:
        start = time.perf_counter()
        await asyncio.sleep(_LAG_PROBE_S)
        report(max(0.0, time.perf_counter() - start - _LAG_PROBE_S))
