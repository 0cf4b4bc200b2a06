"""Run the engine from Python."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from ghostei_engine.config import JudgeConfig, ResumeConfig, RunConfig, checked
from ghostei_engine.errors import RunPaused, UsageError
from ghostei_engine.event_loop import run_blocking
from ghostei_engine.monitoring.logs import ensure_logs
from ghostei_engine.monitoring.progress import Progress
from ghostei_engine.report.results import Results
from ghostei_engine.runs.runner import judge_run, resume_run, start_run
from ghostei_engine.store.folder import RunFolder


async def run_async(config: RunConfig | None = None, /, **settings: Any) -> Results:
    """Play a new run. `settings` are fields of `RunConfig`, and replace those of `config`.

    Raises UsageError for bad input, and RunPaused, whose `folder` can be resumed, where the run cannot go on
    or its judge leaves episodes waiting. Episodes that ended in an error raise nothing: see `Results.complete`.
    """
    ensure_logs()
    if not isinstance(config, RunConfig | None):
        raise UsageError(
            f"run takes a RunConfig or keywords, such as run(devices=8), and not a {type(config).__name__}"
        )
    given = {name: getattr(config, name) for name in config.model_fields_set} if config else {}
    folders: list[RunFolder] = []

    async def note_folder(progress: Progress) -> None:
        folders.append(RunFolder(progress.folder))

    try:
        return Results(await start_run(checked(RunConfig, {**given, **settings}), note_folder))
    except RunPaused as pause:
        pause.folder = folders[0].find() if folders else None
        raise


async def resume_async(folder: str | Path, /, *, agents: Sequence[type] = (), **changes: Any) -> Results:
    """Play a run's open episodes, and judge those that wait for its judge.

    `changes` are the flags of `resume`, such as devices, budget, base_url, judge, and repeats to extend the run.
    Episodes that the agent or its model failed are played again only with `replay_failed=True`.
    `agents` gives the run's agent classes again, where they came from a notebook and not from a file.
    """
    return await _go_on(folder, partial(resume_run, changes=checked(ResumeConfig, changes), agents=agents))


async def judge_async(folder: str | Path, /, **settings: Any) -> Results:
    """Have a model judge a run from its stored evidence.

    `settings` are the flags of `judge`, such as judge, judge_base_url, judge_batch and again, and `models`.
    Raises RunPaused where episodes are left waiting.
    """
    return await _go_on(folder, partial(judge_run, config=checked(JudgeConfig, settings)))


def run(config: RunConfig | None = None, /, **settings: Any) -> Results:
    """`run_async` for blocking code. It also works in a notebook."""
    return run_blocking(lambda: run_async(config, **settings))


def resume(folder: str | Path, /, *, agents: Sequence[type] = (), **changes: Any) -> Results:
    """`resume_async` for blocking code. It also works in a notebook."""
    return run_blocking(lambda: resume_async(folder, agents=agents, **changes))


def judge(folder: str | Path, /, **settings: Any) -> Results:
    """`judge_async` for blocking code. It also works in a notebook."""
    return run_blocking(lambda: judge_async(folder, **settings))


async def _go_on(folder: str | Path, work: Callable[[Path], Awaitable[Path]]) -> Results:
    ensure_logs()
    held = RunFolder(Path(folder))
    try:
        return Results(await work(Path(folder)))
    except RunPaused as pause:
        pause.folder = held.find()
        raise
