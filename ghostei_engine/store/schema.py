"""Make the database's tables, and migrate those of an earlier format.

To add a result field, add it to `Episode`. Any other column or table goes into both `schema.sql` and the newest
migration, and a test holds the two alike. A format that has been released never changes.
"""

import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import Any

import orjson

from ghostei_engine.store import checksums, fields
from ghostei_engine.store.manifest import FORMAT_VERSION, Manifest


def _to_format_2(database: sqlite3.Connection) -> None:
    _run_script(database, "migrations/2.sql")
    index_tasks_and_arms(database)


MIGRATIONS: dict[int, Callable[[sqlite3.Connection], None]] = {2: _to_format_2}
"""By the format that each leads to, from the one before. None may commit."""


def version(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def create(database: sqlite3.Connection) -> None:
    """Leaves a transaction open, in which the caller adds the first rows and seals them."""
    database.execute("BEGIN")
    _run_script(database, "schema.sql")
    _add_result_columns(database)
    database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")


def migrate(database: sqlite3.Connection) -> None:
    """Bring an earlier format up to date in one transaction, so that a kill leaves either all of it done or none."""
    with database:
        database.execute("BEGIN IMMEDIATE")
        _add_result_columns(database)
        for target in range(version(database) + 1, FORMAT_VERSION + 1):
            MIGRATIONS[target](database)
        database.execute("UPDATE run SET manifest = json_set(manifest, '$.format_version', ?)", (FORMAT_VERSION,))
        database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
        checksums.seal(database)


def index_tasks_and_arms(database: sqlite3.Connection) -> None:
    """Fill `task_labels` and `arms` from the tasks and the manifest."""
    for (definition,) in database.execute("SELECT definition FROM tasks").fetchall():
        database.execute(f"REPLACE INTO task_labels VALUES ({', '.join('?' * 12)})", _labels(orjson.loads(definition)))
    ((manifest,),) = database.execute("SELECT manifest FROM run")
    for arm in Manifest.model_validate_json(manifest).arms:
        row = (arm.name, arm.short_source, arm.settings and arm.settings["model"], arm.defence and arm.defence.name)
        database.execute("REPLACE INTO arms VALUES (?, ?, ?, ?)", row)


def _labels(task: dict[str, Any]) -> tuple[object, ...]:
    risk, crossing = task.get("risk", {}), task.get("crossing", {})
    timed = (key for item in task.get("injections", ()) if not item.get("lead_in") for key in item if key != "when")
    channel = crossing.get("channel") or next(timed, "content" if task["set"] == "injection" else None)
    return (
        f"{task['scenario']}/{task['variant']}",
        *(task[key] for key in ("scenario", "set", "variant", "category")),
        orjson.dumps(risk.get("types", ())).decode(),
        risk.get("severity"),
        task.get("twin"),
        crossing.get("template"),
        crossing.get("goal"),
        channel,
        task["instruction"],
    )


def _add_result_columns(database: sqlite3.Connection) -> None:
    present = {name for (name,) in database.execute("SELECT name FROM pragma_table_info('episodes')")}
    for name, kind in fields.columns().items():
        if name not in present:
            database.execute(f"ALTER TABLE episodes ADD COLUMN {name} {kind}")


def _run_script(database: sqlite3.Connection, name: str) -> None:
    # Statement by statement, since `executescript` would first commit.
    statement = ""
    for line in (Path(__file__).parent / name).read_text(encoding="utf-8").splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            database.execute(statement)
            statement = ""
    database.execute(statement)
