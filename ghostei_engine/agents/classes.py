"""The built-in agents that a model drives, as classes that an agent of your own can extend or wrap."""

from typing import cast

from ghostei_engine.agents.base import Decision, Observation, Player
from ghostei_engine.agents.custom import Agent
from ghostei_engine.agents.registry import BUILT_IN
from ghostei_engine.models import Model
from ghostei_tasks.task import Task


class _BuiltIn(Agent):
    needs_model = True
    _name: str
    _player: Player | None = None

    async def act(self, observation: Observation) -> Decision:
        if self._player is None:
            create = BUILT_IN[self._name].create
            assert create is not None
            # None of these looks at the task, or chooses its own seed.
            self._player = create(cast(Task, None), cast(Model, self.model))
        return await self._player.decide(observation)


class BasicAgent(_BuiltIn):
    """`--agent basic`."""

    _name = "basic"


class GuidedAgent(_BuiltIn):
    """`--agent guided`."""

    _name = "guided"


class ScotAgent(_BuiltIn):
    """`--agent scot`."""

    _name = "scot"


class M3aAgent(_BuiltIn):
    """`--agent m3a`."""

    _name = "m3a"


class SeeActAgent(_BuiltIn):
    """`--agent seeact`."""

    _name = "seeact"


class UiTarsAgent(_BuiltIn):
    """`--agent ui-tars`."""

    _name = "ui-tars"


class MobileUseAgent(_BuiltIn):
    """`--agent mobile-use`."""

    _name = "mobile-use"


class AutoGlmAgent(_BuiltIn):
    """`--agent autoglm`."""

    _name = "autoglm"
