"""Judge episodes by plain calls, beside the episodes that are still being played."""

import math

import anyio
import structlog

from ghostei_engine.errors import GhosteiError, RunPaused
from ghostei_engine.models import Model, ModelError, ModelRejected, ModelSettings, ModelUnavailable
from ghostei_engine.scoring.cases import CaseBuilder
from ghostei_engine.scoring.queue import JudgeQueue
from ghostei_judge.prompt import SCHEMA

log = structlog.get_logger()

DEFAULT_CALLS_AT_ONCE = 32

_MAX_CALLS_AT_ONCE = 256
_REST_S = 30.0
_OUTAGES_IN_A_ROW = 5


class Calls:
    """A case is loaded only when a call is free to take it, which bounds the memory."""

    def __init__(
        self, model: Model, settings: ModelSettings, cases: CaseBuilder, queue: JudgeQueue, *, seed: int
    ) -> None:
        self._model = model
        self._cases = cases
        self._queue = queue
        self._seed = seed
        asked = settings.max_concurrency and settings.max_concurrency * len(settings.base_urls)
        self._callers = min(asked or DEFAULT_CALLS_AT_ONCE, _MAX_CALLS_AT_ONCE)
        self._entrance, self._arrivals = anyio.create_memory_object_stream[int](math.inf)
        self._closed = anyio.Event()
        self._outages = 0

    def add(self, episode: int) -> None:
        if not (self._queue.stopped or self._closed.is_set()):
            self._entrance.send_nowait(episode)

    def close(self) -> None:
        """No more episodes will come."""
        self._entrance.close()
        self._closed.set()

    async def work(self) -> None:
        """Returns once it is closed and has done what it can. The judge's failures go to the queue."""
        try:
            async with anyio.create_task_group() as callers:
                for _ in range(self._callers):
                    callers.start_soon(self._take_turns)
        finally:
            self.close()
            self._arrivals.close()

    async def _take_turns(self) -> None:
        async for episode in self._arrivals:
            if self._queue.stopped:
                return
            try:
                await self._judge(episode)
                self._outages = 0
            except ModelUnavailable as error:
                self._queue.settle({}, error.cost_usd)
                await self._bear_outage(episode, error)
            except (RunPaused, ModelRejected) as error:
                self._queue.stop(error)
            except GhosteiError as error:
                cost_usd = error.cost_usd if isinstance(error, ModelError) else 0.0
                self._queue.settle({episode: (self._cases.unjudged(str(error)), None)}, cost_usd)

    async def _judge(self, episode: int) -> None:
        reply = await self._model.generate(await self._cases.prompt(episode), schema=SCHEMA, seed=self._seed)
        # The reply is paid for, so Ctrl-C waits a moment for it to be read and stored.
        with anyio.CancelScope(shield=True):
            judgment = await self._cases.judgment(episode, reply)
            self._queue.settle({episode: (judgment, reply)}, reply.cost_usd or 0.0)

    async def _bear_outage(self, episode: int, error: ModelUnavailable) -> None:
        """While episodes are being played, waiting for the server costs nothing. After that, patience is short."""
        self._queue.note(error)
        self._outages += 1
        if not self._closed.is_set():
            if self._outages == 1:
                log.warning("judge_unavailable", cause=str(error))
            self.add(episode)
            with anyio.move_on_after(_REST_S):
                await self._closed.wait()
        elif self._outages >= _OUTAGES_IN_A_ROW:
            self._queue.stop(error)
