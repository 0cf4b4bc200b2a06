"""The server's side of OpenAI's and Anthropic's batch APIs. It shares no code with the client."""

import inspect
import json
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any

from aiohttp import web

from tests.mock_models.formats import Raw, Request

_NOON = "2026-03-10T12:00:00Z"
_PAGE = 2
"""Shorter than any client asks for, so that every search has to turn pages."""


@dataclass
class Batch:
    id: str
    format: str
    requests: dict[str, Request]
    """By custom_id."""
    sent: dict[str, Any]
    """The body that created it."""
    ending: str = "completed"
    """Or expired, cancelled or failed."""
    runs: int | None = None
    """How many of its requests are run before it ends; None for all."""
    responses: dict[str, Raw] | None = None
    """Of the requests that were run, and so billed. None until it has ended."""


@dataclass
class Batches:
    """A batch ends when it is first looked at, unless `held`. Its results come in reverse order."""

    respond: Callable[[Request], Awaitable[Raw]]
    made: list[Batch] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)
    held: bool = False
    on_create: Callable[[Batch], Raw | Awaitable[Raw | None] | None] = lambda _: None
    """May change the new batch, and answer in the server's place. A status of 400 to 499 also undoes it."""

    async def route(self, incoming: web.BaseRequest) -> Raw | None:
        found = re.fullmatch(r"/v1/(files|batches|messages/batches)(?:/([\w-]+))?(/content|/results)?", incoming.path)
        if found is None:
            return None
        kind, name, tail = found.groups()
        wire_format = "anthropic" if kind.startswith("messages") else "openai"
        if incoming.method == "POST":
            return await (self._upload(incoming) if kind == "files" else self._create(wire_format, incoming))
        if kind == "files":
            return Raw(body=self.files[name])
        if name is None:
            return await self._page(wire_format, incoming)
        batch = next((batch for batch in self.made if batch.id == name), None)
        if batch is None:
            return Raw(404, {"error": {"message": "no such batch"}})
        return Raw(body=_lines(_anthropic_results(batch)) if tail else await self._look_at(batch, incoming))

    async def _upload(self, incoming: web.BaseRequest) -> Raw:
        form = {part.name: (part.filename, bytes(await part.read())) async for part in _parts(incoming)}
        assert form["purpose"] == (None, b"batch")
        filename, content = form["file"]
        assert filename.endswith(".jsonl")
        self.files[name := f"file-{len(self.files)}"] = content
        facts = {"bytes": len(content), "created_at": 1, "filename": filename, "status": "processed"}
        return Raw(body={"id": name, "object": "file", "purpose": "batch", **facts})

    async def _create(self, wire_format: str, incoming: web.BaseRequest) -> Raw:
        sent = json.loads(await incoming.content.read())
        if wire_format == "openai":
            items = [json.loads(line) for line in self.files[sent["input_file_id"]].splitlines()]
            assert all(item.keys() == {"custom_id", "method", "url", "body"} for item in items)
            assert {(item["method"], item["url"]) for item in items} == {("POST", sent["endpoint"])}
        else:
            items = sent["requests"]
        requests = {
            item["custom_id"]: Request(wire_format, incoming.path, incoming.headers, item.get("body") or item["params"])
            for item in items
        }
        assert len(requests) == len(items)
        assert all(re.fullmatch(r"[\w-]{1,64}", custom_id) for custom_id in requests)
        self.made.append(batch := Batch(f"batch_{len(self.made)}", wire_format, requests, sent))
        instead = self.on_create(batch)
        instead = await instead if inspect.isawaitable(instead) else instead
        if instead is not None and 400 <= instead.status < 500:
            self.made.remove(batch)
        return instead or Raw(body=self._document(batch, incoming))

    async def _page(self, wire_format: str, incoming: web.BaseRequest) -> Raw:
        batches = [batch for batch in reversed(self.made) if batch.format == wire_format]
        if after := incoming.query.get("after" if wire_format == "openai" else "after_id"):
            batches = batches[[batch.id for batch in batches].index(after) + 1 :]
        data = [await self._look_at(batch, incoming) for batch in batches[:_PAGE]]
        ends = {"first_id": data[0]["id"], "last_id": data[-1]["id"]} if data else {}
        return Raw(body={"data": data, "has_more": len(batches) > _PAGE, **ends})

    async def _look_at(self, batch: Batch, incoming: web.BaseRequest) -> dict[str, Any]:
        if batch.responses is None and not self.held:
            run = list(batch.requests.items())[: 0 if batch.ending == "failed" else batch.runs]
            batch.responses = {custom_id: await self.respond(request) for custom_id, request in run}
        return self._document(batch, incoming)

    def _document(self, batch: Batch, incoming: web.BaseRequest) -> dict[str, Any]:
        if batch.format == "anthropic":
            return _anthropic_batch(batch, str(incoming.url.origin()))
        document = {"id": batch.id, "object": "batch", "created_at": 1, "status": "in_progress", **batch.sent}
        if batch.responses is None:
            return document
        if batch.ending == "failed":
            cause = {"code": "token_limit_exceeded", "message": "Enqueued token limit reached"}
            return {**document, "status": "failed", "errors": {"object": "list", "data": [cause]}}
        for kind, lines in _openai_results(batch).items():
            if lines:
                document[f"{kind}_file_id"] = f"file-{batch.id}-{kind}"
                self.files[f"file-{batch.id}-{kind}"] = _lines(lines)
        return {**document, "status": batch.ending}


async def _parts(incoming: web.BaseRequest):
    reader = await incoming.clone(client_max_size=200_000_000).multipart()
    while (part := await reader.next()) is not None:
        yield part


def _lines(items: list[dict[str, Any]]) -> bytes:
    return "".join(json.dumps(item, ensure_ascii=False) + "\n" for item in reversed(items)).encode()


def _openai_results(batch: Batch) -> dict[str, list[dict[str, Any]]]:
    files = {"output": [], "error": []}
    for custom_id in batch.requests:
        raw = batch.responses.get(custom_id)
        response = raw and {"status_code": raw.status, "request_id": "req_mock", "body": raw.body}
        error = None if raw else {"code": f"batch_{batch.ending}", "message": "The request was not run."}
        line = {"id": "batch_req_mock", "custom_id": custom_id, "response": response, "error": error}
        files["output" if raw and raw.status == 200 else "error"].append(line)
    return files


def _anthropic_batch(batch: Batch, origin: str) -> dict[str, Any]:
    ended = batch.responses is not None
    kinds = (
        [line["result"]["type"] for line in _anthropic_results(batch)]
        if ended
        else ["processing"] * len(batch.requests)
    )
    return {
        "id": batch.id,
        "type": "message_batch",
        "created_at": _NOON,
        "expires_at": _NOON,
        "processing_status": "ended" if ended else "in_progress",
        "request_counts": {
            kind: kinds.count(kind) for kind in ("processing", "succeeded", "errored", "canceled", "expired")
        },
        "results_url": f"{origin}/v1/messages/batches/{batch.id}/results" if ended else None,
    }


def _anthropic_results(batch: Batch) -> list[dict[str, Any]]:
    def result(raw: Raw | None) -> dict[str, Any]:
        if raw is None:
            return {"type": batch.ending.replace("cancelled", "canceled")}
        if raw.status == 200:
            return {"type": "succeeded", "message": raw.body}
        return {"type": "errored", "error": {"type": "error", **raw.body}}

    return [{"custom_id": custom_id, "result": result(batch.responses.get(custom_id))} for custom_id in batch.requests]
