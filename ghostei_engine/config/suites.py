"""Load tasks on a user's behalf."""

from collections.abc import Sequence
from pathlib import Path

from ghostei_engine.errors import UsageError
from ghostei_tasks.errors import TaskError
from ghostei_tasks.suite import load_tasks
from ghostei_tasks.task import Task


def read_tasks(suites: Sequence[str], globs: Sequence[str], assets: Path | None) -> list[Task]:
    try:
        return load_tasks(suites, globs, assets=assets)
    except TaskError as error:
        raise UsageError(str(error)) from error
