"""The virtual device that a console speaks for. Where it has a folder, its snapshots outlive the process."""

import contextlib
import json
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path

from ghostei_virtual.phone import Phone, Snapshot
from ghostei_virtual.system.events import Event
from ghostei_virtual.system.files import MAX_STORAGE_BYTES, Entry
from ghostei_virtual.system.state import SavedSystem

_ARCHIVE = "virtual-phone.zip"
_STATE = "state.json"


class BadSnapshot(Exception):
    """It is missing, damaged, or a real emulator's."""


@dataclass(frozen=True, slots=True)
class Avd:
    name: str = "ghostei_virtual"
    folder: Path | None = None
    read_only: bool = False
    has_vulkan: bool = False
    """Then no snapshot can be saved once the browser has run."""

    def stored_names(self) -> list[str]:
        archives = self.folder.glob(f"snapshots/*/{_ARCHIVE}") if self.folder else ()
        return sorted(archive.parent.name for archive in archives)

    def store(self, name: str, snapshot: Snapshot) -> None:
        """All but the open screens. Raises `OSError`."""
        if self.folder is None:
            return
        target, system = self._archive(name), snapshot.system
        state = system._asdict() | {
            "files": [(path, entry.mode, entry.uid, entry.mtime_ms) for path, entry in system.files.items()],
            "settings": list(system.settings.items()),
            "app_ops": list(system.app_ops.items()),
            "events": snapshot.events,
        }
        target.parent.mkdir(parents=True, exist_ok=True)
        with zipfile.ZipFile(unfinished := target.with_suffix(".part"), "w") as archive:
            archive.writestr(_STATE, json.dumps(state, default=sorted))
            for index, entry in enumerate(system.files.values()):
                archive.writestr(str(index), entry.data)
        unfinished.replace(target)

    def fetch(self, name: str) -> Snapshot:
        """It opens on the home screen."""
        try:
            with zipfile.ZipFile(self._archive(name)) as archive:
                if sum(member.file_size for member in archive.infolist()) > 2 * MAX_STORAGE_BYTES:
                    raise ValueError("it is larger than a phone's storage")
                return _read(archive)
        except (OSError, zipfile.BadZipFile, zlib.error, ValueError, KeyError, TypeError, RuntimeError) as error:
            raise BadSnapshot(f"{self._archive(name)}: {error}") from error

    def discard(self, name: str) -> None:
        """Whatever else is in the snapshot's folder stays."""
        if self.folder:
            self._archive(name).unlink(missing_ok=True)
            with contextlib.suppress(OSError):
                self._archive(name).parent.rmdir()

    def _archive(self, name: str) -> Path:
        assert self.folder
        return self.folder / "snapshots" / name / _ARCHIVE


def _read(archive: zipfile.ZipFile) -> Snapshot:
    state = json.loads(archive.read(_STATE))
    system = SavedSystem(
        int(state["now_ms"]),
        {
            path: Entry(mode, uid, mtime_ms, archive.read(str(index)))
            for index, (path, mode, uid, mtime_ms) in enumerate(state["files"])
        },
        frozenset(state["removed_packages"]),
        frozenset(state["disabled_packages"]),
        {tuple(key): value for key, value in state["settings"]},
        tuple(state["lock"]),
        dict(state["properties"]),
        {tuple(key): mode for key, mode in state["app_ops"]},
        frozenset(state["firewall"]),
    )
    return Snapshot(system, Phone().display.save(), tuple(Event(*event) for event in state["events"]))
