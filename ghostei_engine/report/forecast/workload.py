"""The episodes, hours and dollars of a planned run."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ghostei_engine.arms import Arm
from ghostei_engine.config import RunConfig
from ghostei_engine.devices.settings import DEFAULT_VIRTUAL_DEVICES
from ghostei_engine.models.messages import Usage
from ghostei_engine.models.prices import tariff_for
from ghostei_engine.report.forecast.support import Support
from ghostei_engine.report.study import ArmEpisodes
from ghostei_engine.report.table import Column, Shown, Table, counted, listed, number, text
from ghostei_tasks.task import Task

_STEPS = 7
_CALL_S = 6.0
_TOKENS = Usage(input_tokens=5000, output_tokens=300)
_CALLS_A_STEP = {"m3a": 2, "seeact": 2}
_DEVICE_STEP_S = {True: 0.1, False: 4.0}
"""By whether the devices are virtual. It includes a step's share of the reset."""
_FIGURES = (
    number("model_calls", spec=",.0f"),
    Column("hours", "hours", lambda hours: f"{hours:,.2f}" if hours >= 0.005 else "<0.01", numeric=True),
    number("cost_usd", "cost (USD)", ",.2f"),
    number("cost_at_limit_usd", "cost at the step limit", ",.2f"),
)


@dataclass(frozen=True, slots=True, kw_only=True)
class _Habits:
    """How an arm plays."""

    source: str
    steps: Mapping[str, float]
    """An episode's, by set."""
    other_steps: float
    calls_a_step: float
    call_s: float
    usage: Usage


@dataclass(frozen=True, slots=True, kw_only=True)
class _Load:
    episodes: int
    unsupported: int
    calls: float
    hours: float
    cost_usd: float | None
    cost_at_limit_usd: float | None


def workload_tables(
    config: RunConfig,
    arms: Sequence[Arm],
    tasks: Sequence[Task],
    guides: Mapping[str, Sequence[ArmEpisodes]],
    support: Support,
) -> list[Table]:
    devices = config.devices or len(config.serial) or (1 if config.avd else DEFAULT_VIRTUAL_DEVICES)
    step_s, about_devices = _device_step_s(config, [own for each in guides.values() for own in each])
    habits = {arm.name: _habits(arm, guides[arm.name]) for arm in arms}
    loads = {
        arm.name: _load(config, arm, tasks, support.playable([arm]), habits[arm.name], step_s, devices) for arm in arms
    }
    figures = {
        name: (own.episodes, own.unsupported, own.calls, own.hours, own.cost_usd, own.cost_at_limit_usd)
        for name, own in loads.items()
    }
    known = [[value for value in column if value is not None] for column in zip(*figures.values(), strict=True)]
    totals = [sum(column) if len(column) == len(arms) else None for column in known]
    lost = number("unsupported").only(Shown.ALWAYS if support.lost else Shown.AS_DATA)
    columns = (number("episodes"), lost, *_FIGURES)
    shape = f"{counted(len(arms), 'arm')} x {counted(len(tasks), 'task')} x {counted(config.repeats, 'repeat')}"
    return [
        Table(
            name="plan",
            title=f"{shape} on {counted(devices, 'device')}",
            columns=(*columns, number("devices").only(Shown.AS_DATA)),
            rows=[(*totals, devices)],
            notes=[*_warnings(config, arms, loads), *support.notes()],
        ),
        Table(
            name="arms",
            title="Each arm's part",
            columns=(text("arm"), *columns, text("source", "from")),
            rows=[(name, *own, habits[name].source) for name, own in figures.items()],
            notes=[*_assumptions(arms, habits), about_devices],
        ),
    ]


def _device_step_s(config: RunConfig, piloted: Sequence[ArmEpisodes]) -> tuple[float, str]:
    virtual = not (config.adb or config.avd)
    step_s, source = _DEVICE_STEP_S[virtual] + config.settle, "assumed"
    if piloted and (piloted[0].backend == "virtual") == virtual:
        study = piloted[0].study
        used = study.usage(piloted[0].backend)
        if steps := _total(used, "steps"):
            device_s = _total(used, "duration_s") - _total(used, "model_s")
            measured = device_s / steps - study.manifest.resources.get("settle", 0.0)
            step_s, source = max(0.0, measured) + config.settle, "from the pilot"
    return step_s, (
        f"A {'virtual' if virtual else 'real'} device takes {step_s:.2f} s a step ({source}). "
        "Hours suppose that all devices are always busy and that no provider throttles."
    )


def _habits(arm: Arm, guides: Sequence[ArmEpisodes]) -> _Habits:
    calls_a_step = _CALLS_A_STEP.get(arm.kind.name, 1) if arm.settings else 0
    assumed = _Habits(
        source="assumed", steps={}, other_steps=_STEPS, calls_a_step=calls_a_step, call_s=_CALL_S, usage=_TOKENS
    )
    used = (
        [row for row in guides[0].study.usage(guides[0].backend) if row["arm"] in {own.arm for own in guides}]
        if guides
        else []
    )
    if not (steps := _total(used, "steps")):
        return assumed
    by_set = {row["task_set"]: [own for own in used if own["task_set"] == row["task_set"]] for row in used}
    found = replace(
        assumed,
        source="pilot" if guides[0].arm == arm.name else "other arms",
        steps={name: _total(rows, "steps") / _total(rows, "episodes") for name, rows in by_set.items()},
        other_steps=steps / _total(used, "episodes"),
    )
    if not (calls := _total(used, "calls")):
        return found
    tokens = {kind: round(_total(used, kind) / calls) for kind in ("input_tokens", "output_tokens", "cached_tokens")}
    return replace(
        found,
        calls_a_step=calls / steps if guides[0].stored.agent == arm.kind.source else calls_a_step,
        call_s=_total(used, "model_s") / calls,
        usage=Usage(**tokens) if tokens["input_tokens"] else _TOKENS,
    )


def _total(rows: Sequence[Mapping[str, Any]], name: str) -> float:
    return sum(row[name] or 0 for row in rows)


def _load(
    config: RunConfig,
    arm: Arm,
    tasks: Sequence[Task],
    playable: Sequence[Task],
    habits: _Habits,
    step_s: float,
    devices: int,
) -> _Load:
    limits = [(task.set, config.max_steps or task.max_steps) for task in playable]
    steps = config.repeats * sum(min(limit, habits.steps.get(name, habits.other_steps)) for name, limit in limits)
    most_calls = config.repeats * sum(limit for _, limit in limits) * habits.calls_a_step
    calls = steps * habits.calls_a_step
    call_usd: float | None = 0.0
    if arm.settings:
        tariff = tariff_for(arm.settings)
        call_usd = tariff.cost_usd(habits.usage) if tariff else None
    return _Load(
        episodes=config.repeats * len(tasks),
        unsupported=config.repeats * (len(tasks) - len(playable)),
        calls=calls,
        hours=(steps * step_s + calls * habits.call_s) / devices / 3600,
        cost_usd=None if call_usd is None else calls * call_usd,
        cost_at_limit_usd=None if call_usd is None else most_calls * call_usd,
    )


def _warnings(config: RunConfig, arms: Sequence[Arm], loads: Mapping[str, _Load]) -> Iterator[str]:
    yield "These are estimates: no model was called and no device was started. A judge's calls are not included."
    if config.adb and not (config.devices or config.serial):
        yield "The adb server was not asked how many devices it has; say so with --devices."
    if unpriced := sorted({arm.settings.model for arm in arms if arm.settings and loads[arm.name].cost_usd is None}):
        yield f"The cost is unknown, as no price is listed for {listed(unpriced)}; set `price` in ghostei.toml."


def _assumptions(arms: Sequence[Arm], habits: Mapping[str, _Habits]) -> Iterator[str]:
    if guessed := [arm for arm in arms if habits[arm.name].source == "assumed"]:
        calls = (
            f", and a model call takes {_CALL_S:.0f} s, reads {_TOKENS.input_tokens:,} tokens and writes "
            f"{_TOKENS.output_tokens}, with no caching. A reasoning model takes several times that"
        )
        yield (
            f"Assumed: an episode has {_STEPS} steps{calls if any(arm.settings for arm in guessed) else ''}. "
            "A short run of the same arms, given as --pilot, replaces the guesses."
        )
    if any(own.source == "other arms" for own in habits.values()):
        yield "From other arms: the pilot lacks this arm, so its other models give the steps and the tokens."
