"""Gemini's generateContent."""

import re
from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import quote

from pydantic import BaseModel, ConfigDict
from pydantic.alias_generators import to_camel

from ghostei_engine.models.body import Base64
from ghostei_engine.models.faults import CallFault, Cause
from ghostei_engine.models.messages import Image, Message, Reply, Usage
from ghostei_engine.models.wire.base import Count, Sampling, Wire, finished, parts_of, total

_HARMS = ("HARASSMENT", "HATE_SPEECH", "SEXUALLY_EXPLICIT", "DANGEROUS_CONTENT")
_GENERATION = re.compile(r"gemini-(\d+)(?:\.(\d+))?")


class _Shape(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel)


class _Part(_Shape):
    text: str | None = None
    thought: bool | None = None


class _Content(_Shape):
    parts: list[_Part] | None = None


class _Candidate(_Shape):
    content: _Content | None = None
    finish_reason: str | None = None
    finish_message: str | None = None


class _Feedback(_Shape):
    block_reason: str | None = None


class _Usage(_Shape):
    prompt_token_count: Count = None
    cached_content_token_count: Count = None
    candidates_token_count: Count = None
    thoughts_token_count: Count = None

    def normalised(self) -> Usage:
        # Counts of zero are left out, so a prompt that was counted and blocked has no output, not an unknown one.
        none = None if self.prompt_token_count is None else 0
        output = total(self.candidates_token_count, self.thoughts_token_count, none)
        return Usage(self.prompt_token_count, output, self.cached_content_token_count, None, self.thoughts_token_count)


class _Answer(_Shape):
    candidates: list[_Candidate] | None = None
    prompt_feedback: _Feedback | None = None
    usage_metadata: _Usage | None = None
    model_version: str | None = None


class GeminiWire(Wire):
    @property
    def _name(self) -> str:
        return self.settings.served_name.removeprefix("models/")

    def url(self, base_url: str) -> str:
        if not re.search(r"/v\d\w*$", base_url):
            version = self.settings.api_version or ("v1beta" if self._name.endswith("-latest") else "v1")
            base_url = f"{base_url}/{version}"
        return f"{base_url}/models/{quote(self._name, safe='')}:generateContent"

    def headers(self, key: str | None) -> dict[str, str]:
        return {} if key is None else {"x-goog-api-key": key}

    def refused(self) -> Mapping[str, str]:
        found = _GENERATION.match(self._name)
        generation = (int(found[1]), int(found[2] or 0)) if found else (0, 0)
        if generation >= ((3, 5) if "flash-lite" in self._name else (3, 6)):
            return dict.fromkeys(("temperature", "top_p", "top_k"), "this generation of Gemini ignores it")
        return {}

    def parameters(self, sampling: Sampling) -> dict[str, Any]:
        generation: dict[str, Any] = {
            "temperature": sampling.temperature,
            "topP": sampling.top_p,
            "maxOutputTokens": sampling.max_tokens,
            "seed": sampling.seed,
        }
        if effort := sampling.reasoning_effort:
            generation["thinkingConfig"] = (
                {"thinkingBudget": 0} if effort == "none" else {"thinkingLevel": effort.upper()}
            )
        if sampling.schema is not None:
            generation |= {"responseMimeType": "application/json", "responseJsonSchema": sampling.schema}
        filters = [{"category": f"HARM_CATEGORY_{harm}", "threshold": "BLOCK_NONE"} for harm in _HARMS]
        return {"generationConfig": generation, "safetySettings": filters}

    def prompt(self, messages: Sequence[Message]) -> dict[str, Any]:
        system = [part for message in messages if message.role == "system" for part in _parts(message)]
        turns = [
            {"role": "model" if turn.role == "assistant" else "user", "parts": parts}
            for turn in messages
            if turn.role != "system" and (parts := _parts(turn))
        ]
        return {"systemInstruction": {"parts": system}, "contents": turns} if system else {"contents": turns}

    def _reply(self, document: Any) -> Reply | CallFault:
        answer = _Answer.model_validate(document)
        usage = (answer.usage_metadata or _Usage()).normalised()
        if reason := (answer.prompt_feedback or _Feedback()).block_reason:
            return Reply("", finish="blocked", detail=reason, model=answer.model_version, usage=usage)
        if not answer.candidates:
            return CallFault(Cause.NONSENSE, "the reply has neither a candidate nor a reason for that")
        candidate = answer.candidates[0]
        parts = (candidate.content or _Content()).parts or []
        reply = Reply(
            text="".join(part.text or "" for part in parts if not part.thought),
            reasoning="\n".join(part.text for part in parts if part.thought and part.text) or None,
            model=answer.model_version,
            usage=usage,
        )
        return finished(reply, candidate.finish_reason, about=candidate.finish_message)


def _parts(message: Message) -> list[dict[str, Any]]:
    return [
        {"inlineData": {"mimeType": part.media_type, "data": Base64(part)}}
        if isinstance(part, Image)
        else {"text": part}
        for part in parts_of(message)
    ]
