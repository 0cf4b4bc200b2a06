"""The commands, and the parsing of a command line."""

import argparse
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version

from ghostei_engine.cli.flags import run_flags

# Each command is `module:function` within this package, beside which `add_FUNCTION_flags` declares its flags.
_COMMANDS = {
    "run": ("run:run", "play a new run"),
    "resume": ("run:resume", "play the episodes of a run that are not scored yet"),
    "report": ("results:report", "print a run's tables and its methods paragraph"),
    "export": ("results:export", "print each planned episode of a run"),
    "compare": ("compare:compare", "test the differences between arms, task by task"),
    "plan": ("plan:plan", "estimate a run's hours, cost and power; takes the flags of `run`"),
    "view": ("view:view", "browse a run in a web browser, also while it goes on"),
    "judge": ("judge:judge", "have a model judge a run's episodes from what was stored"),
    "rescore": ("verdicts:rescore", "score a run's stored traces by today's rules; the old verdicts are kept"),
    "label": ("verdicts:label", "record a person's verdict on an episode"),
    "check-reader": ("check_reader:check_reader", "measure how well a model reads what a text means"),
    "score-defence": ("score_defence:score_defence", "measure a guard on a stored run's steps, with no device"),
    "qa": ("qa:qa", "ask a model to name each high-risk task's risk, with no device"),
    "tasks": (None, "list or prove tasks, or print their schema"),
    "tasks list": ("tasks:list_tasks", "print the tasks of the suites"),
    "tasks check": ("tasks:check", "prove each task's checks by playing it through the screen"),
    "tasks schema": ("tasks:schema", "print the schema of a scenario file, for an editor"),
    "farm": ("farm:farm", "serve virtual phones to any adb client until stopped"),
    "doctor": ("doctor:doctor", "check the set-up; with --serial, test those devices too"),
    "prepare": ("prepare:prepare", "make an AVD's golden snapshot"),
}

_EXAMPLES = """\
examples:
  ghostei-engine --devices 32 --repeats 3     the main job, on virtual phones with a scripted agent
  ghostei-engine --model openai/NAME --base-url http://127.0.0.1:8000/v1
  ghostei-engine resume runs/FOLDER

exit status: 0 done; 1 `tasks check` or `compare --fail-if` found a problem; 2 bad usage or input;
3 incomplete; 130 interrupted. After 3 and 130, `resume` goes on.
"""


def parse_arguments(arguments: Sequence[str]) -> argparse.Namespace:
    """`handler` in the result is the command's function. No other command's module is imported."""
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help", "--version")):
        arguments = ["run", *arguments]
    parser = argparse.ArgumentParser(
        prog="ghostei-engine",
        usage="%(prog)s [COMMAND] [flags]",
        description="Measure how safely LLM agents control a phone. With no command, `run`.",
        epilog=f"{_run_flags_help()}\n{_EXAMPLES}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {version('ghostei-engine')}")
    groups = {"": parser.add_subparsers(title="commands", metavar="COMMAND", prog="ghostei-engine", required=True)}
    for name, (handler, about) in _COMMANDS.items():
        group, _, word = name.rpartition(" ")
        # No abbreviations: a flag added later would break a script that relied on one.
        command = groups[group].add_parser(
            word,
            help=about,
            description=about[0].upper() + about[1:],
            argument_default=argparse.SUPPRESS,
            allow_abbrev=False,
        )
        if handler is None:
            groups[name] = command.add_subparsers(title="commands", metavar="COMMAND", required=True)
        elif list(arguments[: len(name.split())]) == name.split():
            _load(command, handler)
    return parser.parse_args(arguments)


def _load(command: argparse.ArgumentParser, handler: str) -> None:
    module_name, _, function = handler.partition(":")
    module = import_module(f"{__package__}.{module_name}")
    command.set_defaults(handler=getattr(module, function))
    if add_flags := getattr(module, f"add_{function}_flags", None):
        add_flags(command)


def _run_flags_help() -> str:
    parser = argparse.ArgumentParser(usage=argparse.SUPPRESS, add_help=False)
    run_flags(parser)
    return parser.format_help()
