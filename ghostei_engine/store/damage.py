"""Decide whether a run's database can be trusted."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from ghostei_engine.errors import UsageError
from ghostei_engine.store import checksums, schema
from ghostei_engine.store.folder import DATABASE, LIVE, LOG, RunFolder
from ghostei_engine.store.manifest import FORMAT_VERSION
from ghostei_engine.text import inert

# Format 1 has no checksums. Its only values that are long enough to lose a sector unnoticed are these, all JSON.
_JSON_OF_FORMAT_1 = {
    "run": ("manifest",),
    "tasks": ("definition",),
    "episodes": ("stand_ins", "injections"),
    "attempts": ("lost_steps",),
    "answers": ("parameters",),
    "judgments": ("parameters", "verdict"),
    "batches": ("batch",),
}
_DISK_TROUBLE = ("SQLITE_BUSY", "SQLITE_CANTOPEN", "SQLITE_FULL", "SQLITE_IOERR", "SQLITE_PERM", "SQLITE_READONLY")


class DamagedRun(UsageError):
    """The run's database does not hold what was written to it."""


def damaged(folder: RunFolder, cause: str) -> DamagedRun:
    return DamagedRun(
        f"cannot read {folder.path / DATABASE}: it is damaged, or was changed by another program "
        f"({inert(cause[:200])}); restore the whole folder from a copy"
    )


@contextmanager
def explained(folder: RunFolder) -> Iterator[None]:
    """Whatever SQLite or the disk raises within becomes a UsageError."""
    try:
        yield
    except OSError as error:
        raise UsageError(f"cannot open {folder.path / DATABASE}: {error.strerror}") from error
    # SQLite quotes a damaged schema in its message, which then may not be UTF-8.
    except (sqlite3.Error, UnicodeDecodeError) as error:
        if getattr(error, "sqlite_errorname", "").startswith(_DISK_TROUBLE):
            raise UsageError(f"cannot open {folder.path / DATABASE}: {error}") from error
        raise damaged(folder, str(error)) from error


def verify(folder: RunFolder, database: sqlite3.Connection, *, traces_too: bool = False) -> None:
    """Raises UsageError unless the database is whole, and of a format that this release reads."""
    # One snapshot, as a writer may be at work.
    database.execute("BEGIN")
    try:
        version = schema.version(database)
        if version > FORMAT_VERSION:
            raise UsageError(
                f"{folder.path} has format {version}, and this release reads up to {FORMAT_VERSION}: upgrade it"
            )
        if cause := next(_faults(database, version, traces_too), None):
            raise damaged(folder, cause)
    finally:
        database.rollback()


def refuse_if_behind_its_log(folder: RunFolder, database: sqlite3.Connection) -> None:
    """A killed run's latest commits may be in its -wal file alone. An episode is logged only after its commit."""
    is_bare = not (folder.status(LOG) or folder.status(f"{DATABASE}-wal"))
    if is_bare and schema.version(database) == 1 and not database.execute("SELECT 1 FROM attempts").fetchone():
        raise DamagedRun(
            f"cannot read {folder.path / DATABASE}: it holds no attempt. If the run was killed, they are all in "
            f"{DATABASE}-wal: copy the whole folder again, with that file"
        )
    if not (folder.status(LIVE) and folder.status(LOG)):
        return
    lines = folder.read(LOG).rpartition(b'"event": "run_started"')[2].splitlines()
    logged = sum(b'"event": "episode_settled"' in line and b'"status": "scored"' in line for line in lines)
    (stored,) = database.execute("SELECT count(*) FROM episodes WHERE status = 'scored'").fetchone()
    if stored < logged:
        raise DamagedRun(
            f"cannot read {folder.path / DATABASE}: it holds {stored} scored episodes, and {LOG} tells of {logged}. "
            f"The run did not end, so the rest are in {DATABASE}-wal: copy the whole folder again, with that file. "
            f"If it is lost, delete {LIVE} to go on without them"
        )


def _faults(database: sqlite3.Connection, version: int, traces_too: bool) -> Iterator[str]:
    if version < 1:
        yield "it names no format"
    for scope in [""] if traces_too else [f'("{table}")' for table in checksums.tables(database)]:
        yield from (line for (line,) in database.execute(f"PRAGMA integrity_check{scope}") if line != "ok")
    if version > 1:
        yield from (f"the checksum of its table {table} is wrong" for table in checksums.changed_tables(database))
        return
    for table, columns in _JSON_OF_FORMAT_1.items():
        broken = " OR ".join(f"({name} NOT NULL AND NOT json_valid({name}))" for name in columns)
        if database.execute(f"SELECT 1 FROM {table} WHERE {broken}").fetchone():
            yield f"its table {table} holds broken JSON"
