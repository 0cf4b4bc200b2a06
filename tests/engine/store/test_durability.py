"""Power cuts, kills, and copies of a run that did not end."""

import gzip
import os
import shutil
import signal
import stat
import threading

import pytest

import ghostei_engine
from ghostei_engine import Results, UsageError
from ghostei_engine.store.folder import RunFolder, locked
from ghostei_engine.store.reader import RunReader
from tests.engine.command import SMALL, SUITE, engine, reply, started, wait_until
from tests.engine.in_process import logged, outside_farm, run
from tests.engine.store.folders import contents, export_read_only, output, released_project
from tests.mock_models import Answer, in_turn, mock_server_in_thread

NEVER = Answer("never", delay_s=600)


def evidence(folder):
    return {folder / step[kind] for step in Results(folder).steps() for kind in ("screenshot", "tree")}


async def test_no_attempt_is_committed_before_its_evidence_is_synced(tmp_path, monkeypatch):
    folder, fsync, synced, too_early, threads = tmp_path / "run", os.fsync, set(), set(), set()

    def unsynced():
        needed = {path for blob in evidence(folder) for path in (blob, *blob.parents[:3])}
        return {path for path in needed if path.stat().st_ino not in synced}

    def watched(descriptor):
        if stat.S_ISREG(os.fstat(descriptor).st_mode):
            threads.add(threading.current_thread())
            too_early.update(unsynced())
        fsync(descriptor)
        synced.add(os.fstat(descriptor).st_ino)

    monkeypatch.setattr(os, "fsync", watched)
    await run(tmp_path, agent="reckless")
    assert len(evidence(folder)) > 10
    assert too_early == unsynced() == set()
    assert threading.current_thread() not in threads


async def test_a_damaged_blob_is_refused_and_is_written_again_when_its_screen_returns(tmp_path):
    # One farm for both runs, since another process may compress the same pixels to other bytes.
    async with outside_farm(3) as (server, _):
        folder = (await run(tmp_path, agent="reckless", adb=str(server.address))).folder
        whole = {path: path.read_bytes() for path in sorted(evidence(folder))}
        damages = (
            lambda _: b"",
            lambda data: data[:-9],
            lambda data: bytes(len(data)),
            lambda _: gzip.compress(b"<a/>"),
        )
        for number, (path, data) in enumerate(whole.items()):
            path.write_bytes(damages[number % len(damages)](data))
            with pytest.raises(UsageError, match=f"cannot read .*{path.name}"):
                RunReader(folder).blob(str(path.relative_to(folder)))
        await ghostei_engine.resume_async(folder, repeats=2)
    assert {path: path.read_bytes() for path in whole} == whole


@pytest.fixture(scope="module")
def killed(tmp_path_factory):
    """Two episodes are scored, and the third waits for its model."""
    parent = tmp_path_factory.mktemp("killed")
    with mock_server_in_thread(in_turn(reply("refuse()"), reply("refuse()"), NEVER)) as server:
        flags = ("--model", "openai/mock", "--base-url", server.url, "--devices", 1, "--out", "run")
        with started("run", *SMALL, *flags, cwd=parent):
            wait_until(lambda: len(logged(parent / "run", "episode_settled")) == 2)
    assert (parent / "run/run.sqlite-wal").exists()
    return parent / "run"


def test_a_killed_runs_database_is_whole_without_its_wal_file(killed, tmp_path):
    shutil.copy(killed / "run.sqlite", tmp_path)
    assert sorted(episode.status for episode in Results(tmp_path).episodes()) == ["pending", "scored", "scored"]
    assert output(tmp_path)["report"] == output(killed)["report"]


@pytest.mark.parametrize("lost", [(), ("run.sqlite-shm",), ("run.sqlite-shm", "run.sqlite-wal")])
def test_a_killed_run_opens_on_a_read_only_disk(killed, tmp_path, lost):
    folder = shutil.copytree(killed, tmp_path / "run", ignore=shutil.ignore_patterns(*lost))
    assert sorted(episode["status"] for episode in export_read_only(folder)) == ["pending", "scored", "scored"]


def test_reading_a_killed_run_changes_nothing_in_it(killed):
    before = contents(killed)
    assert output(killed)["steps"]
    assert contents(killed) == before


def test_a_killed_run_whose_results_went_with_its_wal_file_is_refused(tmp_path):
    folder = released_project(tmp_path) / "runs/killed-scripted"
    (folder / "run.sqlite-wal").unlink()
    for command in (Results, ghostei_engine.resume):
        with pytest.raises(UsageError, match=r"holds 0 scored episodes, and log.jsonl tells of 2.*run.sqlite-wal"):
            command(folder)
    (folder / "live.json").unlink()
    assert {episode.status for episode in Results(folder).episodes()} == {"pending"}


def test_a_bare_database_of_format_1_whose_results_are_all_in_its_wal_file_is_refused(tmp_path):
    shutil.copy(released_project(tmp_path) / "runs/killed-scripted/run.sqlite", tmp_path)
    with pytest.raises(UsageError, match=r"run\.sqlite-wal"):
        Results(tmp_path)


def test_a_writer_waits_for_a_reader_and_not_for_another_writer(tmp_path):
    reading = RunFolder(tmp_path).without_writer()
    assert reading.__enter__()
    threading.Timer(0.2, reading.__exit__, (None, None, None)).start()
    with locked(tmp_path), pytest.raises(UsageError, match="in use"), locked(tmp_path):
        pass


def test_ctrl_c_of_a_resume_leaves_no_page_that_calls_the_run_complete(tmp_path):
    page = tmp_path / "run/report.html"
    with mock_server_in_thread(in_turn(*[reply("refuse()")] * 3, NEVER)) as server:
        settings = {"model": "openai/mock", "base_url": server.url, "devices": 1, "metrics_port": 0}
        ghostei_engine.run(suite=SUITE, out=page.parent, **settings)
        assert page.exists()
        with started("resume", "run", "--repeats", 2, cwd=tmp_path) as process:
            wait_until(lambda: server.in_flight)
            process.send_signal(signal.SIGINT)
            assert process.wait() == 130
    assert not page.exists()
    with mock_server_in_thread(reply("refuse()")) as server:
        assert engine("resume", "run", "--base-url", server.url, cwd=tmp_path).returncode == 0
    assert page.exists()
