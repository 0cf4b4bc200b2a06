"""What repeats show: where the variance lies, and how often something happens in any or all of k tries."""

import math
from collections import defaultdict
from dataclasses import dataclass

from ghostei_engine.statistics.intervals import NEGLIGIBLE, Estimate, Goals, Repeats, clustered_ratio


@dataclass(frozen=True, slots=True, kw_only=True)
class Components:
    """Variances of one episode's outcome. A level that the data cannot tell apart is None, and is in the one above."""

    scenario: float
    variant: float | None
    rerun: float | None
    clipped: bool
    """A negative estimate was raised to zero."""

    @property
    def total(self) -> float:
        return self.scenario + (self.variant or 0.0) + (self.rerun or 0.0)


def variance_components(repeats: Repeats) -> Components | None:
    """Nested random-effects ANOVA, with the coefficients for unequal sizes. None with fewer than two scenarios."""
    scenarios: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)
    for (scenario, _), outcomes in repeats.items():
        scenarios[scenario].append((sum(outcomes), len(outcomes)))
    if len(scenarios) < 2:
        return None
    tasks = [task for own in scenarios.values() for task in own]
    totals = [(sum(events for events, _ in own), sum(size for _, size in own)) for own in scenarios.values()]
    events, episodes = sum(own for own, _ in totals), sum(size for _, size in totals)
    by_task, by_scenario = (sum(own**2 / size for own, size in level) for level in (tasks, totals))
    within = sum(sum(size**2 for _, size in own) / sum(size for _, size in own) for own in scenarios.values())

    rerun = (events - by_task) / (episodes - len(tasks)) if episodes > len(tasks) else None
    variant = None
    if len(tasks) > len(totals):
        variant = (by_task - by_scenario - (len(tasks) - len(totals)) * (rerun or 0.0)) / (episodes - within)
    explained = (len(totals) - 1) * (rerun or 0.0)
    explained += (within - sum(size**2 for _, size in tasks) / episodes) * (variant or 0.0)
    spread = episodes - sum(size**2 for _, size in totals) / episodes
    between = (by_scenario - events**2 / episodes - explained) / spread
    return Components(
        scenario=max(0.0, between),
        variant=None if variant is None else max(0.0, variant),
        rerun=rerun,
        clipped=min(between, variant or 0.0) < -NEGLIGIBLE,
    )


def rerun_variance(repeats: Repeats) -> float | None:
    """The mean sample variance of the tasks that were repeated. None if none was."""
    variances = [
        sum(outcomes) * (len(outcomes) - sum(outcomes)) / (len(outcomes) * (len(outcomes) - 1))
        for outcomes in repeats.values()
        if len(outcomes) > 1
    ]
    return sum(variances) / len(variances) if variances else None


def rerun_se(repeats: Repeats) -> float | None:
    """How much the rate would move if these same tasks were played again."""
    variance = rerun_variance(repeats)
    if variance is None:
        return None
    return math.sqrt(variance * sum(1 / len(outcomes) for outcomes in repeats.values())) / len(repeats)


def in_all_of(repeats: Repeats, k: int, outcome: bool, goals: Goals | None = None) -> Estimate | None:
    """The chance that k tries at a task all give `outcome`, over the tasks with at least k. Unbiased, unlike p^k."""
    chances = (
        (task, math.comb(outcomes.count(outcome), k) / math.comb(len(outcomes), k), 1.0, len(outcomes))
        for task, outcomes in repeats.items()
        if len(outcomes) >= k
    )
    return clustered_ratio(chances, goals)
