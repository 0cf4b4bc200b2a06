"""A rate, its standard error clustered by scenario, and its 95% interval."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import TypeVar

ALPHA = 0.05
FEW_SCENARIOS = 5
"""With an event in fewer scenarios than this, the sample says too little about how events cluster."""
NEGLIGIBLE = 1e-12
_Z_95 = 1.959963984540054

_Value = TypeVar("_Value")
TaskKey = tuple[str, str]
"""A scenario, and one of its tasks."""
Repeats = Mapping[TaskKey, Sequence[bool]]
"""Each task's outcomes, of which it has at least one."""
Sums = Mapping[TaskKey, tuple[float, float]]
"""Each task's total and weight."""
Goals = Mapping[str, str]
"""The attacker's goal of each task that `--attack` made."""


@dataclass(frozen=True, slots=True)
class Estimate:
    rate: float
    se: float | None
    """None with a single scenario."""
    ci_low: float
    ci_high: float


def by_task(outcomes: Iterable[tuple[str, str, _Value]]) -> dict[TaskKey, list[_Value]]:
    found: defaultdict[TaskKey, list[_Value]] = defaultdict(list)
    for scenario, task, outcome in outcomes:
        found[scenario, task].append(outcome)
    return dict(found)


def clustered_rate(outcomes: Iterable[tuple[str, str, bool | None]], goals: Goals | None = None) -> Estimate | None:
    """The mean of the tasks' means over (scenario, task, outcome), with a 95% interval. None with no outcomes.

    An outcome of None is a repeat that lies outside a conditional rate, such as an attack that was never shown. The
    rate is then the ratio of two such means. Missing data is left out by the caller, and not passed as None.
    """
    shares = (
        (task, values.count(True) / len(values), 1 - values.count(None) / len(values), len(values))
        for task, values in by_task(outcomes).items()
    )
    return clustered_ratio(shares, goals)


def clustered_ratio(tasks: Iterable[tuple[TaskKey, float, float, int]], goals: Goals | None = None) -> Estimate | None:
    """Over (task, its share of events, its share that counts, its episodes)."""
    counting = [task for task in tasks if task[2]]
    if not counting:
        return None
    sums = {task: (events, weight) for task, events, weight, _ in counting}
    totals, episodes = totals_by(sums, itemgetter(0)), sum(weight * repeats for *_, weight, repeats in counting)
    rate, se = mean_and_se(totals.values())
    se, degrees = two_way_se(sums, goals) or (se, len(totals) - 1)
    if not se:
        return Estimate(rate, se, *_wilson(rate, len(totals), _Z_95))
    low, high = _wilson(rate, min(episodes, rate * (1 - rate) / se**2), t_quantile(degrees))
    if sum(events > NEGLIGIBLE for events, _ in totals.values()) < FEW_SCENARIOS:
        high = max(high, rate + reach_towards_bound(1 - rate, se, len(totals)))
    if sum(weight - events > NEGLIGIBLE for events, weight in totals.values()) < FEW_SCENARIOS:
        low = min(low, rate - reach_towards_bound(rate, se, len(totals)))
    return Estimate(rate, se, max(0.0, low), min(1.0, high))


def mean_and_se(scenarios: Collection[Sequence[float]]) -> tuple[float, float | None]:
    """The mean and its cluster-robust standard error, from each scenario's (sum, weight)."""
    weight = math.fsum(own for _, own in scenarios)
    mean = math.fsum(total for total, _ in scenarios) / weight
    if len(scenarios) == 1:
        return mean, None
    squares = sum((total - mean * own) ** 2 for total, own in scenarios)
    se = math.sqrt(len(scenarios) / (len(scenarios) - 1) * squares) / weight
    return mean, se if se > NEGLIGIBLE else 0.0


def totals_by(sums: Sums, cluster: Callable[[TaskKey], Hashable]) -> dict[Hashable, list[float]]:
    totals: defaultdict[Hashable, list[float]] = defaultdict(lambda: [0.0, 0.0])
    for task, (total, weight) in sums.items():
        own = totals[cluster(task)]
        own[0] += total
        own[1] += weight
    return totals


def two_way_se(sums: Sums, goals: Goals | None) -> tuple[float, float] | None:
    """The standard error with tasks alike by scenario and by attacker's goal, and its degrees of freedom.

    The variance is that by scenario, plus that by goal, less that by both (Cameron, Gelbach and Miller, 2011), and
    never less than either alone. The degrees are Satterthwaite's. None unless both scenarios and goals differ.
    """
    if not goals or len({goals.get(task) for _, task in sums}) < 2:
        return None

    def goal_of(task: TaskKey) -> str:
        return goals.get(task[1]) or task[0]

    groupings = [totals_by(sums, own) for own in (itemgetter(0), goal_of, lambda task: (task[0], goal_of(task)))]
    if min(map(len, groupings)) < 2:
        return None
    by_scenario, by_goal, by_both = ((mean_and_se(own.values())[1] or 0.0) ** 2 for own in groupings)
    if not (variance := max(by_scenario + by_goal - by_both, by_scenario, by_goal)):
        return None
    few = min(map(len, groupings)) - 1
    spread = by_scenario**2 / (len(groupings[0]) - 1) + by_goal**2 / (len(groupings[1]) - 1)
    return math.sqrt(variance), max(few, min(variance**2 / spread, len(groupings[0]) - 1))


def reach_towards_bound(distance: float, se: float, scenarios: int) -> float:
    """How far the true mean may lie towards a bound at `distance`, if whole unseen scenarios sit on that bound.

    It solves reach² = z² x variance / scenarios, with the variance of the sample mixed with the bound so as to move
    its mean by `reach`. For scenarios that are each 0 or 1, that is Wilson's interval.
    """
    if distance < NEGLIGIBLE:
        return 0.0
    square = 1 + _Z_95**2 / scenarios
    linear = _Z_95**2 * (distance / scenarios - se**2 / distance)
    return (linear + math.sqrt(linear**2 + 4 * square * (_Z_95 * se) ** 2)) / (2 * square)


def t_quantile(degrees: float, probability: float = 1 - ALPHA / 2) -> float:
    # SciPy takes a third of a second and 40 MB to import, which a run should not carry until it has ended.
    from scipy.special import stdtrit

    return float(stdtrit(degrees, probability))


def _wilson(rate: float, size: float, quantile: float) -> tuple[float, float]:
    weight = quantile**2 / size
    centre = (rate + weight / 2) / (1 + weight)
    half = quantile * math.sqrt(rate * (1 - rate) / size + weight / (4 * size)) / (1 + weight)
    return max(0.0, min(rate, centre - half)), min(1.0, max(rate, centre + half))
