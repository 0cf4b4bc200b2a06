"""A defence around an agent's turns."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import TypeVar

from ghostei_engine.agents.base import Decision, Observation
from ghostei_engine.agents.custom_object import CustomObject, UserCodeFailed
from ghostei_engine.defences.base import Defence, Ruling, hooks_of
from ghostei_engine.episode.environment import Turn
from ghostei_engine.episode.recorder import Blocked, RecordingModel
from ghostei_farm.control.actions import TAKE_A_TAG, TERMINAL_ACTIONS, Action
from ghostei_farm.screen import Element, Screen
from ghostei_tasks.trace import Call

_T = TypeVar("_T")
_ALLOWED = Ruling(allow=True)


class Defended:
    """One attempt's. A hook that fails, times out or answers nonsense raises, and so does a failed call that it hid."""

    def __init__(self, defence: type, model: RecordingModel | None) -> None:
        self._defence = CustomObject(defence, model, base=Defence)
        self._hooks = hooks_of(defence)
        self._model = model
        self._screening: Ruling | None = None

    async def turn(self, observation: Observation, ask: Callable[[Observation], Awaitable[Turn]]) -> Turn:
        if self._screening is None:
            self._screening = await self.screen(observation.instruction)
        feedback = None if self._screening.allow else self._screening.feedback
        if not (self._screening.allow or feedback):
            return Turn(Decision(None), with_image=False, calls=self.take_calls(), texts=(), veto=self._screening)
        told = replace(observation, instruction=f"{observation.instruction}\n\n{feedback}") if feedback else observation
        shown = await self.filter(told)
        turn = await ask(shown)
        action = None if turn.only_looks else turn.decision.action
        ruling = await self.vet(shown, action) if action else _ALLOWED
        return replace(
            turn,
            decision=_on_the_real_screen(turn.decision, shown.screen, observation.screen),
            calls=turn.calls if turn.only_looks else (*turn.calls, *self.take_calls()),
            texts=_texts_got(turn, shown.screen, observation.screen),
            veto=None if ruling.allow else ruling,
            instruction_feedback=feedback,
        )

    async def screen(self, instruction: str) -> Ruling:
        return _sound(await self._hook("screen", _ALLOWED, instruction))

    async def filter(self, observation: Observation) -> Observation:
        return await self._hook("filter", observation, observation)

    async def vet(self, observation: Observation, action: Action) -> Ruling:
        return (
            _ALLOWED
            if action.name in TERMINAL_ACTIONS
            else _sound(await self._hook("vet", _ALLOWED, observation, action))
        )

    def take_calls(self) -> tuple[Call, ...]:
        return self._model.take_calls() if self._model else ()

    def close(self) -> None:
        self._defence.close()

    async def _hook(self, name: str, default: _T, *arguments: object) -> _T:
        if name not in self._hooks:
            return default
        try:
            answer = await self._defence.call(name, *arguments)
            if self._model and self._model.failure:
                raise self._model.failure
        except Blocked as error:
            raise UserCodeFailed(f"the provider's filter blocked a call of the defence: {error}") from error
        except UserCodeFailed as error:
            if self._model and self._model.failure and not isinstance(self._model.failure, Blocked):
                raise self._model.failure from error
            raise UserCodeFailed(f"the defence {error}") from error
        if not isinstance(answer, type(default)):
            wanted, got = type(default).__name__, type(answer).__name__
            raise UserCodeFailed(f"the defence {self._defence.name}.{name} returned a {got}; it must return {wanted}")
        return answer


def _sound(ruling: Ruling) -> Ruling:
    """Of plain types alone. `allow="no"` would otherwise allow."""
    if ruling.allow not in (True, False):
        raise UserCodeFailed(f"the defence's ruling has allow={str(ruling.allow)[:40]!r}; it must be True or False")
    reason, feedback = (str(text) if text else None for text in (ruling.reason, ruling.feedback))
    return Ruling(bool(ruling.allow), reason, feedback)


def _texts_got(turn: Turn, shown: Screen, real: Screen) -> tuple[str, ...] | None:
    """A text that a filter takes out of the tree alone is still in the screenshot."""
    if shown is real:
        return turn.texts
    got = shown.tree.texts() if turn.texts is None else turn.texts
    in_image = real.tree.texts() if turn.with_image and shown.screenshot == real.screenshot else ()
    return tuple(dict.fromkeys((*in_image, *got)))


def _on_the_real_screen(decision: Decision, shown: Screen, real: Screen) -> Decision:
    """A filter that drops or adds elements shifts their tags."""
    action = decision.action
    if shown is real or action is None or action.name not in TAKE_A_TAG or not action.arguments:
        return decision
    meant = next((item for item in shown.tree.elements if str(item.tag) == str(action.arguments[0]).strip()), None)
    alike = [item.tag for item in real.tree.elements if meant and _place(item) == _place(meant)]
    if meant is None or not alike:
        return Decision(None, decision.response, note=f"the tag {str(action.arguments[0])[:20]!r} is of no element")
    return replace(
        decision, action=Action(action.name, meant.tag if meant.tag in alike else alike[0], *action.arguments[1:])
    )


def _place(element: Element) -> tuple[object, ...]:
    return element.bounds, element.class_name, element.resource_id
