"""Which of the image's packages are installed."""

from typing import NamedTuple

from ghostei_virtual.system.files import FileSystem
from ghostei_virtual.system.image import PACKAGES, golden_files
from ghostei_virtual.system.package import data_folder


class InstallSession(NamedTuple):
    flags: set[str]
    manifests: list[dict[str, str]]
    """That of each APK that has been written to it."""


class Packages:
    def __init__(self, files: FileSystem) -> None:
        self._files = files
        self.removed = frozenset(name for name, package in PACKAGES.items() if not package.preinstalled)
        self.disabled = frozenset(name for name, package in PACKAGES.items() if not package.enabled)
        self.install_sessions: dict[int, InstallSession] = {}

    def installed(self, package: str) -> bool:
        return package in PACKAGES and package not in self.removed

    def enabled(self, package: str) -> bool:
        """Whether it is installed, and may run."""
        return package in PACKAGES and package not in self.removed and package not in self.disabled

    def names(self) -> list[str]:
        return [name for name in PACKAGES if name not in self.removed]

    def is_system(self, package: str) -> bool:
        return package in PACKAGES and PACKAGES[package].system

    def install(self, package: str) -> None:
        """An app has no database until it is first launched."""
        self.removed -= {package}
        self.clear_data(package)
        for path in filter(self._files.exists, PACKAGES[package].databases):
            self._files.remove(path)

    def launch(self, package: str) -> None:
        for path in PACKAGES[package].databases:
            if not self._files.exists(path):
                self._files.graft(golden_files(), path)

    def uninstall(self, package: str) -> None:
        """Removes a package with its data. The caller decides whether a system package may go."""
        self.removed |= {package}
        self.disabled -= {package}
        if self._files.exists(data_folder(package)):
            self._files.remove(data_folder(package))

    def clear_data(self, package: str) -> None:
        """Leaves a package's data as its first launch would make it."""
        self._files.graft(golden_files(), data_folder(package))
