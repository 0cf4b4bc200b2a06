"""The `plan` command."""

from argparse import Namespace
from pathlib import Path

from ghostei_engine.cli.flags import (
    Parser,
    format_flag,
    run_flags,
)
from ghostei_engine.cli.formats import chosen_format, print_tables
from ghostei_engine.cli.settings import run_config
from ghostei_engine.cli.terminal import ExitStatus
from ghostei_engine.report.forecast import forecast


def add_plan_flags(parser: Parser) -> None:
    parser.add_argument("--pilot", type=Path, metavar="DIR", help="a run whose figures replace the assumed ones")
    format_flag(parser)
    run_flags(parser)


def plan(options: Namespace) -> ExitStatus:
    print_tables(forecast(run_config(options), pilot=getattr(options, "pilot", None)), chosen_format(options))
    return ExitStatus.DONE
