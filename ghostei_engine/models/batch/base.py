"""What the batch APIs share: their requests, and the meaning of a result."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

import orjson

from ghostei_engine.errors import GhosteiError, RunPaused
from ghostei_engine.models.batch.draft import Draft
from ghostei_engine.models.batch.http import BatchHttp
from ghostei_engine.models.body import Body
from ghostei_engine.models.errors import ModelError, ModelUnavailable
from ghostei_engine.models.faults import Cause
from ghostei_engine.models.keys import Key
from ghostei_engine.models.messages import Message, Reply
from ghostei_engine.models.parameters import ParameterChoice
from ghostei_engine.models.prices import tariff_for
from ghostei_engine.models.retries import Retries
from ghostei_engine.models.settings import ModelSettings
from ghostei_engine.models.wire import wire_for

_PRICE_SHARE = 0.5
_PASSING = (Cause.THROTTLED, Cause.UNAVAILABLE, Cause.TIMEOUT, Cause.UNFINISHED, Cause.EMPTY)

Result = Reply | GhosteiError
"""ModelUnavailable means that the request got no answer and may be sent again. Other errors are as for a plain call."""


@dataclass(frozen=True, slots=True)
class Ended:
    results: Mapping[str, Result] = field(default_factory=dict)
    """By request id. A request may be missing."""
    problem: GhosteiError | None = None
    """What befell the batch as a whole, and so the requests that are missing."""
    too_large: bool = False
    """It was turned away for the tokens that the account has queued."""


@dataclass(frozen=True, slots=True)
class Search:
    """The look-up of a batch whose creation was never confirmed."""

    provider_id: str | None = None
    undecided: bool = False
    """Some batch may be the one, and cannot be told from others until it has ended."""


class BatchApi(ABC):
    """One model's batches. Calls fail as `Model.generate` does."""

    separator: ClassVar[bytes]
    """Between the requests of a draft."""

    def __init__(self, settings: ModelSettings) -> None:
        self._settings = settings
        self._base_url = settings.base_urls[0]
        self._wire = wire_for(settings)
        self._key = Key(settings)
        self._tariff = tariff_for(settings)
        self._choice = ParameterChoice(self._wire)
        self._http = BatchHttp(settings, self._key, self._wire.headers(self._key.value_for(self._base_url)))

    async def aclose(self) -> None:
        await self._http.client.aclose()

    def parameters(self, schema: Mapping[str, Any], seed: int) -> dict[str, Any]:
        return self._choice.for_call(schema, seed, self._choice.max_tokens)

    def estimate_usd(self, messages: Sequence[Message]) -> float:
        """A high estimate, or 0 where the price is not known."""
        return self._tariff.estimate_usd(messages, self._choice.max_tokens) * _PRICE_SHARE if self._tariff else 0.0

    async def request(self, request_id: str, parameters: Mapping[str, Any], messages: Sequence[Message]) -> bytes:
        body = Body(self._envelope(request_id, {**parameters, **self._wire.prompt(messages)}))
        return b"".join([piece async for piece in body])

    @abstractmethod
    def _envelope(self, request_id: str, body: Mapping[str, Any]) -> dict[str, Any]: ...

    @abstractmethod
    async def stage(self, name: str, draft: Draft) -> str:
        """Do what comes before `create` and costs nothing. Returns the clue that `create` and `find` need."""

    @abstractmethod
    async def create(self, name: str, clue: str, draft: Draft) -> str | None:
        """Returns the provider's id, or None if the batch may or may not exist. After an error it does not."""

    @abstractmethod
    async def find(self, clue: str, request_ids: Sequence[str]) -> Search: ...

    @abstractmethod
    async def poll(self, provider_id: str, parameters: Mapping[str, Any]) -> Ended | None:
        """None while the batch goes on. `parameters` are those of its requests."""

    def _result(self, status: int, body: object, sent: Mapping[str, Any]) -> Result:
        outcome = self._wire.read(status, {}, orjson.dumps(body))
        if isinstance(outcome, Reply):
            return replace(self._key.hide_in(outcome), cost_usd=self._cost_usd(outcome), parameters=sent)
        reason = self._key.quote(outcome.message)
        error: GhosteiError = ModelUnavailable(reason)
        if outcome.cause not in _PASSING and not self._choice.learn(outcome, sent, reason):
            error = Retries(self._settings, self._key).error(self._choice.blame(outcome, sent), self._base_url)
        if isinstance(error, ModelError) and outcome.paid_for is not None:
            error.cost_usd = self._cost_usd(outcome.paid_for) or 0.0
        return error

    def _cost_usd(self, reply: Reply) -> float | None:
        whole_usd = self._tariff.cost_usd(reply.usage) if self._tariff else None
        return whole_usd and whole_usd * _PRICE_SHARE

    def _not_run(self, why: str, *, cancelled: bool) -> GhosteiError:
        # Whoever cancelled a batch does not want it sent straight back.
        return RunPaused("its batch was cancelled") if cancelled else ModelUnavailable(self._key.quote(why))
