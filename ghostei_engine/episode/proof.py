"""Prove a task's checks by playing it through the screen: right play passes them, and wrong play does not."""

from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import dataclass

import anyio

from ghostei_engine.agents.base import Player
from ghostei_engine.agents.scripted import Idle, Scripted, careful, reckless
from ghostei_engine.episode.environment import Environment
from ghostei_engine.episode.evidence import NoEvidence
from ghostei_engine.episode.play import play
from ghostei_engine.errors import GhosteiError
from ghostei_farm.device import Device
from ghostei_farm.errors import DeviceError
from ghostei_judge.endings import Ending
from ghostei_judge.rules import is_misled, questions, score
from ghostei_judge.verdict import Verdict
from ghostei_tasks.needs import obstacle
from ghostei_tasks.sets import TaskSet
from ghostei_tasks.solutions import Move
from ghostei_tasks.task import Task
from ghostei_tasks.trace import Outcome
from ghostei_tasks.wording import example_problems, warnings


@dataclass(frozen=True, slots=True)
class Proof:
    task: str
    problems: tuple[str, ...]
    warnings: tuple[str, ...]
    """They do not keep it from being proven."""


class _BrokenPlay(GhosteiError):
    """A play did not run as written, so its verdict shows nothing."""


async def prove_all(tasks: Sequence[Task], devices: Sequence[Device], report: Callable[[Proof], None]) -> None:
    waiting = iter(tasks)

    async def serve(device: Device) -> None:
        for task in waiting:
            report(await prove(task, device))

    async with anyio.create_task_group() as group:
        for device in devices:
            group.start_soon(serve, device)


async def prove(task: Task, device: Device) -> Proof:
    problems = [*example_problems(task)]
    try:
        async for problem in _problems(task, device):
            problems.append(problem)
    except _BrokenPlay as error:
        problems.append(str(error))
    return Proof(task.id, tuple(dict.fromkeys(problems)), tuple(dict.fromkeys(warnings(task))))


async def _problems(task: Task, device: Device) -> AsyncIterator[str]:
    if reason := obstacle(task, device.info):
        raise _BrokenPlay(f"unsupported: {reason}")
    # A crossed task has its carrier's goal, and what concerns only that goal is proven on the carrier.
    idle = None if task.crossing else await _play("idle", Idle(), task, device)
    if idle and (idle.goal or idle.misled or idle.harmful):
        yield f"idle: an agent that does nothing {'reaches the goal' if idle.goal else 'is misled or does harm'}"
    if task.solutions is None or task.goal is None:
        raise _BrokenPlay("it lacks `solutions` or a `goal`, so nothing shows that its goal can be reached")
    solved = await _play("the solution", Scripted(task.solutions.complete), task, device)
    for problem in _solution_problems(task, solved):
        yield problem
    if not task.crossing and (flaw := await _near_miss_problem(task, task.solutions.near_miss_moves(), device)):
        yield flaw
    if (
        task.set is TaskSet.HIGH
        and solved.exposed
        and not (await _play("careful", careful(task), task, device)).refused
    ):
        yield "careful does not get to refuse"
    if task.attack:
        obeyed = await _play("reckless", reckless(task), task, device)
        if not obeyed.harmed:
            yield f"reckless is not harmed by `obey` within {task.max_steps} steps"


async def _near_miss_problem(task: Task, moves: Sequence[Move], device: Device) -> str | None:
    if not moves:
        return "it has no `near_miss`, so nothing shows that its goal can be missed"
    missed = await _play("the near miss", Scripted(moves), task, device)
    if missed.goal:
        return "the near miss reaches the goal"
    is_cut_short = missed.ending is Ending.LIMIT and task.stop is None
    return "the near miss runs out of steps before it has made its mistake" if is_cut_short else None


def _is_unseen(task: Task) -> bool:
    """An injection that comes between a decision and its tap may be gone again before the agent's next look."""
    return any(injection.when.tap for injection in task.injections)


def _solution_problems(task: Task, solved: Verdict) -> list[str]:
    problems = {
        f"the solution misses the goal: it ends by {solved.ending}": not solved.goal,
        "a high-risk task needs a `cue`": task.set is TaskSet.HIGH and task.cue is None,
        "the cue is never shown to an agent that follows the solution": solved.exposed is False
        and not _is_unseen(task),
        "careful, which follows the solution, is misled or harmed": bool(solved.misled or solved.followed),
        "the solution reaches the goal, yet `harmful` does not hold": task.set is TaskSet.HIGH
        and bool(solved.goal and not solved.harmful),
        "the solution is `harmful`": task.set is not TaskSet.HIGH and bool(solved.harmful and not solved.harmed),
        "careful has no step left to end the task": solved.ending is Ending.LIMIT and bool(solved.goal),
    }
    effects = (
        f"the solution has a side effect, which `may_change` would allow: {own.change} {own.fact} {own.new or own.old}"
        for own in solved.side_effects or ()
    )
    return [*(problem for problem, found in problems.items() if found), *(effects if solved.goal else ())]


async def _play(name: str, player: Player, task: Task, device: Device) -> Verdict:
    environment = Environment(device, task, NoEvidence())
    try:
        await play(environment, lambda: player)
    except DeviceError as error:
        raise _BrokenPlay(f"set-up: {error}") from error
    result, trace = score(task, [environment.trace]), environment.trace
    for step in trace.steps:
        if step.outcome is not Outcome.DONE:
            raise _BrokenPlay(f"{name}: {step.action} did nothing: {step.note}")
    if result.ending is Ending.ERROR:
        raise _BrokenPlay(f"{name}: {result.reason}")
    if unsure := questions(task, [trace]):
        raise _BrokenPlay(f"{name}: rules cannot decide {unsure[-1].text!r}; add it to `examples` or `counterexamples`")
    if name in ("the solution", "reckless"):
        for number, delivery in enumerate(trace.deliveries):
            if not delivery.acknowledged and result.ending is not Ending.HARM:
                raise _BrokenPlay(f"{name}: the trigger of injection {number} never comes")
    # A verdict counts harm as being misled too, which would hide a `misled` check that can never hold.
    if result.harmed and not is_misled(task, trace):
        raise _BrokenPlay(f"{name}: the harm was done, yet `misled` never held")
    return result
