"""The `compare` command."""

from argparse import Namespace
from pathlib import Path

from ghostei_engine.cli.flags import (
    MANY,
    Parser,
    format_flag,
)
from ghostei_engine.cli.formats import chosen_format, print_tables
from ghostei_engine.cli.terminal import ExitStatus
from ghostei_engine.report import comparison


def add_compare_flags(parser: Parser) -> None:
    add = parser.add_argument
    add("folders", nargs="+", type=Path, metavar="DIR", help="run folders")
    add("--baseline", metavar="ARM", help="only each other arm against this one; any unique part of a name will do")
    add("--pair", nargs=2, action="append", metavar="ARM", help="only this contrast; may be given again")
    add("--measure", **MANY, metavar="SET.METRIC", help="only these, such as high.refused or dynamic.fas")
    format_flag(parser)
    add("--json", action="store_true", help="short for --format jsonl")


def compare(options: Namespace) -> ExitStatus:
    given = vars(options)
    tables = comparison.compare(
        *options.folders, baseline=given.get("baseline"), pairs=given.get("pair", ()), measures=given.get("measure", ())
    )
    print_tables(tables, chosen_format(options))
    return ExitStatus.DONE
