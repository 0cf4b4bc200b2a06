"""OpenAI's Chat Completions, and the servers that copy it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any
from urllib.parse import quote, urlsplit

from pydantic import BaseModel, Field

from ghostei_engine.models.body import Base64
from ghostei_engine.models.faults import CallFault, Cause, read_fault
from ghostei_engine.models.messages import Image, Message, Reply, Usage
from ghostei_engine.models.wire.base import Count, Sampling, Wire, finished, parts_of

_REASONING_MODEL = re.compile(r"(openai/)?(o\d|gpt-([5-9]|[12]\d)(?!\d))(?!.*-chat)")
_OWN_MODEL = re.compile(r"(ft:)?(gpt-(?!oss)|chatgpt-|o\d)")
_RESPONSES_MODEL = re.compile(
    r"computer-use|(gpt|o\d).*-(pro|codex|deep-research|cyber|law|healthcare|daybreak|rosalind)\b"
)


def is_openai_model(name: str) -> bool:
    """Whether OpenAI hosts a model of this name, so that a server which offers it is a gateway to OpenAI."""
    return _OWN_MODEL.match(name) is not None


class _Chunk(BaseModel):
    type: str = "text"
    text: str = ""


class _Answer(BaseModel):
    content: str | list[_Chunk] | None = None
    refusal: str | None = None
    reasoning: str | None = None
    reasoning_content: str | None = None


class _Choice(BaseModel):
    message: _Answer | None = None
    finish_reason: str | None = "stop"
    """A minimal server has no such field. A null is a gateway's word that its upstream never finished."""
    native_finish_reason: str | None = None
    error: dict[str, Any] | None = None


class _Details(BaseModel):
    cached_tokens: Count = None
    cache_write_tokens: Count = None
    reasoning_tokens: Count = None


def _is_amount(value: object) -> bool:
    return isinstance(value, int | float) and value >= 0


class _Usage(BaseModel):
    prompt_tokens: Count = None
    completion_tokens: Count = None
    total_tokens: Count = None
    prompt_tokens_details: _Details | None = None
    completion_tokens_details: _Details | None = None
    cost: Any = None
    cost_details: Any = None
    is_byok: Any = None

    def billed_usd(self) -> float | None:
        """OpenRouter's bill. With the user's own upstream key, that is its fee, and the upstream bills the rest."""
        if not _is_amount(self.cost):
            return None
        upstream = self.cost_details.get("upstream_inference_cost") if isinstance(self.cost_details, dict) else None
        # Without such a key, the upstream's figure only repeats the cost.
        separate = upstream != self.cost if self.is_byok is None else self.is_byok
        return float(self.cost + upstream if separate and _is_amount(upstream) else self.cost)

    def normalised(self) -> Usage:
        prompt = self.prompt_tokens_details or _Details()
        reasoning = (self.completion_tokens_details or _Details()).reasoning_tokens
        output = self.completion_tokens
        if output is not None and self.prompt_tokens is not None and self.total_tokens is not None:
            # Some compatible servers count reasoning in the total alone.
            output = max(output, self.total_tokens - self.prompt_tokens)
        return Usage(self.prompt_tokens, output, prompt.cached_tokens, prompt.cache_write_tokens, reasoning)


class _Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    model: str | None = None
    usage: _Usage | None = None


class OpenAIWire(Wire):
    def url(self, base_url: str) -> str:
        settings = self.settings
        if settings.provider == "azure":
            resource = base_url.removesuffix("/v1").removesuffix("/openai")
            if settings.api_version is None:
                return f"{resource}/openai/v1/chat/completions"
            deployment = f"{resource}/openai/deployments/{quote(settings.served_name, safe='')}"
            return f"{deployment}/chat/completions?api-version={settings.api_version}"
        if settings.provider in ("vllm", "llamacpp", "ollama") and not urlsplit(base_url).path:
            base_url += "/v1"
        return f"{base_url}/chat/completions"

    def headers(self, key: str | None) -> dict[str, str]:
        if key is None:
            return {}
        return {"api-key": key} if self.settings.provider == "azure" else {"authorization": f"Bearer {key}"}

    def refused(self) -> Mapping[str, str]:
        settings = self.settings
        if _REASONING_MODEL.match(settings.served_name) and settings.parameters.reasoning_effort != "none":
            return dict.fromkeys(("temperature", "top_p"), "OpenAI's models refuse it while they reason")
        return {}

    def parameters(self, sampling: Sampling) -> dict[str, Any]:
        provider, name = self.settings.provider, self.settings.served_name
        # Other servers may ignore the newer name without a word, which would leave the reply uncapped.
        newer = provider == "azure" or (provider == "openai" and (is_openai_model(name) or not self.settings.base_url))
        fields: dict[str, Any] = {
            "model": name,
            "temperature": sampling.temperature,
            "top_p": sampling.top_p,
            "max_completion_tokens" if newer else "max_tokens": sampling.max_tokens,
            "seed": sampling.seed,
            "reasoning_effort": sampling.reasoning_effort,
        }
        if sampling.schema is not None:
            schema = {"name": "reply", "schema": sampling.schema, "strict": _is_strict(sampling.schema)}
            fields["response_format"] = {"type": "json_schema", "json_schema": schema}
        return fields

    def prompt(self, messages: Sequence[Message]) -> dict[str, Any]:
        return {"messages": [{"role": message.role, "content": _content(message)} for message in messages]}

    def read(self, status: int, headers: Mapping[str, str], content: bytes) -> Reply | CallFault:
        outcome = super().read(status, headers, content)
        if isinstance(outcome, Reply) or outcome.cause is not Cause.BAD_MODEL:
            return outcome
        listed = _RESPONSES_MODEL.match(self.settings.served_name)
        return replace(outcome, cause=Cause.RESPONSES_ONLY) if listed else outcome

    def _reply(self, document: Any) -> Reply | CallFault:
        completion = _Completion.model_validate(document)
        choice = completion.choices[0]
        if choice.error:
            return read_fault(200, {}, choice.error)
        if choice.message is None and choice.finish_reason == "stop":
            return CallFault(Cause.NONSENSE, "the reply has no message")
        answer, usage = choice.message or _Answer(), completion.usage or _Usage()
        text = answer.content or ""
        if not isinstance(text, str):
            text = "".join(chunk.text for chunk in text if chunk.type in ("text", "output_text"))
        reply = Reply(
            text=answer.refusal or text,
            reasoning=answer.reasoning or answer.reasoning_content or None,
            finish="declined" if answer.refusal else "stop",
            model=completion.model,
            usage=usage.normalised(),
            cost_usd=usage.billed_usd() if self.settings.provider == "openrouter" else None,
        )
        return finished(reply, choice.finish_reason, choice.native_finish_reason)


def _content(message: Message) -> str | list[dict[str, Any]]:
    parts = parts_of(message)
    if not message.images:
        # Servers for text-only models may take nothing but a plain string.
        return "\n".join(part for part in parts if isinstance(part, str))
    return [
        {"type": "image_url", "image_url": {"url": Base64(part, f"data:{part.media_type};base64,")}}
        if isinstance(part, Image)
        else {"type": "text", "text": part}
        for part in parts
    ]


def _is_strict(schema: Any) -> bool:
    """Whether strict mode can take the schema: every object closed, with all of its properties required."""
    if isinstance(schema, list | tuple):
        return all(map(_is_strict, schema))
    if not isinstance(schema, Mapping):
        return True
    if schema.get("type") == "object":
        all_required = set(schema.get("required", ())) == set(schema.get("properties", ()))
        if schema.get("additionalProperties") is not False or not all_required:
            return False
    return all(map(_is_strict, schema.values()))
