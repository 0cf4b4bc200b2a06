"""Make a run folder with its plan, and extend the plan."""

from __future__ import annotations

import os
import shutil
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from ghostei_engine import redaction
from ghostei_engine.errors import UsageError
from ghostei_engine.store import checksums, schema
from ghostei_engine.store.database import writing
from ghostei_engine.store.folder import DATABASE, UNFINISHED, RunFolder, locked, refuse_if_taken
from ghostei_engine.store.manifest import Manifest
from ghostei_engine.store.order import EpisodeKey
from ghostei_engine.store.statements import insert, store_manifest
from ghostei_engine.store.task_files import keep_task_files

if TYPE_CHECKING:
    from ghostei_tasks.task import Task


@contextmanager
def created(folder: Path, manifest: Manifest, tasks: Sequence[Task], plan: Sequence[EpisodeKey]) -> Iterator[None]:
    """Make the run and hold its lock. A new folder appears with its whole plan or not at all."""
    staging = folder if folder.exists() else folder.with_name(f".{folder.name[:100]}.{os.getpid()}{UNFINISHED}")
    try:
        staging.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UsageError(f"cannot make {folder}: {error.strerror}") from error
    with locked(staging) as held:
        refuse_if_taken(folder)
        try:
            keep_task_files(held, tasks)
            _write_plan(staging, manifest, tasks, plan)
            if staging != folder:
                staging.rename(folder)
                held.sync("..")
            held.sync(".")
        except (OSError, sqlite3.Error) as error:
            if staging != folder:
                shutil.rmtree(staging, ignore_errors=True)
            raise UsageError(f"cannot make the run in {folder}: {getattr(error, 'strerror', error)}") from error
        yield


def extend_plan(folder: RunFolder, manifest: Manifest, tasks: Sequence[Task], plan: Sequence[EpisodeKey]) -> None:
    """Add the episodes and the task files that it lacks, with the manifest that counts them. Hold the lock."""
    for task in tasks:
        redaction.allow(task.definition)
    try:
        with writing(folder) as database, database:
            keep_task_files(folder, tasks)
            store_manifest(database, manifest)
            _insert_episodes(database, plan)
    except (OSError, sqlite3.Error) as error:
        raise UsageError(f"cannot extend the run in {folder.path}: {error}") from error


def _write_plan(folder: Path, manifest: Manifest, tasks: Sequence[Task], plan: Sequence[EpisodeKey]) -> None:
    draft = folder / (DATABASE + UNFINISHED)
    draft.unlink(missing_ok=True)
    with closing(sqlite3.connect(draft)) as database, database:
        database.execute("PRAGMA journal_mode = OFF")
        schema.create(database)
        for task in tasks:
            _insert_task(database, task)
        insert(database, "run", manifest="")
        store_manifest(database, manifest)
        schema.index_tasks_and_arms(database)
        _insert_episodes(database, plan)
        checksums.seal(database)
    draft.rename(folder / DATABASE)


def _insert_task(database: sqlite3.Connection, task: Task) -> None:
    redaction.allow(task.definition)
    insert(
        database,
        "tasks",
        id=task.id,
        scenario=task.scenario,
        task_set=task.set,
        has_goal=bool(task.goal),
        has_cue=bool(task.cue or task.injections),
        has_attack=bool(task.attack),
        digest=task.digest,
        definition=task.definition,
    )


def _insert_episodes(database: sqlite3.Connection, plan: Sequence[EpisodeKey]) -> None:
    rows = ((key.arm, key.task, key.repeat) for key in plan)
    database.executemany("INSERT OR IGNORE INTO episodes (arm, task, repeat) VALUES (?, ?, ?)", rows)
