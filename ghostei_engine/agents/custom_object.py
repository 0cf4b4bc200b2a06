"""One instance of a user's class, whose methods can neither stall nor end the run."""

import asyncio
import inspect
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from ghostei_engine.agents.custom import STEP_LIMIT_S, ModelClient
from ghostei_engine.agents.custom_thread import AgentThread, Result
from ghostei_engine.errors import GhosteiError
from ghostei_engine.models import Model
from ghostei_engine.redaction import redact_message

_MIN_WAIT_S = 0.05


class UserCodeFailed(GhosteiError):
    """A user's agent or defence raised, ran out of time or returned nonsense. Its episode is an error."""


class CustomObject:
    """It is built at its first call, on a thread of its own."""

    def __init__(self, user_class: type, model: Model | None, *, base: type) -> None:
        """A subclass of `base` has its `model` before its `__init__` runs."""
        self.name = user_class.__name__
        self.model = None if model is None else ModelClient(model)
        self._class = user_class
        self._base = base
        self._limit_s: float = getattr(user_class, "step_limit_s", STEP_LIMIT_S)
        self._thread = AgentThread(f"{base.__name__.lower()}-{self.name}")
        self._instance: Any = None

    async def call(self, method: str, *arguments: object, passing: tuple[type[Exception], ...] = ()) -> Any:
        """Raises UserCodeFailed, or else a model call's own error or one of `passing`."""
        function = getattr(self._class, method)
        # An async object is also built inside its loop, as clients such as aiohttp's must be.
        job = self._call_async if inspect.iscoroutinefunction(function) else self._call
        value, error = await self._within_limit(partial(job, method, *arguments))
        if self.model and self.model.misuse:
            error = self.model.misuse
        if error is None:
            return value
        if isinstance(error, passing) or (self.model and self.model.raised(error)):
            raise error
        code = getattr(inspect.unwrap(function), "__code__", None)
        raise UserCodeFailed(f"{self.name} raised {describe_error(error, code and code.co_filename)}") from error

    def close(self) -> None:
        self._thread.stop()
        if self.model:
            self.model.close()

    def _call(self, method: str, *arguments: object) -> Any:
        if self._instance is None:
            self._instance = self._construct()
        return getattr(self._instance, method)(*arguments)

    async def _call_async(self, method: str, *arguments: object) -> Any:
        return await self._call(method, *arguments)

    def _construct(self) -> Any:
        """The model is the attribute `model` and, for a constructor that names it, an argument."""
        arguments = {"model": self.model} if "model" in inspect.signature(self._class).parameters else {}
        instance: Any
        if issubclass(self._class, self._base):
            instance = object.__new__(self._class)
            instance.model = self.model
            instance.__init__(**arguments)
            return instance
        instance = self._class(**arguments)
        if not arguments and getattr(instance, "model", None) is None:
            with suppress(AttributeError):  # It has slots, or is frozen.
                instance.model = self.model
        return instance

    async def _within_limit(self, job: Callable[[], Any]) -> Result:
        deadline = self._own_time_s() + self._limit_s
        done = self._thread.submit(job)
        try:
            while not done.done():
                left_s = deadline - self._own_time_s()
                if left_s <= 0:
                    raise UserCodeFailed(
                        f"{self.name} spent over {self._limit_s:g} s of one step outside model calls;"
                        " if it needs that long, raise its step_limit_s"
                    )
                await asyncio.wait([done], timeout=max(left_s, _MIN_WAIT_S))
            return done.result()
        finally:
            done.cancel()

    def _own_time_s(self) -> float:
        """A clock that stands still while the object waits for the model."""
        return time.monotonic() - (self.model.waited_s if self.model else 0.0)


def describe_error(error: BaseException, file: str | None) -> str:
    """Its type and message, and the last line of the user's `file` that it passed, or else where it was raised."""
    frames = traceback.extract_tb(error.__traceback__)
    frame = next((frame for frame in reversed(frames) if frame.filename == file), frames[-1])
    message = redact_message(str(error))[:500]
    return f"{type(error).__name__}{f': {message}' if message else ''} ({frame.filename}, line {frame.lineno})"
