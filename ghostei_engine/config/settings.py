"""The settings of a run, from flags, from Python or from ghostei.toml."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BeforeValidator, Field, ValidationError, field_validator

from ghostei_engine.devices.settings import DeviceSettings
from ghostei_engine.errors import UsageError
from ghostei_engine.models import ModelSettings
from ghostei_engine.models.settings import KeyVariable
from ghostei_farm.adb.wire import Address
from ghostei_farm.written import Texts, Written, as_list, lower_case, normal_key
from ghostei_tasks.document import first_problem
from ghostei_tasks.sets import TaskSet
from ghostei_tasks.suite import DEFAULT_SUITE

DEFAULT_METRICS_PORT = 9464
MAX_REPEATS = 1000
NO_CLUSTER = "none"


class ArmConfig(Written):
    """One `[[arms]]` entry: `agent`, an optional `name`, and the keys of a model's table."""

    agent: str | type = "scot"
    name: str | None = Field(None, min_length=1, max_length=200)
    settings: ModelSettings | None = None

    @classmethod
    def from_shorthand(cls, value: object) -> object:
        if not isinstance(value, dict) or "settings" in value:
            return value
        own = {key: item for key, item in value.items() if normal_key(key) in ("agent", "name")}
        return {**own, "settings": {key: value[key] for key in value.keys() - own.keys()} or None}


class Limits(Written):
    metrics_port: int | None = Field(None, ge=0, le=65535)
    """0 takes any free port. The default is 9464, and there are no metrics while that is taken."""
    metrics_host: str = "127.0.0.1"
    budget: float | None = Field(None, ge=0)
    """US dollars for the whole run."""


class Resources(DeviceSettings, Limits):
    """What a run uses, as against what it measures. These may differ on `resume`."""

    base_url: Texts = ()
    """Replaces that of every agent's model, and not the judge's."""
    api_key_env: KeyVariable = None
    """Likewise. The variable that holds the key."""
    defence_base_url: Texts = ()
    defence_api_key_env: KeyVariable = None
    ray: str = NO_CLUSTER
    """A Ray cluster's HOST:PORT, or `auto`. The settings of the devices then apply on each of its hosts."""

    @field_validator("ray")
    @classmethod
    def _check_cluster(cls, address: str) -> str:
        word = address.strip().lower()
        if "://" in word:
            raise ValueError("write the head's HOST:PORT, and run this command on a node of the cluster")
        return word if word in (NO_CLUSTER, "auto") else str(Address.parse(word))


class JudgeChoice(Written):
    """What is left out stays as the run has it."""

    judge: str | None = None
    """PROVIDER/NAME."""
    judge_base_url: Texts = ()
    judge_api_key_env: KeyVariable = None
    judge_batch: bool | None = None
    models: dict[str, ModelSettings] = Field(default_factory=dict)
    """Each model's settings, whether it serves an agent or judges."""

    @field_validator("models", mode="before")
    @classmethod
    def _name_each_table(cls, tables: Any) -> Any:
        if not isinstance(tables, dict):
            return tables
        return {name: {"model": name, **table} if isinstance(table, dict) else table for name, table in tables.items()}


class JudgeConfig(JudgeChoice, Limits):
    """The settings of `judge`."""

    again: bool = False
    abandon_batches: bool = False


class ResumeConfig(Resources, JudgeChoice):
    """What `resume` may change."""

    repeats: int | None = Field(None, ge=1, le=MAX_REPEATS)
    replay_failed: bool = False
    """Also play again the episodes that the agent or its model failed. It holds for this one resume."""
    arms: tuple[ArmConfig, ...] = ()
    """Of these and of `models`, an agent's model takes only its timeout, concurrency, retries and throttling."""


def _yes_or_no(value: object) -> object:
    return ("yes" if value else "no") if isinstance(value, bool) else lower_case(value)


class TaskChoice(Written):
    """Which tasks are played, and how."""

    suite: Texts = Field((DEFAULT_SUITE,), min_length=1)
    assets: Path | None = None
    tasks: Texts = ()
    set: Annotated[tuple[Annotated[TaskSet, BeforeValidator(lower_case)], ...], BeforeValidator(as_list)] = ()
    attack: Texts = ()
    """Templates, by name or file, with which the low-risk tasks are crossed."""
    channel: Texts = ()
    attack_goal: Texts = ()
    seed: int = Field(42, ge=0, lt=2**31)
    max_steps: int | None = Field(None, ge=1, le=200)
    user: Annotated[Literal["yes", "no"] | None, BeforeValidator(_yes_or_no)] = None
    """How the user answers `ask-consent`."""
    overlay_app: str | None = None
    """Another overlay app in place of the companion, as PACKAGE/RECEIVER."""

    @field_validator("overlay_app")
    @classmethod
    def _check_component(cls, name: str | None) -> str | None:
        if name is not None and not re.fullmatch(
            r"[A-Za-z]\w*(\.[A-Za-z]\w*)+/\w*(\.[A-Za-z_][\w$]*)+", name, re.ASCII
        ):
            raise ValueError("write PACKAGE/RECEIVER, such as com.example.myapplication/.AdbReceiver")
        return name


class GymConfig(DeviceSettings, TaskChoice):
    """The flags of a Gymnasium environment."""


class RunConfig(Resources, JudgeChoice, TaskChoice):
    """Each field is the flag of the same name. One value may stand for a list of one."""

    repeats: int = Field(1, ge=1, le=MAX_REPEATS)
    agent: Annotated[tuple[str | type, ...], BeforeValidator(as_list)] = ()
    model: Texts = ()
    arms: tuple[ArmConfig, ...] = ()
    """Used where neither `agent` nor `model` is given."""
    agent_command: Texts = ()
    agent_ending: Texts = ()
    agent_timeout: float = Field(300.0, gt=0)
    """Seconds that a program may go without input, outside its calls at the model port."""
    defence: Annotated[tuple[str | type, ...], BeforeValidator(as_list)] = ()
    defence_model: str | None = None
    out: Path | None = None


_SettingsT = TypeVar("_SettingsT", bound=Written)


def checked(model: type[_SettingsT], settings: dict[str, Any], *, as_flags: bool = False) -> _SettingsT:
    try:
        return model.model_validate(settings)
    except ValidationError as error:
        place, cause = first_problem(error)
        where = f"--{place[0]}".replace("_", "-") if as_flags and place else ".".join(map(str, place))
        raise UsageError(f"{where}: {cause}") from None
