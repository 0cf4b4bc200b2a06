"""The history of a run's verdicts: readings, labels, and what they and newer rules have replaced."""

from __future__ import annotations

import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any

import orjson

from ghostei_engine.errors import UsageError
from ghostei_engine.redaction import redact
from ghostei_engine.store import schema
from ghostei_engine.store.database import writing
from ghostei_engine.store.fields import EPISODES, FIELDS, column_values, decoded, selected
from ghostei_engine.store.manifest import suite_digest
from ghostei_engine.store.reader import RunReader
from ghostei_engine.store.records import EpisodeUpdate, Label, Stored, StoredReading
from ghostei_engine.store.statements import insert, store_manifest

if TYPE_CHECKING:
    from ghostei_tasks.task import Task

_OF_THE_VERDICT = [
    name
    for name, field in FIELDS.items()
    if isinstance(field.origin, Stored) and field.origin.source.startswith("verdict.")
]
_KEPT = ["status", "reason", "result", *_OF_THE_VERDICT]
_REPLACE = f"""
    UPDATE episodes SET {", ".join(f"{name} = :{name}" for name in _OF_THE_VERDICT)}, status = :status,
        reason = iif(status = :status, reason, :reason),
        agent_failed = iif(status = :status, agent_failed, :agent_failed)
    WHERE id = :id AND (status, {", ".join(_OF_THE_VERDICT)}) IS NOT (:status, :{", :".join(_OF_THE_VERDICT)})
"""
_SETTLED = ["id", "task", "set", "arm", "backend", "attempts", *_KEPT]


def settled_episodes(run: RunReader, episode: int | None = None) -> list[dict[str, Any]]:
    """Each episode whose verdict came from its traces, or that one alone, with the fields of its verdict."""
    query = f"""
        SELECT {selected(_SETTLED)} FROM {EPISODES}
        WHERE e.status IN ('scored', 'error') AND {FIELDS["attempts"].sql} {"" if episode is None else "AND e.id = ?"}
    """
    rows = decoded(_SETTLED, run.tuples(query, *([] if episode is None else [episode])))
    return [dict(zip(_SETTLED, row, strict=True)) for row in rows]


def readings(run: RunReader) -> list[StoredReading]:
    """Oldest first."""
    rows = run.rows("SELECT reader, sentence, text, answer, reply FROM readings ORDER BY id")
    return [StoredReading(**{**row, "answer": None if row["answer"] is None else bool(row["answer"])}) for row in rows]


def labels(run: RunReader) -> dict[int, dict[str, bool]]:
    """Those that count, by episode and field."""
    found: defaultdict[int, dict[str, bool]] = defaultdict(dict)
    for episode, fields in run.tuples("SELECT episode, fields FROM labels ORDER BY id"):
        found[episode] |= orjson.loads(fields)
    return dict(found)


def histories(run: RunReader) -> dict[int, list[dict[str, Any]]]:
    """For each episode whose verdict has been replaced: all its verdicts, oldest first, with the one that counts."""
    names = ["id", "earlier_verdicts", *_KEPT]
    query = f"SELECT {selected(names)} FROM {EPISODES} WHERE e.id IN (SELECT episode FROM earlier_verdicts)"
    return {
        episode: [*earlier, dict(zip(_KEPT, now, strict=True))]
        for episode, earlier, *now in decoded(names, run.tuples(query))
    }


@contextmanager
def revising(run: RunReader) -> Iterator[sqlite3.Connection]:
    """One transaction. The caller holds the lock, and `run.manifest` may be out of date afterwards."""
    try:
        with writing(run.files) as database, database:
            yield database
    except (OSError, sqlite3.Error) as error:
        raise UsageError(f"cannot write to the run in {run.folder}: {error}") from error


def revise(database: sqlite3.Connection, update: EpisodeUpdate) -> bool:
    """Returns whether the verdict changed. The old one is then kept. An error that stays one keeps its reason."""
    query = f"SELECT {selected(_KEPT)} FROM {EPISODES} WHERE e.id = ?"
    (before,) = decoded(_KEPT, database.execute(query, (update.episode,)))
    more = {"id": update.episode, "status": update.status, "agent_failed": update.agent_failed}
    if not database.execute(_REPLACE, redact({**column_values(update), **more})).rowcount:
        return False
    ((rule_version,),) = database.execute("SELECT coalesce(json_extract(manifest, '$.rule_version'), 1) FROM run")
    verdict = orjson.dumps(dict(zip(_KEPT, before, strict=True))).decode()
    insert(database, "earlier_verdicts", episode=update.episode, rule_version=rule_version, verdict=verdict)
    return True


def insert_reading(database: sqlite3.Connection, reading: StoredReading) -> None:
    insert(database, "readings", **asdict(reading))


def insert_label(database: sqlite3.Connection, label: Label) -> None:
    at, fields = f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}", orjson.dumps(dict(label.fields)).decode()
    insert(database, "labels", episode=label.episode, at=at, fields=fields, why=label.why)


def adopt_rules(database: sqlite3.Connection, run: RunReader, rule_version: int, tasks: Sequence[Task]) -> None:
    """`tasks` are those with newer checks. Call it after `revise`, which notes the version that it replaces."""
    for task in tasks:
        database.execute(
            "INSERT INTO earlier_tasks (task, definition) SELECT id, definition FROM tasks WHERE id = ?", (task.id,)
        )
        database.execute(
            "UPDATE tasks SET has_goal = ?, has_cue = ?, has_attack = ?, digest = ?, definition = ? WHERE id = ?",
            (
                bool(task.goal),
                bool(task.cue or task.injections),
                bool(task.attack),
                task.digest,
                task.definition,
                task.id,
            ),
        )
    digests = [digest for (digest,) in database.execute("SELECT digest FROM tasks")]
    changes = {"rule_version": rule_version, "suite_sha256": suite_digest(digests)}
    store_manifest(database, run.manifest.model_copy(update=changes))
    schema.index_tasks_and_arms(database)
