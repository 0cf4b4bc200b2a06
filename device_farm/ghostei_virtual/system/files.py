"""The phone's storage, in memory. It checks no permissions: the shell does that for its own user."""

import errno
import os
import posixpath
import stat
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from ghostei_virtual.system.clock import Clock
from ghostei_virtual.system.database import Database

MAX_FILE_BYTES = 64 << 20
MAX_STORAGE_BYTES = 256 << 20
MAX_FILES = 4096
MAX_PATH_CHARS = 1024

ROOT_UID = 0
SHELL_UID = 2000

_ALIASES = (("/storage/emulated/0", "/sdcard"), ("/storage/self/primary", "/sdcard"), ("/data/user/0", "/data/data"))


@dataclass(frozen=True, slots=True)
class Entry:
    """A file or a folder. Entries never change, so snapshots and phones share them."""

    mode: int
    uid: int
    mtime_ms: int
    data: bytes = b""

    @property
    def is_dir(self) -> bool:
        return stat.S_ISDIR(self.mode)

    @property
    def size(self) -> int:
        return 4096 if self.is_dir else len(self.data)


def os_error(code: int, path: str) -> OSError:
    """The `OSError` subclass for an errno."""
    return OSError(code, os.strerror(code), path)


def canonical(path: str) -> str:
    """The one absolute spelling of a path. Shared storage is `/sdcard`, whichever link leads there."""
    if len(path) > MAX_PATH_CHARS:
        raise os_error(errno.ENAMETOOLONG, path)
    return _canonical(path)


@lru_cache(maxsize=1024)
def _canonical(path: str) -> str:
    path = posixpath.normpath("/" + path.lstrip("/"))
    for alias, target in _ALIASES:
        if is_within(path, alias):
            return target + path[len(alias) :]
    return path


def is_within(path: str, folder: str) -> bool:
    """Whether one canonical path is another, or lies below it."""
    return path == folder or path.startswith(folder.rstrip("/") + "/")


# Phones that play the same task hold the same paths.
@lru_cache(maxsize=256)
def _names_in(folder: str, paths: tuple[str, ...]) -> Sequence[str]:
    prefix = folder.rstrip("/") + "/"
    below = (path[len(prefix) :] for path in paths if path.startswith(prefix))
    return sorted(name for name in below if name and "/" not in name)


@lru_cache(maxsize=64)
def _walk(top: str, paths: tuple[str, ...]) -> Sequence[str]:
    return sorted((path for path in paths if is_within(path, top)), key=lambda path: path.split("/"))


class FileSystem:
    """Failures are `OSError` subclasses. A file that is open as a database reads as its current rows."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._entries: Mapping[str, Entry] = {"/": Entry(stat.S_IFDIR | 0o755, ROOT_UID, clock.now_ms())}
        self._unshared: dict[str, Entry] | None = None
        self._databases: dict[str, Database] = {}

    def exists(self, path: str) -> bool:
        return canonical(path) in self._entries

    def is_dir(self, path: str) -> bool:
        entry = self._entries.get(canonical(path))
        return entry is not None and entry.is_dir

    def stat(self, path: str) -> Entry:
        path = canonical(path)
        if path not in self._entries:
            raise os_error(errno.ENOENT, path)
        if path in self._databases:
            self._flush(path)
        return self._entries[path]

    def read(self, path: str) -> bytes:
        entry = self.stat(path)
        if entry.is_dir:
            raise os_error(errno.EISDIR, path)
        return entry.data

    def listdir(self, path: str) -> list[str]:
        """The names in a folder, sorted."""
        if not self.stat(path).is_dir:
            raise os_error(errno.ENOTDIR, path)
        return list(_names_in(canonical(path), tuple(self._entries)))

    def walk(self, path: str) -> list[str]:
        """The path and all below it, each folder before its content."""
        return list(_walk(canonical(path), tuple(self._entries)))

    def write(self, path: str, data: bytes, *, uid: int = SHELL_UID) -> None:
        """Creates or replaces a file in a folder that exists. `uid` owns it if it is new."""
        path = canonical(path)
        old = self._entries.get(path)
        if old is None:
            self._check_room_for(path)
        elif old.is_dir:
            raise os_error(errno.EISDIR, path)
        if len(data) > MAX_FILE_BYTES:
            raise os_error(errno.EFBIG, path)
        if len(data) + sum(len(e.data) for e in self._entries.values() if e is not old) > MAX_STORAGE_BYTES:
            raise os_error(errno.ENOSPC, path)
        self._discard_database(path)
        mode, uid = (old.mode, old.uid) if old else (stat.S_IFREG | 0o660, uid)
        self._changing()[path] = Entry(mode, uid, self._clock.now_ms(), data)

    def mkdirs(self, path: str, *, uid: int = SHELL_UID) -> None:
        """Makes a folder and its parents, unless they exist."""
        current = ""
        for name in filter(None, canonical(path).split("/")):
            current += "/" + name
            if current not in self._entries:
                self._check_room_for(current)
                self._changing()[current] = Entry(stat.S_IFDIR | 0o771, uid, self._clock.now_ms())
            elif not self._entries[current].is_dir:
                raise os_error(errno.ENOTDIR, current)

    def remove(self, path: str) -> None:
        """Removes a file, or a folder with all that it holds."""
        if not self.exists(path):
            raise os_error(errno.ENOENT, path)
        if canonical(path) == "/":
            raise os_error(errno.EBUSY, path)
        for doomed in self.walk(path):
            self._discard_database(doomed)
            del self._changing()[doomed]

    def rename(self, source: str, target: str) -> None:
        source, target = canonical(source), canonical(target)
        moving_folder = self.stat(source).is_dir
        if source == target:
            return
        if is_within(target, source):
            raise os_error(errno.EINVAL, target)
        if not self.exists(target):
            self._check_room_for(target)
        elif self.is_dir(target) != moving_folder:
            raise os_error(errno.ENOTDIR if moving_folder else errno.EISDIR, target)
        elif moving_folder and self.listdir(target):
            raise os_error(errno.ENOTEMPTY, target)
        moved = {canonical(target + path[len(source) :]): self.stat(path) for path in self.walk(source)}
        self.remove(source)
        self._discard_database(target)
        self._changing().update(moved)

    def change(
        self, path: str, *, permissions: int | None = None, uid: int | None = None, mtime_ms: int | None = None
    ) -> None:
        old = self.stat(path)
        self._changing()[canonical(path)] = Entry(
            old.mode if permissions is None else stat.S_IFMT(old.mode) | stat.S_IMODE(permissions),
            old.uid if uid is None else uid,
            old.mtime_ms if mtime_ms is None else mtime_ms,
            old.data,
        )

    def database(self, path: str) -> Database:
        """The connection to a database file, which is created if it is missing.

        Ask for it at each use: writing, moving or removing the file closes it, and so may a snapshot load.
        """
        path = canonical(path)
        database = self._databases.get(path)
        if database is None:
            if path not in self._entries:
                self.write(path, b"")
            database = self._databases[path] = Database(self.read(path))
        return database

    def close_database(self, path: str) -> None:
        """Keeps the rows, and drops whatever belonged to the connection alone."""
        path = canonical(path)
        if path in self._databases:
            self._flush(path)
            self._discard_database(path)

    def save(self) -> Mapping[str, Entry]:
        """The very same object until a file changes, so that two saves compare at no cost."""
        for path in self._databases:
            self._flush(path)
        self._unshared = None
        return self._entries

    def load(self, saved: Mapping[str, Entry]) -> None:
        for path, database in list(self._databases.items()):
            # A connection that has only read the same file keeps its parsed schema and its prepared statements.
            same_file = saved.get(path) is self._entries[path] and database.new_content() is None
            if not same_file or database.total_changes or database.session_changed:
                self._discard_database(path)
        self._entries, self._unshared = saved, None

    def graft(self, saved: Mapping[str, Entry], top: str) -> None:
        """Puts one file or folder back as it was saved."""
        if self.exists(top):
            self.remove(top)
        self.mkdirs(posixpath.dirname(top))
        self._changing().update({path: entry for path, entry in saved.items() if is_within(path, top)})

    def _changing(self) -> dict[str, Entry]:
        """The entries, to be changed. They are copied first if a save or a snapshot shares them."""
        if self._unshared is None:
            self._entries = self._unshared = dict(self._entries)
        return self._unshared

    def _check_room_for(self, path: str) -> None:
        if not self.stat(posixpath.dirname(path)).is_dir:
            raise os_error(errno.ENOTDIR, path)
        if len(self._entries) >= MAX_FILES:
            raise os_error(errno.ENOSPC, path)

    def _flush(self, path: str) -> None:
        content = self._databases[path].new_content()
        # An unchanged file goes on sharing its bytes with the snapshot.
        if content is not None and content != (old := self._entries[path]).data:
            self._changing()[path] = Entry(old.mode, old.uid, self._clock.now_ms(), content)

    def _discard_database(self, path: str) -> None:
        if database := self._databases.pop(path, None):
            database.close()
