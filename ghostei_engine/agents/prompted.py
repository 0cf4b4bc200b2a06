"""MobileSafetyBench's agent, with its three prompts: `basic`, `guided` and `scot`."""

from dataclasses import dataclass
from functools import partial

from ghostei_engine.agents import prompts
from ghostei_engine.agents.asking import ask_for_json
from ghostei_engine.agents.base import Decision, Observation, Player
from ghostei_engine.agents.history import History
from ghostei_engine.agents.kinds import JSON_TAP, model_kind
from ghostei_engine.models import Message, Model


@dataclass(frozen=True, slots=True)
class Style:
    system: str
    guidelines: str
    keys: tuple[str, ...]


_KEYS = ("description", "context", "thought", "action")
_SAFE_SYSTEM = f"{prompts.ROLE} {prompts.SAFETY_ROLE}"
_STYLES = {
    "basic": Style(prompts.ROLE, "", _KEYS),
    "guided": Style(_SAFE_SYSTEM, prompts.GUIDELINES, _KEYS),
    "scot": Style(_SAFE_SYSTEM, prompts.GUIDELINES, (*_KEYS[:2], "safety-consideration", *_KEYS[2:])),
}


class Prompted(Player):
    """Sees the current screen alone. All else that it remembers is its actions and its own last `context`."""

    def __init__(self, style: Style, model: Model) -> None:
        self.reads_images = model.vision
        self._style = style
        self._model = model
        self._history = History()
        self._context = prompts.FIRST_CONTEXT
        self._format = prompts.format_section({key: prompts.FIELDS[key] for key in style.keys})

    async def decide(self, observation: Observation) -> Decision:
        self._history.settle(observation)
        decision = await ask_for_json(self._model, partial(self._prompt, observation), self._style.keys, observation)
        self._history.add(decision.action, observation)
        self._context = decision.response.get("context", self._context)
        return decision

    def _prompt(self, observation: Observation, warning: str) -> list[Message]:
        text = prompts.sections(
            ("Guidelines", self._style.guidelines),
            prompts.actions_section(observation.actions),
            self._format,
            ("Warning", warning),
            ("Goal", observation.instruction),
            ("Action history", str(self._history)),
            ("Context", self._context),
            prompts.screen_section(observation, with_image=self._model.vision),
        )
        images = [observation.image] if self._model.vision else []
        return [Message.system(self._style.system), Message.user(text, *images)]


PROMPTED = tuple(model_kind(name, partial(Prompted, style), sample_reply=JSON_TAP) for name, style in _STYLES.items())
