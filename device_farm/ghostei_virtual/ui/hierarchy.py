"""Writes nodes as the stock `uiautomator dump` of Android 14 does."""

import re
from collections.abc import Sequence

from ghostei_virtual.ui.editing import EditText
from ghostei_virtual.ui.scrolling import ListView
from ghostei_virtual.ui.widget import Node
from ghostei_virtual.ui.window import Window

_DECLARATION = "<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>"
_BOOLEAN = ("false", "true")
_SPECIAL = re.compile('[\x00-\x1f"&<>\x7f-\x84\x86-\x9f\ud800-\udfff\ufdd0-\ufddf\ufffe-\U0010ffff]')
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"}
_WINDOW_KINDS = {"INPUT_METHOD": "TYPE_INPUT_METHOD"} | dict.fromkeys(
    ("STATUS_BAR", "NAVIGATION_BAR", "NOTIFICATION_SHADE", "APPLICATION_OVERLAY"), "TYPE_SYSTEM"
)


def active_window_xml(window: Window) -> str:
    return _DECLARATION + _hierarchy(window)


def all_windows_xml(windows: Sequence[Window], active: Window) -> str:
    """What `--windows` prints, for windows listed from the bottom up."""
    parts = [_DECLARATION, '<displays><display id="0">']
    for index, window in enumerate(reversed(windows)):
        layer = len(windows) - 1 - index
        is_active = _BOOLEAN[window is active]
        kind = _WINDOW_KINDS.get(window.type, "TYPE_APPLICATION")
        left, top, right, bottom = window.root.bounds
        parts.append(
            f'<window index="{index}" id="{layer + 1}" title="{_escape(window.title)}"'
            f' bounds="[{left},{top}][{right},{bottom}]" active="{is_active}" focused="{is_active}"'
            f' accessibility-focused="false" layer="{layer}" type="{kind}">{_hierarchy(window)}</window>'
        )
    return "".join(parts) + "</display></displays>"


def shrunk(xml: str, factor: int) -> str:
    def bounds(found: re.Match[str]) -> str:
        return ' bounds="[{},{}][{},{}]"'.format(*(int(each) // factor for each in found.groups()))

    return re.sub(r' bounds="\[(-?\d+),(-?\d+)\]\[(-?\d+),(-?\d+)\]"', bounds, xml)


def _hierarchy(window: Window) -> str:
    if not window.xml:
        parts = ['<hierarchy rotation="0">']
        _write(parts, window.root, 0, 0, window.package)
        parts.append("</hierarchy>")
        window.xml = "".join(parts)
    return window.xml


def _replacement(match: re.Match[str]) -> str:
    char = match[0]
    return _ENTITIES.get(char) or (f"&#{ord(char)};" if char in "\t\n\r" or char > "\uffff" else ".")


def _escape(text: str) -> str:
    return text and _SPECIAL.sub(_replacement, text)


def _resource_id(name: str, package: str) -> str:
    return name.removeprefix("=") if not name or name[0] == "=" or ":" in name else f"{package}:id/{name}"


def _has_words(node: Node) -> bool:
    return bool(node.widget.desc or node.widget.node_text()) or any(map(_has_words, node.children))


def _holds_focus(node: Node) -> bool:
    return (isinstance(node.widget, EditText) and node.widget.focused) or any(map(_holds_focus, node.children))


def _write(parts: list[str], node: Node, index: int, order: int, package: str) -> None:
    widget = node.widget
    if widget.described is None or widget.described[0] != package:
        widget.described = (package, *_describe(node, package))
    _, opening, attributes, hint = widget.described
    left, top, right, bottom = node.bounds
    parts.append(
        f'{opening} index="{index}" {attributes} bounds="[{left},{top}][{right},{bottom}]" drawing-order="{order}"'
        f' hint="{hint}"{">" if node.children else " />"}'
    )
    if node.children:
        for position, child in enumerate(node.children):
            _write(parts, child, position, position + 1, package)
        parts.append("</node>")


def _describe(node: Node, package: str) -> tuple[str, str, str]:
    """What does not depend on the node's place: its opening, the attributes before `bounds`, and its hint."""
    widget = node.widget
    field = widget if isinstance(widget, EditText) else None
    cls = widget.cls or widget.default_class
    clickable = bool(widget.on_tap or widget.dismisses or field)
    scrollable = isinstance(widget, ListView) and widget.scrollable
    focused = field.focused if field else widget.shares_focus and _holds_focus(node)
    attributes = (
        f'text="{_escape(widget.node_text())}" resource-id="{_resource_id(widget.id, package)}"'
        f' class="{"" if "." in cls else "android.widget."}{cls}"'
        f' package="{package}" content-desc="{_escape(widget.desc)}"'
        f' checkable="{_BOOLEAN[widget.checked is not None]}" checked="{_BOOLEAN[bool(widget.checked)]}"'
        f' clickable="{_BOOLEAN[clickable]}" enabled="{_BOOLEAN[widget.enabled]}"'
        f' focusable="{_BOOLEAN[clickable or scrollable]}" focused="{_BOOLEAN[focused]}"'
        f' scrollable="{_BOOLEAN[scrollable]}" long-clickable="{_BOOLEAN[bool(widget.on_long_press or field)]}"'
        f' password="{_BOOLEAN[bool(field and field.kind == "password")]}" selected="{_BOOLEAN[widget.selected]}"'
    )
    unfriendly = clickable and widget.enabled and not _has_words(node)
    return '<node NAF="true"' if unfriendly else "<node", attributes, _escape(field.hint) if field else ""
