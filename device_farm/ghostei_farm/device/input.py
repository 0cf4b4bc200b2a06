"""Touches, keys, text and intents. Each is sent once: one whose result is unknown may have happened."""

import base64
import re
from collections.abc import Sequence
from enum import IntEnum

from ghostei_farm.adb.commands import Argument, Command, all_of, command
from ghostei_farm.android.outputs import parse_broadcast_result
from ghostei_farm.device import Device
from ghostei_farm.errors import ActionRefused, CommandFailed

KEYBOARD_PACKAGE = "com.github.uiautomator"
KEYBOARD = f"{KEYBOARD_PACKAGE}/.AdbKeyboard"
_LONG_TAP_MS = 3000
_RESULT_OK = -1
# `input text` drops or reorders characters of long strings.
_KEYED_CHARACTERS = 40


class Key(IntEnum):
    HOME = 3
    BACK = 4
    DOWN = 20
    A = 29
    ENTER = 66
    DELETE = 67
    MENU = 82
    ESCAPE = 111
    CONTROL = 113
    MOVE_END = 123
    APP_SWITCH = 187
    WAKE_UP = 224


async def tap(device: Device, x: int, y: int) -> None:
    await device.run(command("input", "tap", x, y))


async def long_tap(device: Device, x: int, y: int) -> None:
    await swipe(device, (x, y), (x, y), duration_ms=_LONG_TAP_MS)


async def swipe(device: Device, start: tuple[int, int], end: tuple[int, int], *, duration_ms: int) -> None:
    await device.run(command("input", "swipe", *start, *end, duration_ms))


async def press(device: Device, *keys: Key) -> None:
    await device.run(all_of(*map(_key, keys)))


async def launch(device: Device, package: str) -> None:
    await device.run(command("monkey", "-p", package, "-c", "android.intent.category.LAUNCHER", 1))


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


def keyboard_setup(device: Device) -> list[Command]:
    """Commands that make uiautomator2's keyboard the input method, where it is installed."""
    if KEYBOARD_PACKAGE not in device.info.packages:
        return []
    return [command("ime", "enable", KEYBOARD), command("ime", "set", KEYBOARD)]


async def replace_text(device: Device, text: str) -> None:
    """Make `text` all that the focused field holds, and hide the keyboard."""
    if device.automator:
        await device.automator.set_text(text)
        await press(device, Key.ESCAPE)
    else:
        await type_text(device, text, before=[_with_control(Key.A), _key(Key.DELETE)], after=[_key(Key.ESCAPE)])


async def append_text(device: Device, text: str) -> None:
    await type_text(device, text, before=[_with_control(Key.MOVE_END)], after=[_key(Key.ESCAPE)])


async def type_text(
    device: Device, text: str, *, before: Sequence[Command] = (), after: Sequence[Command] = ()
) -> None:
    """Insert text at the cursor, and never drop a character unnoticed. Raises `ActionRefused` with no focused field."""
    # The keyboard app comes first: it acknowledges, and a paste would bring up Android's clipboard preview.
    if KEYBOARD_PACKAGE not in device.info.packages:
        await _type_without_keyboard(device, text, before, after)
        return
    encoded = base64.b64encode(text.encode()).decode()
    broadcast = [command("am", "broadcast", "-a", "ADB_KEYBOARD_INPUT_TEXT", "--es", "text", encoded)] if text else []
    output = await device.run(all_of(*before, *broadcast, *after) or command("true"))
    if text and parse_broadcast_result(output) != _RESULT_OK:
        current = (await device.read(command("settings", "get", "secure", "default_input_method"))).strip()
        if current != KEYBOARD:
            raise CommandFailed(f"{device.info.serial}: the text was not typed: the input method is {current}")
        raise ActionRefused("no text field has the focus")


async def _type_without_keyboard(
    device: Device, text: str, before: Sequence[Command], after: Sequence[Command]
) -> None:
    if device.automator is None and not re.fullmatch(r"[ -~\n]*", text):
        raise CommandFailed(f"{device.info.serial}: text outside ASCII needs the keyboard app {KEYBOARD_PACKAGE}")
    if not any(element.focused and element.editable for element in (await device.tree()).elements):
        raise ActionRefused("no text field has the focus")
    await device.run_each(before)
    if device.automator and text:
        await device.automator.paste(text)
    else:
        for line in keyed_text(text):
            await device.run(line)
    await device.run_each(after)


def keyed_text(text: str) -> list[Command]:
    """ASCII as key events. `input text` turns `%s` into a space, so the two go in separate calls."""
    pieces = re.findall(rf"\n|[^\n%]{{0,{_KEYED_CHARACTERS}}}%|[^\n%]{{1,{_KEYED_CHARACTERS}}}", text)
    return [_key(Key.ENTER) if piece == "\n" else command("input", "text", piece) for piece in pieces]


def _key(key: Key) -> Command:
    return command("input", "keyevent", key.value)


def _with_control(key: Key) -> Command:
    return command("input", "keycombination", Key.CONTROL.value, key.value)
