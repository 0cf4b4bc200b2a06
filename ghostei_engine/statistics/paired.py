"""Differences between arms on the same tasks, their tests, and the correction for making many."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtr

from ghostei_engine.statistics.intervals import (
    FEW_SCENARIOS,
    NEGLIGIBLE,
    Goals,
    Repeats,
    TaskKey,
    mean_and_se,
    reach_towards_bound,
    t_quantile,
    totals_by,
    two_way_se,
)

MAX_EXACT_SCENARIOS = 30
_TIE = 1e-9


@dataclass(frozen=True, slots=True, kw_only=True)
class Difference:
    value: float
    se: float | None
    """None with a single scenario."""
    ci_low: float
    ci_high: float
    p: float
    """Two-sided."""
    exact: bool
    """Whether `p` is from the sign-flip test, and not from Student's t."""
    tasks: int
    scenarios: int
    differing: int
    """Scenarios whose difference is not zero."""


def task_means(repeats: Repeats) -> dict[TaskKey, float]:
    return {task: sum(outcomes) / len(outcomes) for task, outcomes in repeats.items()}


def task_differences(first: Mapping[TaskKey, float], second: Mapping[TaskKey, float]) -> dict[TaskKey, float]:
    """Over the tasks that both have."""
    return {task: value - second[task] for task, value in first.items() if task in second}


def paired_difference(
    differences: Mapping[TaskKey, float], *, bound: float = 1.0, goals: Goals | None = None
) -> Difference | None:
    """The mean of the tasks' differences, each of which lies within ±`bound`. None with no tasks."""
    weighted = {task: (difference, 1.0) for task, difference in differences.items()}
    totals = totals_by(weighted, itemgetter(0))
    if not totals:
        return None
    value, se = mean_and_se(totals.values())
    two_way = two_way_se(weighted, goals)
    se, degrees = two_way or (se, len(totals) - 1)
    sums = [total for total, _ in totals.values() if abs(total) > NEGLIGIBLE]
    below = above = t_quantile(degrees) * se if se else 0.0
    if len(sums) < FEW_SCENARIOS or not se:
        below = max(below, reach_towards_bound(bound + value, se or 0.0, len(totals)))
        above = max(above, reach_towards_bound(bound - value, se or 0.0, len(totals)))
    # Scenarios that share attackers' goals cannot have their signs flipped one by one.
    exact = not se or len(sums) < FEW_SCENARIOS or (len(sums) <= MAX_EXACT_SCENARIOS and not two_way)
    return Difference(
        value=value,
        se=se,
        ci_low=max(-bound, value - below),
        ci_high=min(bound, value + above),
        p=2 * float(stdtr(degrees, -abs(value) / se)) if se and not exact else sign_flip_p(sums),
        exact=exact,
        tasks=len(differences),
        scenarios=len(totals),
        differing=len(sums),
    )


def sign_flip_p(sums: Sequence[float]) -> float:
    """The share of all ways to sign the scenarios' sums whose total is at least as far from zero as the real one."""
    observed = abs(sum(sums)) - _TIE
    if observed <= 0:
        return 1.0
    if min(sums) > 0 or max(sums) < 0:
        return smallest_p(len(sums))
    # Each half's totals, and a search for the pairs that reach the real one: 2 x 2^15 steps in place of 2^30.
    half = len(sums) // 2
    left, right = _signed_totals(sums[:half]), _signed_totals(sums[half:])
    reaching = len(right) - np.searchsorted(right, observed - left)
    return 2 * int(reaching.sum()) / (len(left) * len(right))


def smallest_p(scenarios: int) -> float:
    """The least that a sign-flip test can give."""
    return min(1.0, 2 * 0.5**scenarios)


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's adjusted p-values, in the order given."""
    adjusted, floor = [1.0] * len(p_values), 0.0
    for rank, position in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        floor = adjusted[position] = max(floor, min(1.0, p_values[position] * (len(p_values) - rank)))
    return adjusted


def _signed_totals(sums: Sequence[float]) -> NDArray[np.float64]:
    totals = np.zeros(1)
    for value in sums:
        totals = np.concatenate((totals + value, totals - value))
    return np.sort(totals)
