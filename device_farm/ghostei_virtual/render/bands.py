"""Cuts a frame into horizontal bands, and draws those that are not cached.

A band's key is its operations relative to its own top, so a list's row is the same band at any scroll offset and on
any phone. Cuts never pass through a small shape, which would be drawn twice. Most bands between the shapes hold
nothing but rectangles: there one row is drawn and repeated.
"""

import hashlib
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Hashable, Sequence
from itertools import pairwise
from typing import cast

from PIL import Image

from ghostei_virtual.render import painters, png
from ghostei_virtual.render.cache import MB, ByteCache

Rect = tuple[int, int, int, int]
"""Left, top, right, bottom, in pixels."""
Painter = Callable[..., None]
Args = tuple[Hashable, ...]
Op = tuple[Painter, int, int, Args, Rect, bool, Args]
"""One call of a painter: the painter, x, y, identity, visible, clipped and the painter's own arguments.

The identity stands for the arguments in a key, and differs from them only where they are too large to keep. `visible`
is the box after clipping, and `clipped` says whether that cut anything. A plain tuple is several times cheaper to make
and to unpack than a named one.
"""

# Anything taller is cut wherever its neighbours are, or one changed word would redraw a whole wallpaper.
_UNCUT_PX = 320
_KEY_BYTES_PER_OP = 250

_BANDS: ByteCache[png.Piece] = ByteCache("bands", 96 * MB)
_FRAMES: ByteCache[bytes] = ByteCache("frames", 32 * MB)


def encode(ops: Sequence[Op], width: int, height: int) -> bytes:
    """The PNG of the operations, painted in order over black."""
    key = (width, height, *[op[:-1] for op in ops])
    if found := _FRAMES.get(key):
        return found
    frame = png.assemble(_pieces(ops, width, height), width, height)
    return _FRAMES.put(key, frame, len(frame) + _KEY_BYTES_PER_OP * len(ops))


def _pieces(ops: Sequence[Op], width: int, height: int) -> list[png.Piece]:
    cuts = _cuts(ops, height)
    members: list[list[Op]] = [[] for _ in cuts]
    shaped: set[int] = set()
    for op in ops:
        painter, _, _, _, (_, top, _, bottom), _, _ = op
        for index in range(bisect_right(cuts, top) - 1, bisect_left(cuts, bottom)):
            members[index].append(op)
            if painter is not painters.fill or top > cuts[index] or bottom < cuts[index + 1]:
                shaped.add(index)
    pieces = []
    for index, (top, bottom) in enumerate(pairwise(cuts)):
        if index in shaped:
            pieces.append(_band(members[index], width, top, bottom))
        else:
            pieces.append(_band(members[index], width, top, top + 1))
            pieces += png.repeated_rows(width, bottom - top - 1)
    return pieces


def _cuts(ops: Sequence[Op], height: int) -> list[int]:
    edges = {0, height}
    whole = set()
    for painter, _, _, _, (_, top, _, bottom), _, _ in ops:
        edges.add(top)
        edges.add(bottom)
        if painter is not painters.fill and bottom - top <= _UNCUT_PX:
            whole.add((top, bottom))
    cuts = sorted(edges)
    for top, bottom in whole:
        del cuts[bisect_right(cuts, top) : bisect_left(cuts, bottom)]
    return cuts


def _band(ops: Sequence[Op], width: int, top: int, bottom: int) -> png.Piece:
    parts: list[Hashable] = [width, bottom - top]
    for painter, x, y, identity, (left, upper, right, lower), clipped, _ in ops:
        box = (left, upper - top if upper > top else 0, right, (lower if lower < bottom else bottom) - top)
        if painter is painters.fill:
            parts.append((box, identity))
        else:
            parts.append((painter, x, y - top, identity, clipped and box))
    key = tuple(parts)
    if found := _BANDS.get(key):
        return found
    # The last opaque rectangle that covers the band hides all before it, and is the colour to start from.
    first, color = 0, 0
    for index, (painter, _, _, _, (left, upper, right, lower), _, args) in enumerate(ops, 1):
        if (
            painter is painters.fill
            and args[1] == 1
            and left <= 0
            and upper <= top
            and right >= width
            and lower >= bottom
        ):
            first, color = index, cast(int, args[0])
    band = Image.new("RGB", (width, bottom - top), painters.rgb(color))
    _paint(band, ops[first:], 0, -top)
    piece = png.deflate_rows(band)
    return _BANDS.put(key, piece, len(piece.chunk) + _KEY_BYTES_PER_OP * len(ops))


def _paint(band: Image.Image, ops: Sequence[Op], dx: int, dy: int) -> None:
    width, height = band.size
    for painter, x, y, _, (left, top, right, bottom), clipped, args in ops:
        left, top, right, bottom = max(left + dx, 0), max(top + dy, 0), min(right + dx, width), min(bottom + dy, height)
        if left >= right or top >= bottom:
            continue
        if painter is painters.fill:
            painter(band, left, top, right - left, bottom - top, *args)
        elif clipped:
            part = band.crop((left, top, right, bottom))
            painter(part, x + dx - left, y + dy - top, *args)
            band.paste(part, (left, top))
        else:
            painter(band, x + dx, y + dy, *args)


class Group:
    """A finished drawing that enters a frame as one operation, however many it holds."""

    __slots__ = ("digest", "height", "ops", "width")

    def __init__(self, ops: Sequence[Op], width: int, height: int) -> None:
        self.ops = tuple(ops)
        self.width = width
        self.height = height
        described = [(painter.__name__, x, y, identity, visible) for painter, x, y, identity, visible, _, _ in ops]
        self.digest = hashlib.sha256(ascii((width, height, described)).encode()).digest()


def paint_group(band: Image.Image, x: int, y: int, group: Group) -> None:
    _paint(band, group.ops, x, y)


_THUMBNAILS: ByteCache[Image.Image] = ByteCache("thumbnails", 7 * MB)


def paint_thumbnail(band: Image.Image, x: int, y: int, group: Group, width: int, height: int, radius: int) -> None:
    key = (group.digest, width, height)
    small = _THUMBNAILS.get(key)
    if small is None:
        full = Image.new("RGB", (group.width, group.height))
        _paint(full, group.ops, 0, 0)
        small = _THUMBNAILS.put(key, full.resize((width, height), Image.Resampling.BOX), 4 * width * height)
    painters.paste_rounded(band, x, y, small, radius)
