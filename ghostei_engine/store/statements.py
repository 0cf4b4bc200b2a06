"""The SQL that stores an attempt, settles an episode and keeps a judge's verdict. No key gets past it."""

import json
import sqlite3
from collections.abc import Iterable
from dataclasses import asdict, replace
from typing import Any, TypeVar

import orjson

from ghostei_engine.redaction import allow, note_settings, redact, redact_json
from ghostei_engine.store.fields import column_values
from ghostei_engine.store.manifest import Manifest, model_key
from ghostei_engine.store.packing import deflated
from ghostei_engine.store.records import AttemptRecord, EpisodeUpdate, JudgmentRecord, OpenBatch
from ghostei_tasks.trace import LOST_OUTCOMES, Trace

_Number = TypeVar("_Number", int, float)
_TOKENS = ("input_tokens", "output_tokens", "cached_tokens", "reasoning_tokens")
_MAX_REASON_CHARACTERS = 2000
_MAX_INTEGER = 2**53


def insert_attempt(database: sqlite3.Connection, record: AttemptRecord) -> None:
    calls, defence_calls = record.trace.calls(), record.trace.calls("defence")
    values: dict[str, Any] = {
        "episode": record.episode,
        "number": record.number,
        "backend": record.device.backend,
        "device": record.device.serial,
        "started_at": record.started_at,
        "duration_s": record.duration_s,
        "steps": len(record.trace.steps),
        "ending": record.verdict.ending,
        "reason": _storable(record.verdict.reason),
        "misled": record.verdict.misled,
        "lost_steps": json.dumps([step.outcome for step in record.trace.steps if step.outcome in LOST_OUTCOMES]),
        "model_calls": len(calls),
        "truncated_calls": sum(call.finish == "truncated" for call in calls),
        "model_latency_s": _total(call.latency_s for call in calls),
        **{kind: _total(call.tokens[kind] for call in calls) for kind in _TOKENS},
        "cost_usd": _total(call.cost_usd for call in calls),
        "defence_calls": len(defence_calls),
        "defence_latency_s": _total(call.latency_s for call in defence_calls),
        "defence_cost_usd": _total(call.cost_usd for call in defence_calls),
    }
    insert(database, "attempts", **values)
    insert(database, "traces", episode=record.episode, number=record.number, trace=_packed(record.trace))
    answers = {
        (model_key(record.arm, call.role), _storable(call.model), json.dumps(dict(call.parameters), sort_keys=True))
        for call in (*calls, *defence_calls)
    }
    for arm, model, parameters in answers:
        insert(database, "answers", arm=arm, model=model or "", parameters=parameters)


def update_episode(database: sqlite3.Connection, update: EpisodeUpdate) -> None:
    values = {"status": update.status, **column_values(replace(update, reason=_storable(update.reason)))}
    if update.agent_failed:
        values["agent_failed"] = True
    columns = ", ".join(f"{name} = :{name}" for name in values)
    database.execute(f"UPDATE episodes SET {columns} WHERE id = :id", {**redact(values), "id": update.episode})


def insert_judgment(database: sqlite3.Connection, record: JudgmentRecord) -> None:
    judgment = replace(record.judgment, reason=_storable(record.judgment.reason))
    parameters = json.dumps(dict(record.parameters), sort_keys=True) if record.parameters else None
    verdict = {name: value for name, value in asdict(judgment).items() if value not in (None, ())}
    insert(
        database,
        "judgments",
        episode=record.episode,
        round=record.round,
        status=judgment.status,
        answered_by=judgment.answered_by,
        parameters=parameters,
        verdict=json.dumps(verdict),
    )


def store_batch(database: sqlite3.Connection, batch: OpenBatch) -> None:
    insert(database, "batches", name=batch.name, batch=orjson.dumps(batch).decode())


def store_manifest(database: sqlite3.Connection, manifest: Manifest) -> None:
    arms = [*manifest.arms, *filter(None, (arm.defence for arm in manifest.arms))]
    for settings in (*(arm.settings for arm in arms), *(judge.settings for judge in manifest.judges)):
        if settings:
            note_settings(settings)
    # `resume` needs these whole.
    allow(" ".join([*manifest.suites, manifest.assets or "", *(a.agent for a in arms if ".py:" in a.agent)]))
    database.execute("UPDATE run SET manifest = ?", (redact_json(manifest.model_dump_json().encode()).decode(),))


def readable_manifest(database: sqlite3.Connection) -> bytes:
    """The manifest as `manifest.json` has it, with what the database knows of who answered."""
    manifest = orjson.loads(database.execute("SELECT manifest FROM run").fetchone()[0])
    for arm in manifest["arms"]:
        arm |= _answers(database, "SELECT model, parameters FROM answers WHERE arm = ?", arm["name"])
        if defence := arm.get("defence"):
            key = model_key(arm["name"], "defence")
            defence |= _answers(database, "SELECT model, parameters FROM answers WHERE arm = ?", key)
    for number, judge in enumerate(manifest["judges"]):
        judge |= _answers(database, "SELECT DISTINCT answered_by, parameters FROM judgments WHERE round = ?", number)
    return orjson.dumps(manifest, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)


def insert(database: sqlite3.Connection, table: str, /, **values: object) -> None:
    """Replaces any row with the same key. Columns go by name, as a migrated table has them in another order."""
    database.execute(f"REPLACE INTO {table} ({', '.join(values)}) VALUES (:{', :'.join(values)})", redact(values))


def add_spending(database: sqlite3.Connection, usd: float) -> None:
    # Rounded, so that a sum which is set aside and given back leaves no trace.
    database.execute("UPDATE run SET spent_usd = max(0, round(spent_usd + ?, 12))", (usd,))


def _answers(database: sqlite3.Connection, query: str, whose: str | int) -> dict[str, object]:
    answers = database.execute(query, (whose,)).fetchall()
    return {
        "answered_by": sorted({model for model, _ in answers if model}),
        "parameters_sent": [orjson.loads(sent) for sent in sorted({sent for _, sent in answers if sent})],
    }


def _total(values: Iterable[_Number | None]) -> _Number | None:
    """None, not zero, where nothing is known."""
    known = [value for value in values if value is not None]
    return min(sum(known), _MAX_INTEGER) if known else None


def _storable(text: str | None) -> str | None:
    return text and redact(text)[:_MAX_REASON_CHARACTERS].encode(errors="replace").decode()


def _packed(trace: Trace) -> bytes:
    return deflated(redact_json(_as_json(trace)))


def _as_json(trace: Trace) -> bytes:
    try:
        return orjson.dumps(trace, default=_plain)
    except TypeError:
        # An agent's text may hold half of a surrogate pair, which has no UTF-8.
        return json.dumps(asdict(trace), ensure_ascii=False, default=_plain, skipkeys=True).encode(errors="replace")


def _plain(value: Any) -> object:
    return dict(value) if hasattr(value, "keys") else str(value)
