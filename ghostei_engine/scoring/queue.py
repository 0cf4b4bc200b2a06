"""The episodes that wait for the judge. It holds their ids alone, so a long backlog costs next to nothing."""

from collections.abc import Mapping, Sequence

import structlog

from ghostei_engine.errors import GhosteiError, RunPaused
from ghostei_engine.models import Reply
from ghostei_engine.monitoring.metrics import Metrics
from ghostei_engine.store.records import Judgment, JudgmentRecord
from ghostei_engine.store.writer import Writer

log = structlog.get_logger()

Answer = tuple[Judgment, Reply | None]


class JudgeQueue:
    """An episode leaves it only with a stored judgment. Whatever is left stays pending in the run folder."""

    def __init__(self, writer: Writer, metrics: Metrics, round_number: int) -> None:
        self.stopped = False
        """The judge can do no more in this process."""
        self._writer = writer
        self._metrics = metrics
        self._round = round_number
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
                episode=episode, round=self._round, judgment=judgment, parameters=reply.parameters if reply else None
            )
            for episode, (judgment, reply) in answers.items()
        ]
        self._writer.commit_judgments(records, usd, closing=closing)
        for episode, (judgment, _) in answers.items():
            self._waiting.pop(episode, None)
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

    def check_empty(self) -> None:
        if count := len(self._waiting):
            raise RunPaused(
                f"{count} {'episode waits' if count == 1 else 'episodes wait'} for the judge: {self._cause}"
            )
