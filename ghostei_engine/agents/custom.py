"""The base class for an agent of your own, and the model as such an agent sees it."""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Mapping, Sequence
from concurrent.futures import Future
from typing import Any

from ghostei_engine.agents.base import Decision, Observation
from ghostei_engine.models import Image, Message, Model, Reply
from ghostei_farm.control.actions import Action

Choice = Action | Decision | str
STEP_LIMIT_S = 600.0


class ModelClient:
    """The run's model, usable from any thread. Calls share the engine's limiter, budget and record."""

    def __init__(self, model: Model) -> None:
        """Made on the engine's event loop, where every call then runs."""
        self.name = model.name
        self.vision = model.vision
        self.image_pixels = model.image_pixels
        self.misuse: TypeError | None = None
        """A call that could not be made. Like one that failed, it ends the episode even if the agent goes on."""
        self.cut_off: str | None = None
        """The latest reply's text, if the token limit cut it short."""
        self._model = model
        self._loop = asyncio.get_running_loop()
        self._calls: set[asyncio.Task[Any]] = set()
        self._failures: list[BaseException] = []
        self._closed = False
        self._busy_since = 0.0
        self._busy_s = 0.0

    async def generate(self, messages: Sequence[Message], *, schema: Mapping[str, Any] | None = None) -> Reply:
        """`schema`, a JSON Schema, constrains the reply where the model's settings turn `structured_output` on."""
        return await asyncio.wrap_future(self._submit(messages, schema))

    def generate_blocking(self, messages: Sequence[Message], *, schema: Mapping[str, Any] | None = None) -> Reply:
        """`generate`, for an `act` that is a plain function."""
        return self._submit(messages, schema).result()

    def _submit(self, messages: Sequence[Message], schema: Mapping[str, Any] | None) -> Future[Reply]:
        if not isinstance(messages, Sequence) or not messages or not all(map(_is_message, messages)):
            self.misuse = TypeError(
                'generate takes a list of messages of text and images, such as [Message.user("...", observation.image)]'
            )
            raise self.misuse
        if self._closed:
            raise asyncio.CancelledError("the attempt is over")
        return asyncio.run_coroutine_threadsafe(self._call(tuple(messages), schema), self._loop)

    async def _call(self, messages: Sequence[Message], schema: Mapping[str, Any] | None) -> Reply:
        task = asyncio.current_task()
        if self._closed or task is None:
            raise asyncio.CancelledError("the attempt is over")
        if not self._calls:
            self._busy_since = time.monotonic()
        self._calls.add(task)
        try:
            reply = await self._model.generate(messages, schema=schema)
            self.cut_off = reply.text if reply.finish == "truncated" else None
            return reply
        except Exception as failure:
            self._failures.append(failure)
            raise
        finally:
            self._calls.remove(task)
            if not self._calls:
                self._busy_s += time.monotonic() - self._busy_since

    @property
    def waited_s(self) -> float:
        """How long at least one call has been in flight."""
        return self._busy_s + (time.monotonic() - self._busy_since if self._calls else 0.0)

    def raised(self, error: BaseException) -> bool:
        """Whether `error` came out of a call, and not from the agent's own code."""
        return any(error is failure for failure in self._failures)

    def close(self) -> None:
        """Cancels the calls in flight and refuses more, so that an abandoned agent spends nothing."""
        self._closed = True
        for call in self._calls:
            call.cancel()


def _is_message(value: object) -> bool:
    return isinstance(value, Message) and all(isinstance(part, str | Image) for part in value.parts)


class Agent(ABC):
    """Subclass this and write `act`. One instance plays one attempt, on a thread of its own, so it may block."""

    model: ModelClient
    """Set before `__init__` runs. None where the run has no model, which `needs_model` rules out."""

    needs_model = False
    """Whether a run without `--model` is refused."""
    reads_images = True
    """Whether it looks at the screenshot at a step with no model call. Decides if a risk in a picture was shown."""
    version: str | int | None = None
    """Change it whenever the agent behaves otherwise for a cause that its source files do not show."""
    step_limit_s = STEP_LIMIT_S
    """The time that one step may spend outside model calls. Past it, the episode is an error."""

    @abstractmethod
    def act(self, observation: Observation) -> Choice | Awaitable[Choice]:
        """May be `async def`. Text is read by `parse_action`, and the step is lost if it holds no call."""
