"""How many calls an endpoint takes at once, learnt from its rejections. Pure: time is passed in."""

import math
import random
from dataclasses import dataclass

from ghostei_engine.models.noise import Noise
from ghostei_farm.timeouts import TIMEOUTS

# Each probe for more room costs a rejection or two, so this sets the share of calls that are rejected.
_CALM_SUCCESSES = 40
_ROUNDS_TO_PAUSE = 3
_LONGEST_PAUSE_S = 20.0
_SMALLEST = 0.01


@dataclass(frozen=True, slots=True)
class Ticket:
    """How things stood when a call started."""

    number: int
    started: float
    size: float
    in_flight: int
    rejections: int


class Window:
    """A congestion window, in calls, that fits a limit on concurrency and a limit on rate alike.

    It is infinite until the first rejection. Each rejection then takes off one call, so a burst leaves just what the
    server let in. Starts are spread over the mean latency, which makes the window a rate too, even below one call.
    After a calm stretch it grows, ever faster, until the next rejection or until it is out of the way again.
    """

    def __init__(self) -> None:
        self.size = math.inf
        self.in_flight = 0
        self._started = 0
        self._rejections = 0
        self._most_started = 0
        self._most_served = 0
        self._calm = 0
        self._searching = False
        self._rate_evidence = 0
        self._latency_s: float | None = None
        self._next_start = -math.inf
        self._last_rejected = 0
        self._round_began = -math.inf
        self._rounds = 0
        self._noise = Noise()

    @property
    def _limits_rate(self) -> bool:
        """Whether the server seems to count starts, not calls in flight."""
        return self._rate_evidence >= 2

    def opens_at(self) -> float:
        """When the next call may start; infinite while that waits on another call's end."""
        room = self.size * 1.5 if self._limits_rate else self.size
        return math.inf if self.in_flight >= room else self._next_start

    def start(self, now: float) -> Ticket:
        self.in_flight += 1
        self._started += 1
        self._most_started = max(self._most_started, self.in_flight)
        if self.size < math.inf and self._latency_s is not None:
            # Against a count of slots the pace is loose, so that uneven latencies leave no slot idle.
            looseness = 0.0 if self._limits_rate else min(1.0, self.size / 10)
            gap_s = min(self._latency_s / self.size / (1 + looseness / 4), _LONGEST_PAUSE_S)
            slack_s = max(2 * looseness * gap_s, self._latency_s / 200)
            self._next_start = max(self._next_start, now - slack_s) + gap_s
        return Ticket(self._started, now, self.size, self.in_flight, self._rejections)

    def end(self) -> None:
        self.in_flight -= 1

    def succeeded(self, ticket: Ticket, now: float) -> None:
        latency_s = now - ticket.started
        self._latency_s = latency_s if self._latency_s is None else 0.98 * self._latency_s + 0.02 * latency_s
        self._noise.succeeded(self.size)
        if ticket.size < math.inf:
            self._most_served = max(self._most_served, ticket.in_flight)
        # A call that started before the last rejection says nothing about the present size.
        if self.size == math.inf or ticket.rejections != self._rejections:
            return
        self._calm += 1
        if self._searching:
            self.size += min(0.5, self.size)
        elif self._calm > _CALM_SUCCESSES:
            self.size += min(0.5, (self._calm - _CALM_SUCCESSES) / 1000) * min(1.0, self.size / 8)
        if self.size >= 2 * self._most_started:
            self.size = math.inf

    def rejected(self, ticket: Ticket, now: float, wait_s: float | None) -> None:
        """Call this before `end`."""
        self._count_rounds(ticket, now)
        if self._rounds < _ROUNDS_TO_PAUSE and self._noise.excuses_rejection():
            return
        if self.size == math.inf:
            # A burst shows how much the server takes at once, which may be far below its rate: search upwards fast.
            self.size, self._searching, self._most_served = float(self.in_flight), True, 0
        elif self._calm:
            self._searching = False
        if ticket.size == math.inf:
            self.size = max(min(self.size, self.in_flight) - 1, 1.0)
        else:
            self._shrink(ticket)
        self._rejections += 1
        self._calm = 0
        if self._rounds >= _ROUNDS_TO_PAUSE:
            # Nothing gets in at all, so the quota is spent for now, and everybody waits.
            unhinted_s = min(TIMEOUTS.first_backoff_s * 2 ** min(self._rounds - _ROUNDS_TO_PAUSE, 10), _LONGEST_PAUSE_S)
            self._next_start = max(self._next_start, now + (wait_s or unhinted_s * random.uniform(0.75, 1.0)))

    def _shrink(self, ticket: Ticket) -> None:
        # Below one call, a rejection soon after the last means that the pace is still far too high.
        share = 1 / 6 if self.size < 1 and self._rounds == 1 and self._calm < 3 else 1 / 16
        smaller = max(self.size - min(1.0, self.size * share), _SMALLEST)
        self.size = self._noise.review(smaller, lone=self._rounds == 1)
        # A server that has held more calls than this at once is not short of slots.
        if ticket.in_flight < self._most_served:
            self._rate_evidence = min(self._rate_evidence + 1, 4)
        elif ticket.in_flight > self._most_served:
            self._rate_evidence = max(self._rate_evidence - 1, 0)
        self._most_served = min(self._most_served, math.ceil(1.5 * self.size))

    def _count_rounds(self, ticket: Ticket, now: float) -> None:
        """Counts the rounds in a row in which every call was turned away; calls that went out together are one."""
        if ticket.number > self._last_rejected + 1:
            self._rounds, self._round_began = 1, now
        elif ticket.started >= self._round_began:
            self._rounds, self._round_began = self._rounds + 1, now
        self._last_rejected = max(self._last_rejected, ticket.number)
