"""The server's JSON-RPC methods."""

import base64
import io
import itertools
import json
import re
from collections.abc import Callable, Mapping
from typing import Any
from xml.etree import ElementTree

from PIL import Image

from ghostei_virtual.automator import dump
from ghostei_virtual.faults.plan import Fault, FaultPlan
from ghostei_virtual.phone import Phone
from ghostei_virtual.ui import keys

_USUAL_DEPTH = 50
_SELECTOR_BITS = {
    0x01: ("text", "text"),
    0x10: ("className", "class"),
    0x40: ("description", "content-desc"),
    0x020000: ("focused", "focused"),
    0x080000: ("packageName", "package"),
    0x200000: ("resourceId", "resource-id"),
}
_dumps = itertools.count()


class _Failure(Exception):
    def __init__(self, code: int, message: str) -> None:
        self.error = {"code": code, "message": message}


def answer(phone: Phone, body: str, faults: FaultPlan | None) -> dict[str, object]:
    reply: dict[str, object] = {"jsonrpc": "2.0", "id": None}
    try:
        request = _parse(body)
        reply["id"] = request.get("id")
        if faults and request["method"] == "dumpWindowHierarchy":
            if faults.strikes(Fault.DUMP_CRASH):
                raise _Failure(-32001, "java.lang.IllegalStateException: UiAutomation not connected")
            if faults.strikes(Fault.NULL_ROOT):
                return reply | {"result": dump.EMPTY}
        return reply | {"result": _call(phone, request["method"], request.get("params") or [])}
    except _Failure as failure:
        return reply | {"error": failure.error}


def _parse(body: str) -> dict[str, Any]:
    try:
        request = json.loads(body)
    except (ValueError, RecursionError) as error:
        raise _Failure(-32700, "JSON parse error") from error
    if not isinstance(request, dict) or not isinstance(request.get("method"), str):
        raise _Failure(-32600, "invalid request")
    return request


def _call(phone: Phone, name: str, parameters: object) -> object:
    if name not in _METHODS:
        raise _Failure(-32601, "method not found")
    method, *signatures = _METHODS[name]
    if isinstance(parameters, list):
        for signature in signatures:
            if len(signature) == len(parameters) and all(map(isinstance, parameters, signature)):
                return method(phone, *parameters)
    raise _Failure(-32602, "method parameters invalid")


def _dump(phone: Phone, _compressed: bool, max_depth: int = _USUAL_DEPTH, active_only: bool = False) -> str:
    stock = phone.display.dump(all_windows=not active_only)
    return dump.rewritten(stock, max_depth=max_depth, shuffle=next(_dumps))


def _screenshot(phone: Phone, _scale: float, quality: int) -> str | None:
    if not 0 <= quality <= 100:
        return None
    jpeg = io.BytesIO()
    Image.open(io.BytesIO(phone.display.screenshot())).save(jpeg, "JPEG", quality=quality)
    return base64.encodebytes(jpeg.getvalue()).decode()


def _find(phone: Phone, selector: Mapping[str, object]) -> ElementTree.Element:
    mask = selector.get("mask")
    if not isinstance(mask, int) or mask & ~sum(_SELECTOR_BITS):
        raise _Failure(-32602, "the virtual phone has no such selector")
    # The mask alone says which of the selector's fields count.
    wanted = {name: selector.get(key) for bit, (key, name) in _SELECTOR_BITS.items() if mask & bit}
    texts = {name: value if isinstance(value, str) else json.dumps(value) for name, value in wanted.items()}
    for node in ElementTree.fromstring(phone.display.dump(all_windows=True)).iter("node"):
        if texts.items() <= node.attrib.items():
            return node
    described = ", ".join(f"{name.upper()}={value}" for name, value in texts.items())
    raise _Failure(-32002, f"androidx.test.uiautomator.UiObjectNotFoundException: UiSelector[{described}]")


def _set_text(phone: Phone, selector: Mapping[str, object], text: str | None) -> bool:
    """It clicks whatever it finds, and claims success even if that takes no text."""
    node = _find(phone, selector)
    left, top, right, bottom = map(int, re.findall(r"-?\d+", node.attrib["bounds"]))
    phone.display.tap((left + right) // 2, (top + bottom) // 2)
    if node.attrib["class"].endswith(("EditText", "AutoCompleteTextView")):
        phone.display.key(keys.A, ctrl=True)
        phone.display.type_text(text or "")
    return True


def _set_clipboard(phone: Phone, _label: str | None, text: str) -> None:
    phone.display.clipboard = text.encode(errors="replace").decode()


def _clear(phone: Phone) -> None:
    phone.display.clear_text()


def _click(phone: Phone, x: float, y: float) -> bool:
    phone.display.tap(int(x), int(y))
    return True


def _press(phone: Phone, code: int) -> bool:
    phone.display.key(code)
    return True


_Signature = tuple[type | tuple[type, ...], ...]
_TEXT_OR_NULL = (str, type(None))
_METHODS: dict[str, tuple[Callable[..., object], *tuple[_Signature, ...]]] = {
    "clearInputText": (_clear, ()),
    "click": (_click, (int, int)),
    "dumpWindowHierarchy": (_dump, (bool,), (bool, int), (bool, int, bool)),
    "getClipboard": (lambda phone: phone.display.clipboard or None, ()),
    "getText": (lambda phone, selector: _find(phone, selector).attrib["text"], (dict,)),
    "pasteClipboard": (lambda phone: phone.display.key(keys.PASTE), ()),
    "ping": (lambda _: "pong", ()),
    "pressKeyCode": (_press, (int,)),
    "setClipboard": (_set_clipboard, (_TEXT_OR_NULL, str)),
    "setText": (_set_text, (dict, _TEXT_OR_NULL)),
    "takeScreenshot": (_screenshot, ((int, float), int)),
}
