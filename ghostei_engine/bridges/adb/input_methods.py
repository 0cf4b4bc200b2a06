"""The keyboard apps that agents type through, ADBKeyBoard and uiautomator2's. The phone's own setting never changes."""

import base64
from collections.abc import Mapping
from operator import methodcaller

from ghostei_engine.bridges.adb.results import Refused, Result
from ghostei_engine.bridges.adb.touches import Touches
from ghostei_engine.bridges.controls import Controls
from ghostei_engine.bridges.keyboard import key_name
from ghostei_farm.device.text import KEYBOARD

KEYBOARDS = (
    "com.google.android.inputmethod.latin/com.android.inputmethod.latin.LatinIME",
    "com.android.adbkeyboard/.AdbIME",
    KEYBOARD,
)

_SETTING = ["secure", "default_input_method"]


class InputMethods:
    def __init__(self, controls: Controls, touches: Touches) -> None:
        self._controls = controls
        self._touches = touches
        self._current = KEYBOARDS[0]

    def ime(self, arguments: list[str]) -> Result:
        match arguments:
            case ["list", *_]:
                return Result.printed(*KEYBOARDS)
            case ["set", name] if name in KEYBOARDS:
                self._current = name
                return Result.printed(f"Input method {name} selected for user #0")
            case [("enable" | "disable") as verb, name] if name in KEYBOARDS:
                return Result.printed(f"Input method {name}: now {verb}d for user #0")
            case ["set" | "enable" | "disable", name]:
                return Result.failed(f"Unknown input method {name}", 255)
        raise Refused

    def settings(self, arguments: list[str]) -> Result:
        if arguments == ["get", *_SETTING]:
            return Result.printed(self._current)
        if arguments[:-1] == ["put", *_SETTING]:
            return self.ime(["set", arguments[-1]])._replace(stdout=b"")
        raise Refused(only_reads=arguments[:1] in (["get"], ["list"]))

    async def broadcast(self, action: str, extras: Mapping[str, str]) -> None:
        """Whichever keyboard is current, so that no text is lost. Raises Refused for any other broadcast."""
        match action, extras:
            case "ADB_INPUT_TEXT", {"msg": text}:
                await self._type(text)
            case ("ADB_INPUT_B64", {"msg": encoded}) | ("ADB_KEYBOARD_INPUT_TEXT", {"text": encoded}):
                await self._type(_decoded(encoded))
            case "ADB_KEYBOARD_SET_TEXT", {"text": encoded}:
                text = _decoded(encoded)
                await self._controls.keyboard(methodcaller("clear"))
                await self._type(text)
            case "ADB_CLEAR_TEXT" | "ADB_KEYBOARD_CLEAR_TEXT", _:
                await self._controls.keyboard(methodcaller("clear"))
            case "ADB_INPUT_CODE" | "ADB_KEYBOARD_INPUT_KEYCODE", {"code": code}:
                await self._touches.press(key_name(code))
            case "ADB_EDITOR_CODE" | "ADB_KEYBOARD_EDITOR_CODE" | "ADB_KEYBOARD_SMART_ENTER", _:
                await self._touches.press("ENTER")
            case "ADB_KEYBOARD_HIDE" | "ADB_KEYBOARD_SHOW", _:
                pass
            case _:
                raise Refused

    async def _type(self, text: str) -> None:
        await self._controls.keyboard(methodcaller("type", text))


def _decoded(encoded: str) -> str:
    try:
        return base64.b64decode(encoded + "==").decode()
    except ValueError as error:
        raise Refused from error
