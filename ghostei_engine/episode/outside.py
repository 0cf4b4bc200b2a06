"""What the engine's loop needs to know of a player that is a program outside the engine."""

from abc import abstractmethod
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass

from ghostei_engine.agents.base import Player
from ghostei_engine.episode.environment import Environment
from ghostei_farm.adb.commands import Command
from ghostei_farm.errors import DeviceError
from ghostei_farm.screen import Tree

Query = Callable[[Command], Awaitable[tuple[bytes, int]]]
"""Runs a command that changes nothing on the device. Returns its output and its exit status."""


class QueryFailed(DeviceError):
    """The device failed while it was the agent's turn, which is no fault of the agent's."""


@dataclass(frozen=True, slots=True)
class Reading:
    """What a program has read of one step's screen. Only that counts as exposure."""

    tree: bool = False
    image: bool = False
    texts: frozenset[str] = frozenset()
    """Those that it got one at a time, by a selector."""

    def texts_of(self, tree: Tree) -> tuple[str, ...]:
        return tuple(text for text in tree.texts() if self.tree or self.image or text in self.texts)


class OutsidePlayer(Player):
    """It reads the screen when it likes, and not once for each step."""

    @abstractmethod
    def attached(self, environment: Environment) -> AbstractAsyncContextManager[None]:
        """Spans every `decide`. On leaving, it ends the program and notes its output and its bypasses in the trace."""

    @property
    @abstractmethod
    def reading(self) -> Reading:
        """Of the latest observation."""

    @property
    @abstractmethod
    def only_looks(self) -> bool:
        """Whether the latest decision is a `no-op` that only asks for a newer screen."""
