"""Read a user's file within a size limit, however an editor saved it."""

import json
import re
import stat
from pathlib import Path

from ghostei_tasks.errors import FileError

_START_BYTES = 1 << 16


def _read_up_to(path: Path, count: int) -> bytes:
    try:
        # Checked before opening, which would hang on a pipe.
        if not stat.S_ISREG(path.stat().st_mode):
            raise FileError(path, None, "it is not a regular file")
        with path.open("rb") as file:
            return file.read(count)
    except OSError as error:
        raise FileError(path, None, error.strerror or str(error)) from error


def read_bytes(path: Path, *, max_bytes: int) -> bytes:
    data = _read_up_to(path, max_bytes + 1)
    if len(data) > max_bytes:
        raise FileError(path, None, f"it is over the limit of {max_bytes >> 20} MiB")
    return data


def read_text(path: Path, *, max_bytes: int) -> str:
    """UTF-8, UTF-16 or UTF-32 text, with LF line ends and no byte-order mark."""
    data = read_bytes(path, max_bytes=max_bytes)
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise FileError(path, line, f"byte 0x{data[error.start]:02x} is not {error.encoding}; save as UTF-8") from error
    # Ctrl-Z is the end-of-file mark of old Windows tools.
    return re.sub(r"\r*\n|\r", "\n", text).lstrip("\ufeff").removesuffix("\x1a")


def read_start(path: Path) -> str:
    """Enough of a file's text to tell its format, and so its size limit. What cannot be decoded is left out."""
    data = _read_up_to(path, _START_BYTES)
    return data.decode(json.detect_encoding(data), errors="ignore").lstrip("\ufeff")


def read_inside(root: Path, folder: Path, name: str, *, max_bytes: int) -> bytes:
    """Read `folder / name`, which must lie within `root` once links are followed. Raises ValueError."""
    path = folder / name.replace("\\", "/")
    try:
        if not path.resolve().is_relative_to(root.resolve()):
            raise ValueError(f"{name!r} leaves the folder {root}")
        return read_bytes(path, max_bytes=max_bytes)
    except (FileError, OSError, RuntimeError) as error:
        raise ValueError(str(error)) from error
