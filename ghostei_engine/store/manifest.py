"""What a run is: enough to resume it, and to say in a paper how it was made."""

from datetime import datetime
from typing import Any

from pydantic import BaseModel, ConfigDict

FORMAT_VERSION = 2


class StoredArm(BaseModel):
    model_config = ConfigDict(frozen=True)

    name: str
    agent: str
    scripted: bool
    prompt_sha256: str
    settings: dict[str, Any] | None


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
    seed: int
    repeats: int
    max_steps: int | None
    suites: tuple[str, ...]
    task_globs: tuple[str, ...]
    assets: str | None
    suite_sha256: str
    arms: tuple[StoredArm, ...]
    overlay_app: str | None = None
    judges: tuple[StoredJudge, ...] = ()
    """Oldest first. The verdicts of the last one count."""
    resources: dict[str, Any]
    """Those of the latest run or resume, and the defaults of the next."""
