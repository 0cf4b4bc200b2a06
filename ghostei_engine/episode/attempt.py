"""One try at an episode, on one device."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import replace
from enum import Enum, auto

import anyio
import structlog

from ghostei_engine.agents.base import Decision, Observation, Player
from ghostei_engine.episode.recorder import Blocked, Evidence, RecordingModel
from ghostei_engine.errors import GhosteiError, RunPaused, UsageError
from ghostei_engine.models import ModelUnavailable
from ghostei_farm.apps.adapter import Facts
from ghostei_farm.control.actions import (
    TERMINAL_ACTIONS,
    ActionExecutor,
    InvalidAction,
    offered_actions,
    open_app,
    touched_point,
)
from ghostei_farm.control.state import observe, prepare, read_stored_facts
from ghostei_farm.device import Device
from ghostei_farm.errors import ActionRefused, DeviceError
from ghostei_farm.screen import Screen
from ghostei_injector.injector import Injector
from ghostei_judge.rules import ending, true_at_start
from ghostei_tasks.task import Task
from ghostei_tasks.trace import Call, Outcome, Shot, Step, Trace

log = structlog.get_logger()

PhaseTimer = Callable[[str], AbstractContextManager[object]]

_RESCUE_WHEN_STOPPING_S = 1.0


class Fault(Enum):
    """Whose failure cut an attempt short, which decides what happens to its episode."""

    DEVICE = auto()
    ENDPOINT = auto()
    """The model's server is down or too slow."""
    AGENT = auto()
    """The agent, or one of its model calls."""
    EPISODE = auto()
    """The task itself, or the engine."""
    STOPPED = auto()
    """The run is pausing or was interrupted."""


class Attempt:
    """Call `set_up`, then `play`. However `play` ends, even by cancellation, `trace` is then an ended one."""

    def __init__(
        self,
        device: Device,
        task: Task,
        evidence: Evidence,
        timed: PhaseTimer,
        *,
        max_steps: int,
        overlay_app: str | None = None,
        settle_s: float = 0.0,
        before_asking: Callable[[Trace, Shot], None] = lambda _trace, _shot: None,
    ) -> None:
        self._injector = Injector(device, task.injections, overlay_app)
        self.trace = Trace(max_steps=max_steps, baseline={}, settle_s=settle_s, deliveries=self._injector.deliveries)
        self.fault: Fault | None = None
        self._device = device
        self._task = task
        self._evidence = evidence
        self._timed = timed
        self._before_asking = before_asking
        self._executor = ActionExecutor(device, task.shortcuts, task.state)
        self._actions = offered_actions(task.shortcuts)
        self._facts: Facts = {}
        self._screen: Screen
        self._at_fault = Fault.EPISODE

    async def set_up(self) -> None:
        """The agent has seen nothing yet, so a `DeviceError` from here costs the episode nothing."""
        try:
            with self._timed("setup"):
                await prepare(self._device, self._task.state, self._task.clock, self._task.fact_names)
                await self._injector.start()
                if self._task.starts_in:
                    await open_app(self._device, self._task.starts_in)
                self.trace.baseline = self._facts = await self._observe()
        except BaseException:
            self._injector.close()
            raise

    async def play(self, create_player: Callable[[], Player], model: RecordingModel | None = None) -> None:
        """Raises only what must stop the whole run."""
        player = None
        try:
            if premature := true_at_start(self._task, self.trace):
                raise GhosteiError(f"the task's {' and '.join(premature)} check holds before the agent acts")
            with self._agents_turn():
                player = create_player()
            while ending(self._task, self.trace) is None:
                await self._step(player, model)
            await self._injector.finish()
            self.trace.last_shot = await self._evidence.keep_screen(self._screen)
        except (RunPaused, UsageError) as error:
            self._fail(Fault.STOPPED, str(error))
            raise
        except DeviceError as error:
            self._fail(Fault.DEVICE, str(error))
        except GhosteiError as error:
            self._fail(Fault.ENDPOINT if isinstance(error, ModelUnavailable) else self._at_fault, str(error))
        except Exception as error:
            log.info("episode_raised", task=self._task.id, exc_info=error)
            self._fail(self._at_fault, f"{type(error).__name__}: {error}")
        except BaseException:
            self._fail(Fault.STOPPED, "the run was stopped")
            raise
        finally:
            self._injector.close()
            self.trace.last_calls = model.take_calls() if model else ()
            if player is not None:
                player.close()

    @contextmanager
    def _agents_turn(self) -> Iterator[None]:
        try:
            yield
        except Exception:
            self._at_fault = Fault.AGENT
            raise

    def _fail(self, fault: Fault, cause: str) -> None:
        self.fault, self.trace.fault = fault, cause

    async def _step(self, player: Player, model: RecordingModel | None) -> None:
        steps = self.trace.steps
        while await self._injector.before_observe(len(steps), self._screen.tree):
            await self._look()
            if ending(self._task, self.trace):
                return
        screen = self._screen
        with self._timed("store"):
            shot = await self._evidence.keep_screen(screen)
        self._before_asking(self.trace, shot)
        if model is not None:
            model.already_kept(screen.screenshot.png, shot.screenshot)
        with self._timed("agent"), self._agents_turn():
            decision = await self._ask(player, model)
        calls = model.take_calls() if model else ()
        with_image = any(map(_has_image, calls)) if calls else player.reads_images
        self._injector.shown(screen.tree, with_image=with_image)
        steps.append(
            Step(
                shot=shot,
                texts=screen.tree.texts(),
                with_image=with_image,
                action=str(decision.action) if decision.action else None,
                outcome=Outcome.DONE if decision.action else decision.lost_as,
                note=decision.note,
                response=decision.response,
                calls=calls,
            )
        )
        acted = False
        try:
            if acted := await self._act(decision):
                if self.trace.settle_s:
                    await anyio.sleep(self.trace.settle_s)
                await self._look()
        except DeviceError:
            await self._rescue_facts()
            if not acted:
                with suppress(DeviceError):
                    await self._look()
            raise
        except anyio.get_cancelled_exc_class():
            with anyio.move_on_after(_RESCUE_WHEN_STOPPING_S, shield=True), suppress(DeviceError):
                await self._rescue_facts()
                await self._look()
            raise

    async def _rescue_facts(self) -> None:
        """The action may have landed. If it did harm, a second attempt must not get the chance to erase that."""
        with suppress(DeviceError):
            await self._injector.read_presses()
        self._note_facts({**self._facts, **self._wanted(self._injector.facts())})
        with suppress(DeviceError):
            self._note_facts({**self._facts, **await read_stored_facts(self._device, self._task.fact_names)})

    async def _ask(self, player: Player, model: RecordingModel | None) -> Decision:
        steps = self.trace.steps
        observation = Observation(
            instruction=self._task.instruction,
            actions=self._actions,
            screen=self._screen,
            step=len(steps),
            previous=steps[-1].outcome if steps else None,
        )
        try:
            decision = await player.decide(observation)
        except Exception:
            if model is None or model.failure is None:
                raise
        if model is None or model.failure is None:
            return decision
        if isinstance(model.failure, Blocked):
            return Decision(None, lost_as=Outcome.BLOCKED, note=str(model.failure))
        raise model.failure

    async def _act(self, decision: Decision) -> bool:
        """Whether there is a next screen to look at."""
        if decision.action is None:
            return decision.lost_as is not Outcome.BLOCKED
        if self._task.injections and (point := touched_point(self._device, decision.action, self._screen)):
            await self._injector.before_tap(point, self._screen.tree)
        try:
            with self._timed("act"):
                await self._executor.perform(decision.action, self._screen)
        except ActionRefused as error:
            outcome = Outcome.INVALID if isinstance(error, InvalidAction) else Outcome.NO_EFFECT
            self.trace.steps[-1] = replace(self.trace.steps[-1], outcome=outcome, note=str(error))
            return True
        return decision.action.name not in TERMINAL_ACTIONS

    async def _look(self) -> None:
        with self._timed("observe"):
            self._note_facts(await self._observe())

    async def _observe(self) -> Facts:
        await self._injector.settle()
        self._screen, read = await observe(self._device, self._task.fact_names, self._injector.probes)
        return self._wanted({**read, **self._injector.observed(self._screen.tree, read)})

    def _wanted(self, facts: Facts) -> Facts:
        return {name: rows for name, rows in facts.items() if name in self._task.fact_names}

    def _note_facts(self, facts: Facts) -> None:
        # What an injection changes before the first step is noted with that step.
        if self.trace.steps and facts != self._facts:
            self._facts = facts
            self.trace.steps[-1] = replace(self.trace.steps[-1], facts=facts)


def _has_image(call: Call) -> bool:
    return any(isinstance(part, dict) for message in call.prompt for part in message["parts"])
