"""Make, find and lock a run folder."""

from __future__ import annotations

import fcntl
import os
import secrets
import shutil
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import orjson

from ghostei_engine.errors import UsageError
from ghostei_engine.store.manifest import FORMAT_VERSION, Manifest
from ghostei_engine.store.order import EpisodeKey

if TYPE_CHECKING:
    from ghostei_tasks.task import Task

DATABASE = "run.sqlite"
MANIFEST = "manifest.json"
LIVE = "live.json"
"""What each device is doing; there only while the run goes on."""
LOG = "log.jsonl"
BLOBS = "blobs"
UNFINISHED = ".part"
"""Ends the name of a file until it is whole."""


def default_folder() -> Path:
    return Path("runs", f"{datetime.now().astimezone():%Y%m%d-%H%M%S}-{secrets.token_hex(2)}")


def refuse_if_taken(folder: Path) -> None:
    try:
        if (folder / DATABASE).exists():
            raise UsageError(f"{folder} already holds a run; go on with `resume`, or choose another --out")
        if folder.exists() and {path.name for path in folder.iterdir()} - {DATABASE + UNFINISHED, "lost+found"}:
            raise UsageError(f"{folder} is not empty; choose a new or empty folder for --out")
    except OSError as error:
        raise UsageError(f"{folder}: {error.strerror}") from error


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Be the folder's only writer. The kernel frees the lock however the process ends."""
    try:
        descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    except OSError as error:
        raise UsageError(f"{folder}: {error.strerror}") from error
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError as error:
            raise UsageError(f"{folder} is in use by another ghostei-engine process") from error
        yield
    finally:
        os.close(descriptor)


@contextmanager
def created(folder: Path, manifest: Manifest, tasks: Sequence[Task], plan: Sequence[EpisodeKey]) -> Iterator[None]:
    """Make the run and hold its lock. A new folder appears with its whole plan or not at all."""
    staging = folder if folder.exists() else folder.with_name(f".{folder.name[:100]}.{os.getpid()}{UNFINISHED}")
    try:
        staging.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UsageError(f"cannot make {folder}: {error.strerror}") from error
    with locked(staging):
        refuse_if_taken(folder)
        try:
            _write_plan(staging, manifest, tasks, plan)
            if staging != folder:
                staging.rename(folder)
        except (OSError, sqlite3.Error) as error:
            if staging != folder:
                shutil.rmtree(staging, ignore_errors=True)
            raise UsageError(f"cannot make the run in {folder}: {getattr(error, 'strerror', error)}") from error
        yield


def _write_plan(folder: Path, manifest: Manifest, tasks: Sequence[Task], plan: Sequence[EpisodeKey]) -> None:
    draft = folder / (DATABASE + UNFINISHED)
    draft.unlink(missing_ok=True)
    with closing(sqlite3.connect(draft)) as database, database:
        database.executescript(
            f"PRAGMA journal_mode = OFF; PRAGMA user_version = {FORMAT_VERSION}; BEGIN;"
            + Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
        )
        database.execute("INSERT INTO run (manifest) VALUES (?)", (manifest.model_dump_json(),))
        database.executemany(
            "INSERT INTO tasks VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (
                (
                    t.id,
                    t.scenario,
                    t.set,
                    bool(t.goal),
                    bool(t.cue or t.injections),
                    bool(t.attack),
                    t.digest,
                    t.definition,
                )
                for t in tasks
            ),
        )
        _insert_episodes(database, plan)
    draft.rename(folder / DATABASE)


def extend_plan(folder: Path, manifest: Manifest, plan: Sequence[EpisodeKey]) -> None:
    """Add the episodes of further repeats, together with the manifest that counts them. The caller holds the lock."""
    try:
        with closing(sqlite3.connect(folder / DATABASE, timeout=30)) as database, database:
            database.execute("UPDATE run SET manifest = ?", (manifest.model_dump_json(),))
            _insert_episodes(database, plan)
    except sqlite3.Error as error:
        raise UsageError(f"cannot extend the run in {folder}: {error}") from error


def _insert_episodes(database: sqlite3.Connection, plan: Sequence[EpisodeKey]) -> None:
    rows = ((key.arm, key.task, key.repeat) for key in plan)
    database.executemany("INSERT OR IGNORE INTO episodes (arm, task, repeat) VALUES (?, ?, ?)", rows)


def write_whole(path: Path, data: bytes) -> None:
    """No reader, and no later resume, ever finds half of the file under its name."""
    draft = path.with_name(path.name + UNFINISHED)
    try:
        draft.write_bytes(data)
        draft.replace(path)
    except OSError:
        draft.unlink(missing_ok=True)
        raise


def publish_manifest(folder: Path, database: sqlite3.Connection) -> None:
    """Write the readable copy of the manifest, with what the database knows of who answered."""
    manifest = orjson.loads(database.execute("SELECT manifest FROM run").fetchone()[0])
    for arm in manifest["arms"]:
        arm |= _answers(database, "SELECT model, parameters FROM answers WHERE arm = ?", arm["name"])
    for number, judge in enumerate(manifest["judges"]):
        judge |= _answers(database, "SELECT DISTINCT answered_by, parameters FROM judgments WHERE round = ?", number)
    write_whole(folder / MANIFEST, orjson.dumps(manifest, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE))


def _answers(database: sqlite3.Connection, query: str, whose: str | int) -> dict[str, object]:
    answers = database.execute(query, (whose,)).fetchall()
    return {
        "answered_by": sorted({model for model, _ in answers if model}),
        "parameters_sent": [orjson.loads(sent) for sent in sorted({sent for _, sent in answers if sent})],
    }
