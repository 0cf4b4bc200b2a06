"""Anthropic's Message Batches API."""

from collections.abc import AsyncIterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote, urlsplit

from pydantic import BaseModel

from ghostei_engine.models.batch.base import BatchApi, Ended, Result, Search
from ghostei_engine.models.batch.draft import Draft

_OPENING, _CLOSING = b'{"requests":[', b"]}"
# A result names the type of its error, where a plain call would have had a status.
_STATUSES = {
    "invalid_request_error": 400,
    "authentication_error": 401,
    "billing_error": 402,
    "permission_error": 403,
    "not_found_error": 404,
    "request_too_large": 413,
    "rate_limit_error": 429,
    "overloaded_error": 529,
}


class _Batch(BaseModel):
    id: str
    processing_status: str
    request_counts: dict[str, int] = {}
    results_url: str | None = None
    archived_at: str | None = None


class _Failure(BaseModel):
    error: dict[str, Any] = {}


class _Result(BaseModel):
    type: str
    message: Any = None
    error: _Failure | None = None


class _Line(BaseModel):
    custom_id: str
    result: _Result


@dataclass(frozen=True, slots=True)
class _Requests:
    """The body that creates a batch, streamed from disk as often as it is sent."""

    draft: Draft

    async def __aiter__(self) -> AsyncIterator[bytes]:
        yield _OPENING
        async for piece in self.draft.slices():
            yield piece
        yield _CLOSING


class AnthropicBatches(BatchApi):
    """A batch here carries no label. The clue is the newest batch before ours, which bounds the search for it."""

    separator = b","

    @property
    def _url(self) -> str:
        return f"{self._wire.url(self._base_url)}/batches"

    def _envelope(self, request_id: str, body: Mapping[str, Any]) -> dict[str, Any]:
        return {"custom_id": request_id, "params": body}

    async def stage(self, name: str, draft: Draft) -> str:
        newest = await anext(self._http.listed(_Batch, self._url, "after_id"), None)
        return newest.id if newest else ""

    async def create(self, name: str, clue: str, draft: Draft) -> str | None:
        headers = {"content-type": "application/json", "content-length": str(len(_OPENING + _CLOSING) + draft.size)}
        return await self._http.create(self._url, content=_Requests(draft), headers=headers)

    async def find(self, clue: str, request_ids: Sequence[str]) -> Search:
        """A later batch of the same size may be another program's. Only the ids in its results can tell."""
        undecided = False
        async for batch in self._http.listed(_Batch, self._url, "after_id"):
            if batch.id == clue:
                break
            if sum(batch.request_counts.values()) != len(request_ids):
                continue
            if batch.processing_status != "ended":
                undecided = True
            elif not {line.custom_id for line in await self._lines(batch)}.isdisjoint(request_ids):
                return Search(batch.id)
        return Search(undecided=undecided)

    async def poll(self, provider_id: str, parameters: Mapping[str, Any]) -> Ended | None:
        batch = await self._http.fetch(_Batch, f"{self._url}/{quote(provider_id, safe='')}")
        if batch.processing_status != "ended":
            return None
        return Ended({line.custom_id: self._meaning(line.result, parameters) for line in await self._lines(batch)})

    async def _lines(self, batch: _Batch) -> list[_Line]:
        if batch.archived_at is not None:
            return []
        # The key goes to the server that the user named and to no other. Behind a gateway, results_url is another.
        origin = "{0.scheme}://{0.netloc}/".format(urlsplit(self._url))
        given = batch.results_url or ""
        url = given if given.startswith(origin) else f"{self._url}/{quote(batch.id, safe='')}/results"
        return await self._http.lines(_Line, url)

    def _meaning(self, result: _Result, sent: Mapping[str, Any]) -> Result:
        if result.type == "succeeded":
            return self._result(200, result.message, sent)
        if result.error is not None:
            error = result.error.error
            return self._result(_STATUSES.get(str(error.get("type")), 500), {"error": error}, sent)
        return self._not_run(f"the request's result is {result.type}", cancelled=result.type == "canceled")
