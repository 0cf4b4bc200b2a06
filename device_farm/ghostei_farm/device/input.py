"""Touches, keys and intents. Each takes effect once, even if its connection drops."""

import re
from collections.abc import Sequence
from enum import IntEnum
from itertools import groupby

from ghostei_farm.adb.commands import Argument, Command, all_of, command
from ghostei_farm.android.outputs import parse_components
from ghostei_farm.device import Device
from ghostei_farm.errors import ActionRefused, CommandFailed

_LONG_TAP_MS = 3000
_LAUNCHER_ICON = ("-a", "android.intent.action.MAIN", "-c", "android.intent.category.LAUNCHER")
# NEW_TASK and RESET_TASK_IF_NEEDED, as a launcher sets them: an app that is open comes back as it was.
_AS_A_LAUNCHER = "0x10200000"


class Key(IntEnum):
    HOME = 3
    BACK = 4
    DOWN = 20
    A = 29
    ENTER = 66
    DELETE = 67
    MENU = 82
    CONTROL = 113
    MOVE_END = 123
    APP_SWITCH = 187
    WAKE_UP = 224
    PASTE = 279


async def tap(device: Device, x: int, y: int) -> None:
    await device.send(command("input", "tap", x, y))


async def long_tap(device: Device, x: int, y: int) -> None:
    await swipe(device, (x, y), (x, y), duration_ms=_LONG_TAP_MS)


async def swipe(device: Device, start: tuple[int, int], end: tuple[int, int], *, duration_ms: int) -> None:
    await device.send(command("input", "swipe", *start, *end, duration_ms))


async def press(device: Device, *keys: Key) -> None:
    await device.send(all_of(*map(key_command, keys)))


async def press_named(device: Device, names: Sequence[str]) -> None:
    """Names are Android's without `KEYCODE_`, and `+` joins keys that are held together. Each `input` starts Java."""
    lines = []
    for is_held, run in groupby(names, key=lambda name: "+" in name):
        codes = [[f"KEYCODE_{key}" for key in name.split("+")] for name in run]
        if is_held:
            lines += [command("input", "keycombination", *keys) for keys in codes]
        else:
            lines.append(command("input", "keyevent", *(key for (key,) in codes)))
    await device.send(all_of(*lines))


async def launch(device: Device, package: str) -> None:
    """As its icon would. Not by `monkey`, which fails with no hardware keys and turns auto-rotate on."""
    resolved = await device.read(command("cmd", "package", "resolve-activity", "--brief", *_LAUNCHER_ICON, package))
    if not (components := parse_components(resolved)):
        raise ActionRefused(f"{package[:60]} is not installed, or has no icon")
    if not components[0].startswith(f"{package}/"):
        # An app with several icons resolves to Android's chooser.
        listed = await device.read(command("cmd", "package", "query-activities", "--brief", *_LAUNCHER_ICON, package))
        components = parse_components(listed) or components
    await start_activity(device, *_LAUNCHER_ICON, "-f", _AS_A_LAUNCHER, "-n", components[0])


async def start_activity(device: Device, *intent: Argument) -> None:
    """Start an activity by the arguments of `am start`, and wait until it is up."""
    try:
        output = await device.run(command("am", "start", "-W", *intent))
    except CommandFailed as error:
        if not re.search(r"does not exist|unable to resolve", str(error)):
            raise
        raise ActionRefused("no installed app can open that") from error
    if re.search(r"^Error\b", output, re.MULTILINE):
        raise ActionRefused("no installed app can open that")


def key_command(key: Key) -> Command:
    return command("input", "keyevent", key.value)
