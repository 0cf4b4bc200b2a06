"""A run's judge, from the start of a process's work on the run to its end."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import anyio

from ghostei_engine.models import Budget, Model, ModelPool, ModelSettings
from ghostei_engine.monitoring.metrics import Metrics
from ghostei_engine.scoring.calls import Calls
from ghostei_engine.scoring.clerk import Clerk
from ghostei_engine.scoring.docket import Docket
from ghostei_engine.scoring.rounds import Brief
from ghostei_engine.store.reader import RunReader
from ghostei_engine.store.writer import Writer

if TYPE_CHECKING:
    from ghostei_engine.models.batch import BatchApi
    from ghostei_engine.scoring.batches import Batches


@dataclass(frozen=True, slots=True)
class Assignment:
    """A brief, and the model that is to carry it out."""

    brief: Brief
    settings: ModelSettings
    model: Model
    batch_api: "BatchApi | None"


def assign(pool: ModelPool, brief: Brief) -> Assignment | None:
    """None where there is no judge. Raises UsageError for a missing key or price, so it comes before any playing."""
    if not brief.rounds:
        return None
    settings = ModelSettings.model_validate(brief.rounds[-1].settings)
    batch_api = pool.batch_api(settings) if brief.rounds[-1].batch or brief.open_batches else None
    return Assignment(brief, settings, pool.model(settings), batch_api)


class Judge:
    """Takes the brief's episodes, and each that the writer commits as scored. Its failures reach no episode."""

    def __init__(
        self, assignment: Assignment, run: RunReader, writer: Writer, metrics: Metrics, budget: Budget | None
    ) -> None:
        self._brief = brief = assignment.brief
        number = len(brief.rounds) - 1
        # One seed for every round would fake a judge that always agrees with itself.
        seed = run.manifest.seed + number
        clerk = Clerk(run, assignment.settings)
        self._docket = docket = Docket(writer, metrics, number)
        self._calls = Calls(assignment.model, assignment.settings, clerk, docket, seed=seed)
        self._in_batches = brief.rounds[-1].batch
        self._batches: Batches | None = None
        if assignment.batch_api is not None:
            from ghostei_engine.scoring import batches

            self._batches = batches.Batches(
                assignment.batch_api,
                clerk,
                docket,
                writer,
                folder=run.folder,
                budget=budget,
                metrics=metrics,
                seed=seed,
            )
        self._closed = anyio.Event()
        self._sent = {episode for batch in brief.open_batches for episode in batch.episodes}
        for episode in dict.fromkeys((*brief.waiting, *self._sent)):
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
                await self._batches.collect(self._brief.open_batches)
            for episode in () if self._in_batches else self._sent.intersection(self._docket.waiting):
                self._calls.add(episode)
            await self._closed.wait()
            self._calls.close()
        # Not before the episodes end: money that is set aside for a batch is missing to them for up to a day.
        if self._batches is not None and self._in_batches:
            await self._batches.judge_waiting()
        self._docket.check_empty()

    def _add(self, episode: int) -> None:
        self._docket.add(episode)
        if not (self._in_batches or episode in self._sent):
            self._calls.add(episode)
