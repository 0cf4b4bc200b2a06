"""OpenAI's Batch API: upload a file of requests, then make a batch of it."""

from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import quote

from pydantic import BaseModel

from ghostei_engine.models.batch.base import BatchApi, Ended, Result, Search
from ghostei_engine.models.batch.draft import Draft
from ghostei_engine.models.batch.http import Created

_ENDPOINT = "/v1/chat/completions"
_ENDINGS = ("completed", "failed", "expired", "cancelled")


class _Error(BaseModel):
    code: str | None = None
    message: str | None = None

    def __str__(self) -> str:
        return ": ".join(filter(None, (self.code, self.message)))


class _Errors(BaseModel):
    data: list[_Error] | None = None


class _Batch(BaseModel):
    id: str
    status: str
    input_file_id: str | None = None
    output_file_id: str | None = None
    error_file_id: str | None = None
    errors: _Errors | None = None


class _Response(BaseModel):
    status_code: int
    body: Any = None


class _Line(BaseModel):
    custom_id: str
    response: _Response | None = None
    error: _Error | None = None


class OpenAIBatches(BatchApi):
    """The clue is the id of the uploaded file, which the batch names."""

    separator = b"\n"

    def _envelope(self, request_id: str, body: Mapping[str, Any]) -> dict[str, Any]:
        return {"custom_id": request_id, "method": "POST", "url": _ENDPOINT, "body": body}

    async def stage(self, name: str, draft: Draft) -> str:
        form: dict[str, Any] = {"data": {"purpose": "batch"}, "files": {"file": (f"{name}.jsonl", draft.file)}}
        return (await self._http.fetch(Created, f"{self._base_url}/files", "POST", **form)).id

    async def create(self, name: str, clue: str, draft: Draft) -> str | None:
        fields = {"input_file_id": clue, "endpoint": _ENDPOINT, "completion_window": "24h", "metadata": {"name": name}}
        return await self._http.create(f"{self._base_url}/batches", json=fields)

    async def find(self, clue: str, request_ids: Sequence[str]) -> Search:
        async for batch in self._http.listed(_Batch, f"{self._base_url}/batches", "after"):
            if batch.input_file_id == clue:
                return Search(batch.id)
        return Search()

    async def poll(self, provider_id: str, parameters: Mapping[str, Any]) -> Ended | None:
        batch = await self._http.fetch(_Batch, f"{self._base_url}/batches/{quote(provider_id, safe='')}")
        if batch.status not in _ENDINGS:
            return None
        results: dict[str, Result] = {}
        cancelled = batch.status == "cancelled"
        # An expired or cancelled batch still returns, and bills, what it had finished.
        for file_id in filter(None, (batch.error_file_id, batch.output_file_id)):
            for line in await self._http.lines(_Line, f"{self._base_url}/files/{quote(file_id, safe='')}/content"):
                if line.response is not None:
                    results[line.custom_id] = self._result(line.response.status_code, line.response.body, parameters)
                else:
                    results[line.custom_id] = self._not_run(str(line.error), cancelled=cancelled)
        errors = (batch.errors or _Errors()).data or []
        problem = self._key.quote("; ".join([f"the batch's status is {batch.status}", *map(str, errors)]))
        return Ended(
            results,
            None if batch.status == "completed" else self._not_run(problem, cancelled=cancelled),
            too_large=any(error.code == "token_limit_exceeded" for error in errors),
        )
