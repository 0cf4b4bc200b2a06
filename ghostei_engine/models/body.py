"""A JSON request body whose images are encoded a slice at a time, as the socket takes them."""

from collections.abc import AsyncIterable, AsyncIterator, Mapping
from dataclasses import dataclass
from typing import Any

import orjson
import pybase64

from ghostei_engine.models.errors import ModelError
from ghostei_engine.models.messages import Image

# A multiple of 3, so that the slices' base64 joins without padding.
_SLICE_BYTES = 192 * 1024
# JSON escapes every control character, so no text in a prompt can pass for this mark.
_GAP = b"\x00"


@dataclass(frozen=True, slots=True)
class Base64:
    """Stands in a payload for the string `prefix` + the image in base64."""

    image: Image
    prefix: str = ""


class Body(AsyncIterable[bytes]):
    """It can be sent any number of times. An upload holds one encoded slice at most, and none once it is over."""

    def __init__(self, payload: Mapping[str, Any]) -> None:
        self._images: list[bytes] = []
        try:
            document = orjson.dumps(payload, default=self._leave_gap, option=orjson.OPT_PASSTHROUGH_DATACLASS)
        except orjson.JSONEncodeError as error:
            raise ModelError(f"the request cannot be written as JSON: {error}") from error
        self._pieces = document.split(_GAP)
        self.size = sum(map(len, self._pieces)) + sum((len(image) + 2) // 3 * 4 for image in self._images)

    def _leave_gap(self, value: object) -> object:
        if isinstance(value, Base64):
            self._images.append(value.image.data)
            return orjson.Fragment(orjson.dumps(value.prefix)[:-1] + _GAP + b'"')
        if isinstance(value, Mapping):
            return dict(value)
        raise TypeError

    async def __aiter__(self) -> AsyncIterator[bytes]:
        # Each chunk costs a system call, so text goes with the slice after it, and the closing text with the last.
        text, slices = self._pieces[0], list[tuple[bytes, memoryview]]()
        for image, after in zip(self._images, self._pieces[1:], strict=True):
            for start in range(0, len(image), _SLICE_BYTES):
                slices.append((text, memoryview(image)[start : start + _SLICE_BYTES]))
                text = b""
            text += after
        before, last = slices.pop() if slices else (b"", memoryview(b""))
        for leading, view in slices:
            yield leading + pybase64.b64encode(view)
        yield b"".join((before, pybase64.b64encode(last), text))
