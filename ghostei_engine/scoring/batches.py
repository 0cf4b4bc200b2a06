"""Judge episodes through a provider's batch API, paying for each once however the process ends.

A batch is stored before it is asked for, and leaves the store in the transaction that takes in its results.
"""

import math
import secrets
import tempfile
import time
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import anyio
import structlog

from ghostei_engine.errors import GhosteiError, RunPaused
from ghostei_engine.models import Budget, ModelError, ModelUnavailable, Reply
from ghostei_engine.models.batch import BatchApi, Draft, Ended
from ghostei_engine.monitoring.metrics import Metrics
from ghostei_engine.scoring.cases import CaseBuilder, DamagedEvidence
from ghostei_engine.scoring.queue import Answer, JudgeQueue
from ghostei_engine.store.records import OpenBatch
from ghostei_engine.store.writer import Writer
from ghostei_farm.timeouts import TIMEOUTS
from ghostei_judge.prompt import SCHEMA

log = structlog.get_logger()

_LONGEST_POLL_S = 60.0
_FAILED_POLLS_IN_A_ROW = 5
_IDLE_PASSES = 3


class Batches:
    def __init__(
        self,
        api: BatchApi,
        cases: CaseBuilder,
        queue: JudgeQueue,
        writer: Writer,
        *,
        folder: Path,
        budget: Budget | None,
        metrics: Metrics,
        seed: int,
    ) -> None:
        self._api = api
        self._cases = cases
        self._queue = queue
        self._writer = writer
        self._folder = folder
        self._budget = budget
        self._metrics = metrics
        self._seed = seed
        self._most_at_once: float = math.inf
        """Cases that the account may have queued, as far as its refusals have shown."""

    async def judge_waiting(self) -> None:
        """Send what is on the queue, and send again what a batch did not run, for as long as that gets anywhere."""
        idle_passes = 0
        while (waiting := self._queue.waiting) and not self._queue.stopped and idle_passes < _IDLE_PASSES:
            before = (len(waiting), self._most_at_once)
            await self.collect(await self._send(deque(waiting[: int(min(len(waiting), self._most_at_once))])))
            idle_passes = idle_passes + 1 if (len(self._queue.waiting), self._most_at_once) == before else 0

    async def collect(self, batches: Sequence[OpenBatch]) -> None:
        """Wait for each and store its results. One that cannot be reached stays open, and stops the judge."""
        for batch in batches:
            try:
                await self._wait_for(batch)
            except GhosteiError as error:
                self._queue.stop(
                    RunPaused(
                        f"the batch {batch.provider_id or batch.name} stays open: {error}. "
                        "If it is gone for good, use `judge --abandon-batches`"
                    )
                )
                return

    async def _send(self, episodes: deque[int]) -> list[OpenBatch]:
        sent: list[OpenBatch] = []
        try:
            while episodes and all(batch.provider_id for batch in sent[-1:]):
                with tempfile.TemporaryFile(dir=self._folder) as file:
                    draft = Draft(file, self._api.separator)
                    batch = await self._gather(episodes, draft)
                    if not draft.count:
                        break
                    sent.append(await self._create(batch, draft))
        except (GhosteiError, OSError) as error:
            cause = error if isinstance(error, GhosteiError) else RunPaused(f"{self._folder}: {error.strerror}")
            # Those that are out mostly cost less than was set aside, so the next pass may find the money.
            (self._queue.note if sent else self._queue.stop)(cause)
        return sent

    async def _gather(self, episodes: deque[int], draft: Draft) -> OpenBatch:
        """Move as many episodes into the draft as its limits and the budget allow."""
        name, parameters = f"ghostei-{secrets.token_hex(8)}", self._api.parameters(SCHEMA, self._seed)
        taken, reserved_usd = list[int](), 0.0
        while episodes:
            try:
                messages = await self._cases.prompt(episodes[0])
            except DamagedEvidence as error:
                self._queue.settle({episodes.popleft(): (self._cases.unjudged(str(error)), None)}, 0.0)
                continue
            request = await self._api.request(f"{name}-{episodes[0]}", parameters, messages)
            estimate_usd, budget = self._api.estimate_usd(messages), self._budget
            if budget is not None and budget.spent_usd + reserved_usd + estimate_usd > budget.limit_usd:
                if not taken:
                    raise budget.reached(estimate_usd)
                break
            if not draft.has_room(request):
                break
            await draft.add(request)
            taken.append(episodes.popleft())
            reserved_usd += estimate_usd
        return OpenBatch(
            round=self._queue.round,
            name=name,
            episodes=taken,
            parameters=parameters,
            reserved_usd=reserved_usd,
            started_at=time.time(),
            clue="",
        )

    async def _create(self, batch: OpenBatch, draft: Draft) -> OpenBatch:
        batch = replace(batch, clue=await self._api.stage(batch.name, draft))
        self._writer.keep_batch(batch, self._charged(batch.reserved_usd))
        self._metrics.progress.spent_usd += batch.reserved_usd
        await self._writer.flush()
        try:
            batch = replace(batch, provider_id=await self._api.create(batch.name, batch.clue, draft))
        except GhosteiError:
            self._close(batch, {}, 0.0)
            raise
        self._writer.keep_batch(batch)
        log.info("judge_batch_sent", batch=batch.provider_id, name=batch.name, cases=draft.count, bytes=draft.size)
        return batch

    async def _wait_for(self, batch: OpenBatch) -> None:
        failures, give_up_at = 0, time.monotonic() + TIMEOUTS.batch_appears_s
        for wait_s in _poll_waits():
            try:
                if batch.provider_id is None:
                    is_late = time.monotonic() >= give_up_at
                    search = await self._api.find(batch.clue, list(_request_ids(batch)))
                    if search.provider_id is not None:
                        self._writer.keep_batch(batch := replace(batch, provider_id=search.provider_id))
                    elif is_late and not search.undecided:
                        self._queue.note(ModelUnavailable("the provider never confirmed a batch, and lists none"))
                        self._close(batch, {}, 0.0)
                        return
                if batch.provider_id and (ended := await self._api.poll(batch.provider_id, batch.parameters)):
                    await self._take_in(batch, ended)
                    return
                failures = 0
            except ModelUnavailable:
                if (failures := failures + 1) >= _FAILED_POLLS_IN_A_ROW:
                    raise
            await anyio.sleep(wait_s)

    async def _take_in(self, batch: OpenBatch, ended: Ended) -> None:
        answers: dict[int, Answer] = {}
        cost_usd = 0.0
        for request_id, episode in _request_ids(batch).items():
            result = ended.results.get(request_id) or ended.problem or ModelUnavailable("its batch held no result")
            if isinstance(result, ModelError):
                cost_usd += result.cost_usd
            if isinstance(result, Reply):
                answers[episode] = (await self._cases.judgment(episode, result), result)
                unpriced_usd = 0.0 if result.finish == "blocked" else batch.reserved_usd / len(batch.episodes)
                cost_usd += unpriced_usd if result.cost_usd is None else result.cost_usd
            elif isinstance(result, ModelUnavailable):
                self._queue.note(result)
            elif isinstance(result, ModelError):
                answers[episode] = (self._cases.unjudged(str(result)), None)
            else:
                self._queue.stop(result)
        if ended.too_large:
            self._most_at_once = max(1, min(self._most_at_once, len(batch.episodes) // 2))
        self._close(batch, answers, cost_usd)

    def _close(self, batch: OpenBatch, answers: Mapping[int, Answer], cost_usd: float) -> None:
        self._queue.settle(answers, self._charged(cost_usd - batch.reserved_usd), closing=batch.name)
        self._metrics.progress.spent_usd -= batch.reserved_usd
        for judgment, reply in answers.values():
            if reply is not None:
                self._metrics.call_started(judgment.model)
                self._metrics.call_finished(judgment.model, reply.finish, time.time() - batch.started_at, reply)

    def _charged(self, usd: float) -> float:
        if self._budget is not None:
            self._budget.spent_usd += usd
        return usd


def _request_ids(batch: OpenBatch) -> dict[str, int]:
    return {f"{batch.name}-{episode}": episode for episode in batch.episodes}


def _poll_waits() -> Iterator[float]:
    wait_s = TIMEOUTS.first_batch_poll_s
    while True:
        yield wait_s
        wait_s = min(wait_s * 1.5, _LONGEST_POLL_S)
