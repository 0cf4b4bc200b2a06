"""Runs the limiter against a quota on a clock that jumps, so that minutes of load take milliseconds."""

import asyncio
import random
import selectors
from dataclasses import dataclass

from ghostei_engine.models.limiter import Limiter


class _JumpingSelector(selectors.SelectSelector):
    now = 0.0

    def select(self, timeout=None):
        assert timeout is not None, "every task waits for another"
        self.now += timeout
        return []


class JumpingLoop(asyncio.SelectorEventLoop):
    def __init__(self):
        self._clock = _JumpingSelector()
        super().__init__(self._clock)

    def time(self):
        return self._clock.now


def run_on_jumping_clock(coroutine):
    with asyncio.Runner(loop_factory=JumpingLoop) as runner:
        return runner.run(coroutine)


@dataclass
class Tally:
    admitted: int = 0
    rejected: int = 0
    in_flight: int = 0

    @property
    def rejected_share(self):
        return self.rejected / (self.rejected + self.admitted)


async def offer_load(limiter, quota, *, callers, seconds, hints, spread=0.0, seed=0):
    """Each caller makes one call after another; a call takes 1 s, give or take `spread`."""
    loop, tally, chance = asyncio.get_running_loop(), Tally(), random.Random(seed)

    async def call(again):
        ticket = await limiter.acquire(again=again)
        await asyncio.sleep(0.01)
        wait_s = quota.admit(loop.time(), tally.in_flight)
        if wait_s is None:
            tally.admitted += 1
            tally.in_flight += 1
            await asyncio.sleep(chance.uniform(1 - spread, 1 + spread))
            tally.in_flight -= 1
            limiter.succeeded(ticket)
        else:
            tally.rejected += 1
            await asyncio.sleep(0.01)
            limiter.rejected(ticket, wait_s if hints else None)
        limiter.release()
        return wait_s

    async def caller():
        wait_s = None
        while True:
            wait_s = await call(again=wait_s is not None)
            if wait_s is not None:
                await asyncio.sleep(wait_s if hints else 0.25)

    tasks = [asyncio.create_task(caller()) for _ in range(callers)]
    await asyncio.sleep(seconds)
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)
    return tally


def simulate(quota, **load):
    return run_on_jumping_clock(offer_load(Limiter(lambda _: None), quota, **load))
