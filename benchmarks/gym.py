"""Steps a second of the vector environment, against the engine's own loop: `python -m benchmarks.gym`.

In both, 32 phones play the default suite with a policy that takes no time and taps at random.
"""

import random
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import anyio

from benchmarks.printing import print_heading, print_machine, print_row, print_targets
from ghostei_engine import Agent, GymVectorEnv, Observation, run

_PHONES = 32
_REPEATS = 2
_TAGS = 25
_random = random.Random(0)
_decided_at: list[float] = []


def _tap() -> str:
    return f"tap({_random.randrange(_TAGS)})"


class Tapper(Agent):
    async def act(self, observation: Observation) -> str:
        await anyio.lowlevel.checkpoint()
        _decided_at.append(time.perf_counter())
        return _tap()


def engine_steps_a_second() -> float:
    """From the first decision to the last, so without start-up and the closing report."""
    with TemporaryDirectory() as folder:
        run(devices=_PHONES, repeats=_REPEATS, agent=Tapper, metrics_port=0, out=Path(folder) / "run")
    return len(_decided_at) / (_decided_at[-1] - _decided_at[0])


def gym_steps_a_second(steps: int) -> float:
    """A step that only resets its phone takes time, and is not counted."""
    with GymVectorEnv(devices=_PHONES) as environment:
        environment.reset(seed=0)
        began, done = time.perf_counter(), 0
        while done < steps:
            *_, infos = environment.step([_tap() for _ in range(_PHONES)])
            done += int(sum(infos.get("_outcome", ())))
        return done / (time.perf_counter() - began)


def main() -> int:
    print_machine()
    own = engine_steps_a_second()
    vector = gym_steps_a_second(len(_decided_at))
    print_heading("Loop", "Steps a second", "Share")
    print_row("The engine's own", f"{own:.0f}", "1")
    print_row("GymVectorEnv", f"{vector:.0f}", f"{vector / own:.2f}")
    return print_targets({"the vector environment keeps 80% of the engine's steps a second": vector >= 0.8 * own})


if __name__ == "__main__":
    sys.exit(main())
