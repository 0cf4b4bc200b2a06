"""Keystrokes that come one command at a time, gathered into as few actions as do the same."""

from string import ascii_uppercase, digits

from ghostei_farm.control.actions import MAX_TEXT_CHARACTERS, Action

SELECT_ALL = "CTRL_LEFT+A"

_MAX_KEYS = 500
_NAMES = {
    **dict(enumerate(digits, 7)),
    **dict(enumerate(ascii_uppercase, 29)),
    **dict(enumerate(("DPAD_UP", "DPAD_DOWN", "DPAD_LEFT", "DPAD_RIGHT", "DPAD_CENTER"), 19)),
    3: "HOME",
    4: "BACK",
    26: "POWER",
    55: "COMMA",
    56: "PERIOD",
    61: "TAB",
    62: "SPACE",
    66: "ENTER",
    67: "DEL",
    82: "MENU",
    83: "NOTIFICATION",
    111: "ESCAPE",
    112: "FORWARD_DEL",
    113: "CTRL_LEFT",
    114: "CTRL_LEFT",
    122: "MOVE_HOME",
    123: "MOVE_END",
    187: "APP_SWITCH",
    223: "SLEEP",
    224: "WAKEUP",
    276: "SOFT_SLEEP",
}
_CHARACTERS = {"SPACE": " ", "COMMA": ",", "PERIOD": ".", **{key: key.lower() for key in ascii_uppercase + digits}}
_EDITING = ("DEL", "FORWARD_DEL", "MOVE_HOME", "MOVE_END", "DPAD_LEFT", "DPAD_RIGHT", SELECT_ALL)
_BUTTONS = {"HOME": "HOME", "BACK": "BACK", "APP_SWITCH": "OVERVIEW"}


def key_name(key: str) -> str:
    """`key` is as `input keyevent` takes it, where a bare number is a code. A code with no name here stays one."""
    if key.isascii() and key.isdigit() and len(key) <= 3:
        return _NAMES.get(int(key), f"{int(key):02}")
    return key.removeprefix("KEYCODE_")


class Keyboard:
    """Each method returns the actions that are due now. The rest waits for `flush`."""

    def __init__(self) -> None:
        self._keys: list[str] = []
        self._clears = False
        self._text = ""

    def type(self, text: str) -> list[Action]:
        if not text:
            return []
        if self._keys[-1:] == [SELECT_ALL]:
            self.clear()
        due = self.flush() if self._keys or len(self._text) + len(text) > MAX_TEXT_CHARACTERS else []
        self._text += text
        return due

    def clear(self) -> list[Action]:
        self._keys, self._clears, self._text = [], True, ""
        return []

    def press(self, name: str) -> list[Action]:
        if name in _CHARACTERS:
            return self.type(_CHARACTERS[name])
        if name in ("DEL", "FORWARD_DEL") and self._keys[-1:] == [SELECT_ALL]:
            return self.clear()
        if name == "ENTER" and self._text:
            return [*self.type("\n"), *self.flush()]
        if name in _EDITING:
            due = self.flush() if self._clears or self._text or len(self._keys) >= _MAX_KEYS else []
            self._keys.append(name)
            return due
        if name in _BUTTONS:
            return [*self.flush(), Action("button", _BUTTONS[name])]
        return [*self.flush(), Action("enter") if name == "ENTER" else Action("keys", name)]

    def flush(self) -> list[Action]:
        keys, clears, text = self._keys, self._clears, self._text
        self._keys, self._clears, self._text = [], False, ""
        if keys:
            return [Action("keys", " ".join(keys))]
        return [Action("retype" if clears else "type", text)] if clears or text else []
