"""A run's tasks and traces as typed values. Apart from `reader`, as their types load every app's adapter."""

import orjson
from pydantic import TypeAdapter

from ghostei_engine.store.reader import RunReader
from ghostei_tasks.task import Task
from ghostei_tasks.trace import Trace

_TRACE = TypeAdapter(Trace)
_TRACE_OF = "SELECT (SELECT trace FROM traces WHERE episode = ? AND number = ?) AS trace"
_ATTEMPTS = """
    SELECT e.task, a.number FROM episodes e JOIN attempts a ON a.episode = e.id WHERE e.id = ? ORDER BY a.number
"""


def read_task(run: RunReader, task_id: str) -> Task:
    """The task as it was played, less its state, whose files the run folder does not hold."""
    (row,) = run.rows("SELECT definition FROM tasks WHERE id = ?", task_id)
    return Task.model_validate({**orjson.loads(row["definition"]), "state": {}})


def read_trace(run: RunReader, episode: int, attempt: int) -> Trace:
    (row,) = run.rows(_TRACE_OF, episode, attempt)
    return _TRACE.validate_python(run.unpacked(row["trace"]))


def read_attempts(run: RunReader, episode: int) -> tuple[Task, Trace, list[Trace]]:
    """The task of a scored episode, the trace of the attempt that counts, and those of the lost ones before it."""
    *lost, last = run.rows(_ATTEMPTS, episode)
    earlier = [read_trace(run, episode, row["number"]) for row in lost]
    return read_task(run, last["task"]), read_trace(run, episode, last["number"]), earlier
