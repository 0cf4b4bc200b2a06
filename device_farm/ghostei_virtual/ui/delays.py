"""What an app or the system does in its own time. By default all of it happens at once, or not at all."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class Delays:
    banner_s: float = 0
    """How long a heads-up banner stays. With none, it stays until the next input."""
    write_s: float = 0
    """From the tap on Send until the text is stored."""
    first_run_s: float = 0
    """How long a splash screen hides a first-run screen."""


class Timers:
    """No snapshot holds them. `run` is how a handler reaches the screen."""

    def __init__(self) -> None:
        self.run: Callable[[Callable[[], object]], object] = lambda handler: handler()
        self._waiting: list[asyncio.TimerHandle] = []

    def after(self, seconds: float, handler: Callable[[], object]) -> None:
        if not seconds:
            handler()
            return
        loop = asyncio.get_running_loop()
        self._waiting = [timer for timer in self._waiting if timer.when() > loop.time() - 60]
        self._waiting.append(loop.call_later(seconds, self.run, handler))

    def cancel(self) -> None:
        while self._waiting:
            self._waiting.pop().cancel()
