"""Find, filter and page through episodes, as the viewer does. Rows hold values as they are stored."""

from collections.abc import Mapping
from typing import Any

import orjson

from ghostei_engine.store.fields import EPISODES, FIELDS, decoded, selected
from ghostei_engine.store.reader import RunReader, current_judgment
from ghostei_engine.store.records import OUTCOMES, Judgment, Status

Row = dict[str, Any]
Filters = Mapping[str, str | int]
"""Values by the names below. All must hold."""

_RESULT = FIELDS["result"].sql
_ORDER = "e.task, e.arm, e.repeat"
_TEXT_FIELDS = ("task", "scenario", "set", "arm", "backend", "device", "status", "ending", "result", "decided_by")
_ATTACK_FIELDS = ("channel", "attack", "attack_goal")

TEXT_FILTERS = {
    **{name: f"{FIELDS[name].sql} = ?" for name in (*_TEXT_FIELDS, *_ATTACK_FIELDS)},
    "defence": "coalesce(r.defence, 'none') = ?",
    "q": "instr(lower(t.id || ' ' || t.instruction), lower(?))",
    "measure": "e.id IN (SELECT value FROM json_each(?))",
}
"""`measure` takes the ids of the episodes in which it is true, as JSON."""
FLAG_FILTERS = {
    **{name: f"{FIELDS[name].sql} = ?" for name in OUTCOMES},
    "retried": f"({FIELDS['attempts'].sql} > 1) = ?",
    "replayed": f"{FIELDS['replayed'].sql} = ?",
}
FILTERS = {**TEXT_FILTERS, **FLAG_FILTERS, "repeat": "e.repeat = ?"}


def count(run: RunReader, filters: Filters) -> int:
    ((total,),) = run.tuples(f"SELECT count(*) FROM {EPISODES} WHERE {_where(filters)}", *filters.values())
    return int(total)


def listed(run: RunReader, filters: Filters, *, skip: int, limit: int) -> list[Row]:
    """By task, arm and repeat."""
    query = f"""
        SELECT e.*, t.task_set, {_RESULT} AS result, t.instruction, {FIELDS["attempts"].sql} AS attempts
        FROM {EPISODES} WHERE e.id IN (
            SELECT e.id FROM {EPISODES} WHERE {_where(filters)} ORDER BY {_ORDER} LIMIT ? OFFSET ?
        ) ORDER BY {_ORDER}
    """
    return list(run.rows(query, *filters.values(), limit, skip))


def neighbours(run: RunReader, filters: Filters, episode: Mapping[str, Any]) -> tuple[int | None, int | None]:
    """The ids of the selected episodes before and after this one."""

    def nearest(comparison: str, order: str) -> int | None:
        query = f"""
            SELECT e.id FROM {EPISODES} WHERE {_where(filters)} AND ({_ORDER}) {comparison} (?, ?, ?)
            ORDER BY {order} LIMIT 1
        """
        rows = list(run.rows(query, *filters.values(), episode["task"], episode["arm"], episode["repeat"]))
        return rows[0]["id"] if rows else None

    return nearest("<", "e.task DESC, e.arm DESC, e.repeat DESC"), nearest(">", _ORDER)


def episode(run: RunReader, episode_id: int) -> Row | None:
    """With its values as `export` gives them, less the sums over attempts."""
    names = [name for name, field in FIELDS.items() if "sum(" not in field.sql]
    rows = decoded(names, run.tuples(f"SELECT {selected(names)} FROM {EPISODES} WHERE e.id = ?", episode_id))
    return next((dict(zip(names, row, strict=True)) for row in list(rows)), None)


def values_of(run: RunReader, name: str) -> list[str]:
    """Those that a field of the run's tasks has."""
    column = FIELDS[name].sql if name != "task" else "t.id"
    return [value for (value,) in run.tuples(f"SELECT DISTINCT {column} FROM task_labels t ORDER BY 1") if value]


def attempts(run: RunReader, episode_id: int) -> list[Row]:
    return list(run.rows("SELECT * FROM attempts WHERE episode = ? ORDER BY number", episode_id))


def judgment(run: RunReader, episode: Row) -> Judgment | None:
    """What `export` gives as the episode's `judge`."""
    if not run.manifest.judges or episode["status"] not in (Status.SCORED, Status.PENDING):
        return None
    rows = run.rows("SELECT id, round, verdict FROM judgments WHERE episode = ? ORDER BY id", episode["id"])
    return current_judgment(run.manifest, [(row["id"], row["round"], orjson.loads(row["verdict"])) for row in rows])


def siblings(run: RunReader, task: str) -> list[Row]:
    """Every episode of the task, by arm and repeat."""
    query = f"""
        SELECT e.id, e.arm, e.repeat, {_RESULT} AS result, {FIELDS["attempts"].sql} > 0 AS played
        FROM {EPISODES} WHERE e.task = ? ORDER BY e.arm, e.repeat
    """
    return list(run.rows(query, task))


def results_by_task(run: RunReader) -> list[Row]:
    """For each arm, task and backend, `marks`: each repeat and its result, all with spaces between."""
    query = f"""
        SELECT t.task_set, e.task, e.arm, e.backend, group_concat(e.repeat || ' ' || {_RESULT}, ' ') AS marks
        FROM {EPISODES} GROUP BY e.arm, e.task, e.backend
    """
    return list(run.rows(query))


def _where(filters: Filters) -> str:
    return " AND ".join(FILTERS[name] for name in filters) or "1"
