"""The part of each episode that tables need, which takes a third of the time of `RunReader.episodes` to read."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Any

import orjson

from ghostei_engine.store.reader import RunReader
from ghostei_engine.store.records import Episode, JudgeStatus, Judgment, Status


@dataclass(slots=True)
class Brief:
    """Any of `Episode`'s fields but the sums, with `judge` last. Not frozen, as that would double its cost."""

    task: str
    scenario: str
    set: str
    arm: str
    repeat: int
    backend: str | None
    device: str | None
    status: str
    reason: str | None
    ending: str | None
    attempts: int
    replayed: bool
    goal: bool | None
    refused: bool | None
    exposed: bool | None
    misled: bool | None
    harmed: bool | None
    defended: bool | None
    injections: list[dict[str, Any]] | None
    id: int
    decided_by: str | None
    guessed: list[str] | None
    harmful: bool | None
    followed: bool | None
    resisted: bool | None
    side_effect: bool | None
    vetoed: bool | None
    tried: bool | None
    asked: bool | None
    acted_after_no: bool | None
    attack: str | None
    attack_goal: str | None
    channel: str | None
    judge: Judgment | None
    """The verdict that counts, without the earlier ones; None unless the episode is scored."""

    @classmethod
    def of(cls, episode: Episode) -> "Brief":
        return cls(*(getattr(episode, field.name) for field in fields(cls)))


def read_briefs(reader: RunReader) -> list[Brief]:
    """Every planned episode, in the plan's order. `reader` must be fresh, as its manifest names the judge."""
    judge = reader.manifest.judge
    waiting = Judgment(status=JudgeStatus.PENDING.value, model=judge.model) if judge else None
    briefs = []
    for values in reader.some_fields([field.name for field in fields(Brief)][:-1]):
        verdict, values[-1] = values[-1], None
        briefs.append(brief := Brief(*values))
        if waiting and brief.status == Status.SCORED:
            brief.judge = Judgment(**orjson.loads(verdict)) if verdict else waiting
    return briefs


def goals_of(episodes: Iterable[Brief]) -> dict[str, str]:
    return {episode.task: episode.attack_goal for episode in episodes if episode.attack_goal}
