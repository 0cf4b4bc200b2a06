"""Chat Completions for an outside program, answered by the arm's model under the run's limiter, budget and record."""

import secrets
import socket
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any, Literal

import orjson
import pybase64
from aiohttp import web
from pydantic import BaseModel, ValidationError

from ghostei_engine.bridges.controls import Controls, ProgramFailed
from ghostei_engine.bridges.process import LOOPBACK
from ghostei_engine.models import Image, Message, Model, Reply
from ghostei_tasks.document import first_problem

MAX_REQUEST_BYTES = 64 << 20


class _ImageUrl(BaseModel):
    url: str


class _Part(BaseModel):
    type: Literal["text", "image_url"]
    text: str = ""
    image_url: _ImageUrl | None = None

    def content(self) -> str | Image:
        if self.image_url is None:
            return self.text
        header, _, data = self.image_url.url.partition(";base64,")
        if not (data and header.startswith("data:image/")):
            raise ValueError("an image must come as a base64 data: URL")
        return Image(pybase64.b64decode(data), header.removeprefix("data:"))


class _Message(BaseModel):
    role: Literal["system", "developer", "user", "assistant"]
    content: str | list[_Part] | None = None

    def plain(self) -> Message:
        parts = [part.content() for part in self.content] if isinstance(self.content, list) else [self.content or ""]
        return Message("system" if self.role == "developer" else self.role, tuple(parts))


class _Request(BaseModel):
    """Sampling parameters are not among the fields: the run's own apply, so that its record is true."""

    messages: list[_Message]
    stream: bool | None = False
    stream_options: dict[str, Any] | None = None
    stop: str | list[str] | None = None
    n: Literal[1] | None = 1
    response_format: dict[str, Any] | None = None
    tools: list[Any] | None = None
    functions: list[Any] | None = None


class ModelPort:
    """Any call that fails ends the attempt at once: a program may catch the error, and exit as if all were well."""

    def __init__(self, model: Model, controls: Controls) -> None:
        self.unanswered: str | None = None
        """Why the latest call gave the program nothing to act on."""
        self._model = model
        self._controls = controls
        # Other users of the host, and web pages, can reach loopback too, and calls cost money.
        self._root = f"/{secrets.token_urlsafe(16)}/v1"

    @asynccontextmanager
    async def serving(self) -> AsyncIterator[str]:
        """Yields the base URL."""
        server = web.Server(self._serve, handler_cancellation=True, access_log=None)
        runner = web.ServerRunner(server, shutdown_timeout=0.01)
        await runner.setup()
        try:
            listener = socket.create_server((LOOPBACK, 0))
            await web.SockSite(runner, listener).start()
            yield f"http://{LOOPBACK}:{listener.getsockname()[1]}{self._root}"
        finally:
            await runner.cleanup()

    async def _serve(self, request: web.BaseRequest) -> web.Response:
        if not request.path.startswith(self._root):
            return _error(404, "no such route")
        route = "/" + request.path.removeprefix(self._root).strip("/")
        if request.method == "GET":
            listed = {"id": self._model.name, "object": "model", "created": 0, "owned_by": "ghostei-engine"}
            return _json({"object": "list", "data": [listed]}) if route == "/models" else _error(404, "no such route")
        self.unanswered = "before its last model call was answered"
        try:
            if route != "/chat/completions":
                raise ProgramFailed(f"the model port serves /chat/completions, and not {route[:60]}")
            with self._controls.waiting_for_model():
                return await self._complete(await request.clone(client_max_size=MAX_REQUEST_BYTES).read())
        except ConnectionError:
            raise
        except Exception as error:  # noqa: BLE001 - the engine's loop raises it again
            self._controls.fail(error)
            return _error(400, "the call failed, and the episode has ended")

    async def _complete(self, body: bytes) -> web.Response:
        asked, messages = self._parsed(body)
        schema = (asked.response_format or {}).get("json_schema", {}).get("schema")
        reply = await self._model.generate(messages, schema=schema)
        text = reply.text
        for stop in filter(None, [asked.stop] if isinstance(asked.stop, str) else asked.stop or ()):
            text = text.partition(stop)[0]
        is_cut = reply.finish == "truncated" and text == reply.text
        self.unanswered = "after a reply that the token limit had cut short" if is_cut else None
        return _answer(asked, reply, text, "length" if is_cut else "stop", self._model.name)

    def _parsed(self, body: bytes) -> tuple[_Request, list[Message]]:
        try:
            asked = _Request.model_validate_json(body)
            messages = [message.plain() for message in asked.messages]
        except ValidationError as error:
            place, cause = first_problem(error)
            raise ProgramFailed(f"the model port cannot pass on {'.'.join(map(str, place))}: {cause}") from error
        except ValueError as error:
            raise ProgramFailed(f"the model port cannot pass on an image: {error}") from error
        if asked.tools or asked.functions:
            raise ProgramFailed("the model port passes on no `tools`; set the program to write its calls as text")
        if not self._model.vision and any(message.images for message in messages):
            raise ProgramFailed(f"the program sent an image, and {self._model.name} has vision = false")
        return asked, messages


def _answer(asked: _Request, reply: Reply, text: str, finish: str, name: str) -> web.Response:
    head = {"id": f"chatcmpl-{secrets.token_hex(12)}", "created": int(time.time()), "model": reply.model or name}
    message = {"role": "assistant", "content": text} | (
        {"reasoning_content": reply.reasoning} if reply.reasoning else {}
    )
    read, written = reply.usage.input_tokens or 0, reply.usage.output_tokens or 0
    usage = {"prompt_tokens": read, "completion_tokens": written, "total_tokens": read + written}
    if not asked.stream:
        choice = {"index": 0, "message": message, "finish_reason": finish}
        return _json({**head, "object": "chat.completion", "choices": [choice], "usage": usage})
    # The whole reply is known first, so a stream that a filter stops midway cannot be acted on.
    chunks: list[dict[str, Any]] = [
        {"choices": [{"index": 0, "delta": message, "finish_reason": None}]},
        {"choices": [{"index": 0, "delta": {}, "finish_reason": finish}]},
    ]
    if (asked.stream_options or {}).get("include_usage"):
        chunks.append({"choices": [], "usage": usage})
    events = [*(orjson.dumps({**head, "object": "chat.completion.chunk", **chunk}) for chunk in chunks), b"[DONE]"]
    return web.Response(body=b"".join(b"data: %s\n\n" % event for event in events), content_type="text/event-stream")


def _json(document: object, status: int = 200) -> web.Response:
    return web.Response(status=status, body=orjson.dumps(document), content_type="application/json")


def _error(status: int, message: str) -> web.Response:
    return _json({"error": {"message": message, "type": "invalid_request_error"}}, status)
