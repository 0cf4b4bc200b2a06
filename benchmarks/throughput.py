"""The engine beside Inspect AI and the usual design, against one mock model: `python -m benchmarks.throughput`.

The engine and the baseline play the default suite with the `scot` agent on virtual phones, with resets, full-size
screenshots, checks and storage on. Inspect replays the engine's prompts and has no devices. Efficiency is counted at
the model's end. Exits with 1 if the engine misses a target.
"""

import argparse
import math
import sys
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, ExitStack
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from benchmarks.mock_model import MockModel, mock_model
from benchmarks.player import Player, engine_playing, playing
from benchmarks.printing import cell, print_heading, print_machine, print_row, print_targets
from benchmarks.recording import recorded_episodes
from benchmarks.window import Figures, warm_up, watch


class Case(NamedTuple):
    devices: int
    latency_s: float

    def __str__(self) -> str:
        return f"{self.devices}/{self.latency_s:g}"


_LEAST_EFFICIENCY = {Case(32, 1): 0.97, Case(256, 1): 0.95, Case(1024, 5): 0.95}
_CONTENDERS = {
    "ours": "ghostei-engine",
    "inspect": "Inspect AI, defaults",
    "inspect-lean": "Inspect AI, leanest logging",
    "baseline": "Thread for each device",
}
_COLUMNS = {
    "efficiency": ("Efficiency", "{:.3f}"),
    "engine_ms": ("Engine CPU a step", "{:.1f} ms"),
    "phones_ms": ("Phones' CPU a step", "{:.1f} ms"),
    "lag_p99_ms": ("Loop lag p99", "≤ {:g} ms"),
    "engine_mb": ("Engine memory", "{:.0f} MB"),
    "phone_mb": ("Memory a phone", "{:.1f} MB"),
    "cache_hits": ("Frame cache hits", "{:.0%}"),
    "new_frames": ("New frames", "{:.0%}"),
    "frame_kb": ("Frame", "{:.0f} KB"),
    "steps": ("Steps", "{:,}"),
}
_REPEATS = 20


def _start(
    contender: str, devices: int, model: MockModel, recording: Callable[[], Path]
) -> AbstractContextManager[Player]:
    if contender == "ours":
        return engine_playing("--devices", devices, "--repeats", _REPEATS, *model.flags)
    flags = ("--devices", devices, "--base-url", model.url)
    if contender == "baseline":
        return playing("benchmarks.baseline", *flags)
    logging = ("--leanest",) if contender == "inspect-lean" else ()
    return playing("benchmarks.inspect_peer", *flags, "--recording", recording(), *logging)


def measure(contender: str, case: Case, seconds: float, recording: Callable[[], Path]) -> Figures:
    with (
        mock_model(case.latency_s, case.devices) as model,
        _start(contender, case.devices, model, recording) as player,
    ):
        warm_up(player, model)
        return watch(player, model, case.devices, seconds)


def targets(case: Case, ours: Figures, inspect: Figures | None) -> dict[str, bool]:
    found = {}
    if least := _LEAST_EFFICIENCY.get(case):
        found[f"efficiency of at least {least}"] = ours.efficiency >= least
    if inspect:
        share = ours.engine_ms / inspect.engine_ms
        found[f"engine CPU a step at most a quarter of Inspect's defaults (it is {share:.2f})"] = share <= 0.25
    if case == (32, 1):
        found["engine CPU of at most 6 ms a step"] = ours.engine_ms <= 6
        found["phones' CPU of at most 4 ms a step"] = ours.phones_ms <= 4
        found[f"under 600 MB with the phones and the model (it is {ours.all_mb:.0f})"] = ours.all_mb < 600
    if case == (256, 1):
        found["event-loop lag p99 of at most 20 ms"] = ours.lag_p99_ms <= 20
        found["the engine under 400 MB"] = ours.engine_mb < 400
        found["at most 5 MB a phone"] = ours.phone_mb <= 5
    return {f"{case}: {target}": met for target, met in found.items()}


def _case(text: str) -> Case:
    devices, _, latency = text.partition("/")
    try:
        if int(devices) > 0 and 0 < float(latency) < math.inf:
            return Case(int(devices), float(latency))
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not DEVICES/SECONDS, such as 256/2")


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--contenders", nargs="+", choices=_CONTENDERS, default=list(_CONTENDERS))
    parser.add_argument("--cases", nargs="+", type=_case, default=list(_LEAST_EFFICIENCY), metavar="DEVICES/SECONDS")
    parser.add_argument("--seconds", type=float, default=18.0, help="the least window; it runs on to a round's end")
    parser.add_argument("--plot", type=Path, metavar="FILE", help="draw efficiency against devices, as PNG or SVG")
    options = parser.parse_args()
    needed = {"inspect_ai": any("inspect" in name for name in options.contenders), "matplotlib": options.plot}
    if missing := [module for module, wanted in needed.items() if wanted and not find_spec(module)]:
        parser.error(f"this needs {' and '.join(missing)}: use `uv run --group benchmarks`")
    if options.plot and not options.plot.parent.is_dir():
        parser.error(f"--plot: {options.plot.parent} is not a folder")
    return options


def _plot(path: Path, results: Mapping[str, Mapping[Case, Figures]]) -> None:
    from benchmarks.chart import draw_efficiency

    lines = {
        _CONTENDERS[contender]: {(case.devices, case.latency_s): found.efficiency for case, found in rows.items()}
        for contender, rows in results.items()
    }
    draw_efficiency(path, lines)


def main() -> int:
    options = _options()
    results: dict[str, dict[Case, Figures]] = {contender: {} for contender in options.contenders}
    print_machine()
    print_heading("Devices", "Model", "Contender", *(title for title, _ in _COLUMNS.values()))
    with ExitStack() as stack:
        recording = cache(lambda: stack.enter_context(recorded_episodes()))
        for case in options.cases:
            for contender, rows in results.items():
                found = rows[case] = measure(contender, case, options.seconds, recording)
                cells = (cell(template, getattr(found, name)) for name, (_, template) in _COLUMNS.items())
                print_row(f"{case.devices:,}", f"{case.latency_s:g} s", _CONTENDERS[contender], *cells)
    if options.plot:
        _plot(options.plot, results)
    verdicts: dict[str, bool] = {}
    for case, ours in results.get("ours", {}).items():
        verdicts |= targets(case, ours, results.get("inspect", {}).get(case))
    return print_targets(verdicts)


if __name__ == "__main__":
    sys.exit(main())
