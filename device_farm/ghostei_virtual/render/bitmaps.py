"""Decodes and scales the images that apps show."""

import io
import struct
import warnings

from PIL import Image, ImageOps

from ghostei_virtual.render.cache import MB, ByteCache
from ghostei_virtual.render.glyphs import icon_mask

MAX_PIXELS = 25_000_000

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")
_BAD_IMAGE = (OSError, ValueError, SyntaxError, struct.error, Image.DecompressionBombError)
_SCALED: ByteCache[Image.Image] = ByteCache("images", 128 * MB)


class Encoded:
    """An image file's bytes. It is cached by `digest`, so that no cache keeps the file alive."""

    __slots__ = ("data", "digest")

    def __init__(self, data: bytes) -> None:
        self.data = data
        # Bytes remember their 64-bit hash, so a file is read through once and not for every frame.
        self.digest = (len(data), hash(data))


def scaled(source: Encoded, width: int, height: int, *, crop: bool) -> Image.Image:
    """The image cropped to fill the size or shrunk to fit it. A bad or huge one gives a placeholder.

    It is RGBA if it has any transparency, and else RGB, which is several times cheaper to scale and to paste.
    """
    key = (source.digest, width, height, crop)
    if found := _SCALED.get(key):
        return found
    image = _decode(source.data, (width, height), crop) or _placeholder(width, height)
    return _SCALED.put(key, image, 4 * image.width * image.height)


def _decode(data: bytes, size: tuple[int, int], crop: bool) -> Image.Image | None:
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=_FORMATS) as image:
            if image.width * image.height > MAX_PIXELS:
                return None
            image.draft("RGB", size)
            ImageOps.exif_transpose(image, in_place=True)
            upright = image.convert("RGBA" if image.has_transparency_data else "RGB")
            return ImageOps.fit(upright, size) if crop else ImageOps.contain(upright, size)
    except _BAD_IMAGE:
        return None


def _placeholder(width: int, height: int) -> Image.Image:
    image = Image.new("RGB", (width, height), "#e2e2e9")
    side = max(1, min(width // 2, height // 2, 160))
    image.paste("#757780", ((width - side) // 2, (height - side) // 2), icon_mask("broken_image", side))
    return image
