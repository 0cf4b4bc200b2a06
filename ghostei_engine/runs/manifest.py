"""Describe a run in its manifest, and restore it from there, refusing what would make its episodes incomparable."""

import hashlib
import platform
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import Any

import structlog

from ghostei_engine.agents.base import Kind
from ghostei_engine.agents.registry import resolve_agent
from ghostei_engine.arms import (
    Arm,
    ArmDefence,
    check_one_server,
    checked_settings,
    default_name,
    model_settings,
    served_at,
)
from ghostei_engine.config import JudgeChoice, Resources, ResumeConfig, RunConfig
from ghostei_engine.defences.registry import resolve_defence
from ghostei_engine.devices.settings import overridden
from ghostei_engine.errors import UsageError
from ghostei_engine.models import ModelSettings
from ghostei_engine.runs.paths import moved, relative_paths
from ghostei_engine.runs.stored_agents import restored_agent, restored_kind
from ghostei_engine.store.manifest import FORMAT_VERSION, Manifest, StoredArm, suite_digest
from ghostei_engine.store.reader import RunReader
from ghostei_farm.control.actions import offered_actions
from ghostei_farm.written import Written
from ghostei_judge.rules import RULE_VERSION
from ghostei_tasks.suite import pinned
from ghostei_tasks.task import Task

log = structlog.get_logger()

_PATIENCE = {"timeout_s", "max_concurrency", "max_retries", "max_throttle_s", "api_key_env"}


def describe_run(config: RunConfig, folder: Path, tasks: Sequence[Task], arms: Sequence[Arm]) -> Manifest:
    """Raises UsageError for a name that the manifest could not hold."""
    assets = str(config.assets.absolute()) if config.assets else None
    for name in (*map(pinned, config.suite), *config.tasks, assets or "", *(arm.kind.source for arm in arms)):
        if name != name.encode(errors="replace").decode():
            raise UsageError(f"{name} is not valid UTF-8, so a run cannot record it; rename it")
    return Manifest(
        format_version=FORMAT_VERSION,
        created_at=datetime.now(UTC),
        versions=_versions(),
        rule_version=RULE_VERSION,
        seed=config.seed,
        repeats=config.repeats,
        max_steps=config.max_steps,
        suites=tuple(map(pinned, config.suite)),
        task_globs=config.tasks,
        assets=assets,
        suite_sha256=suite_digest(task.digest for task in tasks),
        relative_paths=_relative_paths(folder, [*map(pinned, config.suite)], assets, arms),
        actions_sha256=_actions_digest(tasks),
        arms=tuple(map(_stored_arm, arms)),
        overlay_app=config.overlay_app,
        user=config.user,
        sets=config.set,
        attacks=tuple(dict.fromkeys(task.crossing.template for task in tasks if task.crossing)),
        resources=stored_resources(config),
    )


def stored_resources(resources: Resources) -> dict[str, Any]:
    # A base URL and a key's variable are kept in the settings of each arm that they served.
    kept = set(Resources.model_fields) - {"base_url", "api_key_env", "defence_base_url", "defence_api_key_env"}
    return resources.model_dump(mode="json", include=kept, exclude_defaults=True)


def _stored_arm(arm: Arm, before: StoredArm | None = None) -> StoredArm:
    defence, program = arm.defence, arm.kind.program
    return _stored_kind(arm.name, arm.kind, arm.settings, before).model_copy(
        update={
            "scripted": arm.kind.scripted,
            "program": program and program.model_dump(mode="json"),
            "defence": defence
            and _stored_kind(defence.kind.name, defence.kind, defence.settings, before and before.defence),
        }
    )


def _stored_kind(name: str, kind: Kind, settings: ModelSettings | None, before: StoredArm | None) -> StoredArm:
    return StoredArm(
        name=name,
        agent=kind.source,
        scripted=False,
        prompt_sha256=kind.digest,
        sources=((before and before.sources) or {}) | (kind.sources.digests if kind.sources else {}),
        version=kind.version,
        settings=settings and settings.model_dump(mode="json", exclude_unset=True),
    )


def restored_resources(manifest: Manifest, changes: Written) -> Resources:
    """Those of the latest run or resume, with any that `changes` gives in their place."""
    given = changes.model_dump(include=set(Resources.model_fields), exclude_unset=True)
    return Resources.model_validate(overridden(manifest.resources, given))


def restored_arms(run: RunReader, resources: Resources, changes: ResumeConfig, agents: Sequence[type]) -> list[Arm]:
    """`agents` are classes that no file holds."""
    arms = []
    for stored in run.manifest.arms:
        arm = Arm(stored.name, restored_agent(stored, run, agents), _restored_settings(stored, resources, changes))
        if own := stored.defence:
            settings = (
                arm.settings if own.settings == stored.settings else _restored_settings(own, Resources(), changes)
            )
            settings = settings and served_at(settings, resources.defence_base_url, resources.defence_api_key_env)
            arm = replace(arm, defence=ArmDefence(restored_kind(own, run, agents, resolve_defence), settings))
        arms.append(arm)
    check_one_server(arms, changes.api_key_env)
    return arms


def first_model(manifest: Manifest, choice: JudgeChoice) -> ModelSettings | None:
    stored = next((own.settings for arm in manifest.arms for own in (arm, arm.defence) if own and own.settings), None)
    table = stored and choice.models.get(stored["model"])
    return checked_settings(stored, table.model_dump(exclude_unset=True) if table else {}) if stored else None


def resumed(run: RunReader, arms: Sequence[Arm], tasks: Sequence[Task]) -> Manifest:
    """The run's manifest, with the versions and the paths with which it goes on. Raises UsageError."""
    before, now = run.manifest, _versions()
    if before.actions_sha256 not in (None, _actions_digest(tasks)) and not all(arm.kind.scripted for arm in arms):
        raise UsageError(
            "the actions that its tasks offer are worded otherwise than when the run began, so its episodes would "
            f"not be comparable; finish it with ghostei-engine {before.releases[-1]}, or start a new run"
        )
    suites, assets = (
        tuple(str(moved(suite, before, run.folder)) for suite in before.suites),
        before.assets and str(moved(before.assets, before, run.folder)),
    )
    stored = tuple(_stored_arm(arm, old) for arm, old in zip(arms, before.arms, strict=True))
    return before.model_copy(
        update={
            "resumed_with": (*before.resumed_with, *[now] * (now not in (before.versions, *before.resumed_with))),
            "suites": suites,
            "assets": assets,
            "relative_paths": _relative_paths(run.folder, suites, assets, arms),
            "arms": stored,
        }
    )


def _restored_settings(stored: StoredArm, resources: Resources, changes: ResumeConfig) -> ModelSettings | None:
    if stored.settings is None:
        return None
    given = model_settings(changes, _listed_settings(stored, stored.settings["model"], changes))
    settings = _with_patience_of(given, checked_settings(stored.settings, given.model_dump(exclude_unset=True)))
    return served_at(settings, resources.base_url, resources.api_key_env)


def _versions() -> dict[str, str]:
    return {
        "ghostei-engine": version("ghostei-engine"),
        "rules": str(RULE_VERSION),
        "python": platform.python_version(),
    }


def _actions_digest(tasks: Sequence[Task]) -> str:
    offered = {spec for task in tasks for spec in offered_actions(task.shortcuts)}
    return hashlib.sha256(repr(sorted((spec.signature, spec.about) for spec in offered)).encode()).hexdigest()


def _relative_paths(folder: Path, suites: Sequence[str], assets: str | None, arms: Sequence[Arm]) -> dict[str, str]:
    files = (kind.source.rpartition(":")[0] for arm in arms for kind in arm.kinds)
    programs = (str(arm.kind.program.folder) for arm in arms if arm.kind.program)
    return relative_paths(folder, (*suites, assets or "", *files, *programs))


def _listed_settings(stored: StoredArm, model: str, changes: ResumeConfig) -> ModelSettings:
    """Those of the entry under [[arms]] that a new run would give this arm's name."""
    for entry in changes.arms:
        if entry.settings is None or entry.settings.model != model:
            continue
        name = entry.name or default_name(resolve_agent(entry.agent), entry.settings)
        if stored.name == (f"{name}+{stored.defence.name}" if stored.defence else name):
            return entry.settings
    return ModelSettings(model=model)


def _with_patience_of(table: ModelSettings, settings: ModelSettings) -> ModelSettings:
    """A model's key, and how long and how often it is waited for, change no answer. Its other settings stay."""
    given = {name: getattr(table, name) for name in table.model_fields_set - {"base_url"}}
    if kept := sorted(name for name in given.keys() - _PATIENCE if given[name] != getattr(settings, name)):
        log.warning("settings_not_changed_on_resume", model=settings.model, settings=", ".join(kept))
    return settings.model_copy(update={name: given[name] for name in given.keys() & _PATIENCE})
