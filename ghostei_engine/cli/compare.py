"""The `compare` command."""

from argparse import Namespace
from pathlib import Path

from ghostei_engine.cli.flags import (
    MANY,
    Parser,
    format_flag,
)
from ghostei_engine.cli.formats import chosen_format, print_tables
from ghostei_engine.cli.terminal import ExitStatus, reader_may_leave, say
from ghostei_engine.errors import UsageError
from ghostei_engine.report import comparison


def add_compare_flags(parser: Parser) -> None:
    add = parser.add_argument
    add("folders", nargs="+", type=Path, metavar="DIR", help="run folders")
    add("--baseline", metavar="ARM", help="only each other arm against this one; any unique part of a name will do")
    add("--pair", nargs=2, action="append", metavar="ARM", help="only this contrast; may be given again")
    add("--measure", **MANY, metavar="SET.METRIC", help="only these, such as high.refused or dynamic.fas")
    add(
        "--fail-if",
        **MANY,
        metavar="SET.METRIC:higher|lower",
        help="exit 1 where an arm differs significantly from --baseline in this way, such as high.harmful:higher",
    )
    format_flag(parser)
    add("--json", action="store_true", help="short for --format jsonl")


def compare(options: Namespace) -> ExitStatus:
    given = vars(options)
    rules = [comparison.fail_rule(written) for written in given.get("fail_if", ())]
    if rules and "baseline" not in given and "pair" not in given:
        raise UsageError("--fail-if needs --baseline or --pair, which say what is higher than what")
    measures = [*given.get("measure", ()), *(measure for measure, _ in rules)]
    tables = comparison.compare(
        *options.folders, baseline=given.get("baseline"), pairs=given.get("pair", ()), measures=measures
    )
    with reader_may_leave():
        print_tables(tables, chosen_format(options))
    if failures := comparison.regressions(tables, rules):
        for failure in failures:
            say(f"Failed: {failure}.")
        return ExitStatus.CHECK_FAILED
    if rules and any(table.partial for table in tables):
        say("Not passed: some episodes are pending or in error, and could hide a difference.")
        return ExitStatus.INCOMPLETE
    return ExitStatus.DONE
