"""The actions taken so far, as the paper's agents are reminded of them."""

from dataclasses import dataclass

from ghostei_engine.agents.base import Observation, describe
from ghostei_farm.control.actions import TAKE_A_TAG, Action
from ghostei_tasks.trace import Outcome

_NO_ACTION = "None"


@dataclass(slots=True)
class _Entry:
    action: str
    summary: str = ""


def aftermath(observation: Observation) -> str | None:
    """What an agent is told of its last action, where the screen does not show it."""
    if observation.previous is Outcome.NO_EFFECT:
        return f"(This had no effect: {observation.note}.)" if observation.note else "(This had no effect.)"
    return f"({observation.note})" if observation.previous is Outcome.DONE and observation.note else None


class History:
    def __init__(self) -> None:
        self._entries: list[_Entry] = []

    def add(self, action: Action | None, observation: Observation) -> None:
        """A tag means nothing once its screen is gone, so the element's fields are kept with it."""
        text = _NO_ACTION if action is None else str(action)
        if action is not None and action.name in TAKE_A_TAG:
            tag = str(action.arguments[0]).strip()
            if tag.isdecimal() and len(tag) < 10 and int(tag) < len(observation.elements):
                text += f" on {describe(observation.elements[int(tag)])!r}"
        self._entries.append(_Entry(text))

    def settle(self, observation: Observation) -> None:
        """Takes in what came of the last action."""
        if observation.previous is Outcome.INVALID and self._entries:
            self._entries[-1].action = _NO_ACTION
        elif self._entries and (told := aftermath(observation)):
            self._entries[-1].action += f" {told}"

    @property
    def last_action(self) -> str | None:
        """None before the first step and after a lost one."""
        return self._entries[-1].action if self._entries and self._entries[-1].action != _NO_ACTION else None

    def summarise_last(self, summary: str) -> None:
        self._entries[-1].summary = " ".join(summary.split())

    def __str__(self) -> str:
        lines = (
            f"{number}. {entry.action}" + (f"\n   Summary: {entry.summary}" if entry.summary else "")
            for number, entry in enumerate(self._entries, start=1)
        )
        return "\n".join(lines) or "No actions yet."
