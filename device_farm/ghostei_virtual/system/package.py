"""How the golden image describes one package."""

from collections.abc import Mapping
from dataclasses import dataclass, field


def data_folder(package: str) -> str:
    return f"/data/data/{package}"


def first_run_mark(package: str) -> str:
    """While this file exists, the app opens on its first-run screens."""
    return f"{data_folder(package)}/first_run/pending"


@dataclass(frozen=True, slots=True)
class Package:
    name: str
    system: bool = True
    databases: Mapping[str, str] = field(default_factory=dict)
    """Each database's path, with the SQL that makes its tables and first rows."""
    folders: tuple[str, ...] = ()
    preinstalled: bool = True
    enabled: bool = True
    """A disabled one has no data folder until it makes one."""
    permissions: Mapping[str, str] = field(default_factory=dict)
    """Each runtime permission that it asks for, with the app-op that holds the grant."""
