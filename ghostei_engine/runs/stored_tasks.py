"""The tasks that a resumed run plays: those that it stored, whatever has become of their suites."""

import glob
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path, PureWindowsPath

from ghostei_engine.agents.sources import file_digest
from ghostei_engine.config.suites import read_tasks
from ghostei_engine.errors import UsageError
from ghostei_engine.runs.paths import lookalikes, moved
from ghostei_engine.store.played import read_whole_tasks
from ghostei_engine.store.reader import RunReader
from ghostei_tasks.suite import BUILT_IN_SUITES, matches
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


def _changed_ids(run: RunReader, stored: Sequence[Task]) -> set[str]:
    manifest = run.manifest
    own = (moved(suite, manifest, run.folder) for suite in manifest.suites if Path(suite).is_absolute())
    found = [str(path) for path in own if path.exists()]
    assets = moved(manifest.assets, manifest, run.folder) if manifest.assets else None
    if not found or (assets and not assets.exists()):
        return set()
    globs, before = manifest.task_globs, {task.id: task.digest for task in stored}
    now = {
        task.id: task.digest
        for task in read_tasks(found, (), assets)
        if not globs or any(matches(task, pattern) for pattern in globs)
    }
    # A stored task does not say which suite it came from.
    removed = before.keys() - now.keys() if len(found) == len(manifest.suites) else set()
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
