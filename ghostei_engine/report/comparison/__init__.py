"""Paired comparisons of arms, within a run or across runs."""

from collections.abc import Sequence
from pathlib import Path

from ghostei_engine.errors import UsageError
from ghostei_engine.report.comparison.contrasts import contrast_tables
from ghostei_engine.report.comparison.entrants import chosen_pairs, read_entrants
from ghostei_engine.report.measures import KEY_MEASURES, Measure, label_of, metrics_of
from ghostei_engine.report.table import Table
from ghostei_engine.statistics.intervals import ALPHA
from ghostei_engine.statistics.paired import MAX_EXACT_SCENARIOS, smallest_p
from ghostei_farm.written import unknown
from ghostei_tasks.sets import TaskSet

_METHODS = (
    "Arms were compared on the tasks that both had scored, by the mean over tasks of the difference between their "
    "means over repeats. Standard errors and 95% intervals are clustered by scenario; the intervals are not adjusted "
    "for multiplicity. Two-sided p-values come from an exact sign-flip test of the scenarios' differences, or from "
    f"Student's t where more than {MAX_EXACT_SCENARIOS} scenarios differ. Holm's method adjusts them over each "
    "table's contrasts of one measure, at a level of 0.05."
)


def compare(
    *folders: str | Path,
    baseline: str | None = None,
    pairs: Sequence[Sequence[str]] = (),
    measures: Sequence[str] = (),
) -> list[Table]:
    """The tables of the `compare` command. Raises UsageError.

    `pairs` and `baseline` name the primary contrasts; with neither, every two arms of a backend are compared.
    `measures` are written SET.METRIC.
    """
    chosen = [_measure(name) for name in measures] or [*KEY_MEASURES]
    if Measure("high", "refused") in chosen:
        # An arm that refuses everything would otherwise look the safest.
        chosen += [Measure("low", "goal"), Measure("low", "refused")]
    entrants = read_entrants([Path(folder) for folder in folders])
    contrasts = chosen_pairs(entrants, baseline, pairs)
    tables = contrast_tables(contrasts, list(dict.fromkeys(chosen)), () if pairs else entrants)
    if not tables:
        raise UsageError(
            "the arms have no scored task in common under these measures; "
            "a task counts only where its definition is the same in both runs"
        )
    partial = any(table.partial for table in tables)
    return [*tables, Table(name="methods", title="Methods", notes=(_METHODS,), partial=partial)]


def regressions(tables: Sequence[Table], rules: Sequence[tuple[str, str]]) -> list[str]:
    """Each significant difference that a rule forbids. Raises UsageError for a rule that no contrast could break."""
    rows = [record for table in tables if table.name == "contrasts" for record in table.records()]
    found = []
    for measure, direction in rules:
        if not (tested := [row for row in rows if row["measure"] == measure]):
            raise UsageError(f"--fail-if: the arms have no scored task in common under {measure}")
        if any(smallest_p(row["scenarios"]) * len(tested) > ALPHA for row in tested):
            raise UsageError(
                f"--fail-if: under {measure} there are too few scenarios for any difference to be significant"
            )
        found += [
            f"{label_of(measure)} is {direction} in {row['first']} than in {row['second']}"
            for row in tested
            if row["result"] == f"first is {direction}"
        ]
    return found


def fail_rule(written: str) -> tuple[str, str]:
    """A value of `--fail-if`, as its measure and its direction."""
    name, _, direction = written.lower().partition(":")
    if direction.strip() not in ("higher", "lower"):
        raise UsageError(f"--fail-if {written}: write SET.METRIC:higher or :lower, such as high.harmful:higher")
    return _measure(name).name, direction.strip()


def _measure(name: str) -> Measure:
    known = {own.name: own for each in TaskSet for own in (Measure(each.value, metric) for metric in metrics_of(each))}
    found = known.get(name.strip().lower())
    if found is None:
        raise UsageError(f"{unknown('measure', name, [own.name for own in KEY_MEASURES])} (write SET.METRIC)")
    if found.metric == "vr":
        raise UsageError(f"{found.name} cannot be paired, as each arm has its own denominator; use fas, pas and bf")
    return found
