"""Finds an AVD as the emulator does, and keeps other instances out of it."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ghostei_virtual.emulator.flags import CannotStart

_HOMES = {"ANDROID_AVD_HOME": "", "ANDROID_USER_HOME": "avd", "ANDROID_EMULATOR_HOME": "avd"}
_LEAST_RAM_MB = 4096


def avd_home() -> Path:
    """The first that is named and exists. The others are not searched."""
    named = (Path(value, part) for variable, part in _HOMES.items() if (value := os.environ.get(variable)))
    return next((home for home in named if home.is_dir()), Path.home() / ".android/avd")


def avd_folder(name: str) -> Path:
    try:
        lines = (avd_home() / f"{name}.ini").read_text(encoding="utf-8", errors="replace").splitlines()
    except OSError as error:
        raise CannotStart(f"ERROR   | Unknown AVD name [{name}], use -list-avds to see valid list.") from error
    paths = [value.strip() for key, _, value in (line.partition("=") for line in lines) if key.strip() == "path"]
    if not (paths and Path(paths[-1], "config.ini").is_file()):
        raise CannotStart(f"ERROR   | The AVD [{name}] is broken: its 'path' leads to no config.ini.")
    return Path(paths[-1])


def settings_of(folder: Path) -> dict[str, str]:
    lines = (folder / "config.ini").read_text(encoding="utf-8", errors="replace").splitlines()
    return {key.strip(): value.strip() for key, _, value in (line.partition("=") for line in lines)}


def write_hardware(folder: Path) -> None:
    """What is really emulated. The API 34 image gets more memory than a small `hw.ramSize` asks for."""
    settings = settings_of(folder)
    ram = settings.get("hw.ramSize", "")
    if "android-34" in settings.get("image.sysdir.1", ""):
        ram = str(max(_LEAST_RAM_MB, int(ram) if ram.isdecimal() else 0))
    (folder / "hardware-qemu.ini").write_text(f"hw.ramSize = {ram}\n", encoding="utf-8")


@contextmanager
def locked(folder: Path, *, read_only: bool) -> Iterator[None]:
    """Instances can share a folder only if all of them are read-only."""
    with (folder / "multiinstance.lock").open("a") as file:
        try:
            fcntl.flock(file, (fcntl.LOCK_SH if read_only else fcntl.LOCK_EX) | fcntl.LOCK_NB)
        except BlockingIOError as error:
            raise CannotStart(
                "ERROR   | Running multiple emulators with the same AVD is an experimental feature. "
                "Please use -read-only flag to enable this feature."
            ) from error
        yield
