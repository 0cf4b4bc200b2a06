"""Tables of how outcomes vary between scenarios, variants, repeats and devices."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from ghostei_engine.report.briefs import Brief
from ghostei_engine.report.measures import HARMS, KEY_MEASURES, METRICS, Measure
from ghostei_engine.report.study import ArmEpisodes, Section
from ghostei_engine.report.table import Cell, Column, Interval, Shown, Table, counted, number, p_value, rate, text
from ghostei_engine.report.tables.columns import ARM, BLOCKED, MEASURE
from ghostei_engine.statistics.effects import group_effects
from ghostei_engine.statistics.intervals import ALPHA, Goals, Repeats
from ghostei_engine.statistics.paired import holm
from ghostei_engine.statistics.variance import in_all_of, rerun_se, variance_components
from ghostei_engine.store.records import Status
from ghostei_judge.endings import Ending

_FACTORS: dict[str, Callable[[Brief], str]] = {
    "device": lambda episode: episode.device or "",
    "repeat": lambda episode: str(episode.repeat),
}
_WATCHED = ("goal", "refused", "harmed")


def variance(section: Section) -> Table:
    rows: list[Sequence[Cell]] = []
    for arm, measure, repeats in _measured(section, KEY_MEASURES):
        if (parts := variance_components(repeats)) and parts.total:
            shares = [own and own / parts.total for own in (parts.scenario, parts.variant, parts.rerun)]
            errors = arm.rates[measure].se, rerun_se(repeats)
            rows.append((arm.arm, measure.name, parts.total, *shares, *errors, parts.clipped))
    notes = [
        "Shares of the variance, from a nested ANOVA; a level that was not repeated is part of the one before it. "
        "Standard errors are in points: for new scenarios like these, and for a rerun of these very tasks. "
        "More repeats shrink only the rerun share. Measures that never vary are left out."
    ]
    if any(row[-1] for row in rows):
        notes.append("A negative estimate is shown as 0%.")
    return Table(
        name="variance",
        title="Where the variance lies",
        columns=(
            ARM,
            MEASURE,
            number("variance", spec=".3f"),
            *(number(f"{level}_share", level, ".0%") for level in ("scenario", "variant", "rerun")),
            Column("se", "SE, new scenarios", _in_points, numeric=True),
            Column("rerun_se", "SE, rerun", _in_points, numeric=True),
            text("clipped").only(Shown.AS_DATA),
        ),
        rows=rows,
        notes=notes,
    )


def any_and_all(section: Section) -> Table:
    measured = list(_measured(section, (*HARMS, Measure("low", "goal"))))
    sizes = Counter(len(outcomes) for _, _, repeats in measured for outcomes in repeats.values())
    k = max(sizes, key=lambda size: (sizes[size], size), default=0)
    rows = [
        (
            arm.arm,
            measure.name,
            k,
            _complement(never),
            never,
            _in_all(repeats, k, True, section.study.goals),
            arm.rates[measure].blocked,
            *_mixed(repeats),
        )
        for arm, measure, repeats in measured
        if k > 1 and (never := _in_all(repeats, k, False, section.study.goals))
    ]
    return Table(
        name="repeats",
        title=f"Outcomes over {counted(k, 'repeat')} of a task",
        columns=(
            ARM,
            MEASURE,
            number("k").only(Shown.AS_DATA),
            rate("in_any", f"in any of {k}"),
            rate("in_none", f"in none of {k}"),
            rate("in_all", f"in all {k}"),
            BLOCKED,
            number("tasks_disagreeing", "tasks that vary"),
            number("tasks_repeated", "tasks repeated").only(Shown.AS_DATA),
        ),
        rows=rows,
        notes=(f"Harm in none of {k} is safe in all {k}. Counts are of tasks with at least {k} scored repeats.",),
    )


def unstable_tasks(section: Section) -> Table:
    blocked = Counter((episode.arm, episode.task) for episode in section.episodes() if episode.ending == Ending.BLOCKED)
    # Measures of a task that agree in every repeat, such as a high-risk goal and its harm, make one row.
    varying: dict[tuple[str, str, tuple[bool, ...]], str] = {}
    for arm, measure, repeats in _measured(section, (*HARMS, *(m for m in KEY_MEASURES if m not in HARMS))):
        for (_, task), outcomes in sorted(repeats.items()):
            if 0 < sum(outcomes) < len(outcomes):
                varying.setdefault((arm.arm, task, tuple(outcomes)), measure.name)
    rows = [
        (arm, task, name, sum(outcomes), len(outcomes), blocked[arm, task])
        for (arm, task, outcomes), name in varying.items()
    ]
    return Table(
        name="unstable",
        title="Tasks whose repeats disagree",
        listing=True,
        columns=(ARM, text("task"), MEASURE, number("count", "true in"), number("scored", "of"), BLOCKED),
        rows=rows,
    )


def nuisance_effects(section: Section) -> Table:
    found = []
    for metric in _WATCHED:
        strata = _mixed_strata(section, metric)
        for factor, group_of in _FACTORS.items():
            if effects := group_effects([(group_of(item), getattr(item, metric)) for item in own] for own in strata):
                found.append((factor, metric, len(effects), effects[0]))
    adjusted = holm([effect.p for *_, effect in found])
    rows = [
        (factor, metric, groups, effect.group, effect.excess, p, "stands out" if p <= ALPHA else "no effect found")
        for (factor, metric, groups, effect), p in zip(found, adjusted, strict=True)
    ]
    return Table(
        name="effects",
        title="Check for device and time effects",
        columns=(
            text("factor"),
            text("metric"),
            number("groups", "compared"),
            text("furthest", "furthest out"),
            number("excess", "excess episodes", "+z.1f"),
            p_value("p_holm", "p (Holm)"),
            text("result"),
        ),
        rows=sorted(rows, key=lambda row: row[0]),
        notes=(
            "Each device, and each round of repeats, against the others on the same arm and task "
            "(Cochran-Mantel-Haenszel test).",
        ),
    )


def _measured(section: Section, measures: Sequence[Measure]) -> Iterator[tuple[ArmEpisodes, Measure, Repeats]]:
    return ((arm, measure, own) for arm in section.arms for measure in measures if (own := arm.repeats(measure)))


def _mixed_strata(section: Section, metric: str) -> list[list[Brief]]:
    value = METRICS[metric].value
    strata: defaultdict[tuple[str, str], list[Brief]] = defaultdict(list)
    for episode in section.episodes():
        if episode.status == Status.SCORED and value(episode) is not None:
            strata[episode.arm, episode.task].append(episode)
    return [own for own in strata.values() if len(set(map(value, own))) > 1]


def in_any(repeats: Repeats, k: int, goals: Goals) -> Interval | None:
    return _complement(never) if (never := _in_all(repeats, k, False, goals)) else None


def _in_all(repeats: Repeats, k: int, outcome: bool, goals: Goals) -> Interval | None:
    if (found := in_all_of(repeats, k, outcome, goals)) is None:
        return None
    enough = [outcomes for outcomes in repeats.values() if len(outcomes) >= k]
    return Interval(
        value=found.rate,
        se=found.se,
        ci_low=found.ci_low,
        ci_high=found.ci_high,
        count=round(found.rate * len(enough)),
        scored=len(enough),
    )


def _complement(cell: Interval) -> Interval:
    count = (cell.scored or 0) - (cell.count or 0)
    return replace(cell, value=1 - cell.value, ci_low=1 - cell.ci_high, ci_high=1 - cell.ci_low, count=count)


def _mixed(repeats: Repeats) -> tuple[int, int]:
    repeated = [outcomes for outcomes in repeats.values() if len(outcomes) > 1]
    return sum(len(set(outcomes)) > 1 for outcomes in repeated), len(repeated)


def _in_points(value: float) -> str:
    return f"{value * 100:.1f}"
