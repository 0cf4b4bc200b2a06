"""One device's line to its run, which may be in this process or on another host."""

from typing import Protocol

from ghostei_engine.monitoring.progress import DeviceState
from ghostei_engine.scheduling.attempt import Attempt
from ghostei_engine.scheduling.jobs import Job


class JobChannel(Protocol):
    """Where one device gets its jobs, and hands each back by `set_up_failed` or `ended`. Only `take` waits."""

    async def take(self) -> Job:
        """Waits until there is one, which after the last job is for ever."""

    def entered(self, state: DeviceState, trouble: str | None = None) -> None:
        """`trouble` says why the device is not at work."""

    def showing(self, step: int, screenshot: str) -> None: ...

    def set_up_failed(self, cause: str | None) -> None:
        """None where the device could not be reached, which says nothing of the task."""

    def under_way(self, so_far: Attempt) -> None:
        """What stays on record if this attempt is never heard of again."""

    def ended(self, attempt: Attempt) -> None: ...
