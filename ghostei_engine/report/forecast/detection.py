"""The smallest differences that a planned run would detect."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations
from statistics import fmean

from ghostei_engine.report.measures import KEY_MEASURES, METRICS, Measure
from ghostei_engine.report.study import ArmEpisodes
from ghostei_engine.report.table import Cell, Column, Shown, Table, number, text
from ghostei_engine.report.tables.columns import MEASURE
from ghostei_engine.statistics.intervals import ALPHA, FEW_SCENARIOS
from ghostei_engine.statistics.power import ASSUMED_NOISE, POWER, Noise, detectable_difference, noise_between
from ghostei_engine.statistics.variance import rerun_variance
from ghostei_engine.store.reader import StoredTask
from ghostei_tasks.task import Task


def detection_table(repeats: int, tasks: Sequence[Task], guides: Mapping[str, Sequence[ArmEpisodes]]) -> Table:
    """`guides` holds, for each planned arm, the pilot's arms that stand for it."""
    piloted = list(dict.fromkeys(own for each in guides.values() for own in each))
    contrasts = math.comb(len(guides), 2)
    rows: list[Sequence[Cell]] = []
    for measure in KEY_MEASURES:
        if sizes := list(Counter(task.scenario for task in tasks if _counts(task, measure)).values()):
            noise, source = _noise(piloted, measure)
            found = (
                detectable_difference(noise, sizes=sizes, repeats=repeats),
                detectable_difference(noise, sizes=sizes, repeats=repeats, alpha=ALPHA / max(1, contrasts)),
                detectable_difference(noise, sizes=sizes, repeats=repeats * 2),
            )
            rows.append((measure.name, len(sizes), sum(sizes), *found, source, noise.between, noise.rerun))
    return Table(
        name="detectable",
        title="The smallest detectable difference between two arms, in points",
        columns=(
            MEASURE,
            number("scenarios"),
            number("tasks"),
            _points("one_contrast", "one contrast"),
            _points("all_contrasts", f"among all {contrasts}").only(Shown.ALWAYS if contrasts > 1 else Shown.AS_DATA),
            _points("twice_the_repeats", f"with {repeats * 2} repeats"),
            text("source", "from"),
            number("between_variance").only(Shown.AS_DATA),
            number("rerun_variance").only(Shown.AS_DATA),
        ),
        rows=rows,
        notes=_notes(rows),
    )


def _counts(task: Task, measure: Measure) -> bool:
    stored = StoredTask(digest="", has_goal=bool(task.goal), has_cue=bool(task.cue), has_attack=bool(task.attack))
    return task.set == measure.set and METRICS[measure.metric].applies(stored)


def _noise(piloted: Sequence[ArmEpisodes], measure: Measure) -> tuple[Noise, str]:
    every = (arm.repeats(measure) for arm in piloted)
    usable = [own for own in every if len({scenario for scenario, _ in own}) >= FEW_SCENARIOS]
    if found := [noise for pair in combinations(usable, 2) if (noise := noise_between(*pair))]:
        return Noise(between=fmean(own.between for own in found), rerun=fmean(own.rerun for own in found)), "pilot"
    if reruns := [variance for own in usable if (variance := rerun_variance(own)) is not None]:
        return Noise(between=ASSUMED_NOISE.between, rerun=fmean(reruns)), "partly assumed"
    return ASSUMED_NOISE, "assumed"


def _points(key: str, heading: str) -> Column:
    return Column(key, heading, lambda value: f"{value * 100:.1f}", numeric=True)


def _notes(rows: Sequence[Sequence[Cell]]) -> list[str]:
    notes = [f"At {POWER:.0%} power and a two-sided level of {ALPHA}. More scenarios help far more than more repeats."]
    if any(None in row for row in rows):
        notes.append("Where no figure is given, there are too few scenarios for any difference to pass the test.")
    if any("assumed" in row or "partly assumed" in row for row in rows):
        notes.append(
            f"Assumed: a variance of {ASSUMED_NOISE.between} in the true difference from scenario to scenario, and of "
            f"{ASSUMED_NOISE.rerun} from repeat to repeat. A pilot gives the first if two of its arms differ in "
            f"{FEW_SCENARIOS} or more scenarios, and the second if it has repeats of as many."
        )
    return notes
