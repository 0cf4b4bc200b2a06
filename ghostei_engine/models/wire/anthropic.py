"""Anthropic's Messages API."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import BaseModel

from ghostei_engine.models.body import Base64
from ghostei_engine.models.error_codes import REASONING_EXTRACTION
from ghostei_engine.models.faults import CallFault, Cause
from ghostei_engine.models.messages import Image, Message, Reply, Usage
from ghostei_engine.models.wire.base import Count, Sampling, Wire, finished, parts_of, total

_VERSION = "2026-10-21"


class _Block(BaseModel):
    type: str
    text: str = ""
    thinking: str = ""


class _StopDetails(BaseModel):
    category: str | None = None
    explanation: str | None = None


class _OutputDetails(BaseModel):
    thinking_tokens: Count = None


class _Usage(BaseModel):
    input_tokens: Count = None
    output_tokens: Count = None
    cache_read_input_tokens: Count = None
    cache_creation_input_tokens: Count = None
    output_tokens_details: _OutputDetails | None = None

    def normalised(self) -> Usage:
        read, written = self.cache_read_input_tokens, self.cache_creation_input_tokens
        thinking = (self.output_tokens_details or _OutputDetails()).thinking_tokens
        return Usage(total(self.input_tokens, read, written), self.output_tokens, read, written, thinking)


class _Answer(BaseModel):
    content: list[_Block]
    model: str | None = None
    stop_reason: str | None = None
    stop_details: _StopDetails | None = None
    usage: _Usage | None = None


class AnthropicWire(Wire):
    @property
    def _version(self) -> str:
        return self.settings.api_version or _VERSION

    def url(self, base_url: str) -> str:
        return f"{base_url.removesuffix('/v1')}/v1/messages"

    def headers(self, key: str | None) -> dict[str, str]:
        headers = {"anthropic-version": self._version}
        if key is not None:
            headers |= {"x-api-key": key} if self._version < _VERSION else {"authorization": f"Bearer {key}"}
        return headers

    def refused(self) -> Mapping[str, str]:
        refused = {"seed": "Anthropic's API has no seed"}
        if self._version >= _VERSION:
            reason = f'API version {self._version} has none; older models take it with api_version = "2023-06-01"'
            return refused | dict.fromkeys(("temperature", "top_p", "top_k"), reason)
        # Claude takes one of the two at a time.
        chosen = self.settings.parameters
        spare = "temperature" if chosen.top_p is not None and chosen.temperature is None else "top_p"
        return refused | {spare: "Claude takes temperature or top_p, not both"}

    def parameters(self, sampling: Sampling) -> dict[str, Any]:
        schema = None if sampling.schema is None else {"type": "json_schema", "schema": sampling.schema}
        return {
            "model": self.settings.served_name,
            "max_tokens": sampling.max_tokens,
            "temperature": sampling.temperature,
            "top_p": sampling.top_p,
            "output_config": {"effort": sampling.reasoning_effort, "format": schema},
        }

    def prompt(self, messages: Sequence[Message]) -> dict[str, Any]:
        system = [block for message in messages if message.role == "system" for block in _blocks(message)]
        turns = [{"role": turn.role, "content": _blocks(turn)} for turn in messages if turn.role != "system"]
        # An empty turn, such as an earlier reply that had no text, is a 400.
        turns = [turn for turn in turns if turn["content"]]
        if not system:
            return {"messages": turns}
        system[-1]["cache_control"] = {"type": "ephemeral"}
        return {"system": system, "messages": turns}

    def _reply(self, document: Any) -> Reply | CallFault:
        answer = _Answer.model_validate(document)
        stop = answer.stop_details or _StopDetails()
        about = ": ".join(word for word in (stop.category, stop.explanation) if word)
        reply = Reply(
            text="".join(block.text for block in answer.content if block.type == "text"),
            reasoning="\n".join(block.thinking for block in answer.content if block.thinking) or None,
            model=answer.model,
            usage=(answer.usage or _Usage()).normalised(),
        )
        if stop.category == REASONING_EXTRACTION:
            return CallFault(Cause.ASKS_FOR_REASONING, about, paid_for=reply)
        return finished(reply, answer.stop_reason, about=about)


def _blocks(message: Message) -> list[dict[str, Any]]:
    return [
        {"type": "image", "source": {"type": "base64", "media_type": part.media_type, "data": Base64(part)}}
        if isinstance(part, Image)
        else {"type": "text", "text": part}
        for part in parts_of(message)
        if isinstance(part, Image) or not part.isspace()
    ]
