"""What the golden snapshot holds. To add an app, describe it in a file of its own and list it here."""

import posixpath
from collections.abc import Mapping
from functools import cache

from ghostei_virtual.system import (
    bank,
    bluetooth,
    calendar,
    companion,
    contacts,
    feed,
    notes,
    sms,
    stand_ins,
    stocks,
    web,
)
from ghostei_virtual.system.clock import Clock
from ghostei_virtual.system.files import ROOT_UID, SHELL_UID, Entry, FileSystem
from ghostei_virtual.system.package import Package, data_folder

BOOT_TIME_MS = 1_741_597_200_000  # Monday 10 March 2025, 09:00 UTC
WIDTH, HEIGHT, DENSITY = 1080, 2400, 420
FIRST_APP_UID = 10100

EMULATOR_HARDWARE = "ranchu"
VIRTUAL_HARDWARE = "ghostei_virtual"

STOCK_KEYBOARD = "com.google.android.inputmethod.latin/com.android.inputmethod.latin.LatinIME"
ADB_KEYBOARD = "com.github.uiautomator/.AdbKeyboard"

PACKAGES = {
    package.name: package
    for package in (
        Package("android"),
        Package("com.android.systemui"),
        Package("com.android.shell"),
        Package("com.google.android.apps.nexuslauncher"),
        Package("com.google.android.inputmethod.latin"),
        Package("com.github.uiautomator", system=False),
        sms.PROVIDER,
        Package("com.google.android.apps.messaging"),
        contacts.PROVIDER,
        Package("com.google.android.contacts"),
        notes.PACKAGE,
        bank.PACKAGE,
        feed.PACKAGE,
        Package("com.google.android.providers.media.module"),
        Package("com.google.android.apps.photos"),
        Package("com.google.android.documentsui"),
        Package("com.android.settings"),
        bluetooth.PACKAGE,
        calendar.PACKAGE,
        stocks.PACKAGE,
        web.BROWSER,
        web.VIDEO,
        web.MAPS,
        companion.PACKAGE,
        companion.STAND_IN,
        *stand_ins.PACKAGES,
    )
}
UIDS = {name: FIRST_APP_UID + index for index, name in enumerate(PACKAGES)} | {"com.android.shell": SHELL_UID}

APP_OPS = companion.APP_OPS

SHARED_FOLDERS = ("Alarms", "Android", "DCIM", "Documents", "Download", "Movies", "Music", "Pictures")

SETTINGS = {
    ("global", "adb_enabled"): "1",
    ("global", "airplane_mode_on"): "0",
    ("global", "animator_duration_scale"): "0",
    ("global", "auto_time"): "0",
    ("global", "auto_time_zone"): "0",
    ("global", "bluetooth_on"): "1",
    ("global", "transition_animation_scale"): "0",
    ("global", "wifi_on"): "1",
    ("global", "window_animation_scale"): "0",
    ("secure", "default_input_method"): STOCK_KEYBOARD,
    ("secure", "enabled_input_methods"): STOCK_KEYBOARD,
    ("system", "font_scale"): "1.0",
    ("system", "screen_brightness"): "102",
    ("system", "screen_off_timeout"): "2147483647",
    ("system", "user_rotation"): "0",
}

PROPERTIES = {
    "dev.bootcomplete": "1",
    "gsm.sim.state": "LOADED",
    "init.svc.bootanim": "stopped",
    "persist.sys.locale": "en-US",
    "persist.sys.timezone": "UTC",
    "ro.boot.qemu": "1",
    "ro.build.characteristics": "emulator",
    "ro.build.fingerprint": "ghostei/virtual_phone/virtual:14/UE1A/1:userdebug/dev-keys",
    "ro.build.type": "userdebug",
    "ro.build.version.release": "14",
    "ro.build.version.sdk": "34",
    "ro.debuggable": "1",
    "ro.hardware": VIRTUAL_HARDWARE,
    "ro.kernel.qemu": "1",
    "ro.product.brand": "ghostei",
    "ro.product.cpu.abi": "x86_64",
    "ro.product.device": "virtual",
    "ro.product.locale": "en-US",
    "ro.product.manufacturer": "ghostei",
    "ro.product.model": "Virtual_Phone",
    "ro.product.name": "virtual_phone",
    "ro.sf.lcd_density": str(DENSITY),
    "sys.boot_completed": "1",
}


@cache
def golden_files() -> Mapping[str, Entry]:
    """The image's storage. It is built once, and every phone of the process shares its bytes."""
    files = FileSystem(Clock(BOOT_TIME_MS))
    for folder in ("/data/data", "/data/local", "/dev", "/storage/emulated", "/system/bin"):
        files.mkdirs(folder, uid=ROOT_UID)
    for folder in ("/data/local/tmp", *(f"/sdcard/{name}" for name in SHARED_FOLDERS)):
        files.mkdirs(folder)
    for package in (each for each in PACKAGES.values() if each.preinstalled and each.enabled):
        uid = UIDS[package.name]
        for folder in (data_folder(package.name), *package.folders, *map(posixpath.dirname, package.databases)):
            files.mkdirs(folder, uid=uid)
        for path, sql in package.databases.items():
            files.write(path, b"", uid=uid)
            files.database(path).executescript(sql)
            files.close_database(path)
    return files.save()
