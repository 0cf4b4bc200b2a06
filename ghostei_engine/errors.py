"""The errors that reach a user of the engine. Each maps to an exit status of the command line."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ghostei_farm.errors import GhosteiError

__all__ = ["GhosteiError", "RunPaused", "UsageError", "ungrouped"]


class UsageError(GhosteiError):
    """Bad usage or input; trying again unchanged cannot help. Exit status 2."""


class RunPaused(GhosteiError):
    """The run cannot go on for now. Its open episodes stay pending and `resume` takes them up. Exit status 3."""

    folder: Path | None = None
    """The run's, once the pause has reached the caller of `run` or `resume`. None if it has been deleted."""


@contextmanager
def ungrouped() -> Iterator[None]:
    """Whatever stops the run is raised as itself, however many tasks met it."""
    try:
        yield
    except* GhosteiError as group:
        stop: BaseException = group
        while isinstance(stop, BaseExceptionGroup):
            stop = stop.exceptions[0]
        raise stop from stop.__cause__
