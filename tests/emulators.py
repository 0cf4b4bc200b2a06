"""An Android SDK whose `emulator` is the virtual phone's stand-in, and whose `adb` is real."""

import shlex
import shutil
import sys

import adbutils

AVD = "Lab_Phone"


def fake_sdk(folder, *, ram_mb=64):
    """Returns the environment that finds it. Its one AVD is fresh from the factory, with no snapshot."""
    emulator, adb, avd = folder / "sdk/emulator/emulator", folder / "sdk/platform-tools/adb", folder / f"avd/{AVD}.avd"
    for parent in (emulator.parent, adb.parent, avd, folder / "home"):
        parent.mkdir(parents=True)
    noting = f'echo "$*" >>{shlex.quote(str(folder / "sdk/starts"))}'
    emulator.write_text(f'#!/bin/sh\n{noting}\nexec {shlex.quote(sys.executable)} -m ghostei_virtual.emulator "$@"\n')
    emulator.chmod(0o755)
    adb.symlink_to(shutil.which("adb") or adbutils.adb_path())
    avd.with_suffix(".ini").write_text(f"avd.ini.encoding=UTF-8\npath={avd}\ntarget=android-34\n")
    (avd / "config.ini").write_text(f"AvdId={AVD}\nhw.ramSize={ram_mb}\nhw.lcd.width=1080\nhw.lcd.height=2400\n")
    return {"ANDROID_HOME": str(folder / "sdk"), "ANDROID_AVD_HOME": str(avd.parent), "HOME": str(folder / "home")}
