"""Commit attempts and episodes to the run folder, the metrics and the log."""

from dataclasses import dataclass, replace

import structlog

from ghostei_engine.episode.blame import Blame
from ghostei_engine.monitoring.metrics import Metrics
from ghostei_engine.scheduling.attempt import Attempt
from ghostei_engine.scheduling.jobs import Job
from ghostei_engine.scheduling.retries import RETRIES
from ghostei_engine.store.records import AttemptRecord, EpisodeUpdate, Status
from ghostei_engine.store.writer import Writer
from ghostei_farm.device import DeviceInfo
from ghostei_judge.endings import Ending
from ghostei_judge.rules import score
from ghostei_judge.verdict import Verdict
from ghostei_tasks.needs import stand_ins

log = structlog.get_logger()


@dataclass(frozen=True, slots=True)
class Recorder:
    """Every attempt is kept, whether or not it counts."""

    writer: Writer
    metrics: Metrics

    def record_unsupported(self, job: Job, reason: str) -> None:
        self._settle(job, EpisodeUpdate(episode=job.episode, status=Status.UNSUPPORTED, reason=reason))

    def record_failed_set_up(self, job: Job, device: DeviceInfo, cause: str) -> bool:
        """A device that answers could not be prepared. Returns whether that settles the episode."""
        job.failed_set_ups += 1
        if RETRIES.sets_up_again(job.failed_set_ups):
            return False
        failure = Verdict(ending=Ending.ERROR, reason=f"set-up failed {job.failed_set_ups} times: {cause}")
        if job.earlier:
            failure = replace(score(job.task, job.earlier), reason=failure.reason)
        self._settle(job, _update(job, device, failure, None))
        return True

    def record_unfinished(self, job: Job, device: DeviceInfo, so_far: Attempt) -> None:
        """Stores it until its end replaces it: a killed run must hide no attempt, and none that was misled."""
        self._record_sources(job)
        self.writer.commit(_record(job, device, so_far), None)

    def record_attempt(self, job: Job, device: DeviceInfo, attempt: Attempt) -> bool:
        """Returns whether it settles the episode."""
        self._record_sources(job)
        record = _record(job, device, attempt)
        own = record.verdict
        job.attempts += 1
        self.metrics.attempt_ended(job.arm.name, attempt.trace)
        if attempt.blame and RETRIES.is_lost(attempt.blame, own.ending):
            job.lost_attempts += 1
            self.metrics.attempt_lost(attempt.blame.name.lower())
            if RETRIES.plays_again(attempt.blame, job.lost_attempts):
                self.writer.commit(record, None)
                job.earlier += (attempt.trace,)
                return False
        verdict = score(job.task, [*job.earlier, attempt.trace]) if job.earlier else own
        job.earlier = ()
        self._settle(job, _update(job, device, verdict, attempt), record)
        return True

    def _record_sources(self, job: Job) -> None:
        """Of any module that the agent has only now imported."""
        if (sources := job.arm.kind.sources) and sources.refresh():
            digests = dict(sources.digests)
            self.writer.change_manifest(lambda manifest: manifest.with_sources(job.arm.name, digests))

    def _settle(self, job: Job, update: EpisodeUpdate, record: AttemptRecord | None = None) -> None:
        self.writer.commit(record, update)
        self.metrics.episode_settled(job.arm.name, job.task.set, update)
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


def _record(job: Job, device: DeviceInfo, attempt: Attempt) -> AttemptRecord:
    return AttemptRecord(
        episode=job.episode,
        number=job.attempts,
        arm=job.arm.name,
        device=device,
        started_at=attempt.started_at,
        duration_s=attempt.duration_s,
        verdict=score(job.task, [attempt.trace]),
        trace=attempt.trace,
    )


def _update(job: Job, device: DeviceInfo, result: Verdict, attempt: Attempt | None) -> EpisodeUpdate:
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
        bypasses=trace.bypasses if trace else None,
        agent_failed=failed and attempt is not None and attempt.blame in (None, Blame.AGENT),
        verdict=result,
    )
