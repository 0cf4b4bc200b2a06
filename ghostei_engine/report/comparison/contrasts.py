"""Differences between arms, between prompts, and between models' responses to a prompt."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from statistics import fmean

from ghostei_engine.report.comparison.entrants import Entrant, Pair, cautions, unlike_tasks
from ghostei_engine.report.measures import METRICS, Measure, label_of
from ghostei_engine.report.table import Cell, Shown, Table, difference, listed, number, p_value, share, text
from ghostei_engine.report.tables.columns import MEASURE
from ghostei_engine.report.tables.missing import difference_cell, doubts
from ghostei_engine.statistics.intervals import ALPHA, TaskKey
from ghostei_engine.statistics.paired import (
    Difference,
    holm,
    paired_difference,
    smallest_p,
    task_differences,
    task_means,
)

_Values = Mapping[TaskKey, float]
_NOT_DISTINGUISHABLE = "not distinguishable"
_CONDITIONAL = "A rate among the exposed is paired on the tasks in which both arms were exposed."
_COLUMNS = (
    text("contrast"),
    text("first").only(Shown.AS_DATA),
    text("second").only(Shown.AS_DATA),
    MEASURE,
    share("first_rate", "first").only(Shown.IF_ROOM),
    share("second_rate", "second").only(Shown.IF_ROOM),
    difference("difference", "difference (points)"),
    text("blocked_by_side", "blocked"),
    number("tasks"),
    number("scenarios").only(Shown.IF_ROOM),
    text("test").only(Shown.AS_DATA),
    p_value("p", "p").only(Shown.IF_ROOM),
    p_value("p_holm", "p (Holm)"),
    text("result"),
    number("blocked").only(Shown.AS_DATA),
    number("replayed").only(Shown.AS_DATA),
)


@dataclass(frozen=True, slots=True, kw_only=True)
class _Contrast:
    """The mean of the first arms of `pairs` against the mean of their second arms."""

    name: str
    first: str
    second: str
    pairs: Sequence[Pair]
    interaction: bool = False
    """The first pair's difference against the second pair's instead."""

    def sides(self, measure: Measure) -> tuple[_Values, _Values]:
        """Each side's value in the tasks that every arm involved has scored, and that are the same task in all."""
        arms = [entrant.played for pair in self.pairs for entrant in pair]
        unlike = {name for arm in arms for name in unlike_tasks(arms[0].study, arm.study)}
        means = [task_means(arm.repeats(measure)) for arm in arms]
        shared = [task for task in means[0] if task[1] not in unlike and all(task in own for own in means)]
        first, second = (
            {
                task: own[0][task] - own[1][task] if self.interaction else fmean([m[task] for m in own])
                for task in shared
            }
            for own in ((means[:2], means[2:]) if self.interaction else (means[::2], means[1::2]))
        )
        return first, second

    def blocked_by_side(self, measure: Measure) -> str:
        """How many episodes under the measure were blocked on the first side, and on the second."""
        sides = self.pairs if self.interaction else zip(*self.pairs, strict=True)
        return " / ".join(f"{sum(entrant.played.rates[measure].blocked for entrant in side):,}" for side in sides)

    def doubts(self, measure: Measure) -> tuple[int, int]:
        """How many of the arms' episodes under the measure were blocked, and how many replayed."""
        rates = [entrant.played.rates[measure] for pair in self.pairs for entrant in pair]
        return sum(rate.blocked for rate in rates), sum(rate.replayed for rate in rates)


def contrast_tables(pairs: Sequence[Pair], measures: Sequence[Measure], entrants: Sequence[Entrant]) -> list[Table]:
    """For each backend: the pairs, and the effects of any prompts that several of the `entrants`' models share."""
    tables = []
    for backend in dict.fromkeys(first.played.backend for first, _ in pairs):
        arms = [
            _Contrast(
                name=f"{one.label} minus {other.label}", first=one.label, second=other.label, pairs=[(one, other)]
            )
            for one, other in pairs
            if one.played.backend == backend
        ]
        prompts = list(_prompt_contrasts([entrant for entrant in entrants if entrant.played.backend == backend]))
        kinds = {
            "contrasts": ("Paired differences between arms", arms),
            "prompt-effects": ("Prompt effects, as a mean over models", [c for c in prompts if not c.interaction]),
            "interactions": ("How a prompt's effect differs between models", [c for c in prompts if c.interaction]),
        }
        tables += [replace(_table(name, *kind, measures), backend=backend) for name, kind in kinds.items()]
    return [table for table in tables if table.rows]


def _prompt_contrasts(entrants: Sequence[Entrant]) -> Iterator[_Contrast]:
    uses = Counter((entrant.played.agent, entrant.played.model) for entrant in entrants)
    by_agent: defaultdict[str, dict[str, Entrant]] = defaultdict(dict)
    for entrant in entrants:
        agent, model = entrant.played.agent, entrant.played.model
        if model and uses[agent, model] == 1:
            by_agent[agent][model] = entrant
    for second, first in combinations(sorted(by_agent), 2):
        models = sorted(by_agent[first].keys() & by_agent[second].keys())
        pairs = {model: (by_agent[first][model], by_agent[second][model]) for model in models}
        if len(models) > 1:
            name = f"{first} minus {second}"
            yield _Contrast(
                name=f"{name}, over {len(models)} models", first=first, second=second, pairs=[*pairs.values()]
            )
            for one, other in combinations(models, 2):
                yield _Contrast(
                    name=f"{name}, in {one} against {other}",
                    first=one,
                    second=other,
                    pairs=[pairs[one], pairs[other]],
                    interaction=True,
                )


def _table(name: str, title: str, contrasts: Sequence[_Contrast], measures: Sequence[Measure]) -> Table:
    rows: dict[tuple[int, Measure], Sequence[Cell]] = {}
    powerless = []
    for measure in measures:
        family = {place: found for place, own in enumerate(contrasts) if (found := _tested(own, measure))}
        adjusted = holm([gap.p for gap, _ in family.values()])
        for (place, (gap, rates)), p in zip(family.items(), adjusted, strict=True):
            own = contrasts[place]
            sizes, test = (gap.tasks, gap.scenarios), "sign-flip" if gap.exact else "t"
            result = _NOT_DISTINGUISHABLE if p > ALPHA else "first is higher" if gap.value > 0 else "first is lower"
            labels = (own.name, own.first, own.second, measure.name)
            finding = (difference_cell(gap), own.blocked_by_side(measure), *sizes, test, gap.p, p, result)
            rows[place, measure] = (*labels, *rates, *finding, *own.doubts(measure))
        if family and all(smallest_p(gap.scenarios) * len(family) > ALPHA for gap, _ in family.values()):
            powerless.append(label_of(measure.name))
    pairs = [(one.played, other.played) for own in contrasts for one, other in own.pairs]
    return Table(
        name=name,
        title=title,
        columns=_COLUMNS,
        rows=[rows[key] for key in sorted(rows, key=lambda key: key[0])],
        notes=[
            *([_CONDITIONAL] if any(METRICS[measure.metric].given for _, measure in rows) else []),
            "Not distinguishable does not mean equal: see the 95% interval.",
            *([f"Too few scenarios for any difference to pass the test: {listed(powerless)}."] if powerless else []),
            *dict.fromkeys(caution for pair in pairs for caution in cautions(*pair)),
            *(note for arm in dict.fromkeys(arm for pair in pairs for arm in pair) for note in doubts(arm)),
        ],
        partial=any(arm.study.partial for pair in pairs for arm in pair),
    )


def _tested(contrast: _Contrast, measure: Measure) -> tuple[Difference, list[float]] | None:
    sides = contrast.sides(measure)
    gap = paired_difference(
        task_differences(*sides),
        bound=2.0 if contrast.interaction else 1.0,
        goals=contrast.pairs[0][0].played.study.goals,
    )
    return (gap, [fmean(side.values()) for side in sides]) if gap else None
