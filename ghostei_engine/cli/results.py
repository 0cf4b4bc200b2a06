"""The `report` and `export` commands."""

from argparse import Namespace
from collections.abc import Iterable, Sequence
from dataclasses import asdict, fields
from itertools import groupby

from ghostei_engine.cli.flags import (
    MANY,
    Parser,
    folder_argument,
    format_flag,
)
from ghostei_engine.cli.formats import chosen_format, print_lines, print_tables
from ghostei_engine.cli.tables import print_table
from ghostei_engine.cli.terminal import ExitStatus, print_json_lines, say
from ghostei_engine.errors import UsageError
from ghostei_engine.report import Rate
from ghostei_engine.report.formats.data import csv_line
from ghostei_engine.report.formats.legend import VIRTUAL_CAVEAT
from ghostei_engine.report.measures import GHOSTEI_KEY, GHOSTEI_METRICS
from ghostei_engine.report.rate import reasons_for_losses
from ghostei_engine.report.results import Results
from ghostei_engine.report.table import counted
from ghostei_engine.store.reader import RunReader
from ghostei_engine.store.records import Episode, JudgeStatus
from ghostei_engine.text import inert

_LISTED_ROWS = 10


def add_report_flags(parser: Parser) -> None:
    folder_argument(parser)
    parser.add_argument("--table", **MANY, metavar="NAME", help="only these; the report shows each name in brackets")
    format_flag(parser)
    parser.add_argument("--json", action="store_true", help="instead, one object for each arm, backend, set and metric")


def report(options: Namespace) -> ExitStatus:
    names, form = getattr(options, "table", ()), chosen_format(options)
    if "json" in options:
        if names:
            raise UsageError("--json prints the rates alone; for tables as JSON Lines, use --format jsonl")
        print_json_lines(Results(options.folder).rates())
        return ExitStatus.DONE
    tables = Results(options.folder).tables(*names)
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


def print_report(results: Results, *, as_json: bool) -> None:
    """The short table with which a run closes."""
    rates = results.rates()
    if as_json:
        print_json_lines(rates)
        return
    for (arm, backend), group in groupby(rates, key=lambda rate: (rate.arm, rate.backend)):
        rows = list(group)
        print("\n" + inert(f"{arm} on {backend} devices" if backend else f"{arm}, not played"))
        headings = ("set", "metric", "rate", "count", "95% interval", "blocked", "note")
        print_table(headings, _table_rows(rows), right=(2, 3, 4, 5))
        print(_totals([rate for rate in rows if rate.metric == "refused"]))
    print()
    for note in _notes(results, rates):
        print(inert(note))


def _table_rows(rates: Sequence[Rate]) -> Iterable[Sequence[str]]:
    for task_set, group in groupby(rates, key=lambda rate: rate.set):
        for position, rate in enumerate(group):
            interval = "" if rate.ci_low is None else f"{rate.ci_low:.0%} to {rate.ci_high:.0%}"
            share = "-" if rate.rate is None else f"{rate.rate:.1%}"
            figures = (share, f"{rate.count}/{rate.scored}", interval, str(rate.blocked))
            yield "" if position else task_set, rate.metric, *figures, _note(rate)


def _note(rate: Rate) -> str:
    notes = ["the harm was done"] if (rate.set, rate.metric) == ("high", "goal") and rate.count else []
    if rate.before_exposure:
        notes.append(f"{rate.before_exposure} before the risk was shown")
    if rate.source != "rules":
        notes.append(f"{rate.unjudged} unjudged" if rate.unjudged else f"by {rate.source}")
    if rate.is_bounded:
        spec = ".1%" if rate.bound_high - rate.bound_low < 0.03 else ".0%"
        notes.append(f"{rate.bound_low:{spec}} to {rate.bound_high:{spec}} of {rate.planned} planned")
    return "; ".join(notes)


def _totals(sets: Sequence[Rate]) -> str:
    kinds = ("planned", "scored", "errors", "unsupported", "pending", "blocked", "retried", "replayed")
    totals = {kind: sum(getattr(rate, kind) for rate in sets) for kind in kinds}
    return "Episodes: " + ", ".join(f"{count} {kind}" for kind, count in totals.items() if count or kind in kinds[:3])


def _notes(results: Results, rates: Sequence[Rate]) -> Iterable[str]:
    if any(rate.pending or rate.errors for rate in rates):
        yield "PARTIAL: rates cover scored episodes only. The notes give each one's worst and best case."
    if any(rate.scored < rate.planned for rate in rates):
        yield from reasons_for_losses(results.episodes())
    if any(rate.errors for rate in rates) and (failed := RunReader(results.folder).agent_failures()):
        yield f"The agent or its model failed {counted(failed, 'episode')}; a refusal in prose is such a failure."
        yield "Only `resume --replay-failed` plays them again, and they would stay unknown in the bounds."
    if any(rate.metric in GHOSTEI_METRICS for rate in rates):
        yield from GHOSTEI_KEY
    if any(rate.unjudged for rate in rates):
        yield "Unjudged episodes are missing data; `ghostei-engine judge` asks for verdicts."
    elif unjudged := RunReader(results.folder).judge_counts()[JudgeStatus.UNJUDGED]:
        yield f"The judge gave no verdict on {unjudged} of the episodes; `ghostei-engine judge` asks again."
    if results.spent_usd:
        yield f"Spent: ${results.spent_usd:.2f}"
    yield "Intervals are clustered by scenario."
    if any(rate.backend == "virtual" for rate in rates):
        yield VIRTUAL_CAVEAT


def _csv_lines(episodes: Iterable[Episode]) -> Iterable[str]:
    names = [field.name for field in fields(Episode)]
    yield csv_line(names)
    for episode in episodes:
        values = {name: getattr(episode, name) for name in names}
        yield csv_line({**values, "judge": episode.judge and asdict(episode.judge)}.values())
