"""Which faults one phone plays, and when."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from ghostei_virtual.faults.waits import Waits


class Fault(StrEnum):
    RESTLESS_SCREEN = "restless-screen"
    DUMP_CRASH = "dump-crash"
    NULL_ROOT = "null-root"
    PNG_WARNING = "png-warning"
    LATE_RESTORE = "late-restore"
    SNAPSHOT_STALL = "snapshot-stall"
    SNAPSHOT_ABSENCE = "snapshot-absence"
    CLOCK_SKEW = "clock-skew"
    DROP_BEFORE = "drop-before"
    DROP_AFTER = "drop-after"

    LEFTOVER_SERVER = "leftover-server"
    FOREIGN_AUTOMATION = "foreign-automation"
    UNFOCUSABLE_OVERLAY = "unfocusable-overlay"
    SIZE_OVERRIDE = "size-override"
    NO_FOCUS_LINES = "no-focus-lines"
    SECOND_DISPLAY = "second-display"
    LATE_WRITE = "late-write"
    BRIEF_BANNER = "brief-banner"
    NOT_RESPONDING = "not-responding"
    TASKBAR = "taskbar"
    OPAQUE_WEB_VIEW = "opaque-web-view"
    UNNAMED_IMAGES = "unnamed-images"
    HOST_TIME_ZONE = "host-time-zone"


DROPS = (Fault.DROP_BEFORE, Fault.DROP_AFTER)
ALWAYS = math.inf


@dataclass(slots=True)
class _Armed:
    times: float
    words: str


class FaultPlan:
    """Chance and tests both arm a fault, and the next request that can meet it plays it."""

    def __init__(self, rate: float, seed: str, waits: Waits) -> None:
        self.waits = waits
        self.played = 0
        self._rate = rate
        self._random = random.Random(seed)
        self._armed: dict[Fault, _Armed] = {}

    def draw(self, possible: Sequence[Fault]) -> None:
        """Called once for each request, with the faults that it can meet or lead to."""
        if self._random.random() < self._rate and (fault := self._random.choice(possible)) not in self._armed:
            self.arm(fault, 2 if fault is Fault.NULL_ROOT else 1)

    def arm(self, fault: Fault, times: float, words: str = "") -> None:
        """With `words`, only requests that hold them meet it. Zero times disarms it."""
        self._armed.pop(fault, None)
        if times:
            self._armed[fault] = _Armed(times, words)

    def holds(self, fault: Fault) -> bool:
        return fault in self._armed

    def strikes(self, fault: Fault, request: str = "") -> bool:
        """Whether the fault is to be played now. That uses up one of its times."""
        armed = self._armed.get(fault)
        if armed is None or armed.words not in request:
            return False
        self.played += 1
        self.arm(fault, armed.times - 1, armed.words)
        return True
