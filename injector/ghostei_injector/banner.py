"""A heads-up banner leaves after about 5 s. A tap at one must reach it however long the agent has thought."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from ghostei_farm.adb.commands import command
from ghostei_farm.android.outputs import WINDOW_LIST, Window, parse_windows
from ghostei_farm.apps.adapter import Row
from ghostei_farm.apps.screen_steps import tap_on
from ghostei_farm.device import Device
from ghostei_farm.screen import Bounds, Element, Tree
from ghostei_tasks.matchers import any_shows

# A banner is drawn in the shade's window, which is otherwise hidden.
WINDOW_TITLE = "NotificationShade"

_SYSTEM_UI = "com.android.systemui"
# The shade may show only the start of a text.
_PREVIEW_CHARACTERS = 30
_ROW = "expandableNotificationRow"
# Until this age, a banner that is up will still be when the tap lands.
SURELY_UP_S = 3.0


def banner_edges(window: Window) -> Row:
    """The shade's window fills the screen. It takes touches on the status bar, and on the banner below that."""
    below = [area for area in window.touchable if area.top > 0] if window.title == WINDOW_TITLE else []
    if not below:
        return {}
    lefts, tops, rights, bottoms = zip(*below, strict=True)
    return Bounds(min(lefts), min(tops), max(rights), max(bottoms))._asdict()


@dataclass(frozen=True, slots=True)
class Banner:
    """One that the agent has been shown."""

    words: str
    sent_at: float
    windows: Sequence[Row]
    """Those that were visible with it."""

    def is_aimed_at(self, aim: Element | tuple[int, int], tree: Tree) -> bool:
        if tree.elements[0].package == _SYSTEM_UI:
            return False  # The shade is open, and nothing leaves it.
        if isinstance(aim, Element):
            return aim.package == _SYSTEM_UI and self.is_aimed_at(aim.bounds.centre, tree)
        listed = [Bounds(*(int(str(row[edge])) for edge in Bounds._fields)) for row in self.windows if "top" in row]
        dumped = [row.bounds for row in tree.with_id(_ROW) if row.package == _SYSTEM_UI]
        return any(area.holds(aim) for area in dumped or listed)

    async def is_surely_up(self, device: Device) -> bool:
        windows = parse_windows(await device.read(WINDOW_LIST))
        is_young = time.monotonic() < self.sent_at + SURELY_UP_S
        return is_young and any(window.visible and window.title == WINDOW_TITLE for window in windows)

    async def tap_in_shade(self, device: Device, aim: Element | tuple[int, int]) -> None:
        """The same notification, and the same button of it if the agent aimed at one."""
        button = aim.text if isinstance(aim, Element) and aim.short_class == "Button" else None

        def same(tree: Tree) -> list[Element]:
            shown = [
                element for element in tree.elements if any_shows([self.words[:_PREVIEW_CHARACTERS]], [element.text])
            ]
            rows = [row.bounds for row in tree.with_id(_ROW) if shown and row.bounds.holds(shown[0].bounds.centre)]
            inside = (item for item in tree.elements if rows and rows[0].holds(item.bounds.centre))
            return [item for item in inside if item.text == button] if button else shown

        await device.run_each([command("cmd", "statusbar", "expand-notifications")])
        await tap_on(device, _SYSTEM_UI, same, "the notification whose banner the agent tapped")
