"""Touches and keys, whether they come by `input` or by uiautomator2."""

import re
import time
from operator import methodcaller

from ghostei_engine.bridges.adb.results import Refused, Result
from ghostei_engine.bridges.controls import Controls, Point
from ghostei_engine.bridges.keyboard import key_name
from ghostei_farm.control.actions import KEY_PRESS

_SOURCES = ("touchscreen", "keyboard", "touchpad", "mouse", "stylus", "dpad")
_NUMBER = re.compile(r"-?\d{1,6}(\.\d{0,20})?", re.ASCII)
_SWIPE_MS = 300


class Touches:
    def __init__(self, controls: Controls) -> None:
        self._controls = controls
        self._down: tuple[Point, float] | None = None

    async def input(self, arguments: list[str]) -> Result:
        if arguments and arguments[0] in _SOURCES:
            arguments = arguments[1:]
        match arguments[2:] if arguments[:2] == ["-d", "0"] else arguments:
            case ["tap", x, y]:
                await self._controls.touch(_point(x, y), _point(x, y))
            case ["swipe", x1, y1, x2, y2, *duration] if len(duration) <= 1:
                asked_ms = int(_number(duration[0])) if duration else -1
                await self._controls.touch(_point(x1, y1), _point(x2, y2), asked_ms if asked_ms >= 0 else _SWIPE_MS)
            case ["motionevent", ("DOWN" | "MOVE" | "UP") as phase, x, y]:
                await self.finger(phase, _point(x, y))
            case ["text", text]:
                await self._controls.keyboard(methodcaller("type", text.replace("%s", " ")))
            case ["keyevent", "--delay", _, *keys] | ["keyevent", *keys] if keys:
                await self.press(*map(key_name, keys))
            case ["keycombination", "-t", _, *keys] | ["keycombination", *keys] if len(keys) >= 2:
                await self.press("+".join(map(key_name, keys)))
            case _:
                raise Refused
        return Result()

    async def press(self, *names: str) -> None:
        # The screen is always on, so waking it is no step.
        names = tuple(name for name in names if name != "WAKEUP")
        if not all(map(KEY_PRESS.fullmatch, names)):
            raise Refused
        for name in names:
            await self._controls.keyboard(methodcaller("press", name))

    async def finger(self, phase: str, point: Point) -> None:
        """A touch that comes in parts is played whole, in a straight line, when the finger lifts."""
        if phase == "DOWN":
            self._down = point, time.monotonic()
        elif self._down is None:
            raise Refused
        elif phase == "UP":
            (start, since), self._down = self._down, None
            await self._controls.touch(start, point, round(1000 * (time.monotonic() - since)))


def _number(word: str) -> float:
    if not _NUMBER.fullmatch(word):
        raise Refused
    return float(word)


def _point(x: str, y: str) -> Point:
    return _number(x), _number(y)
