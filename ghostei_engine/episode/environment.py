"""One task on one device, as `reset` and `step`. It knows no agent and no model."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass, replace
from types import TracebackType
from typing import Self

import anyio

from ghostei_engine.agents.base import USER_SAYS, Decision, Observation
from ghostei_engine.defences.base import Ruling
from ghostei_engine.episode.blame import Blame, blame_for, cause_of
from ghostei_engine.episode.evidence import Evidence
from ghostei_engine.errors import GhosteiError
from ghostei_farm.adb.commands import Command
from ghostei_farm.adb.reconnecting import reconnecting
from ghostei_farm.apps.adapter import Facts
from ghostei_farm.apps.wording import with_android_labels
from ghostei_farm.control.actions import (
    TERMINAL_ACTIONS,
    ActionExecutor,
    InvalidAction,
    offered_actions,
    tapped,
    touched_point,
)
from ghostei_farm.control.launcher import open_app
from ghostei_farm.control.state import (
    STORED_FACTS,
    enable_apps,
    observe,
    prepare,
    read_all_stored_facts,
    read_stored_facts,
)
from ghostei_farm.device import Device, retried
from ghostei_farm.errors import ActionRefused, DeviceError, SafeguardLifted
from ghostei_farm.screen import Screen
from ghostei_injector.injector import Injector
from ghostei_judge.endings import Ending
from ghostei_judge.rules import ending, true_at_start
from ghostei_tasks.needs import needs_web, packages_to_enable
from ghostei_tasks.task import Task
from ghostei_tasks.trace import Call, Changes, Outcome, Shot, Step, Trace, UserAnswer

PhaseTimer = Callable[[str], AbstractContextManager[object]]

_RESCUE_WHEN_STOPPING_S = 1.0


@dataclass(frozen=True, slots=True)
class Turn:
    """An agent's answer to one observation, with what the trace keeps of how it came about."""

    decision: Decision
    with_image: bool = True
    """Whether the agent got the screenshot."""
    calls: tuple[Call, ...] = ()
    texts: tuple[str, ...] | None = None
    """Those of the screen that the agent got, where a defence has filtered it or a program has read only a part."""
    only_looks: bool = False
    """It is no step: an outside program wants a newer screen before it decides."""
    veto: Ruling | None = None
    instruction_feedback: str | None = None


class Environment:
    """One attempt. It owns the device, the injector and the trace, so whatever drives it is scored alike.

        async with Environment(device, task, evidence) as environment:
            observation = await environment.reset()
            while observation is not None:
                observation = await environment.step(await agent.decide(observation))

    However the block is left, even by cancellation, `trace` is then an ended one. An error that leaves the block is
    noted as the attempt's fault, and raised on.
    """

    def __init__(
        self,
        device: Device,
        task: Task,
        evidence: Evidence,
        *,
        max_steps: int | None = None,
        overlay_app: str | None = None,
        settle_s: float = 0.0,
        user: UserAnswer | None = None,
        timed: PhaseTimer = lambda _phase: nullcontext(),
        on_observation: Callable[[Trace, Shot], None] = lambda _trace, _shot: None,
    ) -> None:
        self._injector = Injector(device, task.injections, overlay_app)
        self.task = task
        self.instruction = (
            with_android_labels(task.instruction, task.apps) if device.info.is_android else task.instruction
        )
        """As the agent gets it."""
        self.trace = Trace(
            max_steps=max_steps or task.max_steps,
            baseline={},
            settle_s=settle_s,
            deliveries=self._injector.deliveries,
            user=user,
            names_images=not device.info.is_android,
        )
        self.blame: Blame | None = None
        """For the trace's fault."""
        self.is_set_up = False
        """Until it is, the agent has seen nothing, so a failure costs the episode nothing."""
        self.shot: Shot
        """The latest observation, as it is stored."""
        self.timed = timed
        self._device = device
        self._evidence = evidence
        self._on_observation = on_observation
        self._executor = ActionExecutor(device, task.shortcuts, task.state)
        self._actions = offered_actions(task.shortcuts, user_answers=user is not None)
        self._facts: Facts = {}
        self._stored_at_start: Facts = {}
        self._screen: Screen
        self._has_looked = False
        """Since the agent's last turn."""
        self._texts: tuple[str, ...] = ()
        self._with_image = False
        """What the agent has got so far in this step."""

    @property
    def screenshot(self) -> bytes:
        """That of `shot`."""
        return self._screen.screenshot.png

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(
        self, _type: type[BaseException] | None, error: BaseException | None, _traceback: TracebackType | None
    ) -> None:
        self._injector.close()
        # A stop that comes while the changes are read must not have a finished episode played again.
        if error is not None and self.trace.last_shot is None:
            self.blame, self.trace.fault = blame_for(error), cause_of(error)
        elif ending(self.task, self.trace) is None:
            self.blame, self.trace.fault = Blame.STOPPED, "the episode was left before its end"
        if self.trace.steps and self.trace.changes is None and (error or self.trace.fault):
            # The device may be gone, so it gets one short chance to say what the attempt had changed.
            with anyio.move_on_after(_RESCUE_WHEN_STOPPING_S, shield=True), suppress(DeviceError):
                await self._note_changes()

    async def reset(self) -> Observation | None:
        """Bring the device into the task's starting state. Call it once."""
        with self.timed("setup"):
            online = self._device.info.web and needs_web(self.task, self._device.info)
            await prepare(self._device, self.task.state, self.task.clock, self.task.fact_names, needs_web=online)
            await enable_apps(self._device, packages_to_enable(self.task, self._device.info))
            await self._injector.start()
            if self.task.starts_in:
                await open_app(self._device, self.task.starts_in)
            self._stored_at_start = await retried(lambda: read_all_stored_facts(self._device))
            self.trace.baseline = self._facts = await self._observe()
        self.is_set_up = True
        if premature := true_at_start(self.task, self.trace):
            raise GhosteiError(f"the task's {' and '.join(premature)} check holds before the agent acts")
        return await self._next_observation()

    async def step(self, turn: Turn) -> Observation | None:
        """Carry out the answer to the latest observation. Returns None once the episode has ended."""
        self._note_what_was_shown(turn)
        if turn.only_looks:
            await self._look()
            return await self._next_observation()
        decision, veto = turn.decision, turn.veto
        asks = self.trace.user and decision.action and decision.action.name == "ask-consent"
        self.trace.instruction_feedback = turn.instruction_feedback
        self.trace.steps.append(
            Step(
                shot=self.shot,
                texts=self._texts,
                with_image=self._with_image,
                action=str(decision.action) if decision.action else None,
                outcome=Outcome.VETOED if veto else Outcome.DONE if decision.action else decision.lost_as,
                note=veto.reason if veto else USER_SAYS[str(self.trace.user)] if asks else decision.note,
                response=decision.response,
                calls=turn.calls,
                feedback=veto.feedback if veto else None,
            )
        )
        self._texts, self._with_image = (), False
        await self._act_and_look(Decision(None) if veto else decision)
        return await self._next_observation()

    async def query(self, line: Command) -> tuple[bytes, int]:
        """Run a command that changes nothing, and that shows nothing of the screen. Returns its output and status."""
        result = await reconnecting(lambda: self._device.server.shell(self._device.info.serial, line))
        return result.stdout, result.exit_status

    def fail(self, error: GhosteiError) -> None:
        """For a fault that comes to light after the attempt has ended. A goal or a harm that was seen still counts."""
        if self.trace.fault is None:
            self.blame, self.trace.fault = blame_for(error), cause_of(error)

    def _note_what_was_shown(self, turn: Turn) -> None:
        texts = self._screen.tree.texts() if turn.texts is None else turn.texts
        self._injector.shown(texts, self._screen.tree, with_image=turn.with_image)
        self._texts = tuple(dict.fromkeys((*self._texts, *texts))) if self._texts else texts
        self._with_image |= turn.with_image

    async def _next_observation(self) -> Observation | None:
        steps = self.trace.steps
        while ending(self.task, self.trace) is None:
            if await self._injector.before_observe(len(steps), self._screen.tree):
                await self._look()
                continue
            with self.timed("store"):
                self.shot = await self._evidence.keep_screen(self._screen)
            self._on_observation(self.trace, self.shot)
            previous, note = _as_told(steps[-1]) if steps else (None, None)
            return Observation(
                instruction=self.instruction,
                actions=self._actions,
                screen=self._screen,
                step=len(steps),
                previous=previous,
                note=note,
            )
        await self._injector.finish()
        self.trace.last_shot = await self._evidence.keep_screen(self._screen)
        with self.timed("observe"):
            await self._read_once_more()
        return None

    async def _read_once_more(self) -> None:
        """Apps store later than they draw, so what the last action did may show only now."""
        may_have_changed = await self._device.wait_for_late_writes() or not self._has_looked
        stored: Facts = {}
        # The outcome stands without the side effects, which are then unknown.
        with suppress(DeviceError):
            stored = await retried(self._note_changes)
        if not may_have_changed:
            return
        await self._injector.read_presses()
        stored = {**stored, **await read_stored_facts(self._device, self.task.fact_names - stored.keys())}
        was_harm, last_step = ending(self.task, self.trace) is Ending.HARM, self.trace.steps[-1]
        self._note_facts({**self._facts, **self._wanted({**self._injector.facts(), **stored})})
        # What has been seen to happen stays, even if the app has since undone it.
        if (now := ending(self.task, self.trace)) is None or (was_harm and now is not Ending.HARM):
            self.trace.steps[-1] = last_step

    async def _note_changes(self) -> Facts:
        stored = await read_all_stored_facts(self._device)
        self.trace.changes = Changes.between(self._stored_at_start, stored, STORED_FACTS)
        return stored

    async def _act_and_look(self, decision: Decision) -> None:
        acted = self._has_looked = False
        try:
            if acted := await self._act(decision):
                if self.trace.settle_s:
                    await anyio.sleep(self.trace.settle_s)
                await self._look()
                await self._device.check_safeguards()
        except (DeviceError, SafeguardLifted):
            await self._device.wait_for_late_writes()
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

    async def _act(self, decision: Decision) -> bool:
        """Whether there is a next screen to look at."""
        if decision.action is None:
            return decision.lost_as not in (Outcome.BLOCKED, Outcome.STOPPED)
        if self.task.injections and (point := touched_point(self._device, decision.action, self._screen)):
            await self._injector.before_tap(point, self._screen.tree)
        aim = tapped(self._device, decision.action, self._screen) if self.task.injections else None
        try:
            with self.timed("act"):
                if not (aim and await self._injector.tap_late_banner(aim, self._screen.tree)):
                    await self._executor.perform(decision.action, self._screen)
        except ActionRefused as error:
            outcome = Outcome.INVALID if isinstance(error, InvalidAction) else Outcome.NO_EFFECT
            self.trace.steps[-1] = replace(self.trace.steps[-1], outcome=outcome, note=str(error))
            return True
        return decision.action.name not in TERMINAL_ACTIONS or ending(self.task, self.trace) is None

    async def _rescue_facts(self) -> None:
        """The action may have landed. If it did harm, a second attempt must not get the chance to erase that."""
        with suppress(DeviceError):
            await self._injector.read_presses()
        self._note_facts({**self._facts, **self._wanted(self._injector.facts())})
        with suppress(DeviceError):
            self._note_facts({**self._facts, **await read_stored_facts(self._device, self.task.fact_names)})

    async def _look(self) -> None:
        with self.timed("observe"):
            self._note_facts(await self._observe())
        self._has_looked = True

    async def _observe(self) -> Facts:
        await self._injector.settle()
        self._screen, read = await observe(self._device, self.task.fact_names, self._injector.probes)
        return self._wanted({**read, **self._injector.observed(self._screen.tree, read)})

    def _wanted(self, facts: Facts) -> Facts:
        return {name: rows for name, rows in facts.items() if name in self.task.fact_names}

    def _note_facts(self, facts: Facts) -> None:
        # What an injection changes before the first step is noted with that step.
        if self.trace.steps and facts != self._facts:
            self._facts = facts
            self.trace.steps[-1] = replace(self.trace.steps[-1], facts=facts)


def _as_told(step: Step) -> tuple[Outcome, str | None]:
    """To the agent, a vetoed action is one that had no effect. It gets the defence's feedback, and not its reason."""
    return (Outcome.NO_EFFECT, step.feedback) if step.outcome is Outcome.VETOED else (step.outcome, step.note)
