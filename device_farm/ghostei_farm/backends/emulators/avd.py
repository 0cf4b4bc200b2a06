"""Find an Android virtual device's folder, and make writable copies of it."""

import fcntl
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import anyio

from ghostei_farm.backends.emulators.sdk import SdkMissing
from ghostei_farm.errors import FarmError

_FLAGS_FILE = "ghostei-emulator-flags"
_COPIES_PREFIX = ".ghostei-copies-"
# Copy-on-write where the file system has it, which makes a copy instant and nearly free.
COPY = ("cp", "-R", "-c") if sys.platform == "darwin" else ("cp", "-R", "--reflink=auto", "--sparse=always")


@dataclass(frozen=True, slots=True)
class Avd:
    name: str
    home: Path
    """The folder that holds its `.ini` file."""
    folder: Path

    def has_snapshot(self, name: str) -> bool:
        return (self.folder / "snapshots" / name).is_dir()

    def setting(self, key: str) -> str | None:
        return _read_ini(self.folder / "config.ini").get(key)

    def emulated(self, key: str) -> str | None:
        """What the emulator made of a setting when it last ran. It raises the memory of the API 34 image, for one."""
        hardware = self.folder / "hardware-qemu.ini"
        return (_read_ini(hardware).get(key) if hardware.is_file() else None) or self.setting(key)

    def emulator_flags(self) -> list[str]:
        """The user's own, with which the golden snapshot was made. It loads under no others."""
        path = self.folder / _FLAGS_FILE
        return shlex.split(path.read_text(encoding="utf-8")) if path.is_file() else []

    def keep_emulator_flags(self, flags: Sequence[str]) -> None:
        (self.folder / _FLAGS_FILE).write_text(shlex.join(flags), encoding="utf-8")

    def size_bytes(self) -> int:
        """On disk, where its images are sparse."""
        return sum(path.stat().st_blocks * 512 for path in self.folder.rglob("*") if path.is_file())


def find_avd(name: str) -> Avd:
    """Look where the emulator does."""
    variables = {"ANDROID_AVD_HOME": "", "ANDROID_USER_HOME": "avd", "ANDROID_EMULATOR_HOME": "avd"}
    homes = [Path(value, part) for variable, part in variables.items() if (value := os.environ.get(variable))]
    known = {ini.stem: ini for home in reversed([*homes, Path.home() / ".android/avd"]) for ini in home.glob("*.ini")}
    if name not in known:
        have = f"there are {', '.join(sorted(known))}" if known else "make one with `avdmanager create avd`"
        raise SdkMissing(f"no AVD is named {name!r}; {have}")
    folder = Path(_read_ini(known[name]).get("path") or known[name].with_suffix(".avd"))
    if not (folder / "config.ini").is_file():
        raise SdkMissing(f"{known[name]} points to {folder}, which has no config.ini")
    return Avd(name, known[name].parent, folder)


@contextmanager
def place_for_copies(avd: Avd) -> Iterator[Path]:
    """A folder beside the AVD, removed afterwards. Those that a killed run left behind are removed first."""
    for stale in avd.folder.parent.glob(f"{_COPIES_PREFIX}*"):
        with suppress(OSError), _held(stale):
            shutil.rmtree(stale)
    try:
        place = Path(tempfile.mkdtemp(prefix=_COPIES_PREFIX, dir=avd.folder.parent))
    except OSError as error:
        raise FarmError(f"cannot make copies of {avd.name} in {avd.folder.parent}: {error.strerror}") from error
    with _held(place):
        try:
            yield place
        finally:
            shutil.rmtree(place, ignore_errors=True)


async def copy_avd(avd: Avd, home: Path) -> Avd:
    """A copy under the same name in an AVD home of its own, since a snapshot is tied to the AVD's settings.

    `-read-only` would let instances share one AVD, but such an emulator refuses to load a snapshot.
    """
    copy = Avd(avd.name, home, home / avd.folder.name)
    await anyio.Path(home).mkdir()
    done = await anyio.run_process([*COPY, avd.folder.resolve(), copy.folder], check=False, stdin=subprocess.DEVNULL)
    if done.returncode:
        raise FarmError(f"cannot copy {avd.name}: {done.stderr.decode(errors='replace').strip()[-300:]}")
    await anyio.to_thread.run_sync(_repoint, avd, copy)
    return copy


def _repoint(avd: Avd, copy: Avd) -> None:
    for lock in copy.folder.glob("*.lock"):
        shutil.rmtree(lock) if lock.is_dir() else lock.unlink()
    for ini in copy.folder.rglob("*.ini"):
        if (old := os.fsencode(avd.folder)) in (text := ini.read_bytes()):
            ini.write_bytes(text.replace(old, os.fsencode(copy.folder)))
    settings = {**_read_ini(avd.home / f"{avd.name}.ini"), "path": str(copy.folder)}
    lines = [f"{key}={value}\n" for key, value in settings.items() if key != "path.rel"]
    (copy.home / f"{avd.name}.ini").write_text("".join(lines), encoding="utf-8")


@contextmanager
def _held(folder: Path) -> Iterator[None]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        yield
    finally:
        os.close(descriptor)


def _read_ini(path: Path) -> dict[str, str]:
    try:
        lines = path.read_text(encoding="utf-8-sig", errors="replace").splitlines()
    except OSError as error:
        raise SdkMissing(f"{path}: {error.strerror}") from error
    return {key.strip(): value.strip() for key, equals, value in (line.partition("=") for line in lines) if equals}
