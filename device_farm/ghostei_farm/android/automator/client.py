"""Read the screen and type through the server, and start it again whenever it has gone."""

import math
import time
from collections.abc import Awaitable, Callable
from functools import partial

import anyio

from ghostei_farm.adb import AdbServer
from ghostei_farm.adb.reconnecting import reconnecting
from ghostei_farm.android.automator import rpc
from ghostei_farm.android.automator.process import ServerProcess
from ghostei_farm.android.automator.windows import Root, as_dumped, floating_over, joined, parse_roots
from ghostei_farm.android.outputs import WINDOW_LIST, parse_windows
from ghostei_farm.errors import ActionRefused, BadOutput, CommandFailed, DeviceError
from ghostei_farm.screen import Element, Tree
from ghostei_farm.timeouts import TIMEOUTS
from ghostei_farm.together import together

ANDROID_QUIET_S = 0.5
"""How long a screen must stay the same to count as idle. It is UI Automator's own figure."""

_POLL_S = 0.1
_EMPTY_DUMPS = 10
# React Native nests deeper than the usual limit of 50.
_MAX_DEPTH = 100
_BY_CLASS, _BY_FOCUS, _BY_RESOURCE_ID = 0x10, 0x20000, 0x200000
_NO_SUCH_FIELD = "UiObjectNotFoundException"


class Automator:
    """Each call is safe to repeat. After a failure, the next call starts the server anew."""

    def __init__(self, server: AdbServer, serial: str, screen: tuple[int, int], *, quiet_s: float) -> None:
        self.process = ServerProcess(server, serial)
        self.quiet_s = quiet_s
        self._server = server
        self._serial = serial
        self._screen = screen
        self._is_up = False
        self._starting = anyio.Lock(fast_acquire=True)

    async def ensure_up(self) -> None:
        async with self._starting:
            if not self._is_up:
                await self.process.start()
                self._is_up = True

    def close(self) -> None:
        self._is_up = False
        self.process.close()

    async def tree(self, beside: Callable[[], Awaitable[object]] | None = None) -> Tree:
        """`beside` runs after each dump, until two agree. So it last ran on the screen that is returned."""
        roots = await self._settled(beside)
        if len(roots) == 1:
            return joined(roots)
        active = await self._dump(active_only=True)
        if len(active) != 1:
            raise BadOutput(f"{self._serial}: uiautomator2 names {len(active)} active windows")
        listed = await reconnecting(partial(self._server.shell, self._serial, WINDOW_LIST))
        if not (windows := parse_windows(listed.stdout.decode(errors="replace"))):
            raise BadOutput(f"{self._serial}: dumpsys lists no window: {listed.stdout[:100]!r}")
        return joined([*active, *floating_over(active[0], roots, windows)])

    async def set_text(self, field: Element, text: str) -> bool:
        """Make `text` all that the focused field holds. Returns whether it did, since the server always says so.

        A field may format or filter what it is given, so any change counts.
        """
        # The WebView around a field has the focus too, and comes first.
        mask = _BY_FOCUS | _BY_CLASS | (_BY_RESOURCE_ID if field.resource_id else 0)
        named = {"focused": True, "className": field.class_name, "resourceId": field.resource_id}
        selector = {"mask": mask, **named, "childOrSibling": [], "childOrSiblingSelector": []}
        await self._call("setText", selector, text)
        try:
            now = await self._call("getText", selector) or ""
        except ActionRefused:
            return True  # The text has moved the screen on.
        return now == text or as_dumped(str(now)) != field.text

    async def set_clipboard(self, text: str) -> None:
        await self._call("setClipboard", None, text)
        if await self._call("getClipboard") != text:
            raise CommandFailed(f"{self._serial}: the text was not typed: the clipboard did not take it")

    async def _settled(self, beside: Callable[[], Awaitable[object]] | None) -> list[Root]:
        """The windows once two dumps that began `quiet_s` apart agree.

        A screen that never rests, such as a video's, is taken as it is.
        """
        give_up_at = time.monotonic() + TIMEOUTS.idle_s
        last: list[Root] = []
        empty, asked_at = 0, -math.inf

        async def dump() -> list[Root]:
            nonlocal asked_at
            left_s = asked_at + self.quiet_s - time.monotonic()
            await anyio.sleep(min(_POLL_S, self.quiet_s) if empty else max(0.0, left_s))
            asked_at = time.monotonic()
            return await self._dump(active_only=False)

        while empty < _EMPTY_DUMPS:
            roots = (await together(dump, beside))[0] if last and beside else await dump()
            if last and roots and (roots == last or asked_at >= give_up_at):
                return roots
            last, empty = roots, 0 if roots else empty + 1
        # A server whose link to accessibility has broken goes on giving empty dumps.
        self.close()
        raise BadOutput(f"{self._serial}: the UI tree is empty")

    async def _dump(self, *, active_only: bool) -> list[Root]:
        dump = await self._call("dumpWindowHierarchy", False, _MAX_DEPTH, active_only)
        try:
            return parse_roots(dump, self._screen) if isinstance(dump, str) and dump else []
        except BadOutput as error:
            raise BadOutput(f"{self._serial}: {error}") from error

    async def _call(self, method: str, *parameters: object) -> object:
        await self.ensure_up()
        try:
            return await reconnecting(partial(rpc.call, self._server, self._serial, method, *parameters))
        except DeviceError as error:
            if isinstance(error, rpc.CallFailed) and _NO_SUCH_FIELD in str(error):
                raise ActionRefused("no text field has the focus") from error
            self.close()
            raise
