"""One process's work on a run folder: its writer, its log, its judge and whatever watches them."""

import time
from collections.abc import AsyncIterator, Callable, Coroutine, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

import anyio
import structlog

from ghostei_engine.arms import Arm
from ghostei_engine.config import Limits
from ghostei_engine.errors import GhosteiError, RunPaused, ungrouped
from ghostei_engine.models import Budget, Model, open_models
from ghostei_engine.monitoring.logs import RunLog, logging_to
from ghostei_engine.monitoring.metrics import Metrics
from ghostei_engine.monitoring.progress import Progress
from ghostei_engine.monitoring.server import serve_metrics
from ghostei_engine.monitoring.timing import watch_lag
from ghostei_engine.scoring.judge import Assignment, Judge, assign
from ghostei_engine.scoring.rounds import JudgeWork
from ghostei_engine.scoring.settling import ReadingWork, Settler
from ghostei_engine.store.manifest import Manifest
from ghostei_engine.store.reader import RunReader
from ghostei_engine.store.records import Status
from ghostei_engine.store.writer import Writer, open_writer

log = structlog.get_logger()

Watcher = Callable[[Progress], Coroutine[Any, Any, None]]
"""Runs beside the work from the moment that the folder exists, and is cancelled when the work ends."""

_LIVE_EVERY_S = 1.0


@dataclass(frozen=True, slots=True)
class Session:
    """What a process opens before it touches the run folder, so that a missing key or a taken port leaves no trace."""

    metrics: Metrics
    budget: Budget | None
    log: RunLog
    models: Mapping[str, Model]
    """By `model_key`."""
    judge: Assignment | None
    reader: tuple[ReadingWork, Model] | None


@asynccontextmanager
async def open_session(
    limits: Limits, arms: Sequence[Arm], judging: JudgeWork, reading: ReadingWork | None, *, spent_usd: float
) -> AsyncIterator[Session]:
    metrics = Metrics()
    metrics.progress.spent_usd = spent_usd
    budget = None if limits.budget is None else Budget(limits.budget, spent_usd)
    async with (
        open_models(budget=budget, observer=metrics) as pool,
        serve_metrics(metrics.registry, limits.metrics_host, limits.metrics_port) as url,
    ):
        metrics.progress.metrics_url = url
        run_log = RunLog()
        with logging_to(run_log.keep):
            models = {key: pool.model(settings) for arm in arms for key, settings in arm.models.items()}
            reader = (reading, pool.model(reading.settings)) if reading else None
            yield Session(metrics, budget, run_log, models, assign(pool, judging), reader)


@asynccontextmanager
async def open_run(
    run: RunReader, manifest: Manifest, session: Session, watcher: Watcher | None
) -> AsyncIterator[Writer]:
    """The body plays any episodes. Leaving waits for the reader and the judge. The caller holds the lock."""
    metrics, budget, assignment = session.metrics, session.budget, session.judge
    async with open_writer(run.files) as writer:
        _begin(metrics.progress, run)
        metrics.begin(run)
        for batch in assignment.work.abandoned if assignment else ():
            writer.commit_judgments((), 0.0, closing=batch.name)
        writer.replace_manifest(manifest)
        session.log.send_to(writer.log)
        judge = assignment and Judge(assignment, run, writer, metrics, budget)
        settler = Settler(*session.reader, run, writer, metrics) if session.reader else None
        try:
            async with _supervised(writer, metrics, watcher), anyio.create_task_group() as judging:
                if judge:
                    judging.start_soon(judge.work)
                if settler:
                    judging.start_soon(settler.work)
                yield writer
                if settler:
                    await writer.flush()
                    await settler.finish()
                if judge:
                    await writer.flush()
                    judge.close()
        finally:
            # A budget also charges for calls that timed out or named no usage, which no trace prices.
            if budget is not None:
                writer.raise_spending_to(budget.spent_usd)


@asynccontextmanager
async def leaving_a_report(run: RunReader) -> AsyncIterator[None]:
    """Write the report page once the body ends or pauses. Ctrl-C does not wait for it."""
    try:
        yield
    except RunPaused:
        await write_report(run)
        raise
    await write_report(run)


def _begin(progress: Progress, run: RunReader) -> None:
    progress.folder = run.folder
    progress.arms = tuple(arm.name for arm in run.manifest.arms)
    statuses = run.statuses()
    progress.planned = statuses.total()
    progress.statuses[Status.SCORED] = statuses[Status.SCORED]
    progress.statuses[Status.ERROR] = 0 if progress.replays_failed else run.agent_failures()
    progress.settled_before = progress.settled
    progress.started = time.monotonic()


@asynccontextmanager
async def _supervised(writer: Writer, metrics: Metrics, watcher: Watcher | None) -> AsyncIterator[None]:
    try:
        with ungrouped():
            async with anyio.create_task_group() as background:
                background.start_soon(writer.watch)
                background.start_soon(watch_lag, metrics.loop_lagged)
                background.start_soon(_show_live, writer, metrics.progress)
                if watcher is not None:
                    background.start_soon(watcher, metrics.progress)
                yield
                background.cancel_scope.cancel()
    except GhosteiError as stop:
        log.info("run_stopped", cause=str(stop))
        raise


async def _show_live(writer: Writer, progress: Progress) -> None:
    while True:
        writer.show_live(progress.live())
        await anyio.sleep(_LIVE_EVERY_S)


async def write_report(run: RunReader) -> None:
    def write() -> None:
        from ghostei_engine.viewer.summary import write_report_page

        write_report_page(run.files.locate())

    try:
        await anyio.to_thread.run_sync(write, abandon_on_cancel=True)
    except Exception as error:  # noqa: BLE001 - the results are stored, and no fault of a page may cast doubt on them
        log.warning("report_page_not_written", folder=str(run.folder), cause=f"{type(error).__name__}: {error}")
