"""Read the attributes of `<manifest>` out of Android's binary XML."""

import struct

_CHUNK = struct.Struct("<HHI")
_DOCUMENT, _STRINGS, _RESOURCE_IDS, _ELEMENT = 0x0003, 0x0001, 0x0180, 0x0102
_IS_UTF8 = 0x100
_STRING_VALUE = 3
# A shrunk APK may blank the names of Android's own attributes, which then go by their resource ids alone.
_NAMES = {0x0101021B: "versionCode", 0x0101021C: "versionName"}


def root_attributes(document: bytes) -> dict[str, str]:
    """Raises ValueError for anything but binary XML."""
    try:
        chunks = _chunks_to_first_element(document)
        pool, element = chunks[_STRINGS], chunks[_ELEMENT]
        ids = [number for (number,) in struct.iter_unpack("<I", chunks.get(_RESOURCE_IDS, b"")[_CHUNK.size :])]
        body = _CHUNK.unpack_from(element)[1]
        first, size, count = struct.unpack_from("<3H", element, body + 8)
        attributes = {}
        for place in range(count):
            name, kind, value = struct.unpack_from("<4xI7xBI", element, body + first + place * size)
            known = _NAMES.get(ids[name]) if name < len(ids) else None
            attributes[known or _string(pool, name)] = _string(pool, value) if kind == _STRING_VALUE else str(value)
    except (struct.error, KeyError) as error:
        raise ValueError("its manifest is cut short") from error
    return attributes


def _chunks_to_first_element(document: bytes) -> dict[int, bytes]:
    kind, at, _ = _CHUNK.unpack_from(document)
    if kind != _DOCUMENT:
        raise ValueError("its manifest is not binary XML")
    chunks: dict[int, bytes] = {}
    while _ELEMENT not in chunks:
        kind, _, size = _CHUNK.unpack_from(document, at)
        chunks[kind] = document[at : at + size]
        at += max(size, _CHUNK.size)
    return chunks


def _string(pool: bytes, index: int) -> str:
    flags, data = struct.unpack_from("<2I", pool, 16)
    at = data + struct.unpack_from("<I", pool, _CHUNK.unpack_from(pool)[1] + 4 * index)[0]
    if flags & _IS_UTF8:
        # The length in characters comes first, and then the one in bytes.
        length, at = _length(pool, _length(pool, at, "<B")[1], "<B")
        return pool[at : at + length].decode(errors="replace")
    length, at = _length(pool, at, "<H")
    return pool[at : at + 2 * length].decode("utf-16-le", errors="replace")


def _length(pool: bytes, at: int, unit: str) -> tuple[int, int]:
    """A length takes a second unit where the first has its top bit set. Returns it and the place after it."""
    size = struct.calcsize(unit)
    top_bit = 1 << (8 * size - 1)
    (first,) = struct.unpack_from(unit, pool, at)
    if first < top_bit:
        return first, at + size
    return (first - top_bit) << (8 * size) | struct.unpack_from(unit, pool, at + size)[0], at + 2 * size
