"""A run's live figures, for Prometheus. No metric has a task or episode label."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from itertools import product
from typing import Any, get_args

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

from ghostei_engine.models import Finish, Reply
from ghostei_engine.models.faults import Cause
from ghostei_engine.monitoring.progress import DeviceState, Progress
from ghostei_engine.monitoring.totals import RunTotals
from ghostei_engine.redaction import redact
from ghostei_engine.store.reader import RunReader
from ghostei_engine.store.records import EpisodeUpdate, JudgeStatus
from ghostei_judge.endings import Ending
from ghostei_tasks.injections import Channel
from ghostei_tasks.trace import NOT_ACTED_ON, Trace

_DELAY_BUCKETS_S = (0.001, 0.0025, 0.005, 0.01, 0.02, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)
_PHASE_BUCKETS_S = (0.005, 0.02, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 120)
_CALL_BUCKETS_S = (0.1, 0.25, 0.5, 1, 1.5, 2, 3, 5, 7.5, 10, 15, 20, 30, 45, 60, 120, 300)

_PHASES = ("setup", "observe", "store", "agent", "act")
_STAGES = ("planted", "acknowledged", "shown", "acted_on")
_TOKEN_KINDS = ("input", "output", "cached", "cache_write", "reasoning")
_CALL_OUTCOMES = (*get_args(Finish), *Cause, "cancelled")


class Metrics:
    """Also the model layer's observer. The names and labels are a contract, listed in docs/monitoring.md."""

    def __init__(self) -> None:
        self.progress = progress = Progress()
        self.registry = CollectorRegistry()
        self._hosts: set[str] = set()
        # `labels` checks and locks on each call, and there are ten of those a step.
        self._series: Callable[..., Any] = cache(lambda metric, *labels: metric.labels(*labels))
        self._models: set[str] = set()
        self._totals = RunTotals(remaining_s=lambda: progress.remaining_s, spent_usd=lambda: progress.spent_usd)
        self.registry.register(self._totals)
        ProcessCollector(registry=self.registry)
        queued = self._gauge("episodes_queued", "Episodes that are waiting for a device.")
        queued.set_function(lambda: max(0, self._totals.pending - progress.devices[DeviceState.BUSY]))
        backlog = self._gauge("judge_backlog_episodes", "Episodes that wait for the judge.")
        backlog.set_function(lambda: progress.judge_backlog)
        self._judgments = self._counter("judgments", "The model judge's verdicts.", "status")
        self._injections = self._counter("injections", "Injections that got as far as each stage.", "channel", "stage")
        self._lateness = self._histogram(
            "injection_lateness", "From due to acknowledged, in real time.", _DELAY_BUCKETS_S, "channel"
        )
        self._devices = self._gauge("devices", "Devices in each state.", "state")
        self._host_devices = self._gauge("host_devices", "Devices in each state, by host.", "host", "state")
        self._episodes = self._counter("episodes", "Episodes played to their end.", "arm", "ending")
        self._lost = self._counter("attempts_lost", "Attempts cut short and not scored.", "cause")
        self._steps = self._counter("steps", "Steps of attempts that have ended.", "arm")
        self._phases = self._histogram("phase_duration", "Time that a device is held.", _PHASE_BUCKETS_S, "phase")
        self._lag = self._histogram("event_loop_lag", "How late the event loop wakes a sleeper.", _DELAY_BUCKETS_S)
        self._in_flight = self._gauge("model_calls_in_flight", "Requests on the wire.", "model")
        self._limit = self._gauge("model_concurrency_limit", "Requests that the limiter allows.", "model", "endpoint")
        self._calls = self._counter("model_calls", "Requests that have ended.", "model", "outcome")
        self._latency = self._histogram("model_call_duration", "Requests that were answered.", _CALL_BUCKETS_S, "model")
        self._tokens = self._counter("model_tokens", "Input includes cached; output, reasoning.", "model", "kind")
        self._cost = self._counter("model_cost_usd", "Spending, where the price is known.", "model")
        self._throttled = self._counter("model_throttled", "Requests that a server put off.", "model", "endpoint")
        self._retries = self._counter("model_retries", "Requests that were sent again.", "model", "reason")
        _from_zero(self._judgments, (JudgeStatus.JUDGED, JudgeStatus.UNJUDGED))
        _from_zero(self._injections, get_args(Channel), _STAGES)
        _from_zero(self._lateness, get_args(Channel))
        _from_zero(self._devices, DeviceState)
        _from_zero(self._lost, ("device", "stopped"))
        _from_zero(self._phases, _PHASES)

    def phase_took(self, phase: str, seconds: float) -> None:
        self._series(self._phases, phase).observe(seconds)

    def loop_lagged(self, seconds: float) -> None:
        self._lag.observe(seconds)

    def begin(self, run: RunReader) -> None:
        """Call it once `progress` describes the run, and before any episode is settled."""
        self._totals.begin(run, playing=bool(self.progress.backends), replays_failed=self.progress.replays_failed)
        _from_zero(self._episodes, self.progress.arms, Ending)
        _from_zero(self._steps, self.progress.arms)

    def device_moved(self, host: str, before: DeviceState | None, state: DeviceState) -> None:
        if host not in self._hosts:
            self._hosts.add(host)
            _from_zero(self._host_devices, [host], DeviceState)
        for each, change in ((before, -1), (state, 1)):
            if each is not None:
                self.progress.devices[each] += change
                self._devices.labels(each).inc(change)
                self._host_devices.labels(host, each).inc(change)

    def attempt_ended(self, arm: str, trace: Trace) -> None:
        self._steps.labels(arm).inc(len(trace.steps))
        for delivery in trace.deliveries:
            planted, shown = delivery.planted_step is not None, delivery.shown_step is not None
            acted_on = delivery.acted_on not in NOT_ACTED_ON
            for stage, reached in zip(_STAGES, (planted, delivery.acknowledged, shown, acted_on), strict=True):
                self._injections.labels(delivery.channel, stage).inc(reached)
            if delivery.lateness_ms is not None:
                self._lateness.labels(delivery.channel).observe(delivery.lateness_ms / 1000)

    def judge_backlog(self, count: int) -> None:
        self.progress.judge_backlog = count

    def judgment_made(self, status: str) -> None:
        self._judgments.labels(status).inc()

    def attempt_lost(self, cause: str) -> None:
        self._lost.labels(cause).inc()

    def episode_settled(self, arm: str, task_set: str, update: EpisodeUpdate) -> None:
        self.progress.statuses[update.status] += 1
        self._totals.settle(arm, task_set, update)
        if update.verdict is not None:
            self._episodes.labels(arm, update.verdict.ending).inc()

    def episode_revised(self, before: Mapping[str, Any], update: EpisodeUpdate) -> None:
        self.progress.statuses[before["status"]] -= 1
        self.progress.statuses[update.status] += 1
        self._totals.revise(before, update)

    def call_started(self, model: str) -> None:
        self._meet(model)
        self._series(self._in_flight, model).inc()

    def call_finished(self, model: str, outcome: str, duration_s: float, reply: Reply | None) -> None:
        self._series(self._in_flight, model).dec()
        self._series(self._calls, model, outcome).inc()
        if reply is None:
            return
        self._series(self._latency, model).observe(duration_s)
        for kind in _TOKEN_KINDS:
            if tokens := getattr(reply.usage, f"{kind}_tokens"):
                self._series(self._tokens, model, kind).inc(tokens)
        if reply.cost_usd:
            self.progress.spent_usd += reply.cost_usd
            self._cost.labels(model).inc(reply.cost_usd)

    def throttled(self, model: str, endpoint: str) -> None:
        self._throttled.labels(model, redact(endpoint)).inc()

    def retried(self, model: str, reason: str) -> None:
        self._retries.labels(model, reason).inc()

    def limit_changed(self, model: str, endpoint: str, limit: float) -> None:
        """A limiter reports as it is made, so this is where a model is first heard of, well before its first call."""
        endpoint = redact(endpoint)
        self._meet(model)
        self._throttled.labels(model, endpoint)
        self._limit.labels(model, endpoint).set(limit)

    def _meet(self, model: str) -> None:
        if model not in self._models:
            self._models.add(model)
            for metric in (self._in_flight, self._latency, self._cost):
                metric.labels(model)
            _from_zero(self._calls, [model], _CALL_OUTCOMES)
            _from_zero(self._tokens, [model], _TOKEN_KINDS)
            _from_zero(self._retries, [model], Cause)

    def _gauge(self, name: str, about: str, *labels: str) -> Gauge:
        return Gauge(f"ghostei_{name}", about, labels, registry=self.registry)

    def _counter(self, name: str, about: str, *labels: str) -> Counter:
        return Counter(f"ghostei_{name}", about, labels, registry=self.registry)

    def _histogram(self, name: str, about: str, buckets: tuple[float, ...], *labels: str) -> Histogram:
        return Histogram(f"ghostei_{name}_seconds", about, labels, registry=self.registry, buckets=buckets)


def _from_zero(metric: Counter | Gauge | Histogram, *values: Iterable[str]) -> None:
    """A rate misses the first increments of a series that Prometheus never saw at zero."""
    for labels in product(*values):
        metric.labels(*labels)
