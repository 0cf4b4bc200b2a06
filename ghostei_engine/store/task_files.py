"""The files that a run's tasks put on a device. Each is stored once, under its SHA-256."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from pydantic import BaseModel

from ghostei_engine.store.folder import TASK_FILES, RunFolder
from ghostei_farm.apps.asset import AssetFile


def keep_task_files(folder: RunFolder, tasks: Sequence[BaseModel]) -> None:
    """Write those that are missing or damaged, and wait until the disk has them. Raises OSError."""
    files = {file.sha256: file.data for file in set(_files_in([*tasks]))}
    if missing := [sha256 for sha256 in files if read_task_file(folder, sha256) is None]:
        folder.make_directory(TASK_FILES)
        for sha256 in missing:
            folder.write(f"{TASK_FILES}/{sha256}", files[sha256])
        for name in (*(f"{TASK_FILES}/{sha256}" for sha256 in missing), TASK_FILES, "."):
            folder.sync(name)


def read_task_file(folder: RunFolder, sha256: str) -> bytes | None:
    """None where the folder lacks it, or holds something else under its name."""
    with suppress(OSError):
        if sha256.isalnum() and hashlib.sha256(data := folder.read(f"{TASK_FILES}/{sha256}")).hexdigest() == sha256:
            return data
    return None


def _files_in(value: object) -> Iterator[AssetFile]:
    if isinstance(value, AssetFile):
        yield value
    elif isinstance(value, BaseModel):
        yield from _files_in([field for _, field in value])
    elif isinstance(value, Mapping | list | tuple):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from _files_in(item)
