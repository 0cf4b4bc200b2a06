"""The files under `blobs/`. Each is checked against its content whenever it is read or comes again."""

import re
import zlib
from collections.abc import Iterator
from concurrent.futures import Executor

from blake3 import blake3

from ghostei_engine.errors import UsageError
from ghostei_engine.store.folder import BLOBS, RunFolder
from ghostei_engine.store.packing import gzipped

_NAME = re.compile(rf"{BLOBS}/[0-9a-f]{{2}}/(?P<digest>[0-9a-f]{{64}})\.[a-z.]+")
# Handing a file to a thread costs more CPU than syncing it.
_A_TURN = 8


class BlobWriter:
    """Writes blobs one by one, and syncs them in groups."""

    def __init__(self, folder: RunFolder, threads: Executor) -> None:
        self._folder = folder
        self._threads = threads
        self._unsynced: set[str] = {".", BLOBS}
        self._directories: set[str] = set()
        folder.make_directory(BLOBS)

    def write(self, name: str, data: bytes) -> None:
        """Replaces a damaged blob of that name."""
        directory = name.rpartition("/")[0]
        if directory not in self._directories:
            self._folder.make_directory(directory)
            self._directories.add(directory)
            self._unsynced.add(BLOBS)
        if not self._holds(name, data):
            self._folder.write(name, gzipped(data) if name.endswith(".gz") else data)
        # Also one that was there: a killed run may have left it in the page cache alone.
        self._unsynced |= {name, directory}

    def sync(self) -> Iterator[None]:
        """Yields as files reach the disk. A file system serves syncs that wait together with one flush."""
        names, self._unsynced = [*self._unsynced], set()
        turns = [names[at : at + _A_TURN] for at in range(_A_TURN, len(names), _A_TURN)]
        others = self._threads.map(self._sync_each, turns)
        self._sync_each(names[:_A_TURN])
        yield
        yield from others

    def _sync_each(self, names: list[str]) -> None:
        for name in names:
            self._folder.sync(name)

    def _holds(self, name: str, data: bytes) -> bool:
        try:
            return _unpacked(name, self._folder.read(name)) == data
        except (OSError, zlib.error):
            return False


def read_blob(folder: RunFolder, name: str) -> bytes:
    """A screenshot, or a UI tree unpacked. A run from someone else cannot name a file outside its folder."""
    path, named = folder.locate() / name, _NAME.fullmatch(name)
    try:
        if not named or not path.resolve().is_relative_to((folder.locate() / BLOBS).resolve()):
            raise UsageError(f"{folder.path}: {name[:100]!r} is not one of its blobs")
        data = _unpacked(name, path.read_bytes())
    except (OSError, zlib.error) as error:
        raise UsageError(f"cannot read {folder.path / name}: {getattr(error, 'strerror', error)}") from error
    if blake3(data).hexdigest() != named["digest"]:
        raise UsageError(f"cannot read {folder.path / name}: it is damaged")
    return data


def _unpacked(name: str, stored: bytes) -> bytes:
    return zlib.decompress(stored, wbits=31) if name.endswith(".gz") else stored
