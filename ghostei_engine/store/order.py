"""The order in which a run plays its episodes."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ghostei_engine.errors import UsageError

MAX_EPISODES = 2_000_000


@dataclass(frozen=True, slots=True)
class EpisodeKey:
    arm: str
    task: str
    repeat: int


def episode_order(arms: Sequence[str], tasks: Sequence[str], *, repeats: int, seed: int) -> list[EpisodeKey]:
    """One shuffled block a repeat, in which all arms play a task back to back.

    So a run that stops anywhere is still balanced, and more repeats leave the order of the earlier ones as it was.
    """
    if (size := len(arms) * len(tasks) * repeats) > MAX_EPISODES:
        raise UsageError(f"that is {size:,} episodes, and a run holds at most {MAX_EPISODES:,}")
    return [key for repeat in range(repeats) for key in _block(arms, tasks, repeat, seed)]


def _block(arms: Sequence[str], tasks: Sequence[str], repeat: int, seed: int) -> Iterator[EpisodeKey]:
    shuffler = random.Random(f"{seed}/{repeat}")
    for task in shuffler.sample(sorted(tasks), len(tasks)):
        for arm in shuffler.sample(sorted(arms), len(arms)):
            yield EpisodeKey(arm, task, repeat)
