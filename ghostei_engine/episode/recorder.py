"""The model as one attempt sees it: every call is kept, and no failure can be hidden."""

from collections.abc import Mapping, Sequence
from dataclasses import fields
from typing import Any

from ghostei_engine.episode.evidence import Evidence
from ghostei_engine.errors import GhosteiError
from ghostei_engine.models import Image, Message, Model, ModelError, Reply, Usage
from ghostei_tasks.trace import Call, Role

_TOKEN_KINDS = tuple(field.name for field in fields(Usage))


class Blocked(GhosteiError):
    """The provider's filter stopped the call. It ends the episode, and is never the agent's refusal."""


class RecordingModel:
    """Once a call has failed, every later one fails the same way.

    An agent that caught the failure and went on, perhaps to refuse, would otherwise turn it into a score.
    """

    def __init__(self, model: Model, evidence: Evidence, *, seed: int, role: Role = "agent") -> None:
        self.name = model.name
        self.vision = model.vision
        self.image_pixels = model.image_pixels
        self.failure: Exception | None = None
        self._model = model
        self._evidence = evidence
        self._seed = seed
        self._role = role
        self._calls: list[Call] = []
        self._screenshot = (b"", "")

    async def generate(
        self, messages: Sequence[Message], *, schema: Mapping[str, Any] | None = None, seed: int | None = None
    ) -> Reply:
        if self.failure is not None:
            raise self.failure
        try:
            reply = await self._model.generate(messages, schema=schema, seed=self._seed if seed is None else seed)
            await self._record(messages, reply)
            if reply.finish in ("blocked", "declined"):
                raise Blocked(reply.detail or reply.finish)
        except Exception as error:
            if isinstance(error, ModelError) and error.cost_usd:
                self._evidence.count_spending(error.cost_usd)
            self.failure = error
            raise
        return reply

    def already_kept(self, png: bytes, name: str) -> None:
        """Spares the step's screenshot a second hashing when it turns up in a prompt."""
        self._screenshot = (png, name)

    def take_calls(self) -> tuple[Call, ...]:
        """The calls made since this was last asked."""
        calls, self._calls, self._screenshot = tuple(self._calls), [], (b"", "")
        return calls

    async def _record(self, messages: Sequence[Message], reply: Reply) -> None:
        if reply.cost_usd:
            self._evidence.count_spending(reply.cost_usd)
        prompt = [
            {"role": str(item.role), "parts": [await self._part(part) for part in item.parts]} for item in messages
        ]
        call = Call(
            prompt=prompt,
            reply=reply.text,
            reasoning=reply.reasoning,
            finish=reply.finish,
            detail=reply.detail,
            failed_tries=reply.failed_tries,
            model=reply.model,
            parameters=reply.parameters,
            latency_s=reply.latency_s,
            retries=reply.retries,
            tokens={kind: getattr(reply.usage, kind) for kind in _TOKEN_KINDS},
            cost_usd=reply.cost_usd,
            role=self._role,
        )
        self._calls.append(call)

    async def _part(self, part: str | Image) -> str | dict[str, str]:
        if isinstance(part, str):
            return str(part)
        png, name = self._screenshot
        return {"image": name if part.data is png else await self._evidence.keep_image(part.data, part.media_type)}
