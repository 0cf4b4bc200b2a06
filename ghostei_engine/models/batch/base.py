"""What the batch APIs share: their requests, their retries, and the meaning of a result."""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, ClassVar, TypeVar
from urllib.parse import urlencode

import anyio
import orjson
from pydantic import BaseModel, ValidationError

from ghostei_engine.errors import GhosteiError, RunPaused
from ghostei_engine.models.batch.draft import Draft
from ghostei_engine.models.body import Body, Payload
from ghostei_engine.models.errors import ModelError, ModelUnavailable
from ghostei_engine.models.faults import Cause, Fault, read_fault
from ghostei_engine.models.keys import Key
from ghostei_engine.models.messages import Message, Reply
from ghostei_engine.models.parameters import ParameterChoice
from ghostei_engine.models.prices import tariff_for
from ghostei_engine.models.retries import Retries
from ghostei_engine.models.settings import ModelSettings
from ghostei_engine.models.transport import Connections, Response, Route
from ghostei_engine.models.wire import wire_for

_PRICE_SHARE = 0.5
_SLOWEST_BYTES_A_SECOND = 100_000
_DOWNLOAD_S = 1800.0
_MAX_PAGES = 100
_PASSING = (Cause.THROTTLED, Cause.UNAVAILABLE, Cause.TIMEOUT, Cause.UNFINISHED, Cause.EMPTY)

_Shape = TypeVar("_Shape", bound=BaseModel)

Result = Reply | GhosteiError
"""ModelUnavailable means that the request was not run and may be sent again. Other errors are as for a plain call."""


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


class _Created(BaseModel):
    id: str


class _Page(BaseModel):
    data: list[dict[str, Any]]
    has_more: bool = False


class BatchApi(ABC):
    """One model's batches. Calls fail as `Model.generate` does."""

    separator: ClassVar[bytes]
    """Between the requests of a draft."""

    def __init__(self, settings: ModelSettings, connections: Connections) -> None:
        self._settings = settings
        self._connections = connections
        self._base_url = settings.base_urls[0]
        self._wire = wire_for(settings)
        self._key = Key(settings)
        self._tariff = tariff_for(settings)
        self._choice = ParameterChoice(self._wire)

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
            whole_usd = self._tariff.cost_usd(outcome.usage) if self._tariff else None
            return replace(self._key.hide_in(outcome), cost_usd=whole_usd and whole_usd * _PRICE_SHARE, parameters=sent)
        reason = self._key.quote(outcome.message)
        if outcome.cause in _PASSING or self._choice.learn(outcome, sent, reason):
            return ModelUnavailable(reason)
        return Retries(self._settings, self._key).error(self._choice.blame(outcome, sent), self._base_url)

    def _not_run(self, why: str, *, cancelled: bool) -> GhosteiError:
        # Whoever cancelled a batch does not want it sent straight back.
        return RunPaused("its batch was cancelled") if cancelled else ModelUnavailable(self._key.quote(why))

    async def _get(self, url: str, shape: type[_Shape]) -> _Shape:
        return self._parsed(
            await self._persist(partial(self._route(url).get, timeout_s=self._settings.timeout_s)), shape
        )

    async def _listed(self, url: str, cursor: str, shape: type[_Shape]) -> AsyncIterator[_Shape]:
        """The account's batches, newest first."""
        query: dict[str, object] = {"limit": 100}
        for _ in range(_MAX_PAGES):
            page = await self._get(f"{url}?{urlencode(query)}", _Page)
            for item in page.data:
                yield self._parsed(orjson.dumps(item), shape)
            if not (page.has_more and page.data):
                return
            query[cursor] = page.data[-1].get("id")

    async def _download(self, url: str, shape: type[_Shape], take: Callable[[_Shape], None]) -> None:
        """`take` may get a line again after a retry. A line of another shape is passed over."""

        def each_line(line: bytes) -> None:
            with suppress(ValidationError):
                take(shape.model_validate_json(line))

        await self._persist(partial(self._route(url).get, timeout_s=_DOWNLOAD_S, each_line=each_line))

    async def _upload(self, url: str, payload: Payload) -> str:
        return self._parsed(await self._persist(partial(self._post, url, payload)), _Created).id

    async def _create(self, url: str, payload: Payload) -> str | None:
        """Neither API takes an idempotency key, so this is sent again only after a clear refusal."""
        retries = Retries(self._settings, self._key)
        while isinstance(outcome := _content(await self._post(url, payload)), Fault):
            if outcome.cause in (Cause.UNAVAILABLE, Cause.TIMEOUT, Cause.NONSENSE, Cause.OVERSIZED):
                return None
            await self._wait(retries, outcome)
        try:
            return _Created.model_validate_json(outcome).id
        except ValidationError:
            return None

    async def _post(self, url: str, payload: Payload) -> Response | Fault:
        timeout_s = self._settings.timeout_s + payload.size / _SLOWEST_BYTES_A_SECOND
        return await self._route(url).post(payload, timeout_s=timeout_s)

    async def _persist(self, send: Callable[[], Awaitable[Response | Fault]]) -> bytes:
        retries = Retries(self._settings, self._key)
        while isinstance(outcome := _content(await send()), Fault):
            await self._wait(retries, outcome)
        return outcome

    async def _wait(self, retries: Retries, fault: Fault) -> None:
        if (wait_s := retries.wait_s(fault)) is None:
            raise retries.error(fault, self._base_url)
        retries.count += 1
        await anyio.sleep(wait_s)

    def _route(self, url: str) -> Route:
        return self._connections.route(url, self._wire.headers(self._key.value_for(self._base_url)))

    def _parsed(self, content: bytes, shape: type[_Shape]) -> _Shape:
        try:
            return shape.model_validate_json(content)
        except ValidationError as error:
            said = self._key.quote(content.decode(errors="replace"))
            raise ModelError(f"{self._base_url} does not answer as a batch API does: {said}") from error


def _content(answer: Response | Fault) -> bytes | Fault:
    if isinstance(answer, Fault):
        return answer
    if 200 <= answer.status < 300:
        return answer.content
    try:
        document = orjson.loads(answer.content)
    except orjson.JSONDecodeError:
        document = answer.content.decode(errors="replace")
    fault = read_fault(answer.status, answer.headers, document)
    # Here a filter is no reply: nothing was run.
    return replace(fault, cause=Cause.BAD_REQUEST) if fault.cause is Cause.BLOCKED else fault
