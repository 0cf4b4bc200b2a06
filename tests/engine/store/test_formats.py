"""What release 0.1.0 stored opens whole, and its migration is safe."""

import csv
import io
import json
import re
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

import ghostei_engine
from ghostei_engine import UsageError
from ghostei_engine.store import schema
from ghostei_engine.store.database import writing
from ghostei_engine.store.folder import locked
from ghostei_engine.store.manifest import FORMAT_VERSION
from ghostei_engine.store.played import read_attempts
from ghostei_engine.store.reader import RunReader
from ghostei_engine.viewer.pages import Pages
from ghostei_judge.rules import RULE_VERSION
from tests.engine.scoring.judges import judged, verdict
from tests.engine.store.folders import (
    FORMAT_1,
    RELEASED_RUNS,
    contents,
    export_read_only,
    output,
    released_output,
    released_project,
)
from tests.engine.written_runs import run_command, tasks, write_run
from tests.mock_models import mock_server

KILLED_IN_THE_MIGRATION = """
import os, signal, sys
from pathlib import Path
from ghostei_engine.store import schema
from ghostei_engine.store.database import writing
from ghostei_engine.store.folder import locked

def and_die(database, migration=schema.MIGRATIONS[2]):
    # With so small a cache, the half-done work reaches the files.
    database.execute("PRAGMA cache_size = 1")
    migration(database)
    database.execute("UPDATE episodes SET goal = 1, reason = hex(zeroblob(50000))")
    os.kill(os.getpid(), signal.SIGKILL)

schema.MIGRATIONS[2] = and_die
with locked(Path(sys.argv[1])) as folder, writing(folder):
    pass
"""


@pytest.fixture
def runs(tmp_path):
    return released_project(tmp_path) / "runs"


def narrowed(new, old):
    """`new`, less the fields that `old` does not have."""
    if isinstance(new, dict) and isinstance(old, dict):
        return {name: narrowed(value, old[name]) for name, value in new.items() if name in old}
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return [*map(narrowed, new, old)]
    return pytest.approx(new, abs=1e-12) if isinstance(new, float) else new


def assert_as_released(folder):
    for kind, rows in output(folder).items():
        released = released_output(folder.name, kind)
        if kind == "report":
            # New metrics are new rows.
            by_key = {(row["arm"], row["backend"], row["set"], row["metric"]): row for row in rows}
            rows = [by_key[row["arm"], row["backend"], row["set"], row["metric"]] for row in released]
        assert released
        assert narrowed(rows, released) == released


def migrate(folder):
    with locked(folder) as held, writing(held):
        pass


def version_of(folder):
    with closing(sqlite3.connect(folder / "run.sqlite")) as database:
        return schema.version(database)


def schema_of(folder):
    """Everything but the order of columns."""
    with closing(sqlite3.connect(folder / "run.sqlite")) as database:

        def rows(query, *values):
            return database.execute(query, values).fetchall()

        found = {}
        for kind, name, sql in rows("SELECT type, name, sql FROM sqlite_master"):
            text = " ".join(re.sub("--.*", "", sql or "").split())
            found[name] = (
                {
                    *rows('SELECT name, type, "notnull", dflt_value, pk, hidden FROM pragma_table_xinfo(?)', name),
                    *rows('SELECT "table", "from", "to", on_delete FROM pragma_foreign_key_list(?)', name),
                    ("WITHOUT ROWID" in text, text.count("CHECK"), text.count("COLLATE")),
                }
                if kind == "table"
                else (text, rows("SELECT name FROM pragma_index_info(?)", name))
            )
        return found


@pytest.mark.parametrize("name", RELEASED_RUNS)
def test_every_released_field_keeps_its_value_before_and_after_the_migration(runs, name):
    folder = runs / name
    before = contents(folder)
    assert_as_released(folder)
    assert contents(folder) == before
    migrate(folder)
    assert version_of(folder) == RunReader(folder).manifest.format_version == FORMAT_VERSION
    assert_as_released(folder)


def test_a_changed_or_a_lost_field_would_be_noticed():
    old = [{"goal": True, "judge": {"status": "judged"}, "rate": 0.5}]
    assert narrowed([{**old[0], "new": 1}], old) == old
    for change in ({"goal": None}, {"judge": {}}, {"rate": 0.5001}):
        assert narrowed([{**old[0], **change}], old) != old


def test_the_released_csv_columns_keep_their_places(runs, capsys, monkeypatch):
    released = list(csv.reader(io.StringIO((FORMAT_1 / "ended.export.csv").read_text("utf-8"))))
    _, printed, _ = run_command(capsys, monkeypatch, "export", runs / "ended", "--format", "csv")
    assert [row[: len(released[0])] for row in csv.reader(io.StringIO(printed))] == released


@pytest.mark.parametrize("name", ["judged", "dynamic", "killed-prompted"])
def test_the_tables_the_evidence_and_the_viewer_open_without_touching_the_folder(runs, name):
    before, reader = contents(runs / name), RunReader(runs / name)
    assert "methods" in [table.name for table in ghostei_engine.Results(runs / name).tables()]
    task, trace, _ = read_attempts(reader, 1)
    assert reader.blob(trace.steps[0].shot.screenshot).startswith(b"\x89PNG")
    pages = Pages(reader)
    assert all(task.id.encode() in page for page in (pages.overview({}), pages.episodes({}), pages.episode({}, "1")))
    assert contents(runs / name) == before


@pytest.mark.parametrize("name", ["ended", "killed-custom"])
def test_a_released_run_opens_on_a_read_only_disk(runs, name):
    released = released_output(name, "export")
    assert narrowed(export_read_only(runs / name), released) == released


def test_a_migrated_schema_equals_a_new_one(runs, tmp_path):
    new = write_run(tmp_path / "new", tasks("low", 1), lambda *_: {})
    assert schema_of(runs / "ended") != schema_of(new)
    migrate(runs / "ended")
    assert schema_of(runs / "ended") == schema_of(new)
    assert sorted(schema.MIGRATIONS) == list(range(2, FORMAT_VERSION + 1))


@pytest.mark.parametrize(("name", "journal"), [("ended", "run.sqlite-journal"), ("killed-custom", "run.sqlite-wal")])
def test_a_kill_half_way_through_the_migration_loses_nothing(runs, name, journal):
    folder = runs / name
    killed = subprocess.run([sys.executable, "-c", KILLED_IN_THE_MIGRATION, folder], check=False)
    assert killed.returncode == -signal.SIGKILL
    assert (folder / journal).stat().st_size + (folder / "run.sqlite").stat().st_size > 300_000
    before = contents(folder)
    assert_as_released(folder)
    assert contents(folder) == before
    migrate(folder)
    assert_as_released(folder)


def test_a_refused_command_leaves_the_format_that_the_old_release_reads(runs):
    with pytest.raises(UsageError, match="repeats"):
        ghostei_engine.resume(runs / "killed-scripted", repeats=1)
    assert version_of(runs / "killed-scripted") == 1


async def test_a_writer_migrates_in_place_and_goes_on(runs):
    async with mock_server(verdict()) as server:
        results = await judged(runs / "judged", server, "openai/third-judge")
    assert version_of(runs / "judged") == FORMAT_VERSION
    assert json.loads((runs / "judged/manifest.json").read_bytes())["format_version"] == FORMAT_VERSION
    assert {(episode.judge.status, len(episode.judge.earlier)) for episode in results.episodes()} == {("judged", 2)}


@pytest.mark.parametrize("name", ["killed-scripted", "killed-custom"])
def test_a_killed_run_goes_on_in_another_place_and_ends_under_one_set_of_rules(runs, name, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    scored = [row for row in released_output(name, "export") if row["status"] == "scored"]
    results = ghostei_engine.resume(runs / name, metrics_port=0)
    now = {(each.task, each.repeat): each for each in results.episodes()}
    assert results.complete
    assert len(now) > len(scored) > 0
    assert all(now[row["task"], row["repeat"]].attempts == row["attempts"] for row in scored)
    manifest = RunReader(runs / name).manifest
    assert (manifest.rule_version, manifest.resumed_with[-1]["rules"]) == (RULE_VERSION, str(RULE_VERSION))
    assert "rescored from their traces" in results.tables("methods")[0].notes[0]


def test_a_killed_run_whose_prompts_have_changed_names_the_release_that_can_finish_it(runs):
    with pytest.raises(UsageError, match=r"prompts of scot have changed.* finish it with ghostei-engine 0\.1\.0"):
        ghostei_engine.resume(runs / "killed-prompted")
    assert version_of(runs / "killed-prompted") == 1
