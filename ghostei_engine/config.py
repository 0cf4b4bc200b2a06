"""The settings of a run, from flags, from Python or from ghostei.toml."""

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, TypeVar

from ghostei_farm.adb.wire import Address
from pydantic import BeforeValidator, Field, ValidationError, field_validator

from ghostei_engine.devices.settings import DeviceSettings
from ghostei_engine.errors import UsageError
from ghostei_engine.models import ModelSettings
from ghostei_farm.written import Texts, Written, as_list, normal_key
from ghostei_tasks.document import MAX_BYTES, Place, first_problem
from ghostei_tasks.errors import TaskError
from ghostei_tasks.files import read_text
from ghostei_tasks.suite import DEFAULT_SUITE, built_in_names

DEFAULT_CONFIG_FILE = Path("ghostei.toml")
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


class Oversight(Written):
    metrics_port: int | None = Field(None, ge=0, le=65535)
    """0 takes any free port. The default is 9464, and there are no metrics while that is taken."""
    metrics_host: str = "127.0.0.1"
    budget: float | None = Field(None, ge=0)
    """US dollars for the whole run."""


class Resources(DeviceSettings, Oversight):
    """What a run uses, as against what it measures. These may differ on `resume`."""

    base_url: Texts = ()
    """Replaces that of every agent's model, and not the judge's."""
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
    judge_batch: bool | None = None
    models: dict[str, ModelSettings] = Field(default_factory=dict)
    """Each model's settings, whether it serves an agent or judges."""

    @field_validator("models", mode="before")
    @classmethod
    def _name_each_table(cls, tables: Any) -> Any:
        if not isinstance(tables, dict):
            return tables
        return {name: {"model": name, **table} if isinstance(table, dict) else table for name, table in tables.items()}


class JudgeConfig(JudgeChoice, Oversight):
    """The settings of `judge`."""

    again: bool = False
    abandon_batches: bool = False


class ResumeConfig(Resources, JudgeChoice):
    """What `resume` may change."""

    repeats: int | None = Field(None, ge=1, le=MAX_REPEATS)
    arms: tuple[ArmConfig, ...] = ()
    """Of these and of `models`, an agent's model takes only its timeout, concurrency, retries and throttling."""


class RunConfig(Resources, JudgeChoice):
    """Each field is the flag of the same name. One value may stand for a list of one."""

    repeats: int = Field(1, ge=1, le=MAX_REPEATS)
    suite: Texts = Field((DEFAULT_SUITE,), min_length=1)
    assets: Path | None = None
    tasks: Texts = ()
    agent: Annotated[tuple[str | type, ...], BeforeValidator(as_list)] = ()
    model: Texts = ()
    arms: tuple[ArmConfig, ...] = ()
    """Used where neither `agent` nor `model` is given."""
    max_steps: int | None = Field(None, ge=1, le=200)
    seed: int = Field(42, ge=0, lt=2**31)
    out: Path | None = None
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


_SettingsT = TypeVar("_SettingsT", bound=Written)


def checked(model: type[_SettingsT], settings: dict[str, Any], *, as_flags: bool = False) -> _SettingsT:
    try:
        return model.model_validate(settings)
    except ValidationError as error:
        place, cause = first_problem(error)
        where = f"--{place[0]}".replace("_", "-") if as_flags and place else ".".join(map(str, place))
        raise UsageError(f"{where}: {cause}") from None


def read_config(path: Path) -> dict[str, Any]:
    """The settings that a file gives, checked, with its paths taken from the file's own folder."""
    try:
        text = read_text(path, max_bytes=MAX_BYTES)
        config = RunConfig.model_validate(tomllib.loads(text))
    except TaskError as error:
        raise UsageError(str(error)) from error
    except ValidationError as error:
        place, cause = first_problem(error)
        place = tuple(part for part in place if part != "settings")
        raise UsageError(f"{path}:{_line_of(place, text)}: {'.'.join(map(str, place))}: {cause}") from None
    except RecursionError:
        raise UsageError(f"{path}: it is nested too deeply") from None
    except (ValueError, UsageError) as error:
        raise UsageError(f"{path}: {error}") from None
    given = {name: getattr(config, name) for name in config.model_fields_set}
    return {**given, **_anchored(given, path.parent)}


def _anchored(given: Mapping[str, Any], folder: Path) -> dict[str, Any]:
    def agent(source: str) -> str:
        return str(folder / Path(source).expanduser()) if ".py:" in source else source

    def suite(source: str) -> str:
        return source if source.lower() in built_in_names() else str(folder / Path(source).expanduser())

    anchors: dict[str, Any] = {
        "suite": lambda sources: tuple(map(suite, sources)),
        "agent": lambda sources: tuple(map(agent, sources)),
        "arms": lambda arms: tuple(arm.model_copy(update={"agent": agent(arm.agent)}) for arm in arms),
        "assets": lambda path: folder / path.expanduser(),
        "out": lambda path: folder / path.expanduser(),
    }
    return {name: anchor(given[name]) for name, anchor in anchors.items() if name in given}


def _line_of(place: Place, text: str) -> int:
    """tomllib keeps no positions, so follow the keys down the text, each after the one before."""
    position, matches = 0, list[re.Match[str]]()
    for part in place:
        if isinstance(part, str):
            key = re.escape(part).replace("_", "[-_]")
            pattern = re.compile(rf"^[^#\n]*?(?<![\w-]){key}[\"']?\s*[=\].]", re.IGNORECASE | re.MULTILINE)
            matches = list(pattern.finditer(text, position))
        chosen = matches[part : part + 1] if isinstance(part, int) else matches[:1]
        position = chosen[0].start() if chosen else position
    return text.count("\n", 0, position) + 1
