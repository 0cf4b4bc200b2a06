"""The tasks that a resumed run plays: those that it stored, whatever has become of their suites."""

import glob
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path, PureWindowsPath

from ghostei_engine.agents.sources import file_digest
from ghostei_engine.config.suites import as_usage_errors
from ghostei_engine.errors import UsageError
from ghostei_engine.runs.paths import lookalikes, moved
from ghostei_engine.store.played import read_whole_tasks
from ghostei_engine.store.reader import RunReader
from ghostei_tasks.sets import TaskSet
from ghostei_tasks.suite import BUILT_IN_SUITES, built_in_names, load_tasks, matches
from ghostei_tasks.task import Task

_NAMED_TASKS = 3


def restored_tasks(run: RunReader) -> list[Task]:
    """Raises UsageError where a suite of the user's own is found and has changed, as the edit would have no effect."""
    tasks = read_whole_tasks(run, lambda name, sha256: _file_from_a_suite(run, name, sha256))
    if changed := sorted(_changed_ids(run, tasks)):
        more = f" and {len(changed) - _NAMED_TASKS} more" if len(changed) > _NAMED_TASKS else ""
        raise UsageError(
            f"the suite has changed since the run began, in {', '.join(changed[:_NAMED_TASKS])}{more}; put it back, "
            "move it away to go on with the tasks that the run has stored, or start a new run"
        )
    return tasks


def todays_tasks(run: RunReader) -> list[Task]:
    """Those of the run's suites as they are now, built-in ones too. A suite that is gone gives none."""
    return _read_again(run, [*(suite for suite in run.manifest.suites if suite in built_in_names()), *_own_suites(run)])


def _own_suites(run: RunReader) -> list[str]:
    manifest = run.manifest
    if manifest.assets and not moved(manifest.assets, manifest, run.folder).exists():
        return []
    own = (moved(suite, manifest, run.folder) for suite in manifest.suites if Path(suite).is_absolute())
    return [str(path) for path in own if path.exists()]


def _read_again(run: RunReader, suites: Sequence[str]) -> list[Task]:
    manifest = run.manifest
    assets = moved(manifest.assets, manifest, run.folder) if manifest.assets else None
    with as_usage_errors():
        tasks = load_tasks(suites, assets=assets)
    globs, sets = manifest.task_globs or ("*",), manifest.sets or tuple(TaskSet)
    return [task for task in tasks if task.set in sets and any(matches(task, pattern) for pattern in globs)]


def _changed_ids(run: RunReader, stored: Sequence[Task]) -> set[str]:
    if not (found := _own_suites(run)):
        return set()
    before = {task.id: task.digest for task in stored if task.crossing is None}
    now = {task.id: task.digest for task in _read_again(run, found)}
    # A stored task does not say which suite it came from.
    removed = before.keys() - now.keys() if len(found) == len(run.manifest.suites) else set()
    return {name for name in now if now[name] != before.get(name)} | removed


def _file_from_a_suite(run: RunReader, name: str, sha256: str) -> bytes:
    """For a file that the folder lacks, as one of format 1 lacks them all."""
    if path := _built_in_files().get(sha256) or next(
        (path for path in _files_named(run, name) if file_digest(path) == sha256), None
    ):
        return path.read_bytes()
    raise UsageError(
        f"a task of {run.folder} needs the file {name}, which is neither in the run folder nor, as it was, in the "
        "suite; put the suite back beside the run"
    )


@cache
def _built_in_files() -> dict[str | None, Path]:
    files = BUILT_IN_SUITES.parent.rglob("*.*")
    return {file_digest(path): path for path in files if path.suffix not in (".py", ".pyc", ".yaml")}


def _files_named(run: RunReader, name: str) -> Iterator[Path]:
    manifest = run.manifest
    for stored in (path for path in (manifest.assets, *manifest.suites) if path and Path(path).is_absolute()):
        for place in (moved(stored, manifest, run.folder), *lookalikes(stored, run.folder)):
            yield from (place.parent if place.is_file() else place).rglob(glob.escape(PureWindowsPath(name).name))
