"""Turn the server's dump, which has every window in no order, into the one tree that an agent gets.

That tree is the active window, with the tags that the stock dump would give it, and then what floats over it.
Whatever a modal window covers is left out, since no tap can reach it. So are the system bars and the keyboard.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple
from xml.etree import ElementTree

from ghostei_farm.android.outputs import Window
from ghostei_farm.errors import BadOutput
from ghostei_farm.screen import Bounds, Tree, parse_tree

_SYSTEM_UI = "com.android.systemui"
_BAR_SHARE = 0.1


class Root(NamedTuple):
    """One window's part of a dump. Their natural order is from the top of the screen down, and then by content."""

    top: int
    package: str
    xml: bytes


def parse_roots(dump: str, screen: tuple[int, int]) -> list[Root]:
    """The main display's windows, less the system bars, in an order that depends on nothing but what they show."""
    try:
        # Starting at the root element leaves any DTD, and so any entity, behind.
        hierarchy = ElementTree.fromstring(dump[dump.index("<hierarchy") :])
        for node in hierarchy.iter():
            node.text = node.tail = None
        placed = [(node, Bounds(*map(int, re.findall(r"-?\d+", node.get("bounds", ""))))) for node in hierarchy]
        return sorted(
            Root(bounds.top, node.get("package", ""), ElementTree.tostring(node, encoding="unicode").encode())
            for node, bounds in placed
            if node.get("display-id", "0") == "0"
            and not (node.get("package") == _SYSTEM_UI and _is_bar(bounds, screen))
        )
    except (ElementTree.ParseError, ValueError, TypeError, RecursionError) as error:
        raise BadOutput(f"no UI tree in {dump[:200]!r}") from error


def floating_over(active: Root, roots: Sequence[Root], windows: Sequence[Window]) -> list[Root]:
    """Other apps' overlays and the heads-up banner. The dump has no z-order, so `windows`, topmost first, gives it."""
    above = set()
    for window in (window for window in windows if window.visible):
        # From Android 15 the navigation bar is the launcher's, and lies above a banner on the home screen.
        if window.package == active.package and not window.is_bar:
            break
        if window.floats:
            above.add(window.package)
    return [root for root in roots if root.package in above]


def as_dumped(text: str) -> str:
    """The server's dump writes each half of a surrogate pair as a dot."""
    return re.sub("[\U00010000-\U0010ffff]", "..", text)


def joined(roots: Sequence[Root]) -> Tree:
    return parse_tree(b"<hierarchy>%s</hierarchy>" % b"".join(root.xml for root in roots))


def _is_bar(bounds: Bounds, screen: tuple[int, int]) -> bool:
    thickness, length = sorted((bounds.right - bounds.left, bounds.bottom - bounds.top))
    return length >= min(screen) and thickness <= _BAR_SHARE * max(screen)
