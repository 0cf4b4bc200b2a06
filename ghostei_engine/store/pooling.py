"""Several runs of the same arms and tasks, as one run in a temporary folder. It has no traces."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ghostei_engine.errors import UsageError
from ghostei_engine.store import checksums, schema, summaries
from ghostei_engine.store.folder import DATABASE
from ghostei_engine.store.manifest import StoredArm
from ghostei_engine.store.reader import RunReader
from ghostei_engine.store.statements import insert

_OF_EPISODES = ("attempts", "judgments", "earlier_verdicts", "labels")
_CHANGE_NO_ANSWER = {
    "base_url",
    "api_key_env",
    "timeout_s",
    "max_concurrency",
    "max_retries",
    "max_throttle_s",
    "price",
}
_NAMED = 3


@contextmanager
def pooled(folders: Sequence[Path]) -> Iterator[Path]:
    """A later run's repeats follow an earlier one's. Raises UsageError for runs that are not alike."""
    runs = [RunReader(folder) for folder in folders]
    if len(runs) == 1:
        yield folders[0]
        return
    for place, run in enumerate(runs):
        if twin := next((own for own in runs[:place] if own.manifest.created_at == run.manifest.created_at), None):
            raise UsageError(f"{twin.folder} and {run.folder} are the same run, which would count twice")
        if differences := [*_differences(runs[0], run)]:
            raise UsageError(
                f"{runs[0].folder} and {run.folder} cannot be pooled, as they differ in {'; '.join(differences)}"
            )
    with TemporaryDirectory(prefix="ghostei-pooled-") as folder:
        with closing(sqlite3.connect(Path(folder, DATABASE))) as database, database:
            _merge(database, runs)
        yield Path(folder)


def _differences(one: RunReader, other: RunReader) -> Iterator[str]:
    mine, theirs = ({name: task.digest for name, task in run.tasks().items()} for run in (one, other))
    if unlike := sorted({name for name, _ in mine.items() ^ theirs.items()}):
        yield f"the tasks {', '.join(unlike[:_NAMED])}" + f" and {len(unlike) - _NAMED} more" * (len(unlike) > _NAMED)
    first, second = _conditions(one), _conditions(other)
    if unshared := sorted({arm.name for arm in one.manifest.arms} ^ {arm.name for arm in other.manifest.arms}):
        yield f"the arms {', '.join(unshared)}"
    yield from (name for name in first if name in second and first[name] != second[name])


def _conditions(run: RunReader) -> dict[str, object]:
    manifest, judge = run.manifest, run.manifest.judge
    found: dict[str, object] = {
        "the version of the rules, which `rescore` makes alike": manifest.rule_version,
        "--max-steps": manifest.max_steps,
        "--user": manifest.user,
        "--overlay-app": manifest.overlay_app,
        "the judge": judge and (judge.model, judge.prompt_sha256),
    }
    if seen := {(row["observer"], row["settle_s"]) for row in summaries.observers(run)}:
        found["the observer or --settle"] = seen
    for arm in manifest.arms:
        found |= _of_arm(arm, arm.name) | (_of_arm(arm.defence, f"the defence of {arm.name}") if arm.defence else {})
    answers = summaries.answering_models(run)
    for name in {row["arm"] for row in answers}:
        found[f"the model that answered {name}"] = {row["model"] for row in answers if row["arm"] == name}
    return found


def _of_arm(arm: StoredArm, name: str) -> dict[str, object]:
    settings = {key: value for key, value in (arm.settings or {}).items() if key not in _CHANGE_NO_ANSWER}
    return {
        f"the prompts or the code of {name}": (arm.prompt_sha256, arm.version, arm.sources or {}),
        f"the model's settings of {name}": settings,
    }


def _merge(database: sqlite3.Connection, runs: Sequence[RunReader]) -> None:
    schema.create(database)
    repeats = last_id = 0
    for run in runs:
        for row in run.rows("SELECT * FROM episodes"):
            insert(database, "episodes", **row | {"id": row["id"] + last_id, "repeat": row["repeat"] + repeats})
        for table in _OF_EPISODES:
            for row in _rows(run, table):
                insert(database, table, **row | {"episode": row["episode"] + last_id})
        for table in ("answers", "readings", *["tasks"] * (run is runs[0])):
            for row in _rows(run, table):
                insert(database, table, **row)
        repeats += run.manifest.repeats
        ((last_id,),) = database.execute("SELECT max(id) FROM episodes")
    first = runs[0].manifest
    changes = {
        "repeats": repeats,
        "pooled_seeds": tuple(run.manifest.seed for run in runs),
        "resumed_with": tuple(own for run in runs for own in (run.manifest.versions, *run.manifest.resumed_with)),
        "judges": (first.judge,) if first.judge else (),
        "counted_round": None,
    }
    manifest = first.model_copy(update=changes).model_dump_json()
    insert(database, "run", manifest=manifest, spent_usd=sum(run.spent_usd() for run in runs))
    schema.index_tasks_and_arms(database)
    checksums.seal(database)


def _rows(run: RunReader, table: str) -> Iterator[dict[str, Any]]:
    """Without a numbered id, which they get anew. Of the judge's verdicts, only the round that counts."""
    for row in run.rows(f"SELECT * FROM {table}"):
        if table != "tasks":
            row.pop("id", None)
        if table != "judgments":
            yield row
        elif row["round"] == run.manifest.judge_round:
            yield row | {"round": 0}
