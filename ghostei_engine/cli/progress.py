"""Show a run as it goes: a live bar on a terminal, plain lines anywhere else."""

import sys
from collections import Counter
from collections.abc import Sequence

import anyio
from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.text import Text

from ghostei_engine.cli.terminal import say
from ghostei_engine.monitoring.progress import DeviceState, Progress
from ghostei_engine.store.records import Status

_LINE_EVERY_S = 5.0
_REDRAW_EVERY_S = 0.25


async def show_progress(progress: Progress, notes: Sequence[str]) -> None:
    """Until cancelled."""
    devices = " and ".join(f"{count} {backend}" for backend, count in Counter(progress.backends).items())
    say(f"Run {progress.folder}: {progress.planned} episodes of {', '.join(progress.arms)}; devices: {devices}")
    if progress.metrics_url:
        say(f"Metrics at {progress.metrics_url}")
    for note in notes:
        say(note)
    try:
        await (_draw(progress) if sys.stderr.isatty() else _print_lines(progress))
    finally:
        say(f"{_episodes(progress)} in {_clock(progress.elapsed_s)}")


async def _print_lines(progress: Progress) -> None:
    while True:
        await anyio.sleep(_LINE_EVERY_S)
        say(f"{_episodes(progress)}; {_devices(progress)}; {_times(progress)}")


async def _draw(progress: Progress) -> None:
    with Live(console=Console(stderr=True), auto_refresh=False, transient=True, redirect_stdout=False) as live:
        while True:
            live.update(_panel(progress), refresh=True)
            await anyio.sleep(_REDRAW_EVERY_S)


def _panel(progress: Progress) -> RenderableType:
    return Group(
        Text(_episodes(progress), style="bold"),
        ProgressBar(total=progress.planned, completed=progress.settled),
        Text(f"\n{_devices(progress)}; {_times(progress)}"),
    )


def _episodes(progress: Progress) -> str:
    counts = ", ".join(f"{progress.statuses[status]} {status}" for status in Status if progress.statuses[status])
    spent = f", ${progress.spent_usd:.2f} spent" if progress.spent_usd else ""
    judging = f", {progress.judge_backlog} to judge" if progress.judge_backlog else ""
    return f"{progress.settled}/{progress.planned} episodes ({counts or 'none settled'}{judging}{spent})"


def _devices(progress: Progress) -> str:
    return "devices: " + ", ".join(f"{progress.devices[each]} {each}" for each in DeviceState if progress.devices[each])


def _times(progress: Progress) -> str:
    left = "" if progress.remaining_s is None else f", about {_clock(progress.remaining_s)} left"
    return f"{_clock(progress.elapsed_s)} elapsed{left}"


def _clock(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"
