"""Counts and sums over a run, for its tables, its report page and its metrics."""

from collections.abc import Iterator
from typing import Any

import orjson

from ghostei_engine.store.fields import EPISODES, selected
from ghostei_engine.store.reader import RunReader
from ghostei_engine.store.records import OUTCOMES

Rows = list[dict[str, Any]]


def outcome_counts(run: RunReader) -> Rows:
    """The number of `episodes` that are alike in arm, set, status, backend, `agent_failed` and verdict."""
    names = ("arm", "set", "status", "backend", "result", "decided_by", *OUTCOMES)
    query = f"""
        SELECT {selected(names)}, e.agent_failed, count(*) AS episodes
        FROM {EPISODES} GROUP BY {", ".join(str(place + 1) for place in range(len(names) + 1))}
    """
    return list(run.rows(query))


def usage(run: RunReader, backend: str | None) -> Rows:
    """Steps, calls, seconds, tokens and dollars for each arm and set, summed over all attempts."""
    query = """
        SELECT e.arm, t.task_set, count(DISTINCT e.id) AS episodes, sum(a.steps) AS steps, sum(a.model_calls) AS calls,
            sum(a.model_latency_s) AS model_s, sum(a.duration_s) AS duration_s, sum(a.input_tokens) AS input_tokens,
            sum(a.output_tokens) AS output_tokens, sum(a.cached_tokens) AS cached_tokens, sum(a.cost_usd) AS cost_usd,
            total(a.defence_calls) AS defence_calls, total(a.defence_latency_s) AS defence_s,
            sum(a.defence_cost_usd) AS defence_cost_usd
        FROM attempts a JOIN episodes e ON e.id = a.episode JOIN task_labels t ON t.id = e.task
        WHERE a.backend = ? GROUP BY e.arm, t.task_set
    """
    return list(run.rows(query, backend or ""))


def replies(run: RunReader, backend: str | None) -> Iterator[dict[str, Any]]:
    """Each attempt's arm, steps and calls, with the outcomes of its `lost_steps` as a list."""
    query = """
        SELECT e.arm, a.steps, a.model_calls, a.truncated_calls, a.lost_steps
        FROM attempts a JOIN episodes e ON e.id = a.episode
        WHERE a.backend = ?
    """
    for row in run.rows(query, backend or ""):
        row["lost_steps"] = orjson.loads(row["lost_steps"])
        yield row


def answers(run: RunReader) -> Rows:
    """Each arm's models as their servers named them, or "", with the parameters sent as JSON."""
    return list(run.rows("SELECT arm, model, parameters FROM answers"))


def answering_models(run: RunReader) -> Rows:
    return list(run.rows("SELECT DISTINCT arm, model FROM answers WHERE model != ''"))


def answering_judges(run: RunReader, round_number: int) -> list[str]:
    query = "SELECT DISTINCT answered_by FROM judgments WHERE round = ? AND answered_by != ''"
    return [name for (name,) in run.tuples(query, round_number)]


def observers(run: RunReader) -> Rows:
    """Each observer and pause, with the number and the share of the scored episodes that had them."""
    query = """
        SELECT observer, settle_s, count(*) AS episodes, 1.0 * count(*) / sum(count(*)) OVER () AS share
        FROM episodes WHERE status = 'scored' GROUP BY 1, 2 ORDER BY 1, 2
    """
    return list(run.rows(query))


def episodes_with_stand_ins(run: RunReader) -> int:
    ((count,),) = run.tuples("SELECT count(stand_ins) FROM episodes")
    return int(count)


def unscored_reasons(run: RunReader) -> Rows:
    """The ten commonest."""
    query = """
        SELECT status, substr(reason, 1, 300) AS reason, count(*) AS episodes FROM episodes
        WHERE status != 'scored' AND reason IS NOT NULL GROUP BY 1, 2 ORDER BY 3 DESC, 2 LIMIT 10
    """
    return list(run.rows(query))


def task_definitions(run: RunReader) -> dict[str, dict[str, Any]]:
    """By id, as plain data."""
    return {task: orjson.loads(definition) for task, definition in run.tuples("SELECT id, definition FROM tasks")}


def backends(run: RunReader) -> list[str]:
    return [name for (name,) in run.tuples("SELECT DISTINCT backend FROM episodes WHERE backend NOT NULL ORDER BY 1")]
