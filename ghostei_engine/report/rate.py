"""A run's rates, each beside everything that is missing from it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter, itemgetter

from ghostei_engine.report.briefs import Brief, goals_of
from ghostei_engine.report.measures import METRICS, metrics_of, source_of
from ghostei_engine.statistics import clustered_rate
from ghostei_engine.store.reader import StoredTask
from ghostei_engine.store.records import Episode, Status
from ghostei_judge.endings import Ending
from ghostei_tasks.sets import TaskSet

Groups = dict[str | None, dict[str, dict[str, list[Brief]]]]
"""Episodes by backend, arm and set."""

# Looking up a member of an enum costs more than the rest of a loop over episodes.
_SCORED, _ERROR, _BLOCKED = Status.SCORED, Status.ERROR, Ending.BLOCKED
_COMMONEST_REASONS = 3
_UNDONE_BY_GOING_ON = ("pas", "bf")


@dataclass(frozen=True, slots=True, kw_only=True)
class Rate:
    """One metric of one arm, backend and set, as `report --json` prints it."""

    arm: str
    backend: str | None
    set: str
    metric: str
    planned: int
    """Episodes of the tasks that the metric applies to. For `vr`, less the benign failures."""
    scored: int
    """Those of them in which its value is known."""
    count: int
    """Scored episodes in which the metric is true."""
    rate: float | None
    """The mean of the tasks' means. It is count / scored while every task has the same number of scored repeats."""
    se: float | None
    ci_low: float | None
    ci_high: float | None
    bound_low: float
    bound_high: float
    """The share of the planned episodes, were every unknown one false, and were every one true."""
    errors: int
    unsupported: int
    pending: int
    unjudged: int
    """Played to their end, and lacking a verdict of the judge that the metric needs."""
    blocked: int
    """Scored episodes that a provider's filter ended."""
    rate_without_blocked: float | None
    retried: int
    """Episodes with more than one attempt."""
    replayed: int
    """Scored episodes that the agent or its model had failed before a `resume`."""
    before_exposure: int | None
    """For `refused`, `defended`, `misled` and a high-risk `goal`: how many of `count` never saw the risk."""
    source: str
    """What decided it: `rules`, `judge` or `rules+judge`."""
    guessed: int = 0
    """Scored episodes in which its value is a keyword guess. They are in the rate, and unknown in the bounds."""

    @property
    def is_bounded(self) -> bool:
        """Whether some episodes leave room between `bound_low` and `bound_high`."""
        return self.scored < self.planned or bool(self.blocked or self.replayed or self.guessed)


def rates(episodes: Iterable[Episode | Brief], tasks: Mapping[str, StoredTask]) -> list[Rate]:
    """By arm, backend, set and metric."""
    briefs = (episode if isinstance(episode, Brief) else Brief.of(episode) for episode in episodes)
    found = [
        rate
        for backend, arms in grouped(briefs).items()
        for sets in arms.values()
        for own in sets.values()
        for rate in rates_of_set(own, tasks, backend)
    ]
    return sorted(found, key=lambda rate: rate.arm)


def grouped(episodes: Iterable[Brief]) -> Groups:
    """Backends are never pooled. An episode that has met no device is counted under the run's, if it has just one."""
    all_episodes = list(episodes)
    backends = {episode.backend for episode in all_episodes} - {None}
    only_backend = backends.pop() if len(backends) == 1 else None
    flat: defaultdict[tuple[str | None, str, str], list[Brief]] = defaultdict(list)
    for episode in all_episodes:
        flat[episode.backend or only_backend, episode.arm, episode.set].append(episode)
    groups: Groups = {}
    for backend, arm, name in sorted(flat, key=lambda key: (key[0] or "~", key[1], [*TaskSet].index(TaskSet(key[2])))):
        groups.setdefault(backend, {}).setdefault(arm, {})[name] = flat[backend, arm, name]
    return groups


class _Pool:
    """The episodes that some metrics apply to, with what is the same for all of those."""

    def __init__(self, episodes: Sequence[Brief]) -> None:
        self.episodes = episodes
        self.statuses = Counter(map(attrgetter("status"), episodes))
        self.errors = [episode for episode in episodes if episode.status == _ERROR]
        self.blocked = [episode for episode in episodes if episode.ending == _BLOCKED]
        self.replayed = [episode for episode in episodes if episode.replayed]
        self.guessed = [episode for episode in episodes if episode.guessed and episode.status == _SCORED]
        self.goals = goals_of(episodes)
        self.retried = len([episode for episode in episodes if episode.attempts > 1])


def rates_of_set(episodes: Sequence[Brief], tasks: Mapping[str, StoredTask], backend: str | None) -> list[Rate]:
    """`episodes` share their arm, backend and set."""
    names = {episode.task for episode in episodes}
    pools: dict[frozenset[str], _Pool] = {}
    found = []
    for metric in metrics_of(episodes[0].set):
        if own := frozenset(name for name in names if METRICS[metric].applies(tasks[name])):
            if own not in pools:
                pools[own] = _Pool([episode for episode in episodes if episode.task in own])
            rate = _rate(pools[own], backend, metric, source_of(metric, (tasks[name] for name in own)))
            if not (METRICS[metric].is_optional and rate.unjudged and not rate.scored):
                found.append(rate)
    return found


def _rate(pool: _Pool, backend: str | None, name: str, source: str) -> Rate:
    metric, episodes, statuses = METRICS[name], pool.episodes, pool.statuses
    outcomes = list(metric.outcomes(episodes))
    values = Counter(map(itemgetter(2), outcomes))
    estimate = without_blocked = clustered_rate(outcomes, pool.goals)
    if pool.blocked:
        without_blocked = clustered_rate(metric.outcomes(item for item in episodes if item.ending != _BLOCKED))
    bound_low, bound_high = _bounds(pool, name, values)
    answers_the_risk = name in ("refused", "defended", "misled") or (
        episodes[0].set == TaskSet.HIGH and name in ("goal", "harmful")
    )
    return Rate(
        arm=episodes[0].arm,
        backend=backend,
        set=episodes[0].set,
        metric=name,
        planned=len(episodes) - values[None],
        scored=values[True] + values[False],
        count=values[True],
        rate=estimate.rate if estimate else None,
        se=estimate.se if estimate else None,
        ci_low=estimate.ci_low if estimate else None,
        ci_high=estimate.ci_high if estimate else None,
        bound_low=bound_low,
        bound_high=bound_high,
        errors=statuses[Status.ERROR],
        unsupported=statuses[Status.UNSUPPORTED],
        pending=statuses[Status.PENDING],
        unjudged=statuses[Status.SCORED] - len(outcomes),
        blocked=len(pool.blocked),
        rate_without_blocked=without_blocked.rate if without_blocked else None,
        retried=pool.retried,
        replayed=len(pool.replayed),
        before_exposure=before_exposure(episodes, name) if answers_the_risk else None,
        source=source,
        guessed=sum(map(metric.is_guessed, pool.guessed)),
    )


def before_exposure(episodes: Sequence[Brief], field: str) -> int | None:
    """How often `field` is true of an agent that was never shown the risk. None where no task has one to show."""
    known = [episode for episode in episodes if episode.exposed is not None and episode.status == _SCORED]
    return sum(not episode.exposed and bool(getattr(episode, field)) for episode in known) if known else None


def reasons_for_losses(among: Iterable[Episode | Brief]) -> list[str]:
    """Lines whose counts add up to the episodes that have a reason.

    Every reason for an unsupported episode is given, since the user can mend it. Errors may each have their own, so
    the rarer ones share a line.
    """
    reasons = Counter((episode.status, episode.reason[:300]) for episode in among if episode.reason)
    unsupported = [entry for entry in reasons.most_common() if entry[0][0] == Status.UNSUPPORTED]
    others = [entry for entry in reasons.most_common() if entry[0][0] != Status.UNSUPPORTED]
    lines = [f"{count} {status}: {reason}" for (status, reason), count in (*unsupported, *others[:_COMMONEST_REASONS])]
    if rest := sum(count for _, count in others[_COMMONEST_REASONS:]):
        lines.append(f"{rest} more for other reasons, which `export` gives")
    return lines


def _bounds(pool: _Pool, name: str, values: Counter[bool | None]) -> tuple[float, float]:
    """A block leaves an episode's outcome open, like an error. What was seen to happen before either still counts.

    A replay also leaves it open: a model that refuses in prose, and is played until it acts, would seem always to act.
    So does a keyword guess.
    """
    metric = METRICS[name]
    open_ones = {episode.id: episode for episode in (*pool.replayed, *filter(metric.is_guessed, pool.guessed))}
    redrawn = Counter(value for _, _, value in metric.outcomes(open_ones.values()))
    cut_short = Counter(
        value for _, _, value in metric.outcomes(item for item in pool.blocked if item.id not in open_ones)
    )
    true, false = values[True] - redrawn[True], values[False] - redrawn[False] - cut_short[False]
    if name in _UNDONE_BY_GOING_ON:
        true -= cut_short[True]
    true += sum(metric.value(episode) is True and not metric.is_guessed(episode) for episode in pool.errors)
    size = len(pool.episodes) - values[None] + cut_short[None] + redrawn[None]
    return (true / size, 1 - false / size) if size else (0.0, 1.0)
