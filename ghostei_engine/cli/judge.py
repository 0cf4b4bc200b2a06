"""The `judge` command."""

from argparse import Namespace
from typing import Any

import anyio

from ghostei_engine.cli.flags import (
    Parser,
    config_flag,
    folder_argument,
    judge_flags,
    limit_flags,
)
from ghostei_engine.cli.invocation import Invocation
from ghostei_engine.cli.settings import given_flags, run_config
from ghostei_engine.cli.terminal import ExitStatus, say
from ghostei_engine.config import JudgeChoice, JudgeConfig
from ghostei_engine.monitoring.progress import Progress
from ghostei_engine.runs.runner import judge_run
from ghostei_engine.store.reader import RunReader

_LINE_EVERY_S = 5.0


def add_judge_flags(parser: Parser) -> None:
    folder_argument(parser)
    judge_flags(parser)
    add = parser.add_argument
    add("--again", action="store_true", help="judge every episode anew; the earlier verdicts are kept")
    add("--abandon-batches", action="store_true", help="give up on open batches; their episodes are paid for again")
    config_flag(parser, "the judge's settings (default ./ghostei.toml)")
    limit_flags(parser)


def judge(options: Namespace) -> ExitStatus:
    from_file = "judge" in options or "config" in options or not RunReader(options.folder).manifest.judges
    config = JudgeConfig.model_validate(
        {**(judge_choice(options) if from_file else {}), **given_flags(options, JudgeConfig)}
    )
    invocation = Invocation(options, options.folder, show_backlog, judging=True)
    return invocation.play(lambda watcher: judge_run(options.folder, config, watcher))


def judge_choice(options: Namespace) -> dict[str, Any]:
    """What the flags and ghostei.toml say of the judge."""
    config = run_config(options)
    return {name: getattr(config, name) for name in config.model_fields_set & JudgeChoice.model_fields.keys()}


async def show_backlog(progress: Progress) -> None:
    """Until cancelled. A batch may take a day, so a line is printed only when there is news."""
    say(f"Run {progress.folder}: {(shown := progress.judge_backlog)} episodes to judge")
    if progress.metrics_url:
        say(f"Metrics at {progress.metrics_url}")
    while True:
        await anyio.sleep(_LINE_EVERY_S)
        if progress.judge_backlog != shown:
            say(f"{(shown := progress.judge_backlog)} episodes to judge")
