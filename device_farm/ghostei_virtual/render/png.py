"""Builds a PNG from pieces that were deflated apart.

A full flush ends a piece on a byte boundary with no reference to earlier data, so pieces join in any order into one
zlib stream. Only the stream's Adler-32 spans them, and it can be combined from theirs.
"""

import struct
import zlib
from collections.abc import Sequence
from functools import lru_cache
from importlib import import_module
from importlib.util import find_spec
from typing import NamedTuple

from PIL import Image

# isal has zlib's interface and several times its speed, but is not built for every processor. About one
# piece in a thousand comes out as other bytes, by its compressor's address, so only a frame's pixels are repeatable.
compressor = import_module("isal.isal_zlib") if find_spec("isal") else zlib

_ADLER_MODULUS = 65521
_RAW_DEFLATE = -15
_ZLIB_HEADER = b"\x78\x01"
_LAST_BLOCK = b"\x03\x00"
_FILTER_UP = b"\x02"
_LONGEST_REPEAT = 64


class Piece(NamedTuple):
    """Some rows as a finished IDAT chunk, with the Adler-32 and the length of their raw bytes."""

    chunk: bytes
    adler: int
    length: int


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(data, zlib.crc32(kind)))


def _deflate(*parts: bytes | memoryview) -> Piece:
    deflater = compressor.compressobj(1, zlib.DEFLATED, _RAW_DEFLATE)
    data, adler = b"", 1
    for part in parts:
        data += deflater.compress(part)
        adler = compressor.adler32(part, adler)
    return Piece(_chunk(b"IDAT", data + deflater.flush(compressor.Z_FULL_FLUSH)), adler, sum(map(len, parts)))


def deflate_rows(band: Image.Image) -> Piece:
    # With a stride one byte too long Pillow pads each row with a zero, which serves as the next row's filter type.
    padded = band.tobytes("raw", "RGB", band.width * 3 + 1)
    return _deflate(b"\0", memoryview(padded)[:-1])


@lru_cache(maxsize=1024)
def repeated_rows(width: int, count: int) -> Sequence[Piece]:
    """Pieces that repeat the row above them `count` times."""
    whole, rest = divmod(count, _LONGEST_REPEAT)
    return [_repeat(width, rows) for rows in [_LONGEST_REPEAT] * whole + [rest] if rows]


@lru_cache(maxsize=2 * _LONGEST_REPEAT)
def _repeat(width: int, count: int) -> Piece:
    return _deflate((_FILTER_UP + bytes(3 * width)) * count)


def assemble(pieces: Sequence[Piece], width: int, height: int) -> bytes:
    low, high = 1, 0
    for _, adler, length in pieces:
        high += (adler >> 16) + length * (low - 1)
        low += (adler & 0xFFFF) - 1
    return b"".join(
        [
            b"\x89PNG\r\n\x1a\n",
            _chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)),
            _chunk(b"IDAT", _ZLIB_HEADER),
            *[piece.chunk for piece in pieces],
            _chunk(b"IDAT", _LAST_BLOCK + struct.pack(">HH", high % _ADLER_MODULUS, low % _ADLER_MODULUS)),
            _chunk(b"IEND", b""),
        ]
    )
