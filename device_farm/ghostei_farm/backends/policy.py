"""What the user has allowed the engine to do to devices. Everything is refused by default."""

from dataclasses import dataclass
from typing import Literal

Observer = Literal["auto", "uiautomator2", "stock"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Policy:
    physical: frozenset[str] = frozenset()
    """The serials of the physical phones that may be used."""
    allow_sim: bool = False
    allow_account: bool = False
    allow_network: bool = False
    allow_dialler: bool = False
    """These four each lift one safeguard of a physical phone."""
    allow_web: bool = False
    """Let emulators reach the live web, and so run the tasks that need it."""
    observer: Observer = "auto"
    """`auto` is uiautomator2's server on Android, and the stock commands on a virtual phone, where they are instant."""
