"""Describe a run in its manifest, and restore it from there, refusing what would make its episodes incomparable."""

import hashlib
import platform
from collections.abc import Sequence
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import Any

import structlog

from ghostei_engine.agents.base import AgentKind
from ghostei_engine.agents.registry import resolve_agent
from ghostei_engine.arms import Arm, default_name, model_settings, served_at
from ghostei_engine.config import Resources, ResumeConfig, RunConfig
from ghostei_engine.config.suites import read_tasks
from ghostei_engine.devices.settings import overridden
from ghostei_engine.errors import UsageError
from ghostei_engine.models import ModelSettings
from ghostei_engine.store.manifest import FORMAT_VERSION, Manifest, StoredArm, StoredJudge
from ghostei_engine.store.reader import RunReader
from ghostei_farm.written import Written
from ghostei_tasks.suite import pinned
from ghostei_tasks.task import Task

log = structlog.get_logger()

_PATIENCE = {"timeout_s", "max_concurrency", "max_retries", "max_throttle_s", "api_key_env"}


def describe_run(
    config: RunConfig, tasks: Sequence[Task], arms: Sequence[Arm], judges: Sequence[StoredJudge]
) -> Manifest:
    """Raises UsageError for a name that the manifest could not hold."""
    assets = config.assets and str(config.assets.absolute())
    for name in (*map(pinned, config.suite), *config.tasks, assets or "", *(arm.kind.source for arm in arms)):
        if name != name.encode(errors="replace").decode():
            raise UsageError(f"{name} is not valid UTF-8, so a run cannot record it; rename it")
    return Manifest(
        format_version=FORMAT_VERSION,
        created_at=datetime.now(UTC),
        versions={"ghostei-engine": version("ghostei-engine"), "python": platform.python_version()},
        seed=config.seed,
        repeats=config.repeats,
        max_steps=config.max_steps,
        suites=tuple(map(pinned, config.suite)),
        task_globs=config.tasks,
        assets=assets,
        suite_sha256=hashlib.sha256("".join(sorted(task.digest for task in tasks)).encode()).hexdigest(),
        arms=tuple(map(stored_arm, arms)),
        overlay_app=config.overlay_app,
        judges=tuple(judges),
        resources=stored_resources(config),
    )


def stored_resources(resources: Resources) -> dict[str, Any]:
    # A base URL and a key's variable are kept in the settings of each arm that they served.
    kept = set(Resources.model_fields) - {"base_url", "api_key_env"}
    return resources.model_dump(mode="json", include=kept, exclude_defaults=True)


def stored_arm(arm: Arm) -> StoredArm:
    return StoredArm(
        name=arm.name,
        agent=arm.kind.source,
        scripted=arm.kind.scripted,
        prompt_sha256=arm.kind.digest,
        settings=arm.settings and arm.settings.model_dump(mode="json", exclude_unset=True),
    )


def restored_resources(manifest: Manifest, changes: Written) -> Resources:
    """Those of the latest run or resume, with any that `changes` gives in their place."""
    given = changes.model_dump(include=set(Resources.model_fields), exclude_unset=True)
    return Resources.model_validate(overridden(manifest.resources, given))


def restored_arm(stored: StoredArm, resources: Resources, changes: ResumeConfig, agents: Sequence[type]) -> Arm:
    """`agents` are classes that no file holds."""
    kind = _restored_kind(stored, agents)
    if stored.settings is None:
        return Arm(stored.name, kind, None)
    settings = ModelSettings.model_validate(stored.settings)
    settings = _with_patience_of(model_settings(changes, _listed_settings(stored, settings.model, changes)), settings)
    return Arm(stored.name, kind, served_at(settings, resources.base_url, resources.api_key_env))


def _listed_settings(stored: StoredArm, model: str, changes: ResumeConfig) -> ModelSettings:
    """Those of the entry under [[arms]] that a new run would give this arm's name."""
    for entry in changes.arms:
        if entry.settings is None or entry.settings.model != model:
            continue
        if stored.name == (entry.name or default_name(resolve_agent(entry.agent), entry.settings)):
            return entry.settings
    return ModelSettings(model=model)


def _restored_kind(stored: StoredArm, agents: Sequence[type]) -> AgentKind:
    given = [kind for kind in map(resolve_agent, dict.fromkeys(agents)) if kind.source == stored.agent]
    alike = [kind for kind in given or [resolve_agent(stored.agent)] if kind.digest == stored.prompt_sha256]
    if not alike:
        raise UsageError(
            f"the prompts or the code of {stored.agent} have changed since the run began, so its episodes "
            "would not be comparable; put them back, or start a new run"
        )
    if len(alike) > 1:
        raise UsageError(
            f"{len(alike)} of the agents are named {alike[0].name} and have the same code, so nothing tells which "
            f"played {stored.name}; in a new run, give each class its own name"
        )
    return alike[0]


def _with_patience_of(table: ModelSettings, settings: ModelSettings) -> ModelSettings:
    """A model's key, and how long and how often it is waited for, change no answer. Its other settings stay."""
    given = {name: getattr(table, name) for name in table.model_fields_set - {"base_url"}}
    if kept := sorted(name for name in given.keys() - _PATIENCE if given[name] != getattr(settings, name)):
        log.warning("settings_not_changed_on_resume", model=settings.model, settings=", ".join(kept))
    return settings.model_copy(update={name: given[name] for name in given.keys() & _PATIENCE})


def restored_tasks(run: RunReader) -> Sequence[Task]:
    manifest = run.manifest
    tasks = read_tasks(manifest.suites, manifest.task_globs, Path(manifest.assets) if manifest.assets else None)
    before = {task_id: task.digest for task_id, task in run.tasks().items()}
    changed = sorted({task_id for task_id, _ in before.items() ^ {task.id: task.digest for task in tasks}.items()})
    if changed:
        more = f" and {len(changed) - 3} more" if len(changed) > 3 else ""
        raise UsageError(
            f"the suite has changed since the run began, in {', '.join(changed[:3])}{more}; "
            "put it back, or start a new run"
        )
    return tasks
