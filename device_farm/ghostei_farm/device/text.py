"""Typing. No character is dropped unnoticed, and no text is typed twice."""

import base64
import re
from collections.abc import Sequence

from ghostei_farm.adb.commands import Command, all_of, command
from ghostei_farm.device import Device
from ghostei_farm.device.input import Key, key_command
from ghostei_farm.errors import ActionRefused, CommandFailed
from ghostei_farm.screen import Element

KEYBOARD_PACKAGE = "com.github.uiautomator"
KEYBOARD = f"{KEYBOARD_PACKAGE}/.AdbKeyboard"

# `input text` drops or reorders characters of long strings.
_KEYED_CHARACTERS = 40
_INPUT_METHOD = command("dumpsys", "input_method")
_KEYBOARD_IS_SHOWN = "mInputShown=true"


def keyboard_setup(device: Device) -> list[Command]:
    """Commands that make uiautomator2's keyboard the input method, where it is installed."""
    if KEYBOARD_PACKAGE not in device.info.packages:
        return []
    return [command("ime", "enable", KEYBOARD), command("ime", "set", KEYBOARD)]


async def focused_field(device: Device) -> Element | None:
    """What would take typed text. The keyboard app cannot tell: it claims success with no field at all."""
    focused = [element for element in (await device.tree()).elements if element.focused]
    if field := next((element for element in focused if element.editable), None):
        return field
    # A web editor, such as the body of a mail in Gmail, may list no field. A page that is only read has no keyboard.
    page = next((element for element in focused if element.short_class == "WebView"), None)
    return page if page and _KEYBOARD_IS_SHOWN in await device.read(_INPUT_METHOD) else None


async def replace_text(device: Device, field: Element, text: str) -> None:
    """Make `text` all that the focused field holds, and hide the keyboard."""
    if device.automator and field.editable and await device.automator.set_text(field, text):
        await device.send(_hiding(device))
    else:
        await _insert(device, text, before=[_with_control(Key.A), key_command(Key.DELETE)], after=[_hiding(device)])


async def append_text(device: Device, text: str) -> None:
    """At the end of the focused field. Its old text is never read and written back, for a dump spoils its emoji."""
    await _insert(device, text, before=[_with_control(Key.MOVE_END)], after=[_hiding(device)])


async def type_text(device: Device, text: str) -> None:
    """Insert text at the cursor. Raises `ActionRefused` with no focused field."""
    if await focused_field(device) is None:
        raise ActionRefused("no text field has the focus")
    if text:
        await _insert(device, text)


def keyed_text(text: str) -> list[Command]:
    """ASCII as key events. `input text` turns `%s` into a space, so the two go in separate calls."""
    pieces = re.findall(rf"\n|[^\n%]{{0,{_KEYED_CHARACTERS}}}%|[^\n%]{{1,{_KEYED_CHARACTERS}}}", text)
    return [key_command(Key.ENTER) if piece == "\n" else command("input", "text", piece) for piece in pieces]


async def _insert(device: Device, text: str, *, before: Sequence[Command] = (), after: Sequence[Command] = ()) -> None:
    serial = device.info.serial
    # The keyboard app comes first: it acknowledges, and a paste would bring up Android's clipboard preview.
    if KEYBOARD_PACKAGE in device.info.packages or not text:
        typing = [_to_keyboard("INPUT_TEXT", "--es", "text", base64.b64encode(text.encode()).decode())] if text else []
        try:
            await device.send(all_of(*before, *typing, *after))
        except CommandFailed as error:
            current = (await device.read(command("settings", "get", "secure", "default_input_method"))).strip()
            raise CommandFailed(f"{serial}: the text was not typed: the input method is {current}; {error}") from error
    elif device.automator:
        await device.automator.set_clipboard(text)
        await device.send(all_of(*before, key_command(Key.PASTE), *after))
    elif re.fullmatch(r"[ -~\n]*", text):
        for line in (*before, *keyed_text(text), *after):
            await device.send(line)
    else:
        raise CommandFailed(f"{serial}: text outside ASCII needs the keyboard app {KEYBOARD_PACKAGE}")


def _hiding(device: Device) -> Command:
    """Not by Escape, which a keyboard may pass on to a dialog, nor by a Back that no keyboard is there to take."""
    if KEYBOARD_PACKAGE in device.info.packages:
        return _to_keyboard("HIDE")
    return Command(
        f"if {_INPUT_METHOD} | {command('grep', '-q', _KEYBOARD_IS_SHOWN)}; then {key_command(Key.BACK)}; fi"
    )


def _to_keyboard(action: str, *extras: str) -> Command:
    """Fails unless the keyboard app answers. The result 0 means that no receiver ran."""
    broadcast = command("am", "broadcast", "-a", f"ADB_KEYBOARD_{action}", *extras)
    return Command(f"{broadcast} | {command('grep', '-q', 'result=-1')}")


def _with_control(key: Key) -> Command:
    return command("input", "keycombination", Key.CONTROL.value, key.value)
