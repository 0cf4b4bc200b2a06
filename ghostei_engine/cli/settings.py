"""Combine flags with ghostei.toml."""

from argparse import Namespace
from typing import Any

from ghostei_engine.config import DEFAULT_CONFIG_FILE, RunConfig, checked, read_config
from ghostei_engine.devices.settings import overridden
from ghostei_farm.written import Written


def given_flags(options: Namespace, model: type[Written]) -> dict[str, Any]:
    flags = {name: value for name, value in vars(options).items() if name in model.model_fields}
    settings = checked(model, flags, as_flags=True)
    return {name: getattr(settings, name) for name in flags}


def run_config(options: Namespace) -> RunConfig:
    """A flag replaces the file's value of the same name."""
    path = getattr(options, "config", None) or (DEFAULT_CONFIG_FILE if DEFAULT_CONFIG_FILE.exists() else None)
    return checked(RunConfig, overridden(read_config(path) if path else {}, given_flags(options, RunConfig)))
