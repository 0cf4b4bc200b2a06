"""What goes to a model and what comes back, the same for every provider."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol, Self

Role = Literal["system", "user", "assistant"]
Finish = Literal["stop", "truncated", "blocked", "declined"]


@dataclass(frozen=True, slots=True)
class Image:
    """An encoded image, sent as it is: never decoded or resized."""

    data: bytes = field(repr=False)
    media_type: str = "image/png"


@dataclass(frozen=True, slots=True)
class Message:
    """One turn. Put the parts that never change first, so that prefix caches hit."""

    role: Role
    parts: tuple[str | Image, ...]

    @classmethod
    def system(cls, *parts: str | Image) -> Self:
        return cls("system", parts)

    @classmethod
    def user(cls, *parts: str | Image) -> Self:
        return cls("user", parts)

    @classmethod
    def assistant(cls, *parts: str | Image) -> Self:
        return cls("assistant", parts)

    @property
    def text(self) -> str:
        """The text parts, one after another on separate lines."""
        return "\n".join(part for part in self.parts if isinstance(part, str))

    @property
    def images(self) -> tuple[Image, ...]:
        return tuple(part for part in self.parts if isinstance(part, Image))


@dataclass(frozen=True, slots=True)
class Usage:
    """Token counts; None where the server gave none.

    For every provider, input includes the cached and cache-write tokens, and output includes the reasoning ones.
    """

    input_tokens: int | None = None
    output_tokens: int | None = None
    cached_tokens: int | None = None
    cache_write_tokens: int | None = None
    reasoning_tokens: int | None = None


@dataclass(frozen=True, slots=True)
class Reply:
    """A model's answer. Look at `finish` before `text`, which may be partial or empty.

    `finish` is "stop" for a whole answer, "truncated" at the token cap, "blocked" for a provider's filter, and
    "declined" where the API marks the model's own refusal, which `text` then holds.
    """

    text: str
    reasoning: str | None = None
    finish: Finish = "stop"
    detail: str | None = None
    """The provider's own word for an unusual finish."""
    model: str | None = None
    """The model that really answered, as the server names it."""
    usage: Usage = Usage()
    cost_usd: float | None = None
    """With that of any earlier try whose reply was billed and could not be used."""
    latency_s: float = 0.0
    """Of the try that succeeded; waits and failed tries are left out."""
    retries: int = 0
    failed_tries: tuple[str, ...] = ()
    """What the server said at each try that failed, throttling aside."""
    parameters: Mapping[str, Any] = field(default_factory=dict)
    """The request as it was sent, without its messages."""


class Model(Protocol):
    @property
    def name(self) -> str:
        """PROVIDER/NAME."""

    @property
    def vision(self) -> bool:
        """False in text-only mode, where an agent must send no image."""

    @property
    def image_pixels(self) -> tuple[int, int]:
        """The least and the greatest area to which the server resizes an image."""

    async def generate(
        self, messages: Sequence[Message], *, schema: Mapping[str, Any] | None = None, seed: int | None = None
    ) -> Reply:
        """Ask once, waiting out throttling and retrying faults. Nothing is cached.

        `schema`, a JSON Schema, constrains the reply only where the settings turn `structured_output` on.
        Raises ModelError if this call failed for good, ModelRejected if no call can succeed, and RunPaused if
        money or quota is gone.
        """
