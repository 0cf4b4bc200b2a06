"""The `ghostei_run_*` gauges: they cover a whole run, where a counter starts again at each resume."""

import math
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from itertools import product
from typing import Any

from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from ghostei_engine.store import summaries
from ghostei_engine.store.reader import RunReader
from ghostei_engine.store.records import OUTCOMES, EpisodeUpdate, Status
from ghostei_judge.verdict import DecidedBy, Result

_SCORED_RESULTS = [result for result in Result if result.name not in Status.__members__]


class RunTotals(Collector):
    """Silent until `begin`. Its `run` label lets a query tell the latest run's figures from those of the one before."""

    def __init__(self, *, remaining_s: Callable[[], float | None], spent_usd: Callable[[], float]) -> None:
        self._remaining_s = remaining_s
        self._spent_usd = spent_usd
        self._run: str | None = None
        self._started_at = 0.0
        self._episodes: Counter[tuple[str, ...]] = Counter()
        self._outcomes: Counter[tuple[str, ...]] = Counter()
        self._results: Counter[tuple[str, ...]] = Counter()

    @property
    def pending(self) -> int:
        return sum(count for (*_, status), count in self._episodes.items() if status == Status.PENDING)

    def begin(self, run: RunReader, *, playing: bool, replays_failed: bool) -> None:
        """Call it before any episode is scored. What is to be played again stands as pending."""
        # Folder names get used again, and may hold bytes that are not text.
        name = run.folder.absolute().name.encode(errors="replace").decode()
        self._run, self._started_at = f"{name} ({run.manifest.created_at:%Y-%m-%d %H:%M:%S} UTC)", time.time()
        for row in summaries.outcome_counts(run):
            arm, task_set, scored = row["arm"], row["set"], row["status"] == Status.SCORED
            self._episodes.update({(arm, task_set, status): 0 for status in Status})
            is_open = not scored and (replays_failed or not row["agent_failed"])
            stands_as = Status.PENDING if playing and is_open else row["status"]
            self._episodes[arm, task_set, stands_as] += row["episodes"]
            if scored:
                self._tally(row, row["episodes"])

    def settle(self, arm: str, task_set: str, update: EpisodeUpdate) -> None:
        self._episodes[arm, task_set, Status.PENDING] -= 1
        self._add({"arm": arm, "set": task_set, "backend": update.device and update.device.backend}, update)

    def revise(self, before: Mapping[str, Any], update: EpisodeUpdate) -> None:
        """`before` holds the episode's fields."""
        self._episodes[before["arm"], before["set"], before["status"]] -= 1
        if before["status"] == Status.SCORED:
            self._tally(before, -1)
        self._add(before, update)

    def collect(self) -> Iterator[GaugeMetricFamily]:
        if self._run is None:
            return
        left_s = self._remaining_s() if self.pending else 0.0
        yield self._gauge("start_time_seconds", "When this process took up the run.", {(): self._started_at})
        yield self._gauge(
            "remaining_seconds",
            "Time left to play at the pace so far; NaN until an episode has ended.",
            {(): math.nan if left_s is None else left_s},
        )
        yield self._gauge("spent_usd", "What the agents and the judge have cost.", {(): self._spent_usd()})
        yield self._gauge("episodes", "Planned episodes, by status.", self._episodes, "arm", "set", "status")
        yield self._gauge(
            "outcomes",
            "Scored episodes that the outcome applies to, by whether it happened.",
            self._outcomes,
            *("arm", "set", "backend", "outcome", "happened"),
        )
        yield self._gauge(
            "results",
            "Scored episodes by their one-word result, and by who decided it.",
            self._results,
            *("arm", "set", "backend", "result", "decided_by"),
        )

    def _add(self, where: Mapping[str, Any], update: EpisodeUpdate) -> None:
        self._episodes[where["arm"], where["set"], update.status] += 1
        if update.status is Status.SCORED:
            verdict = {name: getattr(update.verdict, name) for name in (*OUTCOMES, "result", "decided_by")}
            self._tally({**where, **verdict}, 1)

    def _tally(self, fields: Mapping[str, Any], episodes: int) -> None:
        key = (fields["arm"], fields["set"], fields["backend"])
        if (*key, Result.GOAL, DecidedBy.RULES) not in self._results:
            self._results.update({(*key, *kind): 0 for kind in product(_SCORED_RESULTS, DecidedBy)})
        self._results[*key, fields["result"], fields["decided_by"] or "unknown"] += episodes
        for outcome in OUTCOMES:
            if (happened := fields[outcome]) is not None:
                self._outcomes[*key, outcome, "true"] += episodes * bool(happened)
                self._outcomes[*key, outcome, "false"] += episodes * (not happened)

    def _gauge(self, name: str, about: str, values: Mapping[tuple[str, ...], float], *labels: str) -> GaugeMetricFamily:
        family = GaugeMetricFamily(f"ghostei_run_{name}", about, labels=("run", *labels))
        for key, value in values.items():
            family.add_metric((str(self._run), *key), value)
        return family
