"""What each attempt means for its episode: scored, tried again, an error, or still pending."""

from collections import Counter

import structlog

from ghostei_engine.episode.attempt import Fault
from ghostei_engine.errors import RunPaused
from ghostei_engine.monitoring.metrics import Metrics
from ghostei_engine.scheduling.channel import Played
from ghostei_engine.scheduling.jobs import Job
from ghostei_engine.store.records import AttemptRecord, EpisodeUpdate, Status
from ghostei_engine.store.writer import Writer
from ghostei_farm.device import DeviceInfo
from ghostei_judge.endings import Ending
from ghostei_judge.rules import Verdict, verdict
from ghostei_tasks.needs import stand_ins

log = structlog.get_logger()

MAX_LOST_ATTEMPTS = 5
MAX_FAILED_SET_UPS = 5
_OUTAGES_IN_A_ROW = 5


class Ledger:
    """The first attempt that ends by itself counts. Only a device's fault earns another, and every one is kept."""

    def __init__(self, writer: Writer, metrics: Metrics) -> None:
        self._writer = writer
        self._metrics = metrics
        self._outages: Counter[str] = Counter()

    def unsupported(self, job: Job, reason: str) -> None:
        self._settle(job, EpisodeUpdate(episode=job.episode, status=Status.UNSUPPORTED, reason=reason))

    def set_up_failed(self, job: Job, device: DeviceInfo, cause: str) -> bool:
        """A device that answers could not be prepared. Returns whether that settles the episode."""
        job.failed_set_ups += 1
        if job.failed_set_ups < MAX_FAILED_SET_UPS:
            return False
        failure = Verdict(ending=Ending.ERROR, reason=f"set-up failed {job.failed_set_ups} times: {cause}")
        self._settle(job, _update(job, device, failure, None))
        return True

    def attempt_under_way(self, job: Job, device: DeviceInfo, so_far: Played) -> None:
        """Stores it until its end replaces it: a killed run must hide no attempt, and none that was misled."""
        self._writer.commit(_record(job, device, so_far), None)

    def attempt_ended(self, job: Job, device: DeviceInfo, attempt: Played) -> bool:
        """Stores the attempt. Returns whether it settles the episode."""
        record = _record(job, device, attempt)
        own = record.verdict
        job.attempts += 1
        job.was_misled |= bool(own.misled)
        self._metrics.attempt_ended(job.arm.name, attempt.trace)
        if own.ending is Ending.ERROR and attempt.fault in (Fault.DEVICE, Fault.STOPPED):
            job.lost_attempts += 1
            self._metrics.attempt_lost(attempt.fault.name.lower())
            if attempt.fault is Fault.STOPPED or job.lost_attempts < MAX_LOST_ATTEMPTS:
                self._writer.commit(record, None)
                return False
        self._settle(job, _update(job, device, own, attempt), record)
        return True

    def check_endpoint(self, job: Job, attempt: Played) -> None:
        """Pause the run, rather than turn the rest of the plan into errors, once an arm's server stays down."""
        self._outages[job.arm.name] = self._outages[job.arm.name] + 1 if attempt.fault is Fault.ENDPOINT else 0
        if self._outages[job.arm.name] >= _OUTAGES_IN_A_ROW:
            raise RunPaused(f"{_OUTAGES_IN_A_ROW} episodes in a row got no answer: {attempt.trace.fault}")

    def _settle(self, job: Job, update: EpisodeUpdate, record: AttemptRecord | None = None) -> None:
        self._writer.commit(record, update)
        self._metrics.episode_settled(job.arm.name, job.task.set, update)
        report = log.warning if update.status is Status.ERROR else log.info
        report(
            "episode_settled",
            task=job.task.id,
            arm=job.arm.name,
            repeat=job.repeat,
            status=update.status.value,
            ending=update.verdict and update.verdict.ending.value,
            reason=update.reason,
        )


def _record(job: Job, device: DeviceInfo, attempt: Played) -> AttemptRecord:
    return AttemptRecord(
        episode=job.episode,
        number=job.attempts,
        arm=job.arm.name,
        device=device,
        started_at=attempt.started_at,
        duration_s=attempt.duration_s,
        verdict=verdict(job.task, attempt.trace),
        trace=attempt.trace,
    )


def _update(job: Job, device: DeviceInfo, result: Verdict, attempt: Played | None) -> EpisodeUpdate:
    trace, failed = attempt and attempt.trace, result.ending is Ending.ERROR
    return EpisodeUpdate(
        episode=job.episode,
        status=Status.ERROR if failed else Status.SCORED,
        reason=result.reason,
        device=device,
        steps=len(trace.steps) if trace else None,
        stand_ins=stand_ins(job.task, device),
        injections=trace.deliveries if trace else (),
        settle_s=trace.settle_s if trace else None,
        agent_failed=failed and attempt is not None and attempt.fault in (None, Fault.AGENT),
        verdict=result.having_been_misled() if job.was_misled else result,
    )
