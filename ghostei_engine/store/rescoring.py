"""Put other rules' verdicts in the place of a run's own, which are kept."""

import sqlite3
from collections.abc import Sequence

from ghostei_engine.errors import UsageError
from ghostei_engine.store.database import writing
from ghostei_engine.store.fields import FIELDS, column_values
from ghostei_engine.store.reader import RunReader
from ghostei_engine.store.records import EpisodeUpdate, Stored
from ghostei_engine.store.statements import store_manifest

_OF_THE_VERDICT = [
    name
    for name, field in FIELDS.items()
    if isinstance(field.origin, Stored) and field.origin.source.startswith("verdict.")
]
_KEEP = f"""
    INSERT INTO earlier_verdicts (episode, rule_version, verdict)
    SELECT id, ?, json_object({", ".join(f"'{name}', {name}" for name in ("status", "reason", *_OF_THE_VERDICT))})
    FROM episodes WHERE id = ?
"""
_REPLACE = f"""
    UPDATE episodes SET {", ".join(f"{name} = :{name}" for name in _OF_THE_VERDICT)}, status = :status,
        reason = iif(status = :status, reason, :reason),
        agent_failed = agent_failed OR (status != :status AND :agent_failed)
    WHERE id = :id
"""
_SETTLED = """
    SELECT e.id, e.task, count(*) FROM episodes e JOIN attempts a ON a.episode = e.id
    WHERE e.status IN ('scored', 'error') GROUP BY e.id
"""


def settled_episodes(run: RunReader) -> list[tuple[int, str, int]]:
    """The id, the task and the number of attempts of each episode whose verdict came from its traces."""
    return list(run.tuples(_SETTLED))


def replace_verdicts(run: RunReader, updates: Sequence[EpisodeUpdate], rule_version: int) -> None:
    """All or none. An error that stays one keeps its reason and its blame. The caller holds the lock."""
    try:
        with writing(run.files) as database, database:
            for update in updates:
                database.execute(_KEEP, (run.manifest.rule_version, update.episode))
                more = {"id": update.episode, "status": update.status, "agent_failed": update.agent_failed}
                database.execute(_REPLACE, {**column_values(update), **more})
            store_manifest(database, run.manifest.model_copy(update={"rule_version": rule_version}))
    except (OSError, sqlite3.Error) as error:
        raise UsageError(f"cannot rescore the run in {run.folder}: {error}") from error
