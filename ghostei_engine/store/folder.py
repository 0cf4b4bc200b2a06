"""A run folder's files and its lock."""

import errno
import fcntl
import os
import secrets
import sys
import time
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import partial
from pathlib import Path

from ghostei_engine.errors import UsageError

DATABASE = "run.sqlite"
MANIFEST = "manifest.json"
LIVE = "live.json"
"""What each device is doing; there only while the run goes on."""
LOG = "log.jsonl"
BLOBS = "blobs"
TASK_FILES = "task-files"
REPORT_PAGE = "report.html"
UNFINISHED = ".part"
"""Ends the name of a file until it is whole."""

_WAIT_FOR_READERS_S = 30
_LEFTOVERS = {DATABASE + UNFINISHED, TASK_FILES, "lost+found"}


class RunFolder:
    """The directory that `path` named when this was made, whatever happens to that name or to the working directory."""

    def __init__(self, path: Path) -> None:
        try:
            self.descriptor = os.open(path, os.O_RDONLY | os.O_DIRECTORY)
        except (FileNotFoundError, NotADirectoryError) as error:
            raise UsageError(f"{path} is not a run folder: {error.strerror}") from error
        except OSError as error:
            raise UsageError(f"{path}: {error.strerror}") from error
        weakref.finalize(self, os.close, self.descriptor)
        self._status = os.fstat(self.descriptor)
        self._given = path
        self._path = path.absolute()

    def locate(self) -> Path:
        """Its absolute path now. Raises UsageError once it has been deleted."""
        if not self._is_at(self._path):
            with suppress(OSError):
                if self._is_at(moved := _path_of(self.descriptor)):
                    self._path = moved
                    return moved
            raise UsageError(f"{self._path} has been deleted, or moved to another disk")
        return self._path

    def find(self) -> Path | None:
        """For people: the name that it was given, for as long as that leads to it. None once it has been deleted."""
        with suppress(UsageError):
            return self._given if self._is_at(self._given) else self.locate()
        return None

    @property
    def path(self) -> Path:
        """Where it is, or where it last was."""
        return self.find() or self._path

    def status(self, name: str) -> os.stat_result | None:
        """None where it has no such file."""
        try:
            return os.stat(name, dir_fd=self.descriptor)
        except FileNotFoundError:
            return None

    def read(self, name: str) -> bytes:
        with open(name, "rb", opener=partial(_open, self.descriptor)) as file:
            return file.read()

    def write(self, name: str, data: bytes) -> None:
        write_whole(Path(name), data, self.descriptor)

    def append(self, name: str, data: bytes) -> None:
        with open(name, "ab", opener=partial(_open, self.descriptor)) as file:
            file.write(data)

    def make_directory(self, name: str) -> None:
        with suppress(FileExistsError):
            os.mkdir(name, dir_fd=self.descriptor)

    def remove(self, name: str) -> None:
        with suppress(FileNotFoundError):
            os.unlink(name, dir_fd=self.descriptor)

    def sync(self, name: str) -> None:
        """Wait until the disk has a file's content, or a directory's names. The file then leaves the page cache."""
        descriptor = os.open(name, os.O_RDONLY, dir_fd=self.descriptor)
        try:
            os.fsync(descriptor)
            if sys.platform == "linux":
                # Screenshots come at up to 200 MB a second, and would push the emulators' files out of the page cache.
                with suppress(OSError):
                    os.posix_fadvise(descriptor, 0, 0, os.POSIX_FADV_DONTNEED)
        except OSError as error:
            # Some network file systems cannot sync a directory.
            if error.errno != errno.EINVAL:
                raise
        finally:
            os.close(descriptor)

    @contextmanager
    def without_writer(self) -> Iterator[bool]:
        """Yields whether the folder has no writer. If so, none starts until this ends."""
        # A descriptor of its own, since a lock belongs to the descriptor and threads share this object.
        descriptor = os.open(".", os.O_RDONLY, dir_fd=self.descriptor)
        try:
            yield _try_lock(descriptor, fcntl.LOCK_SH)
        finally:
            os.close(descriptor)

    def _is_at(self, path: Path) -> bool:
        try:
            return os.path.samestat(path.stat(), self._status)
        except OSError:
            return False


def default_folder() -> Path:
    return Path("runs", f"{datetime.now().astimezone():%Y%m%d-%H%M%S}-{secrets.token_hex(2)}")


def refuse_if_taken(folder: Path) -> None:
    try:
        if (folder / DATABASE).exists():
            raise UsageError(f"{folder} already holds a run; go on with `resume`, or choose another --out")
        if folder.exists() and {path.name for path in folder.iterdir()} - _LEFTOVERS:
            raise UsageError(f"{folder} is not empty; choose a new or empty folder for --out")
    except OSError as error:
        raise UsageError(f"{folder}: {error.strerror}") from error


@contextmanager
def locked(path: Path) -> Iterator[RunFolder]:
    """Be the folder's only writer. The kernel frees the lock however the process ends."""
    folder, deadline = RunFolder(path), time.monotonic() + _WAIT_FOR_READERS_S
    while not _try_lock(folder.descriptor, fcntl.LOCK_EX):
        with folder.without_writer() as only_readers:
            if not only_readers or time.monotonic() > deadline:
                raise UsageError(f"{path} is in use by another ghostei-engine process")
        time.sleep(0.005)
    try:
        yield folder
    finally:
        fcntl.flock(folder.descriptor, fcntl.LOCK_UN)


def write_whole(path: Path, data: bytes, directory: int | None = None) -> None:
    """No reader ever finds half of the file under its name. `directory` is the descriptor that `path` is within."""
    draft = f"{path}{UNFINISHED}"
    try:
        with open(draft, "wb", opener=partial(_open, directory)) as file:
            file.write(data)
        os.replace(draft, path, src_dir_fd=directory, dst_dir_fd=directory)
    except OSError:
        with suppress(FileNotFoundError):
            os.unlink(draft, dir_fd=directory)
        raise


def _open(directory: int | None, name: str, flags: int) -> int:
    return os.open(name, flags, 0o666, dir_fd=directory)


def _try_lock(descriptor: int, kind: int) -> bool:
    try:
        fcntl.flock(descriptor, kind | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _path_of(descriptor: int) -> Path:
    if sys.platform == "darwin":
        return Path(os.fsdecode(fcntl.fcntl(descriptor, fcntl.F_GETPATH, bytes(1024)).rstrip(b"\0")))
    return Path(f"/proc/self/fd/{descriptor}").readlink()
