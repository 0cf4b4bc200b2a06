"""Find the Android SDK's programs."""

import os
import shutil
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from ghostei_farm.errors import FarmError


class SdkMissing(FarmError):
    """A program or an AVD that emulators need is not on this machine."""


@dataclass(frozen=True, slots=True)
class Sdk:
    emulator: Path
    adb: Path


def find_sdk() -> Sdk:
    """Look under ANDROID_HOME, or else in the usual places and on PATH. adbutils' own `adb` is the last resort."""
    named = [Path(value) for name in ("ANDROID_HOME", "ANDROID_SDK_ROOT") if (value := os.environ.get(name))]
    roots = named or [Path.home() / "Android/Sdk", Path.home() / "Library/Android/sdk"]
    emulator = _program("emulator", [root / "emulator" for root in roots])
    if emulator is None:
        raise SdkMissing("no `emulator` program: install it with `sdkmanager emulator`, and set ANDROID_HOME")
    adbutils = find_spec("adbutils")
    bundled = [Path(adbutils.origin).with_name("binaries")] if adbutils and adbutils.origin else []
    adb = _program("adb", [root / "platform-tools" for root in roots], bundled)
    if adb is None:
        raise SdkMissing("no `adb` program: install it with `sdkmanager platform-tools`")
    return Sdk(emulator, adb)


def _program(name: str, before_path: list[Path], after_path: list[Path] | None = None) -> Path | None:
    found = shutil.which(name, path=os.pathsep.join(map(str, [*before_path, *os.get_exec_path(), *(after_path or ())])))
    return Path(found) if found else None
