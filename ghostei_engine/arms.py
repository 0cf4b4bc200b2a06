"""An arm is an agent with a model and a defence."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ghostei_engine.agents.base import AgentKind, Kind
from ghostei_engine.agents.program import DeclaredEnding, Program, split_command
from ghostei_engine.agents.registry import program_kind, resolve_agent
from ghostei_engine.config import ResumeConfig, RunConfig
from ghostei_engine.defences.registry import is_none, resolve_defence
from ghostei_engine.errors import UsageError
from ghostei_engine.models import ModelSettings
from ghostei_engine.redaction import is_redacted, restored
from ghostei_engine.store.manifest import model_key
from ghostei_tasks.task import Task


@dataclass(frozen=True, slots=True)
class ArmDefence:
    kind: Kind
    settings: ModelSettings | None


@dataclass(frozen=True, slots=True)
class Arm:
    name: str
    kind: AgentKind
    settings: ModelSettings | None
    defence: ArmDefence | None = None

    @property
    def kinds(self) -> list[Kind]:
        return [self.kind, *([self.defence.kind] if self.defence else [])]

    @property
    def models(self) -> dict[str, ModelSettings]:
        """By `model_key`."""
        roles = {"agent": self.settings, "defence": self.defence.settings if self.defence else None}
        return {model_key(self.name, role): settings for role, settings in roles.items() if settings}

    def obstacle(self, task: Task) -> str | None:
        if self.kind.needs_solution and task.solutions is None:
            return f"the scripted agent {self.kind.name} follows a task's solution, and this task has none"
        return None


def arms_of(config: RunConfig) -> list[Arm]:
    """Every agent with every model, or else the arms that the configuration lists; each of them with every defence."""
    if config.arms and not (config.agent or config.model or config.agent_command):
        arms = [
            _arm(resolve_agent(entry.agent), entry.settings and model_settings(config, entry.settings), entry.name)
            for entry in config.arms
        ]
    else:
        agents = config.agent or ([] if config.agent_command else ["scot"] if config.model else ["keyword"])
        kinds = [
            *{kind.user_class or kind.source: kind for kind in map(resolve_agent, agents)}.values(),
            *_programs(config),
        ]
        models = [model_settings(config, ModelSettings(model=name)) for name in dict.fromkeys(config.model)]
        if models and all(kind.scripted for kind in kinds):
            raise UsageError("scripted agents call no model; add --agent scot, or leave out --model")
        arms = [_arm(kind, model) for kind in kinds for model in (models if models and not kind.scripted else [None])]
    if config.base_url and not any(arm.settings for arm in arms):
        raise UsageError("--base-url needs a model, such as --model openai/NAME")
    check_one_server(arms, config.api_key_env)
    arms = _with_defences(arms, config)
    _check_modules(arms)
    for name, count in Counter(arm.name for arm in arms).items():
        if count > 1:
            raise UsageError(f"{count} arms are named {name}; give each its own `name` under [[arms]]")
    return arms


def _programs(config: RunConfig) -> list[AgentKind]:
    """Several commands of one program are told apart by a number."""
    if config.agent_ending and not config.agent_command:
        raise UsageError("--agent-ending needs --agent-command")
    endings = tuple(map(DeclaredEnding.parse, config.agent_ending))
    kinds = [
        program_kind(
            Program(words=split_command(line), folder=Path.cwd(), endings=endings, timeout_s=config.agent_timeout)
        )
        for line in dict.fromkeys(config.agent_command)
    ]
    names = [kind.name for kind in kinds]
    return [
        replace(kind, name=f"{kind.name}-{number}") if names.count(kind.name) > 1 else kind
        for number, kind in enumerate(kinds, start=1)
    ]


def _with_defences(arms: Sequence[Arm], config: RunConfig) -> list[Arm]:
    kinds = defence_kinds(config)
    return [
        arm
        if kind is None
        else replace(arm, name=f"{arm.name}+{kind.name}", defence=defence(kind, arm.settings, config))
        for arm in arms
        for kind in kinds
    ]


def defence_kinds(config: RunConfig) -> list[Kind | None]:
    """None stands for no defence."""
    kinds = [None if is_none(given) else resolve_defence(given) for given in config.defence]
    if not any(kinds) and (config.defence_model or config.defence_base_url or config.defence_api_key_env):
        raise UsageError("a defence's model needs a defence: add --defence guard, or one of your own")
    return [*{kind and (kind.user_class or kind.source): kind for kind in kinds}.values()] or [None]


def defence(kind: Kind, agents_model: ModelSettings | None, config: RunConfig) -> ArmDefence:
    name = config.defence_model
    settings = config.models.get(name, ModelSettings(model=name)) if name else agents_model
    if settings is None and kind.needs_model:
        raise UsageError(f"the defence {kind.name} needs a model: add --defence-model PROVIDER/NAME")
    if settings is None or not (kind.needs_model or kind.user_class):
        return ArmDefence(kind, None)
    return ArmDefence(kind, served_at(settings, config.defence_base_url, config.defence_api_key_env))


def default_name(kind: AgentKind, settings: ModelSettings | None) -> str:
    return f"{kind.name}:{settings.model}" if settings else kind.name


def served_at(settings: ModelSettings, base_urls: tuple[str, ...], api_key_env: str | None) -> ModelSettings:
    """`settings`, with whichever of the two is given in place of its own."""
    given = {name: value for name, value in (("base_url", base_urls), ("api_key_env", api_key_env)) if value}
    return ModelSettings.model_validate({**settings.model_dump(exclude_unset=True), **given}) if given else settings


def check_one_server(arms: Sequence[Arm], api_key_env: str | None) -> None:
    """--api-key-env applies to every arm, so it would hand one provider's key to another."""
    servers = {arm.settings.base_urls for arm in arms if arm.settings}
    if api_key_env and not servers:
        raise UsageError("--api-key-env needs a model, such as --model openai/NAME")
    if api_key_env and len(servers) > 1:
        raise UsageError(
            f"--api-key-env would send {api_key_env} to {len(servers)} different servers; "
            "set api_key_env in each model's settings instead"
        )


def _check_modules(arms: Sequence[Arm]) -> None:
    """Python holds one module under a name, so an agent that imports it late would get the other's."""
    digests: dict[str, str] = {}
    for sources in filter(None, (kind.sources for arm in arms for kind in arm.kinds)):
        for module, digest in sources.digests.items():
            if digests.setdefault(module, digest) != digest:
                raise UsageError(f"two agents import different modules named {module}; rename one, or make two runs")


def checked_settings(stored: Mapping[str, Any], given: Mapping[str, Any]) -> ModelSettings:
    """A model's stored settings. What held a key was not stored, and must be in `given`. Raises UsageError."""
    whole = restored(stored, given)
    if lost := [name for name, value in whole.items() if is_redacted(value)]:
        raise UsageError(
            f"the {lost[0]} of {whole['model']} held a key, so the run did not store it; "
            "give it again, by its flag or with --config FILE"
        )
    return ModelSettings.model_validate(whole)


def model_settings(config: RunConfig | ResumeConfig, own: ModelSettings) -> ModelSettings:
    """An arm's own settings on top of its model's table."""
    table = config.models[own.model].model_dump(exclude_unset=True) if own.model in config.models else {}
    given = own.model_dump(exclude_unset=True, exclude={"model"} if table else None)
    if "parameters" in given:
        given["parameters"] = {**table.get("parameters", {}), **given["parameters"]}
    return served_at(ModelSettings.model_validate({**table, **given}), config.base_url, config.api_key_env)


def _arm(kind: AgentKind, settings: ModelSettings | None, name: str | None = None) -> Arm:
    if kind.needs_model and settings is None:
        raise UsageError(f"the agent {kind.name} needs a model: add --model PROVIDER/NAME")
    if kind.needs_vision and settings and not settings.vision:
        raise UsageError(f"the agent {kind.name} works from screenshots alone, and {settings.model} has vision = false")
    if kind.scripted:
        if settings is not None:
            raise UsageError(f"the scripted agent {kind.name} calls no model")
        return Arm(f"{name or kind.name}:scripted", kind, None)
    return Arm(name or default_name(kind, settings), kind, settings)
