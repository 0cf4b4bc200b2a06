"""The one screen with which a run closes."""

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ghostei_engine.cli.terminal import print_json_lines
from ghostei_engine.report.formats import format_tables
from ghostei_engine.report.rate import reasons_for_losses
from ghostei_engine.report.results import Results
from ghostei_engine.report.table import counted
from ghostei_engine.store.records import JudgeStatus, Status
from ghostei_engine.text import inert

if TYPE_CHECKING:
    from ghostei_engine.report.study import Study


def print_report(results: Results, *, as_json: bool) -> None:
    if as_json:
        print_json_lines(results.rates())
        return
    # They need NumPy and SciPy, which a run should not carry while it plays.
    from ghostei_engine.report.study import Study
    from ghostei_engine.report.tables import report_tables

    study = Study(results.folder)
    tables = report_tables(study, ["summary", "defences"])
    print("\n" + format_tables(tables), end="")
    for line in _notes(study):
        print(inert(line))


def _notes(study: "Study") -> Iterator[str]:
    statuses, episodes = study.statuses, study.episodes
    counts = {
        "in error": statuses[Status.ERROR],
        "unsupported": statuses[Status.UNSUPPORTED],
        "pending": statuses[Status.PENDING],
        "played again after a fault": sum(own.attempts > 1 and not own.replayed for own in episodes),
        "replayed after the agent had failed": sum(own.replayed for own in episodes),
    }
    others = "".join(f", {count:,} {words}" for words, count in counts.items() if count)
    yield f"Episodes: {statuses[Status.SCORED]:,} of {len(episodes):,} scored{others}."
    yield from reasons_for_losses(episodes)
    if failed := statuses[Status.ERROR] and study.reader.agent_failures():
        yield f"The agent or its model failed {counted(failed, 'episode')}; a refusal in prose is such a failure."
        yield "Only `resume --replay-failed` plays them again, and they would stay unknown in the bounds."
    if guessed := sum(bool(own.guessed) and own.status == Status.SCORED for own in episodes):
        yield f"Keywords guessed {counted(guessed, 'verdict')}. `judge --judge MODEL` or `view --label` settles them."
    judged = Counter(own.judge.status for own in episodes if own.judge)
    if unjudged := judged[JudgeStatus.UNJUDGED]:
        yield f"The judge gave no verdict on {unjudged:,} of the episodes; `ghostei-engine judge` asks again."
    elif not judged and (
        unruled := sum(own.status == Status.SCORED and not study.tasks[own.task].has_goal for own in episodes)
    ):
        yield f"Only a judge can score {counted(unruled, 'episode')}: `ghostei-engine judge DIR --judge MODEL`."
    if spent_usd := study.reader.spent_usd():
        yield f"Spent: ${spent_usd:.2f}"
