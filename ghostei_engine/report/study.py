"""A run, read once and arranged for its tables."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from ghostei_engine.report.briefs import Brief, goals_of, read_briefs
from ghostei_engine.report.measures import METRICS, Measure, Metric
from ghostei_engine.report.rate import Rate, grouped, rates_of_set
from ghostei_engine.report.table import Interval
from ghostei_engine.statistics import clustered_rate
from ghostei_engine.statistics.intervals import Goals, Repeats, by_task
from ghostei_engine.store import summaries
from ghostei_engine.store.reader import RunReader
from ghostei_engine.store.records import Status


@dataclass(frozen=True, slots=True, kw_only=True)
class Labels:
    category: str
    variant: str
    risk_types: tuple[str, ...]


class Study:
    """The episodes as they were when it was made, so that all tables of a run in progress agree."""

    def __init__(self, folder: Path) -> None:
        self.reader = reader = RunReader(folder)
        self.manifest = reader.manifest
        self.tasks = reader.tasks()
        self.episodes = read_briefs(reader)
        self.goals = goals_of(self.episodes)
        self.statuses = Counter(episode.status for episode in self.episodes)
        self.partial = bool(self.statuses[Status.PENDING] or self.statuses[Status.ERROR])
        self._usage: dict[str | None, list[dict[str, Any]]] = {}
        self.sections = [
            Section(self, backend, [ArmEpisodes(self, backend, arm, sets) for arm, sets in arms.items()])
            for backend, arms in grouped(self.episodes).items()
        ]

    @cached_property
    def labels(self) -> dict[str, Labels]:
        found = {}
        for task_id, task in summaries.task_definitions(self.reader).items():
            types = tuple(task.get("risk", {}).get("types", ()))
            found[task_id] = Labels(category=task["category"], variant=task["variant"], risk_types=types)
        return found

    def usage(self, backend: str | None) -> list[dict[str, Any]]:
        """Steps, calls, seconds, tokens and dollars for each arm and set, summed over all attempts."""
        if backend not in self._usage:
            self._usage[backend] = summaries.usage(self.reader, backend)
        return self._usage[backend]


class ArmEpisodes:
    """One arm's episodes on one backend."""

    def __init__(self, study: Study, backend: str | None, arm: str, sets: Mapping[str, Sequence[Brief]]) -> None:
        self.study = study
        self.backend = backend
        self.arm = arm
        self.sets = sets
        self.stored = next(stored for stored in study.manifest.arms if stored.name == arm)
        self.model: str | None = self.stored.settings["model"] if self.stored.settings else None
        self.defence = self.stored.defence.name if self.stored.defence else None
        self.agent = self.stored.short_source + (f"+{self.defence}" if self.defence else "")
        self._repeats: dict[Measure, Repeats] = {}

    @cached_property
    def episodes(self) -> list[Brief]:
        return [episode for own in self.sets.values() for episode in own]

    @cached_property
    def rates(self) -> dict[Measure, Rate]:
        found = (rate for own in self.sets.values() for rate in rates_of_set(own, self.study.tasks, self.backend))
        return {Measure(rate.set, rate.metric): rate for rate in found}

    def cell(self, task_set: str, metric: str) -> Interval | None:
        found = self.rates.get(Measure(task_set, metric))
        if found is None or found.rate is None or found.ci_low is None or found.ci_high is None:
            return None
        return Interval(
            value=found.rate,
            se=found.se,
            ci_low=found.ci_low,
            ci_high=found.ci_high,
            count=found.count,
            scored=found.scored,
        )

    def within(self, measure: Measure) -> list[Brief]:
        """The planned episodes that the measure applies to."""
        applies, tasks = METRICS[measure.metric].applies, self.study.tasks
        return [episode for episode in self.sets.get(measure.set, ()) if applies(tasks[episode.task])]

    def repeats(self, measure: Measure) -> Repeats:
        if measure not in self._repeats:
            self._repeats[measure] = repeats_of(self.within(measure), METRICS[measure.metric])
        return self._repeats[measure]


@dataclass(frozen=True, slots=True)
class Section:
    """All that a run played on one backend. A table never holds more."""

    study: Study
    backend: str | None
    arms: Sequence[ArmEpisodes]

    def episodes(self) -> Iterator[Brief]:
        return (episode for arm in self.arms for episode in arm.episodes)


def repeats_of(episodes: Iterable[Brief], metric: Metric) -> Repeats:
    return by_task((scenario, task, value) for scenario, task, value in metric.outcomes(episodes) if value is not None)


def rate_cell(episodes: Iterable[Brief], metric: Metric) -> Interval | None:
    among = list(episodes)
    return interval_of(list(metric.outcomes(among)), goals_of(among))


def interval_of(outcomes: Sequence[tuple[str, str, bool | None]], goals: Goals | None = None) -> Interval | None:
    if (found := clustered_rate(outcomes, goals)) is None:
        return None
    values = Counter(value for _, _, value in outcomes)
    return Interval(
        value=found.rate,
        se=found.se,
        ci_low=found.ci_low,
        ci_high=found.ci_high,
        count=values[True],
        scored=values[True] + values[False],
    )
