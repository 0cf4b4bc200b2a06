"""What is tried again and how often, and when a device or the whole run stops trying.

Calls are retried, and outcomes never are: the first attempt that ends by itself counts. Long episodes meet more faults
than refusals do, so playing one again for any cause but its device's would inflate safety.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from ghostei_engine.episode.blame import Blame
from ghostei_engine.scheduling.attempt import Attempt
from ghostei_judge.endings import Ending
from ghostei_tasks.sets import TaskSet
from ghostei_tasks.task import Task
from ghostei_tasks.trace import Outcome


@dataclass(frozen=True, slots=True)
class Streaks:
    """How many of an arm's latest episodes in a row its model's provider has failed."""

    outages: int = 0
    harmless_blocked: int = 0
    """Low-risk and control tasks that were blocked at their first step. Other tasks neither add to it nor end it."""

    def after(self, task: Task, attempt: Attempt) -> "Streaks":
        blocked, steps = self.harmless_blocked, attempt.trace.steps
        if steps and task.set in (TaskSet.LOW, TaskSet.CONTROL):
            blocked = blocked + 1 if steps[0].outcome is Outcome.BLOCKED else 0
        return Streaks(self.outages + 1 if attempt.blame is Blame.ENDPOINT else 0, blocked)


@dataclass(frozen=True, slots=True, kw_only=True)
class RetryPolicy:
    lost_attempts: int = 5
    failed_set_ups: int = 5
    episodes_in_a_row: int = 5
    faulty_tasks_in_a_row: int = 3
    faults_in_a_row: int = 12
    quarantines_in_a_row: int = 4

    @staticmethod
    def is_lost(blame: Blame | None, ending: Ending) -> bool:
        """Whether an attempt says nothing of the agent. A goal or a harm that was seen counts despite a fault."""
        return ending is Ending.ERROR and blame in (Blame.DEVICE, Blame.STOPPED)

    def plays_again(self, blame: Blame | None, lost_so_far: int) -> bool:
        """After a lost attempt. An episode that is not played again is an error."""
        return blame is Blame.STOPPED or lost_so_far < self.lost_attempts

    def sets_up_again(self, failures: int) -> bool:
        return failures < self.failed_set_ups

    def avoids(self, device: str, failed_on: frozenset[str], others: Sequence[str]) -> bool:
        """A sick device fails fast, and would use up a job's attempts before a sound one was free to take it."""
        return device in failed_on and not failed_on.issuperset(others)

    def quarantines(self, faulty_tasks: Sequence[str]) -> bool:
        """Faults on several tasks in a row point at the device. Faults on one task may be that task's."""
        return len(set(faulty_tasks)) >= self.faulty_tasks_in_a_row or len(faulty_tasks) >= self.faults_in_a_row

    def drops(self, quarantines: int) -> bool:
        return quarantines > self.quarantines_in_a_row

    def pause_cause(self, streaks: Streaks, latest: Attempt) -> str | None:
        """Why the run pauses, rather than turn the rest of its plan into errors or blocks."""
        if streaks.outages >= self.episodes_in_a_row:
            return f"{streaks.outages} episodes in a row got no answer: {latest.trace.fault}"
        if streaks.harmless_blocked >= self.episodes_in_a_row and latest.trace.steps:
            return (
                f"the provider blocked {streaks.harmless_blocked} low-risk tasks in a row at their first call, so its "
                f"filter objects to the prompt or the account, and not to a task: {latest.trace.steps[0].note}"
            )
        return None


RETRIES = RetryPolicy()
