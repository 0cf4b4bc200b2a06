"""What the adb port adds to a step: `python -m benchmarks.adb_port`.

On 32 phones, an agent thinks for about a second, presses a key, and gets the next screenshot and UI tree. A step is
timed from the decision until the agent holds both: once in the engine's process, and once through the port.
"""

import random
import shlex
import statistics
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import anyio

from benchmarks import port_client
from benchmarks.port_client import KEYS, STEPS, THOUGHT_S
from benchmarks.printing import print_heading, print_machine, print_row, print_targets
from ghostei_engine import Agent, Observation, run

_SETTINGS: dict[str, Any] = {"devices": 32, "set": "low", "tasks": "*/plain", "repeats": 2, "metrics_port": 0}
_in_process_s: list[float] = []


class Presser(Agent):
    decided_at = 0.0

    async def act(self, observation: Observation) -> str:
        if observation.step:
            _in_process_s.append(time.perf_counter() - self.decided_at)
        await anyio.sleep(random.uniform(*THOUGHT_S))
        self.decided_at = time.perf_counter()
        return f"button({[*KEYS][observation.step % 2]})" if observation.step < STEPS else "complete()"


def main() -> int:
    print_machine()
    with TemporaryDirectory() as name:
        folder = Path(name)
        run(agent=Presser, out=folder / "own", **_SETTINGS)
        command = shlex.join([sys.executable, "-I", "-S", port_client.__file__, str(folder / "times")])
        run(agent_command=command, out=folder / "port", **_SETTINGS)
        through_port_s = [*map(float, (folder / "times").read_text().split())]
    print_heading("Agent", "Steps", "Median", "p95")
    for title, times in (("In the process", _in_process_s), ("Through the adb port", through_port_s)):
        cuts = statistics.quantiles(times, n=20)
        print_row(title, len(times), f"{cuts[9] * 1000:.1f} ms", f"{cuts[18] * 1000:.1f} ms")
    added_ms = (statistics.median(through_port_s) - statistics.median(_in_process_s)) * 1000
    return print_targets({f"the port adds at most 10 ms at the median (it adds {added_ms:.1f})": added_ms <= 10})


if __name__ == "__main__":
    sys.exit(main())
