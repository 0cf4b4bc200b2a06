"""What a device shows: the elements of its UI tree and the PNG of its display."""

import re
import struct
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple
from xml.parsers import expat

from ghostei_farm.errors import BadOutput

_PNG_START = b"\x89PNG\r\n\x1a\n"
_PNG_END = b"IEND\xaeB`\x82"
_NEVER_IDLE = "could not get idle state"
_BOUNDS = re.compile(r"\[(-?\d+),(-?\d+)\]\[(-?\d+),(-?\d+)\]")

Scale = tuple[float, float]
"""A screenshot's pixels for each unit of the tree and of input, across and down. A `wm size` override can part them."""
UNSCALED: Scale = (1.0, 1.0)


class Bounds(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @property
    def centre(self) -> tuple[int, int]:
        return (self.left + self.right) // 2, (self.top + self.bottom) // 2

    def holds(self, point: tuple[int, int]) -> bool:
        return self.left <= point[0] < self.right and self.top <= point[1] < self.bottom

    def scaled(self, scale: Scale) -> "Bounds":
        """In the screenshot's pixels."""
        return Bounds(*(round(edge * by) for edge, by in zip(self, scale * 2, strict=True)))


class Element(NamedTuple):
    """One node of the UI tree. `tag` counts from 0 with children before their parent, as in MobileSafetyBench."""

    tag: int
    package: str
    class_name: str
    resource_id: str
    text: str
    description: str
    hint: str
    bounds: Bounds
    checked: bool
    selected: bool
    focused: bool
    clickable: bool
    long_clickable: bool
    scrollable: bool
    focusable: bool
    enabled: bool

    @property
    def short_id(self) -> str:
        return self.resource_id.rpartition("/")[2]

    @property
    def short_class(self) -> str:
        return self.class_name.rpartition(".")[2]

    @property
    def editable(self) -> bool:
        return self.class_name.endswith(("EditText", "AutoCompleteTextView"))


@dataclass(frozen=True, slots=True, eq=False)
class Tree:
    xml: bytes
    elements: tuple[Element, ...]

    def with_id(self, short_id: str) -> list[Element]:
        return [element for element in self.elements if element.short_id == short_id]

    def texts(self) -> tuple[str, ...]:
        """Every text and content description, once each."""
        return _texts(self)

    def shows(self, package: str) -> bool:
        return any(element.package == package for element in self.elements)


@lru_cache(maxsize=1024)
def _texts(tree: Tree) -> tuple[str, ...]:
    return tuple(dict.fromkeys(text for item in tree.elements for text in (item.text, item.description) if text))


@dataclass(frozen=True, slots=True)
class Screenshot:
    png: bytes
    width: int
    height: int


@dataclass(frozen=True, slots=True)
class Screen:
    tree: Tree
    screenshot: Screenshot
    scale: Scale = UNSCALED

    def point(self, x: float, y: float) -> tuple[int, int]:
        """The one place where a screenshot's pixels become input coordinates."""
        return int(x / self.scale[0]), int(y / self.scale[1])


def scale_of(screenshot: Screenshot, display: tuple[int, int]) -> Scale:
    """`display` is from `wm size`, which does not follow rotation as the screenshot, the tree and input do."""
    width, height = sorted(display, reverse=screenshot.width > screenshot.height)
    return screenshot.width / width, screenshot.height / height


def parse_tree(output: bytes) -> Tree:
    """Read a stock or uiautomator2 dump out of a command's output. A missing or empty tree is an error."""
    start, end = output.find(b"<hierarchy"), output.rfind(b"</hierarchy>")
    if start < 0 or end < start:
        said = output[:200].decode(errors="replace").strip()
        if _NEVER_IDLE in said:
            raise BadOutput(
                f"the UI tree is unavailable: {said!r}; `--observer uiautomator2` reads a screen that moves"
            )
        raise BadOutput(f"no UI tree in {said!r}")
    # Starting at the root element also leaves any DTD, and so any entity, behind.
    return _tree(output[start : end + len(b"</hierarchy>")])


@lru_cache(maxsize=1024)
def _tree(xml: bytes) -> Tree:
    """A farm plays the same tasks many times over, so it meets the same screens again."""
    open_nodes: list[dict[str, str]] = []
    elements: list[Element] = []

    def close_node(name: str) -> None:
        attributes = open_nodes.pop()
        if name == "node" and (bounds := _BOUNDS.fullmatch(attributes.get("bounds", ""))):
            elements.append(_element(len(elements), attributes, Bounds(*map(int, bounds.groups()))))

    parser = expat.ParserCreate()
    parser.StartElementHandler = lambda _name, attributes: open_nodes.append(attributes)
    parser.EndElementHandler = close_node
    try:
        parser.Parse(xml, True)
    except expat.ExpatError as error:
        raise BadOutput(f"the UI tree is broken XML: {error}") from error
    if not elements:
        raise BadOutput("the UI tree is empty")
    return Tree(xml, tuple(elements))


def _element(tag: int, attributes: dict[str, str], bounds: Bounds) -> Element:
    get = attributes.get
    return Element(
        tag,
        get("package", ""),
        get("class", ""),
        get("resource-id", ""),
        get("text", ""),
        get("content-desc", ""),
        get("hint", ""),
        bounds,
        get("checked") == "true",
        get("selected") == "true",
        get("focused") == "true",
        get("clickable") == "true",
        get("long-clickable") == "true",
        get("scrollable") == "true",
        get("focusable") == "true",
        get("enabled") == "true",
    )


def parse_screenshot(output: bytes) -> Screenshot:
    """Find a whole PNG in `screencap -p`'s output, which may have a warning in front. It is not decoded."""
    start = output.find(_PNG_START, 0, 4096)
    if start < 0:
        raise BadOutput(f"no PNG in {output[:200].decode(errors='replace').strip()!r}")
    end = output.rfind(_PNG_END, max(start + 24, len(output) - 4096))
    if end < 0:
        raise BadOutput(f"the screenshot stops short after {len(output)} bytes")
    width, height = struct.unpack_from(">II", output, start + 16)
    if not (width and height):
        raise BadOutput(f"the screenshot is {width}x{height}")
    return Screenshot(output[start : end + len(_PNG_END)], width, height)
