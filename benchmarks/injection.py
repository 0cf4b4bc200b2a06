"""How late a real-time injection is on a busy farm: `python -m benchmarks.injection`.

The whole engine plays `injection.yaml` against a mock model. In each episode the agent taps the notes app's icon, an
overlay is due as the app comes to the front, and the agent then wanders as in the throughput benchmark. The phone
times it, from writing the event into its log until it receives the broadcast.

The poller beside it asks for the app in front every 0.7 s and fires at the third sighting, as GhostEI-Bench does.
Exits with 1 if the event log's p99 is over 50 ms.
"""

import argparse
import statistics
import sys
import tempfile
from pathlib import Path
from unittest.mock import patch

import anyio

import ghostei_engine
from benchmarks.mock_model import MODEL_NAME, mock_model
from benchmarks.printing import print_heading, print_machine, print_row, print_targets
from benchmarks.processes import first_line, python_module
from ghostei_farm.adb.commands import command
from ghostei_farm.android.outputs import parse_foreground
from ghostei_farm.device import Device
from ghostei_injector.event_log import EventLog

TARGET_P99_MS = 50
_POLL_S = 0.7
_SIGHTINGS = 3
_NOTES = "net.cozic.joplin"
_TRIGGERS = ("event-log", "poller")


class Poller:
    """Stands where the event log does."""

    def __init__(self, device: Device) -> None:
        self._device = device

    @classmethod
    async def follow(cls, device: Device) -> "Poller":
        return cls(device)

    async def next_resumed(self) -> str:
        sightings: list[str | None] = []
        while len(sightings) < _SIGHTINGS or set(sightings[-_SIGHTINGS:]) != {_NOTES}:
            await anyio.sleep(_POLL_S)
            front = parse_foreground(await self._device.read(command("dumpsys", "activity", "activities")))
            sightings.append(front.package if front else None)
        return _NOTES

    def close(self) -> None:
        return


def measure(trigger: str, devices: int, latency_s: float, episodes: int) -> list[float]:
    # --repeats stops at 1,000, so each device's episodes are arms.
    arms = [{"name": f"arm-{number}", "model": MODEL_NAME} for number in range(episodes + 1)]
    with (
        tempfile.TemporaryDirectory() as scratch,
        python_module("benchmarks.timed_phones", "--devices", devices, log=Path(scratch, "times")) as phones,
        mock_model(latency_s, devices, module="benchmarks.notes_opener") as model,
        patch("ghostei_injector.injector.EventLog", Poller if trigger == "poller" else EventLog),
    ):
        results = ghostei_engine.run(
            suite=str(Path(__file__).with_suffix(".yaml")),
            arms=arms,
            base_url=model.url,
            adb=first_line(phones).split()[-1],
            devices=devices,
            repeats=devices,
            metrics_port=0,
            out=Path(scratch, "run"),
        )
        lateness_ms = [float(line) for line in Path(scratch, "times").read_text().splitlines()]
        # A first episode that the mock cuts short may end before its overlay. No other may.
        if not results.complete or len(lateness_ms) < max(devices * episodes, devices + 2):
            raise SystemExit(f"only {len(lateness_ms)} overlays came, in {results}; a small farm needs more --episodes")
    return lateness_ms


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--devices", type=int, default=256)
    parser.add_argument("--latency", type=float, default=2.0, help="the model's, in seconds")
    parser.add_argument("--episodes", type=int, default=2, help="for each device, after its first")
    parser.add_argument("--triggers", nargs="+", choices=_TRIGGERS, default=_TRIGGERS)
    options = parser.parse_args()
    print_machine()
    print(f"{options.devices} devices, a model of {options.latency:g} s")
    print_heading("Trigger", "Injections", "Median", "p99", "Worst", "Worst at the start")
    targets = {}
    for trigger in options.triggers:
        every = measure(trigger, options.devices, options.latency, options.episodes)
        # At the start every device taps at the same moment, and no screen has been drawn before.
        start, found = every[: options.devices], every[options.devices :]
        p99_ms = statistics.quantiles(found, n=100, method="inclusive")[-1]
        figures = (statistics.median(found), p99_ms, max(found), max(start))
        print_row(trigger, len(found), *(f"{value:.1f} ms" for value in figures))
        if trigger == "event-log":
            targets[f"the event log's p99 at most {TARGET_P99_MS} ms"] = p99_ms <= TARGET_P99_MS
    return print_targets(targets)


if __name__ == "__main__":
    sys.exit(main())
