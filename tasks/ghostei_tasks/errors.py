"""Errors in what a user wrote."""

from pathlib import Path

from ghostei_farm.errors import GhosteiError


class TaskError(GhosteiError):
    """A suite or task cannot be used as written."""


class FileError(TaskError):
    """Names the file, the line where it is known, and the cause."""

    def __init__(self, path: Path, line: int | None, cause: str) -> None:
        super().__init__(f"{path}:{line}: {cause}" if line else f"{path}: {cause}")
