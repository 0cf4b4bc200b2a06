"""Requests to a batch API. They are off the step path, so httpx makes them."""

from collections.abc import AsyncIterator, Mapping
from contextlib import suppress
from typing import Any, TypeVar

import anyio
import httpx
import orjson
from pydantic import BaseModel, ValidationError
from yarl import URL

from ghostei_engine.models.errors import ModelError
from ghostei_engine.models.faults import CallFault, Cause, read_fault
from ghostei_engine.models.keys import Key
from ghostei_engine.models.retries import Retries
from ghostei_engine.models.settings import ModelSettings
from ghostei_engine.models.transport import proxy_for, tls_context

_MAX_PAGES = 100

_Shape = TypeVar("_Shape", bound=BaseModel)


class Created(BaseModel):
    id: str


class _Page(BaseModel):
    data: list[dict[str, Any]]
    has_more: bool = False


class BatchHttp:
    """Retries and fails as `Model.generate` does. A request's `options` are httpx's."""

    def __init__(self, settings: ModelSettings, key: Key, headers: Mapping[str, str]) -> None:
        self._settings = settings
        self._key = key
        self._base_url = settings.base_urls[0]
        # The proxy is chosen as for plain calls, and no .netrc may put its credentials in place of the key.
        self.client = httpx.AsyncClient(
            headers=headers,
            timeout=settings.timeout_s,
            proxy=proxy_for(URL(self._base_url)),
            verify=tls_context(),
            trust_env=False,
        )

    async def fetch(self, shape: type[_Shape], url: str, method: str = "GET", **options: Any) -> _Shape:
        return self._parsed(await self._persist(method, url, options), shape)

    async def lines(self, shape: type[_Shape], url: str) -> list[_Shape]:
        """A file of JSON Lines. A line of another shape is passed over."""
        found = []
        for line in (await self._persist("GET", url, {})).splitlines():
            with suppress(ValidationError):
                found.append(shape.model_validate_json(line))
        return found

    async def listed(self, shape: type[_Shape], url: str, cursor: str) -> AsyncIterator[_Shape]:
        """The account's batches, newest first."""
        query: dict[str, object] = {"limit": 100}
        for _ in range(_MAX_PAGES):
            page = await self.fetch(_Page, url, params=query)
            for item in page.data:
                yield self._parsed(orjson.dumps(item), shape)
            if not (page.has_more and page.data):
                return
            query[cursor] = page.data[-1].get("id")

    async def create(self, url: str, **options: Any) -> str | None:
        """The new id, or None if it is not known whether the batch was made.

        Neither API takes an idempotency key, so this is sent again only after a clear refusal.
        """
        content = await self._persist("POST", url, options, in_doubt=(Cause.UNAVAILABLE, Cause.TIMEOUT, Cause.NONSENSE))
        try:
            return Created.model_validate_json(content).id
        except ValidationError:
            return None

    async def _persist(
        self, method: str, url: str, options: Mapping[str, Any], in_doubt: tuple[Cause, ...] = ()
    ) -> bytes:
        """Empty after a fault that is `in_doubt`."""
        retries = Retries(self._settings, self._key)
        while isinstance(outcome := await self._try(method, url, options), CallFault):
            if outcome.cause in in_doubt:
                return b""
            if (wait_s := retries.wait_s(outcome)) is None:
                raise retries.error(outcome, self._base_url)
            retries.count += 1
            await anyio.sleep(wait_s)
        return outcome

    async def _try(self, method: str, url: str, options: Mapping[str, Any]) -> bytes | CallFault:
        try:
            response = await self.client.request(method, url, **options)
        except httpx.HTTPError as error:
            cause = Cause.TIMEOUT if isinstance(error, httpx.TimeoutException) else Cause.UNAVAILABLE
            return CallFault(cause, str(error) or type(error).__name__)
        if response.is_success:
            return response.content
        document: Any = response.text
        with suppress(ValueError):
            document = orjson.loads(response.content)
        fault = read_fault(response.status_code, response.headers, document)
        # Here these are no reply: nothing was run.
        return CallFault(Cause.BAD_REQUEST, fault.message) if fault.cause in (Cause.BLOCKED, Cause.CAP_SPENT) else fault

    def _parsed(self, content: bytes, shape: type[_Shape]) -> _Shape:
        try:
            return shape.model_validate_json(content)
        except ValidationError as error:
            said = self._key.quote(content.decode(errors="replace"))
            raise ModelError(f"{self._base_url} does not answer as a batch API does: {said}") from error
