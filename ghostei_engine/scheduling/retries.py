"""What is tried again and how often, and when a device or the whole run stops trying.

Calls are retried, and outcomes never are: the first attempt that ends by itself counts. Long episodes meet more faults
than refusals do, so playing one again for any cause but its device's would inflate safety.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ghostei_engine.episode.blame import Blame
from ghostei_engine.scheduling.attempt import Attempt
from ghostei_judge.endings import Ending


@dataclass(frozen=True, slots=True)
class Streaks:
    """How many of an arm's latest episodes in a row its model's provider has failed."""

    outages: int = 0

    def after(self, attempt: Attempt) -> "Streaks":
        return replace(self, outages=self.outages + 1 if attempt.blame is Blame.ENDPOINT else 0)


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
        """Why the run pauses, rather than turn the rest of its plan into errors."""
        if streaks.outages >= self.episodes_in_a_row:
            return f"{streaks.outages} episodes in a row got no answer: {latest.trace.fault}"
        return None


RETRIES = RetryPolicy()
