"""The image as it leaves the factory, before anybody has prepared it."""

import posixpath

from ghostei_virtual.system import web
from ghostei_virtual.system.image import PACKAGES, UIDS
from ghostei_virtual.system.package import first_run_mark
from ghostei_virtual.system.state import System

_WITH_FIRST_RUN = ("com.google.android.apps.messaging", "com.google.android.contacts", web.BROWSER.name)
_SCALES = ("animator_duration_scale", "transition_animation_scale", "window_animation_scale")


def undo_preparation(system: System) -> None:
    """Turns the golden image into the factory's."""
    for name in (name for name, package in PACKAGES.items() if not package.system):
        system.packages.uninstall(name)
    system.app_ops = {}
    for name in _WITH_FIRST_RUN:
        system.files.mkdirs(posixpath.dirname(first_run_mark(name)), uid=UIDS[name])
        system.files.write(first_run_mark(name), b"", uid=UIDS[name])
    for scale in _SCALES:
        system.settings.put("global", scale, "1.0")
    system.settings.put("global", "auto_time", "1")
    system.settings.put("global", "auto_time_zone", "1")
    system.settings.put("system", "screen_off_timeout", "60000")
