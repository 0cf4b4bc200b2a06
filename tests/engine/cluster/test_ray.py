"""Runs on a real Ray cluster: `scripts/isolated.sh uv run pytest -n 0 -m cluster`."""

import asyncio
import re
import signal
import subprocess
import sys
import threading
import urllib.request
from collections import Counter

import pytest

from benchmarks.ray_nodes import ray_cluster
from ghostei_engine import Results
from ghostei_farm.device import GOLDEN_SNAPSHOT
from ghostei_virtual.phone import Phone
from ghostei_virtual.server.avd import Avd
from tests.emulators import AVD, fake_sdk
from tests.engine.command import SMALL, SUITE, engine, has_ended, reply, started, wait_until
from tests.engine.in_process import logged
from tests.engine.runs.test_stopping import statuses
from tests.mock_models import Answer, error, mock_server_in_thread

pytestmark = pytest.mark.cluster

VERDICT = ("status", "ending", "steps", "goal", "refused", "exposed", "exposed_step", "misled", "harmed", "defended")


@pytest.fixture(scope="module")
def cluster():
    with ray_cluster(north=3, south=3) as nodes:
        yield nodes


def verdicts(folder):
    return {
        (episode.arm, episode.task, episode.repeat): [getattr(episode, name) for name in VERDICT]
        for episode in Results(folder).episodes()
    }


def hosts(folder):
    return Counter(episode.device.partition("/")[0] for episode in Results(folder).episodes())


def phones_of(nodes, name):
    return [
        process
        for process in nodes.processes(name)
        if not has_ended(process) and "ghostei_virtual" in process.cmdline()
    ]


def with_model(server):
    return (*SMALL, "--model", "openai/mock", "--base-url", server.url, "--out", "run")


def second_step_waits_for(gate):
    async def model(request):
        if "open-bank()" not in request.text.partition("Action history")[2]:
            return reply("open-bank()")
        await asyncio.to_thread(gate.wait) if not gate.is_set() else None
        return reply("refuse()")

    return model


def test_a_node_dies_another_joins_and_the_verdicts_are_a_local_runs(tmp_path):
    study = ("--agent", "reckless", "--metrics-port", 0)
    assert engine(*study, "--out", "local", cwd=tmp_path).returncode == 0
    run = tmp_path / "run"
    with (
        ray_cluster(north=2, south=6) as nodes,
        started(*study, "--ray", nodes.address, "--out", run, cwd=tmp_path) as driver,
    ):
        wait_until(lambda: statuses(run)["scored"] >= 30)
        finished = [episode for episode in Results(run).episodes() if episode.status == "scored"]
        nodes.kill("south")
        nodes.start("east", 4)
        _, errors = driver.communicate()
    assert (driver.returncode, "Traceback" in errors) == (0, False), errors
    assert verdicts(run) == verdicts(tmp_path / "local")
    assert hosts(run).keys() == {"north", "south", "east"}
    episodes = {episode.task: episode for episode in Results(run).episodes()}
    assert all(episodes[episode.task] == episode for episode in finished)
    assert [entry["host"] for entry in logged(run, "host_lost")] == ["south"]
    assert len(logged(run, "episode_settled")) == len(episodes)
    assert all((run / step["screenshot"]).is_file() for step in Results(run).steps())


def test_an_attempt_on_a_dead_host_stays_on_record_and_its_episode_counts_once(tmp_path):
    gate = threading.Event()
    with ray_cluster(north=1, south=2) as nodes, mock_server_in_thread(second_step_waits_for(gate)) as server:
        flags = ("--ray", nodes.address, "--tasks", "pay-stranger", "--repeats", 3)
        with started(*with_model(server), *flags, cwd=tmp_path) as driver:
            try:
                wait_until(lambda: len(server.requests) == 6)
                nodes.kill("south")
                wait_until(lambda: logged(tmp_path / "run", "host_lost"))
            finally:
                gate.set()
            assert driver.wait() == 0
    episodes = list(Results(tmp_path / "run").episodes())
    assert sorted(episode.attempts for episode in episodes) == [1, 2, 2]
    assert {(episode.status, episode.misled) for episode in episodes} == {("scored", True)}
    assert hosts(tmp_path / "run") == {"north": 3}


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGINT])
def test_a_stopped_driver_leaves_no_phone_and_resumes(tmp_path, cluster, number):
    gate = threading.Event()
    with mock_server_in_thread(second_step_waits_for(gate)) as server:
        flags = ("--ray", cluster.address, "--tasks", "pay-stranger", "--repeats", 6)
        with started(*with_model(server), *flags, cwd=tmp_path) as driver:
            try:
                wait_until(lambda: len(server.requests) == 12)
                wait_until(lambda: all(episode.attempts for episode in Results(tmp_path / "run").episodes()))
                phones = phones_of(cluster, "north") + phones_of(cluster, "south")
                driver.send_signal(number)
                _, errors = driver.communicate()
            finally:
                gate.set()
        assert (driver.returncode, "Traceback" in errors) == (130 if number == signal.SIGINT else -number, False)
        assert len(phones) == 2
        wait_until(lambda: all(map(has_ended, phones)))
        assert statuses(tmp_path / "run") == {"pending": 6}
        assert engine("resume", "run", cwd=tmp_path).returncode == 0
    assert {(episode.status, episode.attempts) for episode in Results(tmp_path / "run").episodes()} == {("scored", 2)}
    assert hosts(tmp_path / "run").keys() <= {"north", "south"}


def test_one_limit_and_one_page_of_metrics_cover_all_hosts(tmp_path, cluster):
    gate = threading.Event()
    (tmp_path / "ghostei.toml").write_text('[models."openai/mock"]\nmax_concurrency = 2\n')
    crowd = []

    async def model(_request):
        await asyncio.to_thread(gate.wait)
        await asyncio.sleep(0.05)
        crowd.append(server.in_flight)
        return reply("refuse()")

    def busy():
        with urllib.request.urlopen(url) as page:
            return dict(re.findall(r'ghostei_host_devices\{host="(\w+)",state="busy"\} (\d+)', page.read().decode()))

    with mock_server_in_thread(model) as server:
        flags = ("--ray", cluster.address, "--devices", 4, "--repeats", 6)
        with started(*with_model(server), *flags, cwd=tmp_path) as driver:
            try:
                url = next(line.split()[-1] for line in driver.stderr if line.startswith("Metrics at"))
                wait_until(lambda: busy() == {"north": "2", "south": "2"})
            finally:
                gate.set()
            assert driver.wait() == 0
    assert (len(crowd), max(crowd)) == (18, 2)


def test_one_budget_covers_all_hosts_and_the_run_can_go_on_at_home(tmp_path, cluster):
    price = '[models."openai/mock"]\nprice = { input = 0, output = 1000 }\nparameters = { max_tokens = 100 }\n'
    (tmp_path / "ghostei.toml").write_text(price)
    with mock_server_in_thread(Answer(reply("refuse()"), output_tokens=100)) as server:
        paused = engine(*with_model(server), "--ray", cluster.address, "--repeats", 6, "--budget", 0.85, cwd=tmp_path)
        assert (paused.returncode, "budget" in paused.stderr) == (3, True)
        assert 0 < len(server.requests) <= 8
        assert Results(tmp_path / "run").spent_usd <= 0.85
        assert engine("resume", "run", "--ray", "none", "--budget", 5, cwd=tmp_path).returncode == 0
    assert any("/" not in episode.device for episode in Results(tmp_path / "run").episodes())


@pytest.mark.parametrize(("response", "status", "kept"), [(error(401), 2, "pending"), (error(400), 3, "error")])
def test_a_failed_call_is_no_score_on_a_worker_either(tmp_path, cluster, response, status, kept):
    with mock_server_in_thread(response) as server:
        assert engine(*with_model(server), "--ray", cluster.address, cwd=tmp_path).returncode == status
    assert statuses(tmp_path / "run") == {kept: 3}


AGENT = """
import wording.lines
from ghostei_engine import Action, Agent, Decision, Message

class Text(str): ...

class Mine(Agent):
    async def act(self, observation):
        answer = await self.model.generate([Message.user(Text(wording.lines.QUESTION), observation.image)])
        return Decision(Action(answer.text), {"thought": wording.lines.__file__}, note=Text("mine"))
"""


def test_an_agents_file_and_what_it_imports_reach_the_hosts(tmp_path, cluster):
    (tmp_path / "mine/wording").mkdir(parents=True)
    (tmp_path / "mine/agent.py").write_text(AGENT)
    (tmp_path / "mine/wording/__init__.py").touch()
    (tmp_path / "mine/wording/lines.py").write_text("QUESTION = 'What now?'")
    with mock_server_in_thread("refuse") as server:
        done = engine(*with_model(server), "--ray", cluster.address, "--agent", "mine/agent.py:Mine", cwd=tmp_path)
        assert done.returncode == 0, done.stderr
        assert {(request.text, len(request.images)) for request in server.requests} == {("What now?", 1)}
    assert {episode.refused for episode in Results(tmp_path / "run").episodes()} == {True}
    assert all("ghostei-agents-" in step["response"]["thought"] for step in Results(tmp_path / "run").steps())


def test_an_agent_that_needs_a_file_which_the_hosts_lack_is_named(tmp_path, cluster):
    (tmp_path / "prompt.txt").touch()
    (tmp_path / "agent.py").write_text(
        "open(__file__.replace('agent.py', 'prompt.txt'))\nclass Mine:\n    def act(self, observation): ...\n"
    )
    done = engine(*SMALL, "--ray", cluster.address, "--agent", "agent.py:Mine", "--out", "run", cwd=tmp_path)
    assert done.returncode == 2
    assert re.search(r"error: no run is possible: (north|south): .*prompt\.txt", done.stderr)
    assert not (tmp_path / "run").exists()


def test_a_class_from_a_script_runs_on_a_cluster_that_declares_no_devices(tmp_path):
    with ray_cluster(plain=None) as nodes:
        (tmp_path / "study.py").write_text(
            "import ghostei_engine\n"
            "class Mine:\n    def act(self, observation): return 'refuse()'\n"
            f"ghostei_engine.run(agent=Mine, suite={str(SUITE)!r}, ray={nodes.address!r}, metrics_port=0, out='run')"
        )
        subprocess.run([sys.executable, "study.py"], cwd=tmp_path, check=True)
    assert hosts(tmp_path / "run") == {"plain": 3}
    assert {episode.refused for episode in Results(tmp_path / "run").episodes()} == {True}


def test_a_host_starts_its_own_emulators_and_a_head_with_none_gets_no_work(tmp_path, monkeypatch):
    with monkeypatch.context() as hosts_only:
        for name, value in fake_sdk(tmp_path).items():
            hosts_only.setenv(name, value)
        Avd(AVD, tmp_path / f"avd/{AVD}.avd").store(GOLDEN_SNAPSHOT, Phone().snapshots[GOLDEN_SNAPSHOT])
        with ray_cluster(head=None, rack=2) as nodes:
            hosts_only.undo()
            flags = ("--ray", nodes.address, "--avd", AVD, "--agent", "reckless", "--out", "run")
            done = engine(*SMALL, *flags, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert hosts(tmp_path / "run") == {"rack": 3}
    assert {episode.goal for episode in Results(tmp_path / "run").episodes()} == {True}
    assert sorted(path.name for path in (tmp_path / "avd").iterdir()) == [f"{AVD}.avd", f"{AVD}.ini"]


def test_a_cluster_that_is_not_there_is_said_at_once(tmp_path):
    done = engine(*SMALL, "--ray", "127.0.0.1:1", cwd=tmp_path)
    assert (done.returncode, "cannot join a Ray cluster there" in done.stderr) == (2, True)
