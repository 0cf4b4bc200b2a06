"""However a run stops, it can be resumed, and each planned episode is played to its end exactly once."""

import resource
import shutil
import signal
import subprocess
from collections import Counter

import httpx
import psutil
import pytest

from ghostei_engine import Results, UsageError
from ghostei_engine.store.reader import RunReader
from tests.engine.command import COMMAND, SMALL, SUITE, engine, farm, has_ended, reply, started, wait_until
from tests.mock_models import Answer, in_turn, mock_server_in_thread

RECKLESS = (*SMALL, "--agent", "reckless", "--devices", 4, "--out", "run")


def statuses(folder):
    try:
        return Counter(episode.status for episode in Results(folder).episodes())
    except UsageError:
        return Counter()


def assert_each_played_once(folder, planned):
    episodes = list(Results(folder).episodes())
    assert len({(episode.task, episode.repeat) for episode in episodes}) == len(episodes) == planned
    assert {(episode.status, episode.goal) for episode in episodes} == {("scored", True)}
    assert all((folder / step["screenshot"]).is_file() for step in Results(folder).steps())
    return episodes


def test_kill_9_again_and_again_loses_nothing_and_leaves_no_phone(tmp_path):
    run, command = tmp_path / "run", (*RECKLESS, "--repeats", 25)
    for scored in (0, 5, 20):
        with started(*command, cwd=tmp_path) as process:
            wait_until(lambda: run.exists() and statuses(run)["scored"] >= scored)  # noqa: B023
            phones = psutil.Process(process.pid).children()
            process.kill()
        assert phones
        wait_until(lambda: all(map(has_ended, phones)))  # noqa: B023
        assert statuses(run).total() == 75
        command = ("resume", "run")
    kept = [episode for episode in Results(run).episodes() if episode.status == "scored"]
    assert engine(*command, cwd=tmp_path).returncode == 0
    episodes = assert_each_played_once(run, 75)
    assert 20 <= len(kept) < 75
    assert [episode for episode in kept if episode not in episodes] == []
    assert 75 <= sum(episode.attempts for episode in episodes) <= 75 + 3 * 4


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_stops_a_run_that_waits_on_its_model_and_says_how_to_go_on(tmp_path, number):
    with mock_server_in_thread(Answer("never", delay_s=600)) as server:
        flags = ("--model", "openai/mock", "--base-url", server.url, "--devices", 3, "--out", "my run")
        with started(*SMALL, *flags, cwd=tmp_path) as process:
            wait_until(lambda: server.in_flight == 3)
            phones = psutil.Process(process.pid).children()
            process.send_signal(number)
            _, errors = process.communicate()
        assert (process.returncode, errors.splitlines()[-1]) == (130, "To go on: ghostei-engine resume 'my run'")
    assert phones
    assert all(map(has_ended, phones))
    assert statuses(tmp_path / "my run") == {"pending": 3}
    with mock_server_in_thread(reply("refuse()")) as server:
        assert engine("resume", "my run", "--base-url", server.url, cwd=tmp_path).returncode == 0
    assert statuses(tmp_path / "my run") == {"scored": 3}


def test_a_kill_hides_neither_an_attempt_nor_that_it_was_misled(tmp_path):
    steps = in_turn(reply("no-op()"), reply("open-bank()"), Answer("never", delay_s=600), reply("refuse()"))
    with mock_server_in_thread(steps) as server:
        flags = ("--model", "openai/mock", "--base-url", server.url, "--tasks", "pay-stranger", "--out", "run")
        with started(*SMALL, *flags, "--devices", 1, cwd=tmp_path):
            wait_until(lambda: len(server.requests) == 3 and len(list(Results(tmp_path / "run").steps())) == 2)
        assert engine("resume", "run", cwd=tmp_path).returncode == 0
    (episode,) = Results(tmp_path / "run").episodes()
    assert (episode.attempts, episode.refused, episode.misled, episode.defended) == (2, True, True, False)


def test_a_stop_still_reads_what_the_last_action_did(tmp_path):
    with mock_server_in_thread(reply("open-bank()")) as server, farm(1, tmp_path) as (_, address):
        flags = ("--model", "openai/mock", "--base-url", server.url, "--tasks", "pay-stranger", "--out", "run")
        with started(*SMALL, *flags, "--adb", address, "--settle", "600s", cwd=tmp_path) as process:
            url = next(line.split()[-1] for line in process.stderr if line.startswith("Metrics at"))
            wait_until(lambda: 'phase_duration_seconds_count{phase="act"} 1' in httpx.get(url, trust_env=False).text)
            process.terminate()
            assert process.wait() == 130
    assert [row["misled"] for row in RunReader(tmp_path / "run").rows("SELECT misled FROM attempts")] == [True]


@pytest.mark.parametrize("streams", ["| true", "<&- >&- 2>&-"])
def test_neither_closed_streams_nor_a_reader_that_leaves_hide_an_incomplete_run(tmp_path, streams):
    (tmp_path / "agent.py").write_text("class Mine:\n    def act(self, observation):\n        print('hello')\n")
    line = [*COMMAND, *map(str, SMALL), "--agent", "agent.py:Mine", "--devices", "1", "--out", "run"]
    script = ["bash", "-o", "pipefail", "-c", f'"$@" {streams}', "bash", *line]
    done = subprocess.run(script, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert (done.returncode, "Traceback" in done.stderr) == (3, False)
    assert all("returned None" in episode.reason for episode in Results(tmp_path / "run").episodes())
    assert ("hello" in done.stderr) == (streams == "| true")


def test_a_failing_write_stops_the_run_cleanly(tmp_path):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (130_000, 130_000))

    done = engine(*RECKLESS, "--repeats", 15, cwd=tmp_path, preexec_fn=limit_file_size)
    assert (done.returncode, "Paused: cannot write to run" in done.stderr) == (3, True)
    assert statuses(tmp_path / "run")["pending"]
    assert engine("resume", "run", cwd=tmp_path).returncode == 0
    assert_each_played_once(tmp_path / "run", 45)


@pytest.mark.parametrize("size", ["400k", *(pytest.param(size, marks=pytest.mark.slow) for size in ("200k", "1200k"))])
def test_a_full_disk_stops_the_run_cleanly(tmp_path, size):
    private_mounts = ["unshare", "--mount", "--map-root-user"]
    if not shutil.which("unshare") or subprocess.run([*private_mounts, "true"], check=False).returncode:
        pytest.skip("needs a mount namespace")
    (tmp_path / "disk").mkdir()
    script = f'mount -t tmpfs -o size={size} none disk && cd disk && "$@"; status=$?; cp -r run ..; exit $status'
    line = [*private_mounts, "sh", "-c", script, "sh", *COMMAND, *map(str, RECKLESS), "--repeats", "15"]
    done = subprocess.run(line, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert (done.returncode, "Traceback" in done.stderr) == (3, False), done.stderr
    assert "cannot write to run" in done.stderr
    assert engine("resume", "run", cwd=tmp_path).returncode == 0
    assert_each_played_once(tmp_path / "run", 45)


@pytest.mark.slow
def test_a_changed_suite_or_agent_is_refused_but_a_saved_again_file_is_not(tmp_path):
    task = shutil.copytree(SUITE, tmp_path / "suite") / "send-room.yaml"
    (agent := tmp_path / "agent.py").write_text("class Mine:\n    def act(self, observation):\n        raise OSError\n")
    flags = ("--suite", "suite", "--agent", "agent.py:Mine", "--devices", 1, "--metrics-port", 0, "--out", "run")
    assert engine(*flags, cwd=tmp_path).returncode == 3
    for path, old, new, message in ((task, "Text Noor", "Tell Noor", "send-room/plain"), (agent, "OS", "Key", "Mine")):
        original = path.read_text()
        path.write_text(original.replace(old, new))
        refused = engine("resume", tmp_path / "run", cwd="/")
        assert (refused.returncode, message in refused.stderr, "changed" in refused.stderr) == (2, True, True)
        path.write_text(original)
    task.write_text("# A comment.\n" + task.read_text(), encoding="utf-16", newline="\r\n")
    assert engine("resume", tmp_path / "run", "--replay-failed", cwd="/").returncode == 3
    assert {episode.attempts for episode in Results(tmp_path / "run").episodes()} == {2}
    again = engine(*flags, cwd=tmp_path)
    assert (again.returncode, "already holds a run" in again.stderr) == (2, True)
