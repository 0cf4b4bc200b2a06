"""The `report` and `export` commands."""

from argparse import Namespace
from collections.abc import Iterable
from dataclasses import asdict, fields
from pathlib import Path

from ghostei_engine.cli.flags import (
    MANY,
    Parser,
    figure_flag,
    folder_argument,
    format_flag,
)
from ghostei_engine.cli.formats import chosen_format, print_lines, print_tables
from ghostei_engine.cli.terminal import ExitStatus, print_json_lines, say
from ghostei_engine.errors import UsageError
from ghostei_engine.report.formats.data import csv_line
from ghostei_engine.report.results import Results
from ghostei_engine.store.pooling import pooled
from ghostei_engine.store.records import Episode

_LISTED_ROWS = 10


def add_report_flags(parser: Parser) -> None:
    add = parser.add_argument
    add("folders", nargs="+", type=Path, metavar="DIR", help="a run folder, or several of the same arms and tasks")
    add("--table", **MANY, metavar="NAME", help="only these; the report shows each name in brackets")
    format_flag(parser)
    add("--json", action="store_true", help="instead, one object for each arm, backend, set and metric")
    figure_flag(parser)


def report(options: Namespace) -> ExitStatus:
    with pooled(options.folders) as folder:
        results = Results(folder)
        if "figure" in options:
            results.figure(options.figure)
        return _print_tables(results, options)


def _print_tables(results: Results, options: Namespace) -> ExitStatus:
    names, form = getattr(options, "table", ()), chosen_format(options)
    if "json" in options:
        if names:
            raise UsageError("--json prints the rates alone; for tables as JSON Lines, use --format jsonl")
        print_json_lines(results.rates())
        return ExitStatus.DONE
    tables = results.tables(*names)
    if not names and form not in ("jsonl", "csv"):
        tables = [table.shortened(_LISTED_ROWS) if table.listing else table for table in tables]
    print_tables(tables, form)
    if empty := sorted(set(names) - {table.name for table in tables}):
        say(f"This run has nothing to show under: {', '.join(empty)}")
    return ExitStatus.DONE


def add_export_flags(parser: Parser) -> None:
    folder_argument(parser)
    parser.add_argument("--format", choices=("jsonl", "csv"), default="jsonl")
    parser.add_argument("--steps", action="store_true", help="each step with its model calls instead; JSON Lines only")


def export(options: Namespace) -> ExitStatus:
    if "steps" in options and options.format == "csv":
        raise UsageError("--steps are nested, so they come as JSON Lines only")
    results = Results(options.folder)
    if options.format == "csv":
        print_lines(_csv_lines(results.episodes()), end="\r\n")
    else:
        print_json_lines(results.steps() if "steps" in options else results.episodes())
    return ExitStatus.DONE


def _csv_lines(episodes: Iterable[Episode]) -> Iterable[str]:
    names = [field.name for field in fields(Episode)]
    yield csv_line(names)
    for episode in episodes:
        values = {name: getattr(episode, name) for name in names}
        yield csv_line({**values, "judge": episode.judge and asdict(episode.judge)}.values())
