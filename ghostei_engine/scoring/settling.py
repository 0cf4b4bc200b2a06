"""Settle a run's keyword guesses by having a model read the texts, beside the episodes that are being played."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import anyio
import structlog

from ghostei_engine.errors import GhosteiError
from ghostei_engine.models import Model, ModelSettings, ModelUnavailable
from ghostei_engine.monitoring.metrics import Metrics
from ghostei_engine.scoring.rescoring import Row, Scorer
from ghostei_engine.scoring.text_reader import Answers, TextReader, answers_of, is_worth_asking
from ghostei_engine.store import verdicts
from ghostei_engine.store.reader import RunReader
from ghostei_engine.store.records import Status, StoredReading
from ghostei_engine.store.writer import Writer
from ghostei_judge.rules import questions
from ghostei_judge.verdict import DecidedBy
from ghostei_tasks.meaning import Question
from ghostei_tasks.trace import Trace

log = structlog.get_logger()

_EPISODES_AT_ONCE = 8
_OUTAGES_IN_A_ROW = 5


@dataclass(frozen=True, slots=True)
class ReadingWork:
    """What a reader is to do, besides reading for the episodes that are yet to be played."""

    settings: ModelSettings
    waiting: Sequence[int] = ()
    retries_unreadable: bool = False


def reading_work(run: RunReader, settings: ModelSettings, *, playing: bool, again: bool = False) -> ReadingWork:
    """`playing` leaves out the errors, which may be played again meanwhile. `again` retries unreadable answers."""
    scorer, waiting = Scorer(run), []
    answers = answers_of(settings.model, scorer.stored_readings, unreadable_too=not again)
    for row in verdicts.settled_episodes(run):
        is_error = row["status"] == Status.ERROR
        if (not playing) if is_error else (row["guessed"] or row["decided_by"] == DecidedBy.MODEL):
            attempts = scorer.attempts(row)
            # A kill may have come between a reading and the verdict that follows from it.
            verdict = scorer.update(row, attempts).verdict
            is_behind = verdict and not is_error and len(verdict.guessed) < len(row["guessed"] or ())
            if is_behind or _next_question(scorer, row, attempts, answers):
                waiting.append(row["id"])
    return ReadingWork(settings, waiting, again)


class Settler:
    """A reader that fails settles nothing: the guesses stay marked, and the run goes on."""

    def __init__(self, work: ReadingWork, model: Model, run: RunReader, writer: Writer, metrics: Metrics) -> None:
        self._run = run
        self._writer = writer
        self._metrics = metrics
        self._scorer = scorer = Scorer(run)
        answers = answers_of(model.name, scorer.stored_readings, unreadable_too=not work.retries_unreadable)
        self._reader = TextReader(model, answers, self._keep, run.manifest.seed)
        self._entrance, self._arrivals = anyio.create_memory_object_stream[int](math.inf)
        self._outages = 0
        self._stopped = False
        self._done = anyio.Event()
        for episode in work.waiting:
            self._add(episode)
        writer.on_unsure = self._add

    async def work(self) -> None:
        with self._entrance, self._arrivals:
            async with anyio.create_task_group() as group:
                for _ in range(_EPISODES_AT_ONCE):
                    group.start_soon(self._take_turns)
        self._done.set()

    async def finish(self) -> None:
        """No more episodes will be settled. Returns once the rest have been read."""
        self._entrance.close()
        await self._done.wait()

    def _add(self, episode: int) -> None:
        with suppress(anyio.ClosedResourceError):
            self._entrance.send_nowait(episode)

    async def _take_turns(self) -> None:
        async for episode in self._arrivals:
            for row, attempts in await anyio.to_thread.run_sync(self._load, episode):
                try:
                    await self._read(row, attempts)
                except GhosteiError as error:
                    self._bear(error)
                update = self._scorer.update(row, attempts)
                self._writer.revise(update, was_scored=row["status"] == Status.SCORED)
                self._metrics.episode_revised(row, update)

    def _load(self, episode: int) -> list[tuple[Row, list[Trace]]]:
        """Empty for an error that no reading could change."""
        loaded = ((row, self._scorer.attempts(row)) for row in verdicts.settled_episodes(self._run, episode))
        return [(row, attempts) for row, attempts in loaded if questions(self._scorer.task(row["task"]), attempts)]

    async def _read(self, row: Row, attempts: Sequence[Trace]) -> None:
        reader = self._reader
        while not self._stopped and (question := _next_question(self._scorer, row, attempts, reader.answers)):
            if await reader.qualifies(question.meaning) and (answer := await reader.read(question)) is not None:
                self._scorer.readings[question.key] = answer
            self._outages = 0

    def _keep(self, reading: StoredReading, cost_usd: float) -> None:
        self._writer.keep_reading(reading)
        self._writer.count_spending(cost_usd)

    def _bear(self, error: GhosteiError) -> None:
        self._outages += 1
        if not self._stopped and (self._outages >= _OUTAGES_IN_A_ROW or not isinstance(error, ModelUnavailable)):
            self._stopped = True
            log.warning("reader_stopped", cause=str(error))


def _next_question(scorer: Scorer, row: Row, attempts: Sequence[Trace], answers: Answers) -> Question | None:
    """Another model's readings count until this one has its own, so they keep nothing from being asked."""
    task = scorer.task(row["task"])
    own = ((each.key, answers.get(each.key)) for each in questions(task, attempts))
    unsure = questions(task, attempts, {key: answer for key, answer in own if answer is not None})
    return next((question for question in unsure if is_worth_asking(question, answers)), None)
