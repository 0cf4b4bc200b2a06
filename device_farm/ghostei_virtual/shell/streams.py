"""A command's standard input and outputs."""

import errno
from collections.abc import Awaitable, Callable
from typing import NamedTuple, Protocol

from ghostei_virtual.system.files import MAX_FILE_BYTES, os_error


class Hangup(BaseException):
    """The peer has left or must be cut off. Like a cancellation, it passes every command's error handling."""


def decode(data: bytes) -> str:
    """Bytes that are not UTF-8 survive the round trip, as they do in a real shell."""
    return data.decode("utf-8", "surrogateescape")


def encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


class Output(Protocol):
    @property
    def is_behind(self) -> bool:
        """Whether `drain` would wait."""

    def write(self, data: bytes) -> None: ...

    async def drain(self) -> None:
        """Waits while the reader is behind. A command that writes without end calls this as it goes."""


class Capture:
    """Output that is kept: for a pipe, a file or a command substitution."""

    is_behind = False

    def __init__(self) -> None:
        self.data = bytearray()

    def write(self, data: bytes) -> None:
        if len(self.data) + len(data) > MAX_FILE_BYTES:
            raise os_error(errno.EFBIG, "write")
        self.data += data

    async def drain(self) -> None:
        return


class Discard:
    """Output to /dev/null."""

    is_behind = False

    def write(self, data: bytes) -> None:
        return

    async def drain(self) -> None:
        return


class Input:
    """`source` gives the next bytes, or none at the end. Without one, the input is `content`."""

    def __init__(self, source: Callable[[], Awaitable[bytes]] | None = None, content: bytes = b"") -> None:
        self._source = source
        self._content = content

    async def read(self, count: int = MAX_FILE_BYTES + 1) -> bytes:
        """All that is left, up to the end of the input or to that many bytes."""
        if self._source:
            received = Capture()
            received.write(self._content)
            while self._source is not None and len(received.data) < count:
                received.write(data := await self._source())
                if not data:
                    self._source = None
            self._content = bytes(received.data)
        content, self._content = self._content[:count], self._content[count:]
        return content


class Stdio(NamedTuple):
    stdin: Input
    stdout: Output
    stderr: Output
