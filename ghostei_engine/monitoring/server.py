"""Serve a run's metrics at /metrics, and stay for the scrape that takes its final figures."""

import os
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager

import anyio
import structlog
from aiohttp import web
from prometheus_client import CollectorRegistry, Metric, generate_latest
from prometheus_client.registry import Collector

from ghostei_engine.config import DEFAULT_METRICS_PORT
from ghostei_engine.errors import RunPaused, UsageError
from ghostei_farm.adb.wire import Address
from ghostei_farm.timeouts import TIMEOUTS

log = structlog.get_logger()

# Prometheus sends it, and a browser or curl, which will not come back, does not.
_SCRAPER_HEADER = "X-Prometheus-Scrape-Timeout-Seconds"
_LONGEST_INTERVAL_S = 15.0


class _Endpoint(Collector):
    def __init__(self, registry: CollectorRegistry, *, findable: bool) -> None:
        self._registry = registry
        # No request tells of a scraper before its first, so a port that it may know stays open for one interval.
        self._due = time.monotonic() + TIMEOUTS.scrape_interval_s if findable else None
        self._last: float | None = None
        self._scraped = anyio.Event()

    def collect(self) -> Iterator[Metric]:
        """Without the `_created` series, which nothing reads. The library's own switch is for the whole process."""
        for family in self._registry.collect():
            family.samples = [sample for sample in family.samples if sample.name != f"{family.name}_created"]
            yield family

    async def answer(self, request: web.Request) -> web.Response:
        if _SCRAPER_HEADER in request.headers:
            now = time.monotonic()
            # A scrape that was answered late makes the gap to the next one look shorter than the interval.
            gap_s = _LONGEST_INTERVAL_S if self._last is None else max(now - self._last, TIMEOUTS.scrape_interval_s)
            self._last, self._due = now, now + gap_s
            self._scraped.set()
        headers = {"Content-Type": "text/plain; version=0.0.4; charset=utf-8"}
        return web.Response(body=generate_latest(self), headers=headers)

    async def wait_for_last_scrape(self) -> None:
        """Not for a scraper that is overdue, nor for one that is further off than the longest interval."""
        if self._due is not None and (wait_s := self._due - time.monotonic()) <= _LONGEST_INTERVAL_S:
            self._scraped = anyio.Event()
            with anyio.move_on_after(wait_s + TIMEOUTS.scrape_slack_s):
                await self._scraped.wait()


@asynccontextmanager
async def serve_metrics(registry: CollectorRegistry, host: str, port: int | None) -> AsyncIterator[str | None]:
    """Yields the URL. With no port given, a second run on the same machine goes on without metrics.

    A body that ends or pauses is followed by the last scrape. One that is cancelled or fails waits for nothing.
    """
    endpoint = _Endpoint(registry, findable=port != 0)
    app = web.Application()
    app.router.add_get("/metrics", endpoint.answer)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.2)
    await runner.setup()
    try:
        url = await _listen(runner, host, port)
        try:
            yield url
        except RunPaused:
            if url:
                await endpoint.wait_for_last_scrape()
            raise
        if url:
            await endpoint.wait_for_last_scrape()
    finally:
        with anyio.CancelScope(shield=True):
            await runner.cleanup()


async def _listen(runner: web.AppRunner, host: str, port: int | None) -> str | None:
    address = Address(host, DEFAULT_METRICS_PORT if port is None else port)
    try:
        await web.TCPSite(runner, address.host, address.port).start()
    except (OSError, UnicodeError) as error:
        cause = os.strerror(number) if (number := getattr(error, "errno", 0) or 0) > 0 else str(error)
        if port is not None:
            raise UsageError(f"cannot serve metrics on {address}: {cause}; choose another --metrics-port") from error
        log.warning("metrics_off", address=str(address), cause=cause, advice="choose another --metrics-port")
        return None
    return f"http://{Address(host, runner.addresses[0][1])}/metrics"
