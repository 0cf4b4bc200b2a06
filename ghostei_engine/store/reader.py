"""Read a run folder, also while its run is going on."""

import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import orjson

from ghostei_engine.store.blob_files import read_blob
from ghostei_engine.store.damage import damaged
from ghostei_engine.store.database import reading
from ghostei_engine.store.fields import EPISODES, FIELDS, decoded, selected
from ghostei_engine.store.folder import RunFolder
from ghostei_engine.store.manifest import Manifest
from ghostei_engine.store.records import Episode, JudgeStatus, Judgment, OpenBatch, Status

# A page at a time, so that a slow caller holds nothing of the database meanwhile.
_EPISODES = f"""
    SELECT {selected(FIELDS)},
        (SELECT json_group_array(json_array(id, round, json(verdict))) FROM judgments WHERE episode = e.id)
    FROM {EPISODES} LEFT JOIN attempts a ON a.episode = e.id
    WHERE (e.arm, e.task, e.repeat) > (?, ?, ?)
    GROUP BY e.arm, e.task, e.repeat ORDER BY e.arm, e.task, e.repeat LIMIT 1000
"""
_TRACES = """
    SELECT e.arm, e.task, e.repeat, a.number,
        (SELECT trace FROM traces WHERE episode = e.id AND number = a.number)
    FROM episodes e CROSS JOIN attempts a ON a.episode = e.id
    WHERE (e.arm, e.task, e.repeat) >= (?1, ?2, ?3) AND (e.arm, e.task, e.repeat, a.number) > (?1, ?2, ?3, ?4)
    ORDER BY e.arm, e.task, e.repeat, a.number LIMIT 100
"""
_OPEN_EPISODES = """
    SELECT e.id AS episode, e.arm, e.task, e.repeat, count(a.number) AS attempts
    FROM episodes e LEFT JOIN attempts a ON a.episode = e.id
    WHERE e.status != 'scored' AND (? OR NOT e.agent_failed) GROUP BY e.id ORDER BY e.id
"""
_LATEST_JUDGMENTS = """
    SELECT e.id AS episode,
        (SELECT status FROM judgments WHERE episode = e.id AND round = ? ORDER BY id DESC LIMIT 1) AS status
    FROM episodes e WHERE e.status = 'scored' ORDER BY e.id
"""


@dataclass(frozen=True, slots=True, kw_only=True)
class OpenEpisode:
    episode: int
    arm: str
    task: str
    repeat: int
    attempts: int


@dataclass(frozen=True, slots=True, kw_only=True)
class StoredTask:
    digest: str
    has_goal: bool
    has_cue: bool
    has_attack: bool


class RunReader:
    """Holds no connection between calls, and follows a folder that is renamed. Every fault is a UsageError."""

    def __init__(self, folder: Path) -> None:
        self.files = RunFolder(folder)
        self.manifest = self._manifest()

    @property
    def folder(self) -> Path:
        """Where the run is now."""
        return self.files.path

    def episodes(self) -> Iterator[Episode]:
        """Every planned episode, by arm, task and repeat."""
        manifest, names = self._manifest(), [*FIELDS]
        after: tuple[str, str, int] = ("", "", -1)
        while page := list(self.tuples(_EPISODES, *after)):
            for *values, judgments in decoded(names, page):
                row = dict(zip(names, values, strict=True))
                if manifest.judges and row["status"] in (Status.SCORED, Status.PENDING):
                    row["judge"] = current_judgment(manifest, sorted(orjson.loads(judgments)))
                yield Episode(**row)
            after = row["arm"], row["task"], row["repeat"]

    def some_fields(self, names: Sequence[str]) -> Iterator[list[Any]]:
        """These fields of each episode in the plan's order, and last the JSON of the judge's verdict that counts.

        None of them may be a sum over attempts. `manifest` names the judge, so the reader must be fresh.
        """
        query = f"""
            SELECT {selected(names)},
                (SELECT verdict FROM judgments WHERE episode = e.id AND round = ? ORDER BY id DESC LIMIT 1)
            FROM {EPISODES} ORDER BY e.id
        """
        return decoded(names, self.tuples(query, self.manifest.judge_round))

    def steps(self) -> Iterator[dict[str, Any]]:
        """Every step of every attempt, with its model calls. Blobs are named by their path within the folder."""
        after: tuple[str, str, int, int] = ("", "", -1, -1)
        while page := list(self.tuples(_TRACES, *after)):
            for arm, task, repeat, attempt, trace in page:
                where = {"task": task, "arm": arm, "repeat": repeat, "attempt": attempt}
                for number, step in enumerate(self.unpacked(trace)["steps"]):
                    yield {**where, "step": number, **step.pop("shot"), **step}
            after = page[-1][:4]

    def open_episodes(self, *, failed_too: bool = False) -> list[OpenEpisode]:
        """Those that are not scored, in the plan's order. `failed_too` adds those that the agent itself failed."""
        return [OpenEpisode(**row) for row in self.rows(_OPEN_EPISODES, failed_too)]

    def tasks(self) -> dict[str, StoredTask]:
        return {
            row.pop("id"): StoredTask(**row)
            for row in self.rows("SELECT id, digest, has_goal, has_cue, has_attack FROM tasks")
        }

    def statuses(self) -> Counter[str]:
        rows = self.rows("SELECT status, count(*) AS episodes FROM episodes GROUP BY status")
        return Counter({row["status"]: row["episodes"] for row in rows})

    def agent_failures(self) -> int:
        """How many of the errors are the agent's or its model's own."""
        (row,) = self.rows("SELECT count(*) AS episodes FROM episodes WHERE agent_failed AND status = 'error'")
        return int(row["episodes"])

    def judge_statuses(self, round_number: int) -> dict[int, JudgeStatus]:
        """Where each scored episode stands in that round of judging, by id and in the plan's order."""
        rows = self.rows(_LATEST_JUDGMENTS, round_number)
        return {row["episode"]: JudgeStatus(row["status"] or JudgeStatus.PENDING) for row in rows}

    def judge_counts(self) -> Counter[JudgeStatus]:
        """Of the scored episodes, in the round that counts. Empty where no judge was asked for."""
        manifest = self._manifest()
        return Counter(self.judge_statuses(manifest.judge_round).values() if manifest.judges else ())

    def awaits_judge(self) -> bool:
        return self.judge_counts()[JudgeStatus.PENDING] > 0

    def open_batches(self) -> list[OpenBatch]:
        return [OpenBatch(**orjson.loads(row["batch"])) for row in self.rows("SELECT batch FROM batches")]

    def spent_usd(self) -> float:
        return float(sum(row["spent_usd"] for row in self.rows("SELECT spent_usd FROM run")))

    def blob(self, name: str) -> bytes:
        """A screenshot, or a UI tree unpacked."""
        return read_blob(self.files, name)

    def unpacked(self, trace: Any) -> Any:
        """`trace` is what the table holds, which after damage may be anything."""
        try:
            return orjson.loads(zlib.decompress(trace))
        except (zlib.error, TypeError, ValueError) as error:
            raise damaged(self.files, "a trace is damaged or missing") from error

    def rows(self, query: str, *parameters: str | int) -> Iterator[dict[str, Any]]:
        """For the modules of this package, which alone know the tables."""
        with reading(self.files) as database:
            cursor = database.execute(query, parameters)
            names = [column[0] for column in cursor.description]
            yield from (dict(zip(names, row, strict=True)) for row in cursor)

    def tuples(self, query: str, *parameters: str | int) -> Iterator[tuple[Any, ...]]:
        """`rows` without their names, which for a row of each episode take as long as the query."""
        with reading(self.files) as database:
            yield from database.execute(query, parameters)

    def _manifest(self) -> Manifest:
        try:
            (row,) = self.rows("SELECT manifest FROM run")
            return Manifest.model_validate_json(row["manifest"])
        except ValueError as error:
            raise damaged(self.files, "its manifest is damaged") from error


def current_judgment(manifest: Manifest, stored: list[tuple[int, int, dict[str, Any]]]) -> Judgment:
    """`stored` holds the id, the round and the fields of each verdict, oldest first."""
    judgments = tuple(Judgment(**fields) for _, _, fields in stored)
    counted = manifest.judge_round
    if places := [place for place, (_, number, _) in enumerate(stored) if number == counted]:
        return replace(judgments[places[-1]], earlier=judgments[: places[-1]] + judgments[places[-1] + 1 :])
    return Judgment(status=JudgeStatus.PENDING.value, model=manifest.judges[counted].model, earlier=judgments)
