"""The launcher: opening an app by its name, and proof that the home screen is what shows."""

import re
from contextlib import suppress

from ghostei_farm.adb.commands import all_of, command
from ghostei_farm.android.outputs import WINDOW_LIST, Window, parse_components, parse_foreground, parse_windows
from ghostei_farm.apps import LAUNCHABLE
from ghostei_farm.apps.nuisances import is_uncovered
from ghostei_farm.device import Device, wait_for
from ghostei_farm.device import input as device_input
from ghostei_farm.device.input import Key
from ghostei_farm.errors import ActionRefused, NeverCame

_HOME = ("-a", "android.intent.action.MAIN", "-c", "android.intent.category.HOME")
_RESOLVE_HOME = command("cmd", "package", "resolve-activity", "--brief", *_HOME)
_DROP_BANNERS = all_of(command("cmd", "statusbar", "expand-notifications"), command("cmd", "statusbar", "collapse"))
_ERROR_DIALOGS = ("Application Not Responding", "Application Error")
_PACKAGE = re.compile(r"[A-Za-z]\w*(\.[A-Za-z]\w*)+", re.ASCII)
_DRAWER_PAGES = 8
_SLOW_SWIPE_MS = 600


async def open_app(device: Device, name: str) -> None:
    """By an adapter's name or label, a package, or the label of any icon. Raises `ActionRefused` for none of these."""
    wanted = name.strip().casefold()
    packages = [
        adapter.package
        for adapter in LAUNCHABLE.values()
        if adapter.package and wanted in (adapter.name, *map(str.casefold, adapter.labels))
    ]
    for package in packages or ([name.strip()] if _PACKAGE.fullmatch(name.strip()) else []):
        with suppress(ActionRefused):
            await device_input.launch(device, package)
            return
    # No command prints an app's label. A virtual phone has no app without an adapter.
    if not (wanted and device.info.is_android and await _opened_from_drawer(device, wanted)):
        raise ActionRefused(f"no installed app is named {name[:60]!r}")


async def require_home(device: Device, *, timeout_s: float = 20.0) -> None:
    """Wait until the home screen shows with nothing over it. A banner that seeding left is taken down."""
    in_the_way = "nothing"

    async def is_home() -> bool:
        nonlocal in_the_way
        home, listed = await device.run_each([_RESOLVE_HOME, WINDOW_LIST])
        launchers = {component.partition("/")[0] for component in parse_components(home)}
        front = next(filter(_is_in_the_way, parse_windows(listed)), None)
        if front and front.floats:
            await device.run_each([_DROP_BANNERS])
        in_the_way = front.title if front else "no window"
        return front is not None and front.package in launchers

    try:
        await wait_for(is_home, "", timeout_s=timeout_s)
    except NeverCame as error:
        raise NeverCame(f"{device.info.serial}: it shows {in_the_way} in place of the home screen") from error


def _is_in_the_way(window: Window) -> bool:
    is_screen = window.type in ("BASE_APPLICATION", "1") or window.title.startswith(_ERROR_DIALOGS)
    return window.visible and (is_screen or window.floats)


async def _opened_from_drawer(device: Device, label: str) -> bool:
    """Where there is no such icon, the app that was in front comes back."""
    if not await is_uncovered(device):
        raise ActionRefused("another window covers the launcher")
    before = parse_foreground(await device.read(command("dumpsys", "window", "displays")))
    x, height = device.info.width // 2, device.info.height
    await device_input.press(device, Key.HOME)
    last = b""
    for _ in range(_DRAWER_PAGES):
        await device_input.swipe(device, (x, height * 7 // 10), (x, height * 3 // 10), duration_ms=_SLOW_SWIPE_MS)
        tree = await device.tree()
        if icon := next((item for item in tree.elements if item.clickable and item.text.casefold() == label), None):
            await device_input.tap(device, *icon.bounds.centre)
            return True
        if tree.xml == last:
            break
        last = tree.xml
    await device_input.press(device, Key.HOME)
    if before is not None:
        with suppress(ActionRefused):
            await device_input.launch(device, before.package)
    return False
