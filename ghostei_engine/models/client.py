"""A model behind HTTP: one call, from the first try to the reply."""

import time
from collections.abc import Mapping, Sequence
from contextlib import AbstractAsyncContextManager, nullcontext
from dataclasses import replace
from typing import Any

import anyio
import structlog

from ghostei_engine.models.body import Body
from ghostei_engine.models.budget import Budget
from ghostei_engine.models.errors import ModelError
from ghostei_engine.models.faults import CallFault, Cause
from ghostei_engine.models.funding import Funds, funded
from ghostei_engine.models.keys import Key
from ghostei_engine.models.messages import Message, Reply
from ghostei_engine.models.observer import ModelObserver
from ghostei_engine.models.parameters import ParameterChoice
from ghostei_engine.models.prices import Tariff
from ghostei_engine.models.replicas import Replica, choose
from ghostei_engine.models.retries import Retries
from ghostei_engine.models.track_record import TrackRecord
from ghostei_engine.models.wire import Wire

log = structlog.get_logger(__name__)

_REPLICA_FAULTS = (Cause.UNAVAILABLE, Cause.UNFINISHED, Cause.EMPTY, Cause.TIMEOUT, Cause.NONSENSE, Cause.OVERSIZED)


class HttpModel:
    """Implements `Model`. A `budget` needs a `tariff`."""

    def __init__(
        self,
        wire: Wire,
        key: Key,
        replicas: Sequence[Replica],
        *,
        tariff: Tariff | None,
        budget: Budget | None,
        observer: ModelObserver,
    ) -> None:
        self.name = wire.settings.model
        self.vision = wire.settings.vision
        self.image_pixels = wire.settings.image_pixels
        self._settings = wire.settings
        self._wire = wire
        self._key = key
        self._replicas = replicas
        self._tariff = tariff
        self._budget = budget
        self._observer = observer
        self._parameters = ParameterChoice(wire)
        self._record = TrackRecord(wire.settings)

    async def generate(
        self, messages: Sequence[Message], *, schema: Mapping[str, Any] | None = None, seed: int | None = None
    ) -> Reply:
        self._record.open_calls += 1
        try:
            return await self._call(messages, schema, seed)
        finally:
            self._record.open_calls -= 1

    async def _call(self, messages: Sequence[Message], schema: Mapping[str, Any] | None, seed: int | None) -> Reply:
        prompt = self._wire.prompt(messages)
        retries = Retries(self._settings, self._key)
        failed_tries, wasted_usd = list[str](), 0.0
        while True:
            async with self._funded(messages) as funds:
                sent = self._parameters.for_call(schema, seed, funds.max_tokens)
                replica, outcome = await self._try(Body(sent | prompt), again=retries.count > 0)
                funds.outcome = outcome
            if isinstance(outcome, Reply):
                outcome = self._record.checked(messages, outcome)
            if isinstance(outcome, Reply):
                cost_usd = (outcome.cost_usd or 0.0) + wasted_usd if wasted_usd else outcome.cost_usd
                return replace(
                    outcome, parameters=sent, retries=retries.count, failed_tries=tuple(failed_tries), cost_usd=cost_usd
                )
            reason = self._key.quote(outcome.message)
            if outcome.cause is not Cause.THROTTLED:
                failed_tries.append(reason)
            if outcome.paid_for is not None:
                wasted_usd += outcome.paid_for.cost_usd or 0.0
            wait_s = 0.0 if self._parameters.learn(outcome, sent, reason) else retries.wait_s(outcome)
            if wait_s is None:
                error = retries.error(self._record.last_word(self._parameters.blame(outcome, sent)), replica.base_url)
                if isinstance(error, ModelError):
                    error.cost_usd = wasted_usd
                raise error
            retries.count += 1
            self._observer.retried(self.name, outcome.cause.value)
            log.debug("model_call_retried", model=self.name, cause=outcome.cause.value, wait_s=wait_s, reason=reason)
            await anyio.sleep(wait_s)

    def _funded(self, messages: Sequence[Message]) -> AbstractAsyncContextManager[Funds]:
        if self._budget is None or self._tariff is None:
            return nullcontext(Funds(self._parameters.max_tokens))
        return funded(self._budget, self._tariff, self._parameters, messages)

    async def _try(self, body: Body, *, again: bool) -> tuple[Replica, Reply | CallFault]:
        replica = choose(self._replicas)
        ticket = await replica.limiter.acquire(again=again)
        try:
            outcome = await self._exchange(replica, body)
            if isinstance(outcome, Reply):
                replica.resting_until = 0.0
                replica.limiter.succeeded(ticket)
            elif outcome.cause is Cause.THROTTLED:
                # A wait that pauses the run must not also hold the calls that are queued behind this one.
                bearable = (outcome.wait_s or 0.0) <= self._settings.max_throttle_s
                replica.limiter.rejected(ticket, outcome.wait_s if bearable else None)
                self._observer.throttled(self.name, replica.base_url)
            elif outcome.cause in _REPLICA_FAULTS:
                replica.rest()
            return replica, outcome
        finally:
            replica.limiter.release()

    async def _exchange(self, replica: Replica, body: Body) -> Reply | CallFault:
        self._observer.call_started(self.name)
        started = time.monotonic()
        label, reply = "cancelled", None
        try:
            answer = await replica.route.post(body, timeout_s=self._settings.timeout_s)
            latency_s = time.monotonic() - started
            outcome = (
                answer
                if isinstance(answer, CallFault)
                else self._wire.read(answer.status, answer.headers, answer.content)
            )
            if isinstance(outcome, CallFault):
                label = outcome.cause.value
                reply = outcome.paid_for and self._priced_and_cleaned(outcome.paid_for, latency_s)
                return replace(outcome, paid_for=reply)
            label, reply = outcome.finish, self._priced_and_cleaned(outcome, latency_s)
            return reply
        finally:
            self._observer.call_finished(self.name, label, time.monotonic() - started, reply)

    def _priced_and_cleaned(self, reply: Reply, latency_s: float) -> Reply:
        """The user's own prices come before what the server says that it billed, and that before the listed ones."""
        cost_usd = reply.cost_usd
        if self._tariff is not None and (cost_usd is None or self._settings.price is not None):
            cost_usd = self._tariff.cost_usd(reply.usage)
        return replace(self._key.hide_in(reply), cost_usd=cost_usd, latency_s=latency_s)
