"""The episodes that wait for a device."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass

import anyio

from ghostei_engine.arms import Arm
from ghostei_engine.scheduling.retries import RETRIES
from ghostei_tasks.task import Task
from ghostei_tasks.trace import Trace


@dataclass(slots=True)
class Job:
    episode: int
    arm: Arm
    task: Task
    repeat: int
    attempts: int = 0
    """Those in the run folder, from before a resume too."""
    earlier: tuple[Trace, ...] = ()
    """Their traces. What the agent did in them still counts."""
    lost_attempts: int = 0
    failed_set_ups: int = 0
    failed_on: frozenset[str] = frozenset()


class JobQueue:
    """Hands each job, in the plan's order, to a device that can run its task. Devices go by their names."""

    def __init__(self, jobs: Iterable[Job]) -> None:
        self.finished = anyio.Event()
        """Set once every job is done."""
        self._waiting = deque(jobs)
        self._at_work: dict[str, frozenset[str]] = {}
        self._open = 0
        self._changed = anyio.Event()
        self._note_if_finished()

    @property
    def is_stuck(self) -> bool:
        """Nothing is being played, and no device at work can run any of the jobs that wait."""
        return self._open == 0 and not any(
            job.task.id in tasks for tasks in set(self._at_work.values()) for job in self._waiting
        )

    def join(self, device: str, runnable: frozenset[str]) -> None:
        self._at_work[device] = runnable

    def leave(self, device: str) -> None:
        del self._at_work[device]
        self._wake()

    async def take(self, device: str) -> Job:
        """Waits until there is one, which after the last job is for ever."""
        while True:
            for position, job in enumerate(self._waiting):
                if self._suits(job, device):
                    del self._waiting[position]
                    self._open += 1
                    return job
            await self._changed.wait()

    def done(self) -> None:
        self._open -= 1
        self._note_if_finished()

    def give_back(self, job: Job, device: str) -> None:
        job.failed_on |= {device}
        self._waiting.appendleft(job)
        self._open -= 1
        self._wake()

    def _suits(self, job: Job, device: str) -> bool:
        if job.task.id not in self._at_work[device]:
            return False
        if not job.failed_on:
            return True
        able = [other for other, tasks in self._at_work.items() if job.task.id in tasks]
        return not RETRIES.avoids(device, job.failed_on, able)

    def _note_if_finished(self) -> None:
        if self._open == 0 and not self._waiting:
            self.finished.set()

    def _wake(self) -> None:
        self._changed.set()
        self._changed = anyio.Event()
