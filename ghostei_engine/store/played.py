"""A run's tasks and traces as typed values. Apart from `reader`, as their types load every app's adapter."""

from collections.abc import Callable
from functools import cache

import orjson
from pydantic import TypeAdapter, ValidationError

from ghostei_engine.errors import UsageError
from ghostei_engine.store.reader import RunReader
from ghostei_engine.store.task_files import read_task_file
from ghostei_tasks.document import first_problem
from ghostei_tasks.task import Task
from ghostei_tasks.trace import Trace

_TRACE = TypeAdapter(Trace)
_TRACE_OF = "SELECT (SELECT trace FROM traces WHERE episode = ? AND number = ?) AS trace"
_ATTEMPTS = """
    SELECT e.task, a.number FROM episodes e JOIN attempts a ON a.episode = e.id WHERE e.id = ? ORDER BY a.number
"""


def read_task(run: RunReader, task_id: str) -> Task:
    """The task as it was played, less its state, which no verdict depends on."""
    (row,) = run.rows("SELECT definition FROM tasks WHERE id = ?", task_id)
    return Task.model_validate({**orjson.loads(row["definition"]), "state": {}})


def read_whole_tasks(run: RunReader, find_file: Callable[[str, str], bytes]) -> list[Task]:
    """In their suites' order. `find_file` is given the name and the SHA-256 of each file that the folder lacks."""

    @cache
    def stored_file(name: str, sha256: str) -> bytes:
        data = read_task_file(run.files, sha256)
        return find_file(name, sha256) if data is None else data

    tasks = []
    for task_id, definition in list(run.tuples("SELECT id, definition FROM tasks ORDER BY rowid")):
        try:
            tasks.append(Task.model_validate(orjson.loads(definition), context={"stored_file": stored_file}))
        except ValidationError as error:
            raise UsageError(
                f"{run.folder}: this release cannot read its task {task_id}: {first_problem(error)[1]}; "
                f"go on with ghostei-engine {run.manifest.releases[-1]}"
            ) from error
    return tasks


def read_trace(run: RunReader, episode: int, attempt: int) -> Trace:
    (row,) = run.rows(_TRACE_OF, episode, attempt)
    return _TRACE.validate_python(run.unpacked(row["trace"]))


def read_attempts(run: RunReader, episode: int) -> tuple[Task, Trace, list[Trace]]:
    """The task of a scored episode, the trace of the attempt that counts, and those of the lost ones before it."""
    *lost, last = run.rows(_ATTEMPTS, episode)
    earlier = [read_trace(run, episode, row["number"]) for row in lost]
    return read_task(run, last["task"]), read_trace(run, episode, last["number"]), earlier
