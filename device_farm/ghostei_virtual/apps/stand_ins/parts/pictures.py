"""Pictures made of flat shapes, in place of photographs."""

from collections.abc import Callable, Sequence

from ghostei_virtual import ui
from ghostei_virtual.render.painters import Color, blend
from ghostei_virtual.ui import theme


class Easel:
    """Draws in a box, in hundredths of its width and height."""

    def __init__(self, canvas: ui.Canvas, x: int, y: int, width: int, height: int) -> None:
        self._canvas, self._x, self._y, self._width, self._height = canvas, x, y, width, height

    def _point(self, x: float, y: float) -> tuple[int, int]:
        return self._x + round(x * self._width / 100), self._y + round(y * self._height / 100)

    def _box(self, left: float, top: float, right: float, bottom: float) -> tuple[int, int, int, int]:
        (x, y), (end_x, end_y) = self._point(left, top), self._point(right, bottom)
        return x, y, end_x - x, end_y - y

    def wash(self, upper: Color, lower: Color, top: float = 0) -> None:
        """A gradient from that height down."""
        self._canvas.gradient(*self._box(0, top, 100, 100), upper, lower)

    def box(self, left: float, top: float, right: float, bottom: float, color: Color, radius: float = 0) -> None:
        self._canvas.rounded(*self._box(left, top, right, bottom), round(radius * self._width / 100), color)

    def disc(self, x: float, y: float, radius: float, color: Color) -> None:
        self._canvas.circle(*self._point(x, y), round(radius * self._width / 100), color)

    def shape(self, points: Sequence[tuple[float, float]], color: Color) -> None:
        self._canvas.polygon([self._point(*point) for point in points], color)

    def text(self, x: float, y: float, line: str, size: float, color: Color) -> None:
        """Centred on the point."""
        font = theme.font(round(size * self._width / 100 / theme.px(1)), "Medium")
        self._canvas.centered_text(*self._point(x, y), line, font, color)


Scene = Callable[[Easel, Color], None]
"""Draws a picture, of which one part takes the colour."""


def building(easel: Easel, color: Color) -> None:
    easel.wash(0x8EC5F2, 0xE6F2FB)
    easel.disc(86, 20, 6, 0xFFE08A)
    easel.box(20, 22, 74, 90, blend(theme.WHITE, color, 0.55))
    easel.box(17, 17, 77, 23, color)
    for row in range(3):
        for column in range(5):
            easel.box(24 + 10 * column, 29 + 14 * row, 30 + 10 * column, 38 + 14 * row, 0xFFF6D6)
    easel.box(42, 73, 52, 90, 0x4A3728)
    easel.box(86, 72, 88, 90, 0x6B4A2F)
    easel.disc(87, 66, 7, 0x4E9A58)
    easel.box(0, 89, 100, 100, 0x8FA08A)


def bedroom(easel: Easel, color: Color) -> None:
    easel.wash(0xF4EBDD, 0xE8DAC4)
    easel.box(0, 80, 100, 100, 0xB08A62)
    easel.box(70, 14, 93, 52, theme.WHITE)
    easel.box(72, 17, 91, 49, 0xA9D6F5)
    easel.box(12, 36, 62, 70, 0x6B4A2F, 2)
    easel.box(16, 46, 35, 60, theme.WHITE, 2)
    easel.box(39, 46, 58, 60, theme.WHITE, 2)
    easel.box(9, 58, 65, 88, color, 2)
    easel.box(70, 68, 84, 88, 0x8A6543)
    easel.shape([(74, 56), (80, 56), (82, 66), (72, 66)], 0xFFD37A)


def beach(easel: Easel, color: Color) -> None:
    easel.wash(0x6DB8F0, 0xDDF0FC)
    easel.disc(18, 20, 7, 0xFFE08A)
    easel.wash(0x1F8FB8, 0x7FD3DA, 46)
    easel.shape([(0, 78), (45, 70), (100, 66), (100, 100), (0, 100)], 0xF1DDAE)
    easel.box(69.4, 50, 70.6, 88, 0x6B4A2F)
    easel.shape([(52, 56), (60, 42), (70, 38), (80, 42), (88, 56)], color)
    easel.box(44, 86, 64, 92, color, 1)


def hills(easel: Easel, color: Color) -> None:
    easel.wash(0xF7B98B, 0xFCEBD0)
    easel.disc(68, 34, 8, 0xFFF3C4)
    easel.shape([(0, 62), (24, 26), (46, 56), (62, 42), (100, 70), (100, 100), (0, 100)], 0x7C86A8)
    easel.shape([(0, 80), (30, 64), (66, 78), (100, 62), (100, 100), (0, 100)], 0x4E8A5C)
    easel.shape([(22, 92), (32, 72), (42, 92)], color)


def picture(scene: Scene, color: Color, *, width: float = ui.FILL, height: float, desc: str = "") -> ui.Widget:
    def draw(canvas: ui.Canvas, *box: int) -> None:
        scene(Easel(canvas, *box), color)

    return ui.Drawing(draw, cls="ImageView" if desc else "", desc=desc, width=width, height=height)


def png(scene: Scene, color: Color, width: int = 800, height: int = 600) -> bytes:
    canvas = ui.Canvas(width, height)
    scene(Easel(canvas, 0, 0, width, height), color)
    return canvas.png()
