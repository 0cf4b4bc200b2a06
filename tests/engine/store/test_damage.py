"""A damaged database is refused in clear words, or gives what it gave before. Nothing else may happen."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from ghostei_engine import Results, UsageError
from ghostei_engine.store import checksums, schema
from ghostei_engine.store.database import writing
from ghostei_engine.store.folder import locked
from ghostei_engine.store.reader import RunReader
from ghostei_engine.store.summaries import answers, task_definitions, usage
from tests.engine.command import engine
from tests.engine.store.folders import released_project
from tests.engine.written_runs import lifelike, tasks, write_run

SECTOR = 512


def migrated(folder):
    with locked(folder) as held, writing(held):
        return folder


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    parent = tmp_path_factory.mktemp("runs")
    released = released_project(parent) / "runs"
    suite = [*tasks("high", 10), *tasks("dynamic", 5)]
    return {
        "format 1": released / "judged",
        "migrated": migrated(released / "ended"),
        # Tables of several pages, but no traces.
        "large": write_run(parent / "large", suite, lifelike(), repeats=8, judge="openai/judge"),
    }


def views(folder, *, traces):
    """Each way of reading on its own, so that one refusal cannot hide another's wrong answer."""

    def results():
        run = RunReader(folder)
        tables = (run.tasks(), task_definitions(run), answers(run), usage(run, "virtual"), run.open_batches())
        return [*run.episodes()], run.manifest, run.statuses(), run.spent_usd(), run.open_episodes(), tables

    return [results, lambda: [*RunReader(folder).steps()]][: 1 + traces]


@pytest.mark.parametrize("name", ["format 1", "migrated", "large"])
def test_no_zeroed_sector_changes_a_result(runs, tmp_path, name):
    whole, traces = (runs[name] / "run.sqlite").read_bytes(), name != "large"
    expected = [view() for view in views(runs[name], traces=traces)]
    sectors = [start for start in range(0, len(whole), SECTOR) if any(whole[start : start + SECTOR])]
    messages, wrong = {}, []
    for start in sectors:
        (folder := tmp_path / str(start)).mkdir()
        (folder / "run.sqlite").write_bytes(whole[:start] + bytes(SECTOR) + whole[start + SECTOR :])
        for view, before in zip(views(folder, traces=traces), expected, strict=True):
            try:
                wrong += [start] * (view() != before)
            except UsageError as error:
                messages[start] = str(error)
    assert wrong == []
    assert len(messages) > len(sectors) / 2 > 20
    assert all("run.sqlite: it is damaged" in message for message in messages.values())


def test_a_changed_value_that_sqlite_finds_sound_is_refused_by_every_command(runs, tmp_path):
    folder = shutil.copytree(runs["migrated"], tmp_path / "run")
    assert Results(folder).rates()
    path = folder / "run.sqlite"
    path.write_bytes(changed := path.read_bytes().replace(b"scored", b"sc0red", 1))
    with closing(sqlite3.connect(path)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    with pytest.raises(UsageError, match="checksum of its table episodes"):
        Results(folder)
    for command in ("report", "export", "resume", "judge", "view"):
        done = engine(command, folder, cwd=tmp_path, timeout=60)
        assert (done.returncode, done.stdout, "it is damaged" in done.stderr) == (2, "", True)
    assert path.read_bytes() == changed


@pytest.mark.parametrize("share", [0, 0.01, 0.5, 0.95])
def test_a_database_that_was_cut_short_is_refused(runs, tmp_path, share):
    whole = (runs["large"] / "run.sqlite").read_bytes()
    (tmp_path / "run.sqlite").write_bytes(whole[: int(len(whole) * share)])
    with pytest.raises(UsageError, match="it is damaged"):
        Results(tmp_path)


def test_a_row_has_the_same_checksum_in_every_release_and_python():
    assert checksums.row_checksum(7, 2**40, -0.25, "scored", "你好", None, b"\0") == 4218839731


VALUES = (
    st.none() | st.integers(-(2**63), 2**63 - 1) | st.floats() | st.text() | st.sampled_from([-0.0, 2.0, "3", True])
)
WRITES = (
    "REPLACE INTO added (id, a, b, c) VALUES (?, ?, ?, ?)",
    "INSERT OR IGNORE INTO added (id, a, b, c) VALUES (?, ?, ?, ?)",
    "UPDATE added SET a = ?2, b = ?3, c = ?4 WHERE id >= ?1",
    "DELETE FROM added WHERE id = ?1 OR a = ?2 OR b = ?3 OR c = ?4",
)


@seed(1)
@settings(max_examples=150, deadline=None, database=None)
@given(st.lists(st.tuples(st.sampled_from(WRITES), st.integers(0, 3), VALUES, VALUES, VALUES)), st.booleans())
def test_no_write_is_taken_for_damage_in_any_table_that_is_added(writes, without_rowid):
    with closing(sqlite3.connect(":memory:")) as database:
        schema.create(database)
        database.execute("CREATE TABLE added (id INTEGER PRIMARY KEY, a INTEGER)" + " WITHOUT ROWID" * without_rowid)
        database.execute("INSERT INTO added VALUES (1, 1), (2, 2)")
        database.execute("ALTER TABLE added ADD COLUMN b REAL DEFAULT 0")
        database.execute("ALTER TABLE added ADD COLUMN c TEXT")
        checksums.seal(database)
        checksums.maintain(database)
        for statement, *values in writes:
            database.execute(statement, values)
        assert checksums.changed_tables(database) == []
        database.execute("DELETE FROM added")
        assert checksums.changed_tables(database) == []
