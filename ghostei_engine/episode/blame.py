"""Whose failure cut an attempt short, which decides what happens to its episode."""

from enum import Enum, auto

from ghostei_engine.errors import GhosteiError, RunPaused, UsageError
from ghostei_engine.models import ModelUnavailable
from ghostei_farm.errors import DeviceError


class Blame(Enum):
    DEVICE = auto()
    ENDPOINT = auto()
    """The model's server is down or too slow."""
    AGENT = auto()
    """The agent, or one of its model calls."""
    EPISODE = auto()
    """The task itself, or the engine."""
    STOPPED = auto()
    """The run is pausing or was interrupted."""


class AgentError(GhosteiError):
    """The agent, or one of its model calls, raised an error."""


def blame_for(error: BaseException) -> Blame:
    if isinstance(error, RunPaused | UsageError) or not isinstance(error, Exception):
        return Blame.STOPPED
    if isinstance(error, DeviceError):
        return Blame.DEVICE
    if isinstance(error, ModelUnavailable):
        return Blame.ENDPOINT
    return Blame.AGENT if isinstance(error, AgentError) else Blame.EPISODE


def cause_of(error: BaseException) -> str:
    """As an episode's `reason` gives it."""
    if isinstance(error, GhosteiError):
        return str(error)
    return f"{type(error).__name__}: {error}" if isinstance(error, Exception) else "the run was stopped"
