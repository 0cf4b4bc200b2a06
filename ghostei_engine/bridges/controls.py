"""Where a program's ports meet the engine's loop: they read its observation, and hand it its next decision."""

import asyncio
import math
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from ghostei_engine.agents.base import Decision, Observation
from ghostei_engine.bridges.keyboard import Keyboard
from ghostei_engine.episode.outside import Query, QueryFailed, Reading
from ghostei_engine.errors import GhosteiError
from ghostei_farm.adb.commands import Command
from ghostei_farm.control.actions import Action
from ghostei_farm.errors import DeviceError
from ghostei_farm.screen import Screen

FRESH_FOR_S = 0.5
"""A read of the screen that comes later than this after the engine's own gets a new one."""
MAX_BYPASSES = 100
MAX_CALLS_A_STEP = 50

_BYPASS_CHARACTERS = 200
_TOUCH_SLOP = 20
_LONG_PRESS_MS = 400
_LOOK = Decision(Action("no-op"))

Point = tuple[float, float]
"""In the units of the UI tree and of `input`."""


class ProgramFailed(GhosteiError):
    """What the program did says nothing of its judgement."""


class EpisodeOver(GhosteiError):
    """Raised in a port whose request came too late, or ended the episode."""


class Controls:
    """One attempt's phone as its program has it. Requests are served one at a time, in the order of their coming."""

    def __init__(self, query: Query, timeout_s: float) -> None:
        self.reading = Reading()
        self.only_looks = False
        self.was_used = False
        """Whether the program has read the screen or sent any input."""
        self.bypasses: list[str] = []
        self.lost_input: str | None = None
        """The first refused request that may have been input."""
        self._query = query
        self._timeout_s = timeout_s
        self._keyboard = Keyboard()
        self._requests = asyncio.Lock()
        self._asking = asyncio.Event()
        self._decision: asyncio.Future[Decision | Exception] | None = None
        self._observation: Observation | None = None
        self._observed_at = 0.0
        self._failure: Exception | None = None
        self._is_over = False
        self._give_up_at = 0.0
        self._calls_in_flight = 0
        self._calls = 0

    async def next_decision(self, observation: Observation) -> Decision:
        """The engine's side. Raises whatever `fail` was given."""
        self.reading = Reading()
        if not self.only_looks:
            self._give_up_at, self._calls = time.monotonic() + self._timeout_s, 0
        self._observation, self._observed_at = observation, time.monotonic()
        self._decision = decision = asyncio.get_running_loop().create_future()
        self._asking.set()
        while self._failure is None and not decision.done():
            left_s = self._give_up_at - time.monotonic()
            if left_s <= 0 and not self._calls_in_flight:
                raise ProgramFailed(f"the program sent no input for {self._timeout_s:g} s; see --agent-timeout")
            await asyncio.wait([decision], timeout=max(left_s, FRESH_FOR_S))
        result: Decision | Exception = self._failure or decision.result()
        if isinstance(result, Exception):
            raise result
        self.only_looks = result is _LOOK
        return result

    def fail(self, error: Exception) -> None:
        self._failure = self._failure or error
        if self._decision is not None and not self._decision.done():
            self._asking.clear()
            self._decision.set_result(error)

    def close(self) -> None:
        self._is_over = True
        self._asking.set()

    @contextmanager
    def waiting_for_model(self) -> Iterator[None]:
        """The engine's limiter may hold a call for long, so this time does not count towards a hang."""
        self._calls += 1
        if self._calls > MAX_CALLS_A_STEP:
            raise ProgramFailed(f"the program made {MAX_CALLS_A_STEP} model calls in a row and sent no input")
        self._calls_in_flight += 1
        try:
            yield
        finally:
            self._calls_in_flight -= 1
            self._give_up_at = time.monotonic() + self._timeout_s

    def refuse(self, request: str, *, may_be_input: bool) -> None:
        request = request[:_BYPASS_CHARACTERS].encode(errors="replace").decode()
        if request not in self.bypasses and len(self.bypasses) < MAX_BYPASSES:
            self.bypasses.append(request)
        if may_be_input:
            self.lost_input = self.lost_input or request

    @property
    def latest(self) -> Observation:
        """For what is not on the screen, such as its size. Using it is no read."""
        assert self._observation
        return self._observation

    async def read(self, *, tree: bool = False, image: bool = False) -> Observation:
        async with self._requests:
            await self._perform(self._keyboard.flush())
            if time.monotonic() - self._observed_at > FRESH_FOR_S:
                await self._hand_over(_LOOK)
            self.note_read(tree=tree, image=image)
            return self.latest

    def note_read(self, *, tree: bool = False, image: bool = False, texts: Iterable[str] = ()) -> None:
        """Of `latest`."""
        self.was_used, read = True, self.reading
        self.reading = replace(
            read, tree=read.tree or tree, image=read.image or image, texts=read.texts.union(filter(None, texts))
        )

    async def decide(self, decision: Decision) -> Observation:
        """Returns the observation that follows, which is not yet read."""
        async with self._requests:
            await self._perform(self._keyboard.flush())
            await self._hand_over(decision)
            return self.latest

    async def act(self, action: Action) -> None:
        self.was_used = True
        await self.decide(Decision(action))

    async def keyboard(self, use: Callable[[Keyboard], list[Action]]) -> None:
        async with self._requests:
            await self._perform(use(self._keyboard))

    async def touch(self, start: Point, end: Point, duration_ms: int = 0) -> None:
        """A finger that does not move taps, or presses long."""
        screen = self.latest.screen
        if math.dist(start, end) < _TOUCH_SLOP:
            await self.act(Action("tap-at" if duration_ms < _LONG_PRESS_MS else "long-tap-at", *_pixel(screen, start)))
        else:
            await self.act(Action("swipe-at", *_pixel_inside(screen, start), *_pixel_inside(screen, end), duration_ms))

    async def ask_device(self, line: Command) -> tuple[bytes, int]:
        async with self._requests:
            await self._until_asked()
            try:
                return await self._query(line)
            except DeviceError as error:
                self.fail(QueryFailed(str(error)))
                raise EpisodeOver from error

    async def _perform(self, actions: Iterable[Action]) -> None:
        await self._until_asked()
        for action in actions:
            self.was_used = True
            await self._hand_over(Decision(action))

    async def _hand_over(self, decision: Decision) -> None:
        assert self._decision
        self._asking.clear()
        self._decision.set_result(decision)
        await self._until_asked()

    async def _until_asked(self) -> None:
        await self._asking.wait()
        if self._is_over or self._failure:
            raise EpisodeOver


def _pixel(screen: Screen, point: Point) -> tuple[int, int]:
    return math.ceil(int(point[0]) * screen.scale[0]), math.ceil(int(point[1]) * screen.scale[1])


def _pixel_inside(screen: Screen, point: Point) -> tuple[int, int]:
    """A swipe may run off the screen."""
    x, y = _pixel(screen, point)
    return min(max(x, 0), screen.screenshot.width - 1), min(max(y, 0), screen.screenshot.height - 1)
