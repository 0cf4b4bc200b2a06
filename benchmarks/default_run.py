"""The main job, and the reset of a virtual phone: `python -m benchmarks.default_run`.

Exits with 1 if the 750 episodes take over 60 s, or any task's restore and seeding over 50 ms.
"""

import statistics
import sys
import time

import uvloop

from benchmarks.player import engine_playing
from benchmarks.processes import disk_bytes
from ghostei_engine import Results
from ghostei_engine.devices.settings import DeviceSettings
from ghostei_engine.devices.sources import open_devices
from ghostei_farm.control.state import prepare
from ghostei_tasks.suite import DEFAULT_SUITE, load_tasks

_RESETS_A_TASK = 3


def main_job() -> bool:
    began = time.monotonic()
    with engine_playing("--devices", 32, "--repeats", 3) as engine:
        engine.finish()
        wall_s = time.monotonic() - began
        episodes, size = list(Results(engine.folder).episodes()), disk_bytes(engine.folder)
    steps = sum(episode.steps or 0 for episode in episodes)
    print(f"Main job: {len(episodes)} episodes, {steps} steps, {wall_s:.1f} s from start to exit")
    print(f"Disk: {size / 1e6:.0f} MB, {size / len(episodes) / 1e3:.0f} KB an episode")
    return wall_s <= 60


async def resets() -> bool:
    task_ms = []
    async with open_devices(DeviceSettings(devices=1)) as farm:
        for task in load_tasks([DEFAULT_SUITE]):
            tries_ms = []
            for _ in range(_RESETS_A_TASK):
                began = time.perf_counter()
                await prepare(farm.devices[0], task.state, task.clock)
                tries_ms.append(1000 * (time.perf_counter() - began))
            task_ms.append(statistics.median(tries_ms))
    print(
        f"Restore, seed and read back: median {statistics.median(task_ms):.1f} ms, slowest task {max(task_ms):.1f} ms"
    )
    return max(task_ms) <= 50


if __name__ == "__main__":
    sys.exit(0 if all([main_job(), uvloop.run(resets())]) else 1)
