"""Everything that a phone remembers below its screen."""

from collections.abc import Mapping
from typing import NamedTuple

from ghostei_virtual.system import image
from ghostei_virtual.system.clock import Clock
from ghostei_virtual.system.database import Database
from ghostei_virtual.system.files import Entry, FileSystem
from ghostei_virtual.system.lock import LockKind, ScreenLock
from ghostei_virtual.system.network import Network
from ghostei_virtual.system.packages import Packages
from ghostei_virtual.system.settings import Settings


class SavedSystem(NamedTuple):
    now_ms: int
    files: Mapping[str, Entry]
    removed_packages: frozenset[str]
    disabled_packages: frozenset[str]
    settings: Mapping[tuple[str, str], str]
    lock: tuple[LockKind, str, int]
    properties: Mapping[str, str]
    app_ops: Mapping[tuple[str, str], str]
    firewall: frozenset[str]


class System:
    """A new one holds the golden image."""

    def __init__(self) -> None:
        self.clock = Clock(image.BOOT_TIME_MS)
        self.files = FileSystem(self.clock)
        self.files.load(image.golden_files())
        self.packages = Packages(self.files)
        self.settings = Settings(image.SETTINGS)
        self.lock = ScreenLock()
        self.network = Network()
        self.properties = dict(image.PROPERTIES)
        self.app_ops = dict(image.APP_OPS)
        """The mode of each (package, operation) that has been set."""
        self.firewall: frozenset[str] = frozenset()
        """Which of `iptables` and `ip6tables` reject all that is not loopback."""

    @property
    def poses_as_android(self) -> bool:
        return self.properties["ro.hardware"] != image.VIRTUAL_HARDWARE

    def database(self, path: str) -> Database:
        """The autocommit connection to the data that `sqlite3`, push and pull see. Ask for it at each use.

        If one of the image's databases has been deleted it is made afresh, as its app would make it.
        """
        if not self.files.exists(path) and path in image.golden_files():
            self.files.graft(image.golden_files(), path)
        return self.files.database(path)

    def visible_data(self) -> object:
        """Equal until something changes that an app can show. No app shows a property that can be set."""
        lock, packages = self.lock, self.packages
        held = (self.clock.now_ms(), self.files.save(), packages.removed, packages.disabled, self.settings.save())
        return held, lock.kind, lock.changes, dict(self.app_ops)

    def save(self) -> SavedSystem:
        return SavedSystem(
            self.clock.now_ms(),
            self.files.save(),
            self.packages.removed,
            self.packages.disabled,
            self.settings.save(),
            (self.lock.kind, self.lock.secret, self.lock.changes),
            dict(self.properties),
            dict(self.app_ops),
            self.firewall,
        )

    def load(self, saved: SavedSystem) -> None:
        self.clock.set(saved.now_ms)
        self.files.load(saved.files)
        self.packages.removed = saved.removed_packages
        self.packages.disabled = saved.disabled_packages
        self.settings.load(saved.settings)
        self.lock = ScreenLock(*saved.lock)
        self.properties = dict(saved.properties)
        self.app_ops = dict(saved.app_ops)
        self.firewall = saved.firewall
