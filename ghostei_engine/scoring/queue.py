"""The episodes that wait for the judge. It holds their ids alone, so a long backlog costs next to nothing."""

from collections.abc import Mapping, Sequence

import structlog

from ghostei_engine.errors import GhosteiError, RunPaused
from ghostei_engine.models import Reply
from ghostei_engine.monitoring.metrics import Metrics
from ghostei_engine.scoring.rounds import JudgeWork
from ghostei_engine.store.records import JudgeStatus, Judgment, JudgmentRecord
from ghostei_engine.store.writer import Writer

log = structlog.get_logger()

Answer = tuple[Judgment, Reply | None]


class JudgeQueue:
    """An episode leaves it only with a stored judgment. Whatever is left stays pending in the run folder."""

    def __init__(self, writer: Writer, metrics: Metrics, work: JudgeWork) -> None:
        self.stopped = False
        """The judge can do no more in this process."""
        self._writer = writer
        self._metrics = metrics
        self.round = work.number
        self._still_counting = None if work.counted == work.number else work.rounds[work.counted].model
        self._waiting: dict[int, None] = {}
        self._cause = "the judge gave no answer"

    @property
    def waiting(self) -> Sequence[int]:
        return list(self._waiting)

    def add(self, *episodes: int) -> None:
        self._waiting.update(dict.fromkeys(episodes))
        self._metrics.judge_backlog(len(self._waiting))

    def settle(self, answers: Mapping[int, Answer], usd: float, *, closing: str | None = None) -> None:
        """Never waits, so an answer that has been read is stored even as the run is being cancelled."""
        records = [
            JudgmentRecord(
                episode=episode, round=self.round, judgment=judgment, parameters=reply.parameters if reply else None
            )
            for episode, (judgment, reply) in answers.items()
        ]
        self._writer.commit_judgments(records, usd, closing=closing)
        if self._still_counting and any(record.judgment.status == JudgeStatus.JUDGED for record in records):
            self._still_counting = None
            self._writer.change_manifest(lambda manifest: manifest.model_copy(update={"counted_round": self.round}))
        for episode, (judgment, _) in answers.items():
            self._waiting.pop(episode, None)
            if self._still_counting and not self.stopped:
                self._cause = judgment.reason or self._cause
            self._metrics.judgment_made(judgment.status)
            log.info("episode_judged", episode=episode, status=judgment.status, reason=judgment.reason)
        self._metrics.judge_backlog(len(self._waiting))

    def note(self, cause: GhosteiError) -> None:
        """Why an episode is still waiting."""
        if not self.stopped:
            self._cause = str(cause)

    def stop(self, cause: GhosteiError) -> None:
        if not self.stopped:
            self.stopped, self._cause = True, str(cause)
            log.warning("judge_stopped", cause=self._cause)

    def check_done(self) -> None:
        if self._still_counting:
            raise RunPaused(
                f"the new round has no verdict, so the verdicts of {self._still_counting} still count: {self._cause}. "
                "To try it again, name its judge with --judge"
            )
        if count := len(self._waiting):
            raise RunPaused(
                f"{count} {'episode waits' if count == 1 else 'episodes wait'} for the judge: {self._cause}"
            )
