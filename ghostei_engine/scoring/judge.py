"""A run's judge, from the start of a process's work on the run to its end."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import anyio

from ghostei_engine.models import Budget, Model, ModelPool, ModelSettings
from ghostei_engine.models.pinned import PinnedModel
from ghostei_engine.monitoring.metrics import Metrics
from ghostei_engine.scoring.calls import Calls
from ghostei_engine.scoring.cases import CaseBuilder
from ghostei_engine.scoring.queue import JudgeQueue
from ghostei_engine.scoring.rounds import JudgeWork
from ghostei_engine.store.reader import RunReader
from ghostei_engine.store.summaries import answering_judges
from ghostei_engine.store.writer import Writer

if TYPE_CHECKING:
    from ghostei_engine.models.batch import BatchApi
    from ghostei_engine.scoring.batches import Batches


@dataclass(frozen=True, slots=True)
class Assignment:
    """The judge's work, and the model that is to do it."""

    work: JudgeWork
    settings: ModelSettings
    model: Model
    batch_api: "BatchApi | None"


def assign(pool: ModelPool, work: JudgeWork) -> Assignment | None:
    """None where there is no judge. Raises UsageError for a missing key or price, so it comes before any playing."""
    if not work.rounds:
        return None
    settings = ModelSettings.model_validate(work.rounds[work.number].settings)
    batch_api = pool.batch_api(settings) if work.rounds[work.number].batch or work.open_batches else None
    return Assignment(work, settings, pool.model(settings), batch_api)


class Judge:
    """Takes the episodes that wait, and each that the writer commits as scored. Its failures reach no episode."""

    def __init__(
        self, assignment: Assignment, run: RunReader, writer: Writer, metrics: Metrics, budget: Budget | None
    ) -> None:
        self._work = work = assignment.work
        number = work.number
        # One seed for every round would fake a judge that always agrees with itself.
        seed = run.manifest.seed + number
        cases = CaseBuilder(run, assignment.settings)
        self._queue = queue = JudgeQueue(writer, metrics, work)
        model = PinnedModel(assignment.model, answering_judges(run, number), writer.count_spending)
        self._calls = Calls(model, assignment.settings, cases, queue, seed=seed)
        self._in_batches = work.rounds[number].batch
        self._batches: Batches | None = None
        if assignment.batch_api is not None:
            from ghostei_engine.scoring import batches

            self._batches = batches.Batches(
                assignment.batch_api,
                cases,
                queue,
                writer,
                folder=run.folder,
                budget=budget,
                metrics=metrics,
                seed=seed,
            )
        self._closed = anyio.Event()
        self._sent = {episode for batch in work.open_batches for episode in batch.episodes}
        for episode in dict.fromkeys((*work.waiting, *self._sent)):
            self._add(episode)
        writer.on_scored = self._add

    def close(self) -> None:
        """No more episodes will be scored."""
        self._closed.set()

    async def work(self) -> None:
        """Returns after `close`, or raises RunPaused then if episodes are left waiting."""
        async with anyio.create_task_group() as group:
            group.start_soon(self._calls.work)
            if self._batches is not None:
                await self._batches.collect(self._work.open_batches)
            for episode in () if self._in_batches else self._sent.intersection(self._queue.waiting):
                self._calls.add(episode)
            await self._closed.wait()
            self._calls.close()
        # Not before the episodes end: money that is set aside for a batch is missing to them for up to a day.
        if self._batches is not None and self._in_batches:
            await self._batches.judge_waiting()
        self._queue.check_done()

    def _add(self, episode: int) -> None:
        self._queue.add(episode)
        if not (self._in_batches or episode in self._sent):
            self._calls.add(episode)
