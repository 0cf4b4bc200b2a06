"""The settings that say which devices to use, and how. Each field is the flag of the same name."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from ghostei_farm.adb.wire import Address
from ghostei_farm.backends.policy import Observer, Policy
from ghostei_farm.written import Texts, Written, as_list, lower_case

DEFAULT_VIRTUAL_DEVICES = 8
MAX_DEVICES = 4096


def _in_seconds(value: object) -> object:
    if not isinstance(value, str):
        return value
    found = re.fullmatch(r"(\d+(?:\.\d+)?) ?(ms|s)?", value.strip().lower())
    if found is None:
        raise ValueError(f"{value!r} is not a duration, such as 10s or 500ms")
    return float(found[1]) / (1000 if found[2] == "ms" else 1)


def overridden(settings: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """`settings` with `changes` on top. Naming another source of devices drops the old one, with its serials."""
    dropped = ("adb", "avd", "serial", "allow_physical") if changes.keys() & {"adb", "avd"} else ()
    return {**{name: value for name, value in settings.items() if name not in dropped}, **changes}


Server = Annotated[str, AfterValidator(lambda text: str(Address.parse(text)))]


class DeviceSettings(Written):
    devices: int | None = Field(None, ge=1, le=MAX_DEVICES)
    """Defaults to 8 virtual phones, one emulator of `avd`, or all that `adb` has."""
    adb: Annotated[tuple[Server, ...], BeforeValidator(as_list)] = ()
    serial: Texts = ()
    avd: str | None = None
    allow_physical: bool = False
    allow_sim: bool = False
    allow_account: bool = False
    allow_network: bool = False
    allow_dialler: bool = False
    allow_web: bool = False
    observer: Annotated[Observer, BeforeValidator(lower_case)] = "auto"
    settle: Annotated[float, BeforeValidator(_in_seconds)] = Field(0.0, ge=0, le=600)
    """A fixed pause after each action, in seconds, beside the wait for idle. The paper's is 10."""

    @model_validator(mode="after")
    def _names_one_source(self) -> Self:
        if self.adb and self.avd:
            raise ValueError("give --adb for devices that are running, or --avd to start some, not both")
        return self

    @property
    def policy(self) -> Policy:
        return Policy(
            physical=frozenset(self.serial if self.allow_physical else ()),
            allow_sim=self.allow_sim,
            allow_account=self.allow_account,
            allow_network=self.allow_network,
            allow_dialler=self.allow_dialler,
            allow_web=self.allow_web,
            observer=self.observer,
        )
