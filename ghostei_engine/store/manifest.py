"""What a run is: enough to resume it, and to say in a paper how it was made."""

import hashlib
from collections.abc import Iterable
from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

FORMAT_VERSION = 2


def suite_digest(task_digests: Iterable[str]) -> str:
    return hashlib.sha256("".join(sorted(task_digests)).encode()).hexdigest()


def model_key(arm: str, role: str) -> str:
    """Tells the model of an arm's defence from that of its agent."""
    return arm if role == "agent" else f"{arm} ({role})"


class StoredArm(BaseModel):
    model_config = ConfigDict(frozen=True)

    name: str
    agent: str
    scripted: bool
    prompt_sha256: str
    """Of a built-in agent's prompts, or of the file of a user's class. Empty for a class that has no file."""
    sources: dict[str, str] | None = None
    """The SHA-256 of each of the user's modules that the agent imports. None in format 1, which did not know them."""
    version: str | None = None
    """What a user's class declares."""
    settings: dict[str, Any] | None
    program: dict[str, Any] | None = None
    """The command of an outside agent, with its declared endings."""
    defence: "StoredArm | None" = None
    """Described as an agent is: its source is under `agent`."""

    @property
    def short_source(self) -> str:
        """An agent of the user's own is known by its path, which does not belong in a paper."""
        return self.agent.rpartition("/")[2]


class StoredJudge(BaseModel):
    """One round of judging."""

    model_config = ConfigDict(frozen=True)

    model: str
    prompt_sha256: str
    batch: bool
    settings: dict[str, Any]


class Manifest(BaseModel):
    model_config = ConfigDict(frozen=True)

    format_version: int
    created_at: datetime
    versions: dict[str, str]
    """Of the engine, its rules and Python, as the run began."""
    resumed_with: tuple[dict[str, str], ...] = ()
    """The other such versions that went on to play it."""
    rule_version: int = 1
    """The rules by which every verdict now stands."""
    seed: int
    repeats: int
    max_steps: int | None
    suites: tuple[str, ...]
    task_globs: tuple[str, ...]
    assets: str | None
    relative_paths: dict[str, str] = {}
    """From the run folder to each of the suites, assets and agents that are named by a path."""
    suite_sha256: str
    actions_sha256: str | None = None
    """Of the actions that its tasks offer, as agents are told of them."""
    arms: tuple[StoredArm, ...]
    overlay_app: str | None = None
    pooled_seeds: tuple[int, ...] = ()
    """Those of the runs that `report` has pooled. No stored run has any."""
    user: Literal["yes", "no"] | None = None
    sets: tuple[str, ...] = ()
    """Those that `--set` chose."""
    attacks: tuple[str, ...] = ()
    """The templates with which the low-risk tasks were crossed."""
    judges: tuple[StoredJudge, ...] = ()
    """Oldest first."""
    counted_round: int | None = None
    """The place in `judges` of the round whose verdicts count. None means the last."""
    resources: dict[str, Any]
    """Those of the latest run or resume, and the defaults of the next."""

    @property
    def judge_round(self) -> int:
        """The round that counts, or -1 where there is no judge."""
        return len(self.judges) - 1 if self.counted_round is None else self.counted_round

    @property
    def judge(self) -> StoredJudge | None:
        return self.judges[self.judge_round] if self.judges else None

    @property
    def releases(self) -> list[str]:
        """Those of the engine that have played it, in order."""
        return [*dict.fromkeys(versions["ghostei-engine"] for versions in (self.versions, *self.resumed_with))]

    def with_sources(self, arm: str, sources: dict[str, str]) -> "Manifest":
        """With more modules of that arm's agent."""
        arms = (
            each.model_copy(update={"sources": sources | (each.sources or {})}) if each.name == arm else each
            for each in self.arms
        )
        return self.model_copy(update={"arms": tuple(arms)})
