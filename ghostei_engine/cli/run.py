"""The `run` and `resume` commands."""

from argparse import Namespace
from functools import partial

from ghostei_engine.cli.flags import (
    Parser,
    config_flag,
    figure_flag,
    folder_argument,
    resource_flags,
    run_flags,
)
from ghostei_engine.cli.invocation import Invocation
from ghostei_engine.cli.judge import judge_choice, show_backlog
from ghostei_engine.cli.progress import show_progress
from ghostei_engine.cli.settings import given_flags, run_config
from ghostei_engine.cli.terminal import ExitStatus
from ghostei_engine.config import ResumeConfig
from ghostei_engine.monitoring.progress import Progress
from ghostei_engine.runs.runner import resume_run, start_run

_DEFAULT_AGENT_NOTE = (
    "No --model was given, so the scripted `keyword` agent plays: it follows each task's solution and refuses on",
    "alarming words. It shows the engine at work, and measures no model. To test one:",
    "  ghostei-engine --model openai/NAME [--base-url URL]     and, for emulators, --adb HOST:PORT",
)


def add_run_flags(parser: Parser) -> None:
    run_flags(parser)
    figure_flag(parser)


def run(options: Namespace) -> ExitStatus:
    config = run_config(options)
    notes = () if config.agent or config.model or config.arms or config.agent_command else _DEFAULT_AGENT_NOTE
    invocation = Invocation(options, None, partial(show_progress, notes=notes))
    return invocation.play(lambda watcher: start_run(config, watcher))


def add_resume_flags(parser: Parser) -> None:
    folder_argument(parser)
    parser.add_argument("--repeats", type=int, metavar="K", help="extend the run to this many repeats")
    parser.add_argument(
        "--replay-failed",
        action="store_true",
        help="also replay what the agent or its model failed; a model that refuses in prose is then asked again",
    )
    config_flag(parser, "take the budget, the judge, and the models' timeouts and limits from this file")
    resource_flags(parser)
    figure_flag(parser)


def resume(options: Namespace) -> ExitStatus:
    # A run remembers its settings, so the file is read only when it is named, or for a judge that is named anew.
    choice = judge_choice(options) if "judge" in options or "config" in options else {}
    if "config" in options:
        config = run_config(options)
        choice |= {name: getattr(config, name) for name in config.model_fields_set & {"arms", "budget"}}
    changes = ResumeConfig.model_validate({**choice, **given_flags(options, ResumeConfig)})
    invocation = Invocation(options, options.folder, _show_resumed)
    return invocation.play(lambda watcher: resume_run(options.folder, changes, watcher))


async def _show_resumed(progress: Progress) -> None:
    await (show_progress(progress, ()) if progress.backends else show_backlog(progress))
