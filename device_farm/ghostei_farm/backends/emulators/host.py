"""Whether this machine can carry so many emulators."""

import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import psutil

from ghostei_farm.backends.emulators.avd import COPY, Avd
from ghostei_farm.backends.emulators.sdk import Sdk

_GB = 1 << 30
_DEFAULT_GUEST_MB = 2048
# The emulator's own needs, mostly for software rendering, as a share of its guest's memory.
_OVERHEAD = 0.5
# What a copy-on-write copy comes to own as its emulator runs, as a share of the AVD.
_REWRITTEN = 0.25


def problems(sdk: Sdk, avd: Avd, count: int) -> list[str]:
    """Each with its remedy. It blocks while the emulator checks its acceleration."""
    return [problem for problem in (_acceleration(sdk), _memory(avd, count), _disk(avd, count)) if problem]


def _acceleration(sdk: Sdk) -> str | None:
    try:
        done = subprocess.run([sdk.emulator, "-accel-check"], capture_output=True, text=True, timeout=60, check=False)
    except (OSError, subprocess.TimeoutExpired) as error:
        return f"{sdk.emulator} does not run: {error}"
    # It prints `accel:`, a status that is 0 for usable, a sentence, and `accel`.
    status = re.search(r"^accel:\s+(\d+)\s+(.*)", done.stdout, re.MULTILINE)
    if done.returncode == 0 and (status is None or status[1] == "0"):
        return None
    cause = status[2] if status else " ".join((done.stdout + done.stderr).split())[-200:]
    return (
        f"the emulator has no hardware acceleration ({cause}); on Linux, turn on virtualisation, "
        "load the kvm module and join the group that owns /dev/kvm"
    )


def _memory(avd: Avd, count: int) -> str | None:
    size = re.fullmatch(r"(\d+) ?([MG]?)B?", avd.emulated("hw.ramSize") or "", re.IGNORECASE)
    guest_mb = int(size[1]) * (1024 if size[2].upper() == "G" else 1) if size else _DEFAULT_GUEST_MB
    return _shortage("memory", count, max(1, guest_mb) * (1 + _OVERHEAD) * 2**20, psutil.virtual_memory().available)


def _disk(avd: Avd, count: int) -> str | None:
    each = avd.size_bytes() * (_REWRITTEN if _clones_files(avd.folder) else 1)
    return _shortage(f"disk in {avd.folder.parent}", count, each, shutil.disk_usage(avd.folder).free)


def _clones_files(folder: Path) -> bool:
    strict = [flag.replace("=auto", "=always") for flag in COPY if "sparse" not in flag]
    try:
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            line = [*strict, str(folder / "config.ini"), scratch]
            return subprocess.run(line, capture_output=True, check=False).returncode == 0
    except OSError:
        return False


def _shortage(what: str, count: int, each_bytes: float, free_bytes: int) -> str | None:
    if count * each_bytes <= free_bytes:
        return None
    return (
        f"{count} emulators need about {count * each_bytes / _GB:.1f} GB of {what}, and {free_bytes / _GB:.1f} GB "
        f"is free; free some, or use --devices {int(free_bytes // each_bytes)}"
    )
