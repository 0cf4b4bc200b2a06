"""Open a run's database, verified and in the current format. A reader leaves a folder that has no writer untouched."""

import shutil
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from ghostei_engine.errors import UsageError
from ghostei_engine.store import checksums, schema
from ghostei_engine.store.damage import explained, refuse_if_behind_its_log, verify
from ghostei_engine.store.folder import DATABASE, REPORT_PAGE, RunFolder
from ghostei_engine.store.manifest import FORMAT_VERSION

_JOURNALS = (f"{DATABASE}-wal", f"{DATABASE}-journal")
_REMEMBERED = 16

_Stamp = tuple[object, ...]
_verified: dict[tuple[int, int], tuple[_Stamp, "TemporaryDirectory[str] | None"]] = {}
"""By device and inode: the state in which a database was verified, and its private copy if it needed one."""
_verifying = threading.Lock()


@contextmanager
def reading(folder: RunFolder) -> Iterator[sqlite3.Connection]:
    """Keep it short: a writer cannot start, or bring the main file up to date, until it ends. Raises UsageError."""
    with explained(folder), folder.without_writer() as at_rest:
        copy = _verified_source(folder, at_rest)
        path = Path(copy.name, DATABASE) if copy else folder.locate() / DATABASE
        with closing(_connect_to_read(path, at_rest=at_rest or copy is not None)) as database:
            yield database


@contextmanager
def writing(folder: RunFolder) -> Iterator[sqlite3.Connection]:
    """The caller holds the lock. Raises UsageError if the run cannot be opened.

    An earlier format is migrated here, and no sooner: after a refused `resume`, the release that made the run still
    opens it.
    """
    with explained(folder):
        database = _connect(folder.locate() / DATABASE, "mode=rw")
    with closing(database):
        with explained(folder):
            verify(folder, database, traces_too=True)
            database.executescript("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")
            # From here on the page would be out of date, and only a run that ends or pauses writes it again.
            folder.remove(REPORT_PAGE)
            if schema.version(database) < FORMAT_VERSION:
                schema.migrate(database)
            database.execute("PRAGMA journal_mode = WAL")
            checksums.maintain(database)
        yield database
    # Out of WAL mode a run is one file. A reader at work prevents that. The connection is a new one, since SQLite
    # would look for its journals under the name that the folder had when it was opened.
    with suppress(sqlite3.OperationalError), closing(_connect(folder.locate() / DATABASE, "mode=rw")) as database:
        database.executescript("PRAGMA busy_timeout = 0; PRAGMA journal_mode = DELETE")


def stamp(folder: RunFolder) -> _Stamp:
    """Differs once the database has been written to."""
    found = (folder.status(name) for name in (DATABASE, *_JOURNALS))
    return tuple((each.st_size, each.st_mtime_ns, each.st_ctime_ns) for each in found if each and each.st_size)


def _verified_source(folder: RunFolder, at_rest: bool) -> "TemporaryDirectory[str] | None":
    """The private copy to read, or None for the database itself."""
    if (status := folder.status(DATABASE)) is None:
        folder.locate()
        raise UsageError(f"{folder.path} is not a run folder: it has no {DATABASE}")
    identity, now = (status.st_dev, status.st_ino), stamp(folder)
    with _verifying:
        then, copy = _verified.pop(identity, (None, None))
        has_journal = len(now) > 1
        # What a writer adds needs no check, since it verified the database before it began.
        is_being_written = then and not copy and not at_rest and folder.status(f"{DATABASE}-shm")
        if (then != now and not is_being_written) or (at_rest and has_journal and not copy):
            copy = _verify_or_copy(folder, at_rest, has_journal=has_journal)
        _verified[identity] = (now, copy)
        if len(_verified) > _REMEMBERED:
            del _verified[next(iter(_verified))]
        return copy


def _verify_or_copy(folder: RunFolder, at_rest: bool, *, has_journal: bool) -> "TemporaryDirectory[str] | None":
    """A journal that a kill left must be played back, and an earlier format migrated. Both happen in a copy."""
    if not (at_rest and has_journal):
        with closing(_connect_to_read(folder.locate() / DATABASE, at_rest=at_rest)) as database:
            if schema.version(database) >= FORMAT_VERSION:
                verify(folder, database)
                refuse_if_behind_its_log(folder, database)
                return None
    copy = TemporaryDirectory(prefix="ghostei-run-")
    _copy(folder, Path(copy.name), at_rest)
    with closing(_connect(Path(copy.name, DATABASE), "mode=rw")) as database:
        database.execute("PRAGMA synchronous = OFF")
        verify(folder, database)
        # A writer in another process may have gone on since the copy was made.
        if at_rest or not folder.status(_JOURNALS[0]):
            refuse_if_behind_its_log(folder, database)
        if schema.version(database) < FORMAT_VERSION:
            schema.migrate(database)
    return copy


def _copy(folder: RunFolder, target: Path, at_rest: bool) -> None:
    source = folder.locate()
    if at_rest:
        for name in filter(folder.status, (DATABASE, *_JOURNALS)):
            shutil.copyfile(source / name, target / name)
        return
    with closing(_connect(source / DATABASE, "mode=rw")) as database, closing(sqlite3.connect(target / DATABASE)) as to:
        database.backup(to)


def _connect_to_read(path: Path, *, at_rest: bool) -> sqlite3.Connection:
    # Even with mode=ro, SQLite makes -wal and -shm files beside a database in WAL mode, or fails if it cannot.
    database = _connect(path, "immutable=1" if at_rest else "mode=rw")
    database.execute("PRAGMA query_only = ON")
    return database


def _connect(path: Path, options: str) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.as_uri()}?{options}", uri=True, timeout=30)
