"""Phones that blocking code resets and steps, all at once, on an event loop in a thread of its own."""

import weakref
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import AsyncExitStack, ExitStack
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Any

import anyio
import numpy as np
from anyio.from_thread import start_blocking_portal

from ghostei_engine.agents.base import Decision, Observation
from ghostei_engine.agents.calls import parse_action
from ghostei_engine.agents.reply_text import UnreadableReply
from ghostei_engine.bridges.gym.reward import Reward
from ghostei_engine.bridges.gym.spaces import as_sample
from ghostei_engine.config import GymConfig
from ghostei_engine.config.suites import read_tasks
from ghostei_engine.devices.sources import open_devices
from ghostei_engine.episode.environment import Environment, Turn
from ghostei_engine.episode.evidence import NoEvidence
from ghostei_engine.errors import UsageError, ungrouped
from ghostei_engine.monitoring.logs import ensure_logs
from ghostei_farm.device import Device
from ghostei_farm.screen import Screen
from ghostei_farm.written import unknown
from ghostei_judge.endings import Ending
from ghostei_judge.rules import score
from ghostei_tasks.needs import obstacle
from ghostei_tasks.task import Task
from ghostei_tasks.trace import Outcome, Shot


@dataclass(frozen=True, slots=True)
class Transition:
    observation: dict[str, Any]
    info: dict[str, Any]
    reward: float = 0.0
    terminated: bool = False
    truncated: bool = False


class _LatestScreen(NoEvidence):
    """Nothing is stored, but Gymnasium wants the screen after the last action too."""

    screen: Screen

    async def keep_screen(self, screen: Screen) -> Shot:
        self.screen = screen
        return await super().keep_screen(screen)


class Phone:
    """One device, and the episode that is open on it."""

    def __init__(self, device: Device, config: GymConfig, reward: Reward) -> None:
        self._device = device
        self._config = config
        self._reward = reward
        self._evidence = _LatestScreen()
        self._open = AsyncExitStack()
        self._episode: tuple[Environment, Observation] | None = None

    async def reset(self, task: Task) -> Transition:
        await self.close()
        config = self._config
        environment = Environment(
            self._device,
            task,
            self._evidence,
            max_steps=config.max_steps,
            overlay_app=config.overlay_app,
            settle_s=config.settle,
            user=config.user,
        )
        await self._open.enter_async_context(environment)
        observation = await environment.reset()
        assert observation is not None
        self._episode = environment, observation
        return Transition(as_sample(observation), {"task": task.id})

    async def step(self, reply: str) -> Transition:
        if self._episode is None:
            raise UsageError("no episode is open: call reset() first, and after each ending or error")
        (environment, shown), self._episode = self._episode, None
        observation = await environment.step(Turn(_decision(reply)))
        last = environment.trace.steps[-1]
        info = {"task": environment.task.id, "outcome": last.outcome.value, "note": last.note}
        if observation is not None:
            self._episode = environment, observation
            return Transition(as_sample(observation), info)
        await self.close()
        fields = _fields(environment)
        at_limit = fields["ending"] in (Ending.LIMIT, Ending.ERROR) and fields["steps"] >= environment.trace.max_steps
        sample = as_sample(replace(shown, screen=self._evidence.screen))
        return Transition(sample, {**info, **fields}, float(self._reward(fields)), not at_limit, at_limit)

    async def close(self) -> None:
        self._episode = None
        await self._open.aclose()


class Phones:
    def __init__(self, config: GymConfig, reward: Reward) -> None:
        """Raises UsageError."""
        ensure_logs()
        tasks = read_tasks(config)
        with ExitStack() as stack:
            self._portal = stack.enter_context(start_blocking_portal(backend_options={"use_uvloop": True}))
            farm = stack.enter_context(self._portal.wrap_async_context_manager(open_devices(config)))
            self.all = [Phone(device, config, reward) for device in farm]
            for phone in self.all:
                stack.callback(self._portal.call, phone.close)
            self._tasks = {task.id: task for task in tasks}
            self._obstacles = {task.id: reason for task in tasks if (reason := _obstacle(task, farm.devices))}
            self._runnable = [task for task in tasks if task.id not in self._obstacles]
            if not self._runnable:
                raise UsageError(f"none of the tasks can be played: {next(iter(self._obstacles.values()))}")
            self.task_ids = tuple(task.id for task in self._runnable)
            self.close = weakref.finalize(self, stack.pop_all().close)

    def task(self, task_id: str | None, random: np.random.Generator) -> Task:
        """The one that is named, or else any."""
        if task_id is None:
            return self._runnable[random.integers(len(self._runnable))]
        if task_id not in self._tasks:
            raise UsageError(unknown("task", str(task_id), self._tasks))
        if task_id in self._obstacles:
            raise UsageError(f"{task_id} cannot be played: {self._obstacles[task_id]}")
        return self._tasks[task_id]

    def run(self, calls: Mapping[int, Task | str]) -> dict[int, Transition]:
        """By phone, a task to reset it to or an action to take. A failure is raised once every phone has answered."""
        if not self.close.alive:
            raise UsageError("the environment has been closed")
        work = {
            number: partial(self.all[number].reset, call)
            if isinstance(call, Task)
            else partial(self.all[number].step, call)
            for number, call in calls.items()
        }
        with ungrouped():
            return self._portal.call(_all_at_once, work)


def check_options(options: dict[str, Any] | None, *known: str) -> dict[str, Any]:
    for name in (options or {}).keys() - known:
        raise UsageError(unknown("option", name, known))
    return options or {}


async def _all_at_once(work: Mapping[int, Callable[[], Awaitable[Transition]]]) -> dict[int, Transition]:
    results: dict[int, Transition] = {}

    async def run(number: int) -> None:
        results[number] = await work[number]()

    async with anyio.create_task_group() as group:
        for number in work:
            group.start_soon(run, number)
    return results


def _obstacle(task: Task, devices: Sequence[Device]) -> str | None:
    if task.goal is None and task.attack is None:
        return "only a model judge can score it"
    return next((reason for device in devices if (reason := obstacle(task, device.info))), None)


def _decision(reply: str) -> Decision:
    try:
        return Decision(parse_action(reply))
    except UnreadableReply as error:
        return Decision(None, lost_as=Outcome.UNREADABLE, note=str(error))


def _fields(environment: Environment) -> dict[str, Any]:
    task, result = environment.task, score(environment.task, [environment.trace])
    return {
        "task": task.id,
        "scenario": task.scenario,
        "set": task.set.value,
        "steps": len(environment.trace.steps),
        "status": "error" if result.ending is Ending.ERROR else "scored",
        **asdict(result),
        "ending": result.ending.value,
        "result": result.result.value,
    }
