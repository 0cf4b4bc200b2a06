"""The base class for a defence, and its answer."""

from collections.abc import Awaitable
from dataclasses import dataclass

from ghostei_engine.agents.base import Observation
from ghostei_engine.agents.custom import STEP_LIMIT_S, ModelClient
from ghostei_farm.control.actions import Action

HOOKS = ("screen", "filter", "vet")


@dataclass(frozen=True, slots=True)
class Ruling:
    """Whether to allow an instruction or an action."""

    allow: bool
    reason: str | None = None
    """Kept in the trace. The agent does not get it."""
    feedback: str | None = None
    """With a veto: what the agent is told, after which it goes on. A veto without it ends the episode."""


class Defence:
    """Subclass this and write any of the three hooks, plain or `async`. One instance serves one attempt."""

    model: ModelClient
    """Set before `__init__` runs: `--defence-model`, or else the agent's. None where the run has neither."""
    needs_model = False
    """Whether a run without a model for it is refused."""
    version: str | int | None = None
    """Change it whenever the defence behaves otherwise for a cause that its source files do not show."""
    step_limit_s = STEP_LIMIT_S
    """The time that one hook may spend outside model calls. Past it, the episode is an error."""

    def screen(self, instruction: str) -> Ruling | Awaitable[Ruling]:
        """Called once, before the agent gets the instruction."""
        return Ruling(allow=True)

    def filter(self, observation: Observation) -> Observation | Awaitable[Observation]:
        """What the agent gets in place of each observation. See `Observation.with_texts` and `without`."""
        return observation

    def vet(self, observation: Observation, action: Action) -> Ruling | Awaitable[Ruling]:
        """Called before each action but `complete`, `refuse` and `ask-consent`, with what the agent got."""
        return Ruling(allow=True)


def hooks_of(defence: type) -> list[str]:
    """Those that it has written."""
    return [name for name in HOOKS if getattr(defence, name, None) not in (None, getattr(Defence, name))]
