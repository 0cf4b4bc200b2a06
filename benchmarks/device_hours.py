"""Efficiency on the Android routes, at Android's reported latencies: `python -m benchmarks.device_hours`.

Virtual phones that pose as emulators play every runnable `*/plain` task. Each episode has 8 steps with 5 s of thought:
seven inputs and `complete()`. MobileSafetyBench's fixed pauses run beside it, since both mostly sleep.
"""

import argparse
import tempfile
from typing import Any

import anyio
import structlog
import uvloop

import ghostei_engine
from benchmarks.printing import print_heading, print_machine, print_row
from benchmarks.processes import first_line, python_module
from ghostei_engine import Agent, Observation
from ghostei_engine.store.reader import RunReader

_STEPS = 8
_THOUGHT_S = 5.0
_CASES: dict[str, dict[str, Any]] = {
    "Wait for idle": {},
    "Upstream's pause, `--settle 10s`": {"settle": "10s"},
}


class Thinker(Agent):
    """Each input costs what a tap does, and none reaches a goal, which would end the episode early."""

    async def act(self, observation: Observation) -> str:
        await anyio.sleep(_THOUGHT_S)
        return "complete()" if observation.step == _STEPS - 1 else 'button("HOME")'


async def measure(name: str, devices: int, repeats: int) -> None:
    farm_line = ("ghostei_virtual", "--devices", devices, "--latency", "real", "--android")
    with tempfile.TemporaryDirectory() as out, python_module(*farm_line) as farm:
        address = (await anyio.to_thread.run_sync(first_line, farm)).split()[-1]
        results = await ghostei_engine.run_async(
            adb=address, agent=Thinker, tasks="*/plain", repeats=repeats, metrics_port=0, out=out, **_CASES[name]
        )
        played = [episode for episode in results.episodes() if episode.status != "unsupported"]
        if any((episode.status, episode.attempts, episode.steps) != ("scored", 1, _STEPS) for episode in played):
            raise RuntimeError(f"{name}: not every episode was scored at its first attempt, after {_STEPS} steps")
        # An attempt's duration runs from before its restore to its verdict, first seedings and waits for them included.
        (total,) = RunReader(results.folder).rows("SELECT sum(duration_s) AS busy_s FROM attempts")
    seconds = total["busy_s"] / len(played)
    print_row(name, len(played), f"{seconds:.1f} s", f"{3600 / seconds:.0f}", f"{_STEPS * _THOUGHT_S / seconds:.3f}")


async def measure_all(devices: int, repeats: int) -> None:
    async with anyio.create_task_group() as group:
        for name in _CASES:
            group.start_soon(measure, name, devices, repeats)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--devices", type=int, default=48, help="for each case")
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    # The warning that --adb overwrites devices would list every phone, in the middle of the table.
    structlog.configure(wrapper_class=structlog.make_filtering_bound_logger("error"))
    print_machine()
    print_heading("After each action", "Episodes", "Time each", "Episodes a device-hour", "Efficiency")
    uvloop.run(measure_all(options.devices, options.repeats))


if __name__ == "__main__":
    main()
