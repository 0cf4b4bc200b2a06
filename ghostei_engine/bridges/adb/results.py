"""How a command at the adb port ends."""

from typing import NamedTuple, Self


class Result(NamedTuple):
    stdout: bytes = b""
    stderr: bytes = b""
    status: int = 0

    @classmethod
    def printed(cls, *lines: str) -> Self:
        return cls(_lines(lines))

    @classmethod
    def failed(cls, message: str, status: int = 1) -> Self:
        return cls(stderr=_lines((message,)), status=status)


class Refused(Exception):
    """The port does not translate this. Unless it is known only to read, it may have been input."""

    def __init__(self, *, only_reads: bool = False) -> None:
        self.only_reads = only_reads


def _lines(lines: tuple[str, ...]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode(errors="replace")
