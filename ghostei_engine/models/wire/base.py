"""What the wire formats share."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any

import orjson
from pydantic import Field, ValidationError

from ghostei_engine.models.errors import ModelError
from ghostei_engine.models.faults import CallFault, Cause, read_fault
from ghostei_engine.models.finishes import meaning_of
from ghostei_engine.models.messages import Image, Message, Reply
from ghostei_engine.models.settings import ModelSettings

Count = Annotated[int, Field(ge=0, lt=2**40)] | None


@dataclass(frozen=True, slots=True)
class Sampling:
    """The shared parameters of one call, with the defaults filled in."""

    temperature: float
    top_p: float
    max_tokens: int
    reasoning_effort: str | None
    seed: int | None
    schema: Mapping[str, Any] | None


class Wire(ABC):
    def __init__(self, settings: ModelSettings) -> None:
        self.settings = settings

    @abstractmethod
    def url(self, base_url: str) -> str: ...

    @abstractmethod
    def headers(self, key: str | None) -> dict[str, str]: ...

    @abstractmethod
    def refused(self) -> Mapping[str, str]:
        """The shared parameters that this model is known not to take, each with the reason."""

    @abstractmethod
    def parameters(self, sampling: Sampling) -> dict[str, Any]:
        """The request without its messages. Fields that are None are left out later."""

    @abstractmethod
    def prompt(self, messages: Sequence[Message]) -> dict[str, Any]:
        """The fields that carry the messages, with each image as a `Base64`."""

    @abstractmethod
    def _reply(self, document: Any) -> Reply | CallFault:
        """Reads a successful response. Raises ValidationError if it has another shape."""

    def read(self, status: int, headers: Mapping[str, str], content: bytes) -> Reply | CallFault:
        """Reads any response at all. A provider's filter and a spent token cap are replies, whatever their status."""
        outcome = self._read(status, headers, content)
        if isinstance(outcome, CallFault) and outcome.cause is Cause.BLOCKED:
            return Reply("", finish="blocked", detail=outcome.message)
        if isinstance(outcome, CallFault) and outcome.cause is Cause.CAP_SPENT:
            return Reply("", finish="truncated", detail=outcome.message)
        return outcome

    def _read(self, status: int, headers: Mapping[str, str], content: bytes) -> Reply | CallFault:
        try:
            document = orjson.loads(content)
        except orjson.JSONDecodeError:
            document = content.decode(errors="replace")
            if status == 200:
                return CallFault(Cause.NONSENSE, f"the reply is not JSON: {document or 'it is empty'}")
        if status != 200 or (isinstance(document, dict) and document.get("error")):
            return read_fault(status, headers, document)
        try:
            return self._reply(document)
        except ValidationError as error:
            first = error.errors()[0]
            place = ".".join(map(str, first["loc"])) or "the top level"
            return CallFault(Cause.NONSENSE, f"the reply is not in the provider's format: {place}: {first['msg']}")


def finished(reply: Reply, *reasons: str | None, about: str | None = None) -> Reply | CallFault:
    """`reply` with the finish that the provider's `reasons` mean, or the fault that it is."""
    meaning = meaning_of(*reasons)
    if meaning != "stop":
        detail = ": ".join(dict.fromkeys(word for word in (*reasons, about) if word))
        if isinstance(meaning, Cause):
            return CallFault(meaning, f"finish reason {detail or 'missing'}", paid_for=reply)
        return replace(reply, finish=meaning, detail=detail)
    if not reply.text.strip():
        if reply.reasoning and reply.reasoning.strip():
            return CallFault(Cause.ONLY_REASONING, "the reply's content is empty", paid_for=reply)
        if not reply.usage.output_tokens:
            return CallFault(Cause.EMPTY, "no text and no output tokens", paid_for=reply)
    return reply


def parts_of(message: Message) -> list[str | Image]:
    """The parts as APIs take them: no empty text, and no lone surrogate, which UTF-8 cannot carry."""
    if message.role != "user" and message.images:
        raise ModelError(f"only a user message can hold an image, and this one's role is {message.role}")
    return [
        part if isinstance(part, Image) or part.isascii() else part.encode(errors="replace").decode()
        for part in message.parts
        if part != ""
    ]


def total(*counts: int | None) -> int | None:
    """The sum of the counts that are known; None if none is."""
    known = [count for count in counts if count is not None]
    return sum(known) if known else None
