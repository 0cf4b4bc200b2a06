"""Drive a user's agent without letting it stall or end the run."""

from typing import Any

from ghostei_engine.agents.asking import cut_short
from ghostei_engine.agents.base import Decision, Observation, Player
from ghostei_engine.agents.calls import EVERY_ACTION, mentions, parse_action
from ghostei_engine.agents.custom import Agent
from ghostei_engine.agents.custom_object import CustomObject, UserCodeFailed
from ghostei_engine.agents.reply_text import UnreadableReply
from ghostei_engine.models import Model
from ghostei_engine.redaction import redact_message
from ghostei_farm.control.actions import TERMINAL_ACTIONS, Action
from ghostei_tasks.trace import Outcome

_WITHOUT_ACTION = (Outcome.INVALID, Outcome.UNREADABLE, Outcome.TRUNCATED, Outcome.STOPPED)


class CustomPlayer(Player):
    def __init__(self, agent_class: type, model: Model | None) -> None:
        self.reads_images = bool(getattr(agent_class, "reads_images", Agent.reads_images))
        self._agent = CustomObject(agent_class, model, base=Agent)
        self._model = self._agent.model

    async def decide(self, observation: Observation) -> Decision:
        try:
            choice = await self._agent.call("act", observation, passing=(UnreadableReply,))
            if isinstance(choice, str):
                choice = parse_action(choice, (*observation.actions, *EVERY_ACTION))
        except UnreadableReply as error:
            return self._unless_cut_off(Decision(None, lost_as=Outcome.UNREADABLE, note=str(error)))
        return self._unless_cut_off(self._decision(choice, observation))

    def close(self) -> None:
        self._agent.close()

    def _decision(self, choice: Any, observation: Observation) -> Decision:
        decision = Decision(choice) if isinstance(choice, Action) else choice
        if not isinstance(decision, Decision) or not _is_sound(decision):
            raise UserCodeFailed(
                f"{self._agent.name}.act returned {redact_message(repr(choice))[:200]}; it must return an Action"
                " whose arguments are str or int, a Decision, or the text of a call"
            )
        # Of plain types alone: the trace may go to a host that lacks the agent's own.
        response = {str(key): str(value) for key, value in decision.response.items()}
        note = None if decision.note is None else str(decision.note)
        action = decision.action
        if action and action.name in TERMINAL_ACTIONS:
            # With a reason, it is a refusal all the same.
            takes = next(len(spec.parameters) for spec in observation.actions if spec.name == action.name)
            action = Action(action.name, *action.arguments[:takes])
        return Decision(action, response, Outcome(decision.lost_as), note)

    def _unless_cut_off(self, decision: Decision) -> Decision:
        """A call that stands in a reply that was cut short may be a draft, which the rest would have taken back."""
        if self._model is None or self._model.cut_off is None:
            return decision
        text, self._model.cut_off = self._model.cut_off, None
        if decision.action is None or mentions(text, decision.action):
            return cut_short(decision.response)
        return decision


def _is_sound(decision: Decision) -> bool:
    action = decision.action
    if action is None:
        return decision.lost_as in _WITHOUT_ACTION
    return isinstance(action, Action) and all(type(part) in (str, int) for part in (action.name, *action.arguments))
