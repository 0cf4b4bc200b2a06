"""The JSON-RPC server that the uiautomator2 client expects on the phone's port 9008."""

import re
import time
from asyncio import StreamReader, StreamWriter
from operator import methodcaller
from typing import Any

import anyio
import orjson
import pybase64

from ghostei_engine.bridges.adb.results import Refused
from ghostei_engine.bridges.adb.selectors import Node, Selector, select
from ghostei_engine.bridges.adb.shell import XML_DECLARATION
from ghostei_engine.bridges.adb.touches import Touches
from ghostei_engine.bridges.controls import FRESH_FOR_S, Controls
from ghostei_engine.bridges.keyboard import key_name
from ghostei_farm.adb.commands import command
from ghostei_farm.control.actions import Action

PORT = 9008

_MAX_BODY_BYTES = 1 << 20
_STEP_MS = 5
_FLING_STEPS, _SCROLL_STEPS = 5, 55
_MAX_SEARCH_SWIPES = 30
_DENSITY_1X = 160
_PHASES = {0: "DOWN", 1: "UP", 2: "MOVE"}
_CONTROL_HELD = 0x1000
_KEYS = {
    **{name: f"DPAD_{name.upper()}" for name in ("left", "right", "up", "down", "center")},
    "delete": "DEL",
    "recent": "APP_SWITCH",
}
_NO_ANSWER = ("wakeUp", "waitForIdle", "getLastToast", "clearLastToast", "setConfigurator", "freezeRotation")
_SCROLL = re.compile(r"(scroll|fling)(Forward|Backward|ToEnd|ToBeginning)")


class _NotFound(Exception):
    pass


class Automator:
    def __init__(self, controls: Controls, touches: Touches) -> None:
        self._controls = controls
        self._touches = touches
        self._clipboard = ""

    async def serve(self, reader: StreamReader, writer: StreamWriter) -> None:
        """One HTTP request, as the client makes a connection for each."""
        head = await reader.readuntil(b"\r\n\r\n")
        length = re.search(rb"\ncontent-length: *(\d{1,9})", head, re.IGNORECASE)
        body = await reader.readexactly(min(int(length[1]), _MAX_BODY_BYTES)) if length else b""
        answer = b"pong" if head.startswith(b"GET /ping") else orjson.dumps(await self._answer(body))
        writer.write(b"HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: %d\r\n\r\n%s" % (len(answer), answer))

    async def _answer(self, body: bytes) -> dict[str, object]:
        reply: dict[str, object] = {"jsonrpc": "2.0", "id": None}
        method = "a request that is no JSON-RPC"
        try:
            request = orjson.loads(body)
            reply["id"], method = request.get("id"), str(request["method"])
            return reply | {"result": await self._call(method, list(request.get("params") or ()))}
        except _NotFound:
            error = {"code": -32002, "message": "androidx.test.uiautomator.UiObjectNotFoundException"}
        # Parameters of the wrong shape fail wherever they are first used.
        except (Refused, ValueError, TypeError, LookupError, AttributeError, OverflowError, re.error):
            self._controls.refuse(
                f"uiautomator2 {method}", may_be_input=not method.startswith(("get", "wait", "child"))
            )
            error = {"code": -32601, "message": "method not found"}
        return reply | {"error": error}

    async def _call(self, method: str, parameters: list[Any]) -> object:
        match method, parameters:
            case _, _ if method in _NO_ANSWER:
                return None
            case "deviceInfo", _:
                return await self._device_info()
            case "dumpWindowHierarchy", _:
                return (XML_DECLARATION + (await self._controls.read(tree=True)).screen.tree.xml).decode()
            case "takeScreenshot", _:
                return pybase64.b64encode_as_string((await self._controls.read(image=True)).screen.screenshot.png)
            case "setClipboard", [_, str(text)]:
                self._clipboard = text
                return None
            case "getClipboard", _:
                return self._clipboard
            case _, [dict(selector), *rest]:
                return await self._on_selector(method, selector, rest)
        await self._input(method, parameters)
        return True

    async def _input(self, method: str, parameters: list[Any]) -> None:
        match method, parameters:
            case "click", [x, y, *held_ms]:
                await self._controls.touch((x, y), (x, y), int(held_ms[0]) if held_ms else 0)
            case ("swipe" | "drag", [x1, y1, x2, y2, steps]) | ("swipePoints", [[x1, y1, x2, y2], steps]):
                await self._controls.touch((x1, y1), (x2, y2), int(steps) * _STEP_MS)
            case "injectInputEvent", [phase, x, y, *_]:
                await self._touches.finger(_PHASES[phase], (x, y))
            case "pressKey", [str(name)]:
                await self._touches.press(_KEYS.get(name.lower(), name.upper()))
            case "pressKeyCode", [int(code), *meta] if meta in ([], [0], [_CONTROL_HELD]):
                await self._touches.press("CTRL_LEFT+" * any(meta) + key_name(str(code)))
            case "openNotification", _:
                await self._touches.press("NOTIFICATION")
            case "pasteClipboard", _:
                await self._controls.keyboard(methodcaller("type", self._clipboard))
            case "clearInputText", _:
                await self._controls.keyboard(methodcaller("clear"))
            case _:
                raise Refused

    async def _on_selector(self, method: str, selector: Selector, parameters: list[Any]) -> object:
        match method, parameters:
            case "exist", []:
                return bool(await self._all(selector))
            case "count", []:
                return len(await self._all(selector))
            case "waitForExists" | "waitUntilGone", [timeout_ms]:
                return await self._wait(selector, timeout_ms / 1000, present=method == "waitForExists")
            case "objInfo", []:
                return self._told(await self._first(selector))
            case "objInfoOfAllInstances", []:
                return [self._told(node) for node in await self._all(selector)]
            case "getText", []:
                return self._told(await self._first(selector))["text"]
            case "setText" | "clearTextField", [*text]:
                await self._controls.act(Action("replace-text", (await self._first(selector)).tag, "".join(text)))
                return True
            case "scrollTo", [dict(target), vertical]:
                return await self._search(selector, target, vertical=vertical)
            case _, [vertical, *rest] if scroll := _SCROLL.fullmatch(method):
                swipes = int(rest[0]) if scroll[2].startswith("To") else 1
                steps = _FLING_STEPS if scroll[1] == "fling" else int(rest[-1])
                forward = scroll[2] in ("Forward", "ToEnd")
                while swipes and await self._scroll(selector, steps, vertical=vertical, forward=forward):
                    swipes -= 1
                return swipes == 0 or scroll[2].startswith("To")
        raise Refused

    async def _all(self, selector: Selector) -> list[Node]:
        """Finding a node reads none of the screen's texts."""
        return select((await self._controls.read()).screen.tree, selector)

    async def _first(self, selector: Selector) -> Node:
        if not (found := await self._all(selector)):
            raise _NotFound
        return found[0]

    def _told(self, node: Node) -> dict[str, object]:
        self._controls.note_read(texts=(node.attributes.get(name, "") for name in ("text", "content-desc")))
        return node.info()

    async def _wait(self, selector: Selector, timeout_s: float, *, present: bool) -> bool:
        give_up_at = time.monotonic() + timeout_s
        while bool(await self._all(selector)) != present:
            if (left_s := give_up_at - time.monotonic()) <= 0:
                return False
            await anyio.sleep(min(left_s, FRESH_FOR_S))
        return True

    async def _scroll(self, selector: Selector, steps: int, *, vertical: bool, forward: bool) -> bool:
        """Whether anything moved."""
        bounds, before = (await self._first(selector)).bounds, self._controls.latest.screen.tree.xml
        (x, y), wide, high = bounds.centre, bounds.right - bounds.left, bounds.bottom - bounds.top
        way = 0.4 if forward else -0.4
        across, down = (0, way * high) if vertical else (way * wide, 0)
        await self._controls.touch((x + across, y + down), (x - across, y - down), steps * _STEP_MS)
        return self._controls.latest.screen.tree.xml != before

    async def _search(self, selector: Selector, target: Selector, *, vertical: bool) -> bool:
        for forward in (True, False):
            for _ in range(_MAX_SEARCH_SWIPES):
                if await self._all(target):
                    return True
                if not await self._scroll(selector, _SCROLL_STEPS, vertical=vertical, forward=forward):
                    break
        return False

    async def _device_info(self) -> dict[str, object]:
        screen = (await self._controls.read()).screen
        width, height = screen.point(screen.screenshot.width, screen.screenshot.height)
        sdk, density = [
            await self._number(*words) for words in (("getprop", "ro.build.version.sdk"), ("wm", "density"))
        ]
        return {
            "currentPackageName": screen.tree.elements[0].package,
            "displayWidth": width,
            "displayHeight": height,
            "displaySizeDpX": width * _DENSITY_1X // density,
            "displaySizeDpY": height * _DENSITY_1X // density,
            "displayRotation": int(width > height),
            "naturalOrientation": width <= height,
            "productName": "phone",
            "screenOn": True,
            "sdkInt": sdk,
        }

    async def _number(self, *words: str) -> int:
        output, _ = await self._controls.ask_device(command(*words))
        return int(output.split()[-1])
