"""The base of all widgets. Placing a tree of them gives the pixels, the UI tree and the touch targets at once."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING, ClassVar, Literal

from ghostei_virtual.render.bands import Rect
from ghostei_virtual.render.canvas import Canvas, intersect
from ghostei_virtual.render.painters import Color
from ghostei_virtual.ui.theme import px

if TYPE_CHECKING:
    from ghostei_virtual.ui.editing import Editable, EditText
    from ghostei_virtual.ui.scrolling import ListView

Handler = Callable[[], object]
Direction = Literal["up", "down", "left", "right"]
"""The way that the finger moves."""
Insets = float | tuple[float, float] | tuple[float, float, float, float]
"""In dp: all sides, (horizontal, vertical), or (left, top, right, bottom)."""
Gravity = tuple[float, float]

WRAP, FILL = -1, -2
UNBOUNDED = 1 << 30
TOP_LEFT, TOP, TOP_RIGHT = (0.0, 0.0), (0.5, 0.0), (1.0, 0.0)
LEFT, CENTER, RIGHT = (0.0, 0.5), (0.5, 0.5), (1.0, 0.5)
BOTTOM_LEFT, BOTTOM, BOTTOM_RIGHT = (0.0, 1.0), (0.5, 1.0), (1.0, 1.0)


@lru_cache(maxsize=512)
def sides(insets: Insets) -> Rect:
    """Left, top, right and bottom in pixels."""
    each = (insets * 2)[:4] if isinstance(insets, tuple) else (insets,) * 4
    return px(each[0]), px(each[1]), px(each[2]), px(each[3])


def contains(rect: Rect, x: int, y: int) -> bool:
    return rect[0] <= x < rect[2] and rect[1] <= y < rect[3]


@dataclass(slots=True, eq=False)
class Node:
    """A visible widget that the UI tree lists, with its bounds after clipping."""

    widget: Widget
    bounds: Rect
    children: list[Node] = field(default_factory=list)

    def under(self, x: int, y: int) -> Iterator[Node]:
        """The nodes at a point, in the order in which a touch is offered to them."""
        if contains(self.bounds, x, y):
            for child in reversed(self.children):
                yield from child.under(x, y)
            yield self


@dataclass(slots=True, eq=False)
class Frame:
    """What a window's widgets are placed into."""

    canvas: Canvas
    parent: Node
    focus: Editable | None = None
    scroller: ListView | None = None
    fields: list[EditText] = field(default_factory=list)

    @contextmanager
    def clipped(self, rect: Rect) -> Iterator[None]:
        outer = self.canvas.clip
        self.canvas.clip = intersect(outer, rect)
        yield
        self.canvas.clip = outer


@dataclass(slots=True, eq=False, kw_only=True)
class Widget:
    """A box. Sizes are in dp, or `WRAP` or `FILL`. A widget lives for one frame and has one place in it.

    The UI tree lists only a widget that is `listed` or has an `id`, `desc`, `cls`, `label` or handler.
    """

    default_class: ClassVar[str] = "android.view.View"
    shares_focus: ClassVar[bool] = False
    """Whether the UI tree calls it focused too while a field inside it is."""

    id: str = ""
    """`name` becomes `<package>:id/name`. One with a colon stays as it is, and `=name` gives a bare `name`."""
    desc: str = ""
    cls: str = ""
    """The class in the UI tree. A name without a dot is in `android.widget`."""
    label: str = ""
    """The `text` of a widget that Android draws as one view. Its descendants are then not listed."""
    listed: bool = False
    """Whether the UI tree lists it even with none of these. Text, images, fields and lists do by default."""
    width: float = WRAP
    height: float = WRAP
    min_height: float = 0
    max_width: float = 0
    max_height: float = 0
    weight: float = 0
    """Its share of the room that is left along a row or a column."""
    gravity: Gravity | None = None
    """Where it sits in its parent, if not where the parent's `align` says."""
    pad: Insets = 0
    margin: Insets = 0
    background: Color | None = None
    outline: Color | None = None
    outline_width: float = 1
    radius: float | tuple[float, float, float, float] = 0
    shadow: bool = False
    on_tap: Handler | None = None
    on_long_press: Handler | None = None
    on_swipe: Callable[[Direction], object] | None = None
    dismisses: bool = False
    """A tap closes the open popup before `on_tap` runs."""
    checked: bool | None = None
    selected: bool = False
    enabled: bool = True
    outer_width: int = field(default=0, init=False)
    outer_height: int = field(default=0, init=False)
    described: tuple[str, str, str, str] | None = field(default=None, init=False)
    """Its XML as last written, kept because a reused widget is in many dumps."""

    def measure(self, max_width: int, max_height: int) -> None:
        """Set `outer_width` and `outer_height`: the pixels that it wants, margins included."""
        margin_x = margin_y = pad_x = pad_y = 0
        if self.margin:
            left, top, right, bottom = sides(self.margin)
            margin_x, margin_y = left + right, top + bottom
        if self.pad:
            left, top, right, bottom = sides(self.pad)
            pad_x, pad_y = left + right, top + bottom
        room_x = px(self.width) if self.width >= 0 else max_width - margin_x
        room_y = px(self.height) if self.height >= 0 else max_height - margin_y
        if self.max_width:
            room_x = min(room_x, px(self.max_width))
        if self.max_height:
            room_y = min(room_y, px(self.max_height))
        width, height = self.measure_content(room_x - pad_x, room_y - pad_y)
        height = height + pad_y if self.height == WRAP or room_y > UNBOUNDED // 2 else room_y
        self.outer_width = (width + pad_x if self.width == WRAP else room_x) + margin_x
        self.outer_height = (max(height, px(self.min_height)) if self.min_height else height) + margin_y

    def place(self, frame: Frame, x: int, y: int, width: int, height: int) -> None:
        """Draw it, after `measure`, in a box that includes its margins."""
        if self.margin:
            left, top, right, bottom = sides(self.margin)
            x, y, width, height = x + left, y + top, width - left - right, height - top - bottom
        if self.background is not None or self.outline is not None:
            self._decorate(frame.canvas, x, y, width, height)
        parent = frame.parent
        if self.listed or self.id or self.desc or self.cls or self.label or self.interactive:
            bounds = intersect((x, y, x + width, y + height), frame.canvas.clip)
            frame.parent = Node(self, bounds, [])
            if bounds[0] < bounds[2] and bounds[1] < bounds[3]:
                parent.children.append(frame.parent)
        if self.pad:
            left, top, right, bottom = sides(self.pad)
            x, y, width, height = x + left, y + top, width - left - right, height - top - bottom
        self.place_content(frame, x, y, width, height)
        if self.label:
            frame.parent.children.clear()
        frame.parent = parent

    def _decorate(self, canvas: Canvas, x: int, y: int, width: int, height: int) -> None:
        radii = sides(self.radius)
        if self.shadow:
            canvas.shadow(x, y, width, height, radii[0])
        if self.background is not None:
            canvas.rounded(x, y, width, height, radii, self.background)
        if self.outline is not None:
            canvas.rounded(x, y, width, height, radii, self.outline, stroke=px(self.outline_width))

    def measure_content(self, max_width: int, max_height: int) -> tuple[int, int]:
        return 0, 0

    def place_content(self, frame: Frame, x: int, y: int, width: int, height: int) -> None:
        """Draw what is inside the padding. A plain box has nothing there."""

    @property
    def interactive(self) -> bool:
        return bool(self.on_tap or self.on_long_press or self.on_swipe or self.dismisses)

    def node_text(self) -> str:
        return self.label
