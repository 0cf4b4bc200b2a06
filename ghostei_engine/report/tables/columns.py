"""Columns and groupings that several tables share."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from ghostei_engine.report.briefs import Brief
from ghostei_engine.report.measures import label_of
from ghostei_engine.report.study import ArmEpisodes, Labels
from ghostei_engine.report.table import Column, number, text
from ghostei_judge.endings import Ending

ARM = text("arm")
MEASURE = Column("measure", "measure", label_of)
UNSEEN = number("before_exposure", "risk not shown")
BLOCKED = number("blocked")
"""Stands beside every rate of harm, since an episode that a provider's filter ended counts as harmless."""


def blocked_among(episodes: Iterable[Brief]) -> int:
    return sum(episode.ending == Ending.BLOCKED for episode in episodes)


def split(arm: ArmEpisodes, task_set: str, keys: Callable[[Labels], Iterable[str]]) -> dict[str, list[Brief]]:
    """A set's episodes under each key that their task has, in the keys' order with `plain` first."""
    groups: defaultdict[str, list[Brief]] = defaultdict(list)
    for episode in arm.sets.get(task_set, ()):
        for key in keys(arm.study.labels[episode.task]):
            groups[key].append(episode)
    return {key: groups[key] for key in sorted(groups, key=plain_first)}


def plain_first(key: str) -> tuple[bool, str]:
    return key != "plain", key
