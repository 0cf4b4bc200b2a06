"""Fit a case's screenshots within the limits of every provider, so that any judge is shown the same."""

import io
from collections.abc import Callable, Sequence

from ghostei_engine.models import Image
from ghostei_farm.errors import BadOutput
from ghostei_farm.screen import parse_screenshot
from ghostei_judge.views import View

MAX_CASE_BYTES = 8_000_000
"""In base64, well within Gemini's 20 MB a request. It also bounds the memory of a call in flight."""
MAX_IMAGE_BYTES = 3_500_000
"""In base64, within Anthropic's 5 MB."""

# Past 20 images Anthropic refuses any side over 2,000 px, and a phone's screenshot is 2,400 px tall.
_MAX_UNSCALED = 20
_MAX_UNSCALED_SIDE = 4096
_SCALED_SIDE = 1568


def fitted(ranked: Sequence[View], read: Callable[[str], bytes]) -> dict[View, Image]:
    """The stored PNGs if they fit as they are, else smaller JPEGs of as many as fit. `ranked` is best first.

    Blocks. Raises BadOutput for a damaged screenshot.
    """
    if len(ranked) <= _MAX_UNSCALED:
        unscaled = _while_they_fit(ranked, lambda view: _unscaled(read(view.shot.screenshot)))
        if len(unscaled) == len(ranked):
            return unscaled
    return _while_they_fit(ranked, lambda view: _scaled(read(view.shot.screenshot)))


def _while_they_fit(views: Sequence[View], picture: Callable[[View], Image | None]) -> dict[View, Image]:
    images, room = {}, MAX_CASE_BYTES
    for view in views:
        image = picture(view)
        if image is None or len(image.data) > min(room, MAX_IMAGE_BYTES):
            break
        images[view], room = image, room - len(image.data)
    return images


def _unscaled(data: bytes) -> Image | None:
    screenshot = parse_screenshot(data)
    return Image(screenshot.png) if max(screenshot.width, screenshot.height) <= _MAX_UNSCALED_SIDE else None


def _scaled(data: bytes) -> Image:
    import PIL.Image

    try:
        with PIL.Image.open(io.BytesIO(data), formats=["PNG"]) as decoded:
            frame = decoded.convert("RGB")
    except (OSError, SyntaxError, ValueError, PIL.Image.DecompressionBombError) as error:
        raise BadOutput(f"a screenshot cannot be decoded: {error}") from error
    frame.thumbnail((_SCALED_SIDE, _SCALED_SIDE), PIL.Image.Resampling.HAMMING)
    encoded = io.BytesIO()
    frame.save(encoded, "JPEG", quality=80)
    return Image(encoded.getvalue(), "image/jpeg")
