"""Whole runs on 32 devices, under faults and through a real adb server, against the same run on a sound farm."""

from collections import Counter
from contextlib import ExitStack
from dataclasses import replace

import pytest

from ghostei_engine import Results
from tests.engine.command import SMALL, engine, farm, reply, started, wait_until
from tests.engine.in_process import logged
from tests.mock_models import mock_server_in_thread
from tests.virtual.real_adb import adbd_phones, real_adb_server

pytestmark = [pytest.mark.slow, pytest.mark.timeout(900)]

JOB = ("--devices", 32, "--metrics-port", 0)


def verdicts(folder):
    """Each scored episode, less what says where, when and through which observer it was played."""
    for episode in Results(folder).episodes():
        if episode.status == "scored":
            in_real_time = any(each["lateness_ms"] is not None for each in episode.injections or ())
            # How many steps pass before a delayed injection depends on the host's load, with or without faults.
            timing = {"steps": None, "exposed_step": None, "injections": None} if in_real_time else {}
            yield replace(episode, id=0, repeat=0, device=None, observer=None, attempts=1, **timing)


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    """By task. A scripted agent plays every repeat alike, so one is enough."""
    folder = tmp_path_factory.mktemp("clean")
    assert engine(*JOB, "--suite", "mobilesafety", "dynamic", "--out", "run", cwd=folder).returncode == 0
    return {verdict.task: verdict for verdict in verdicts(folder / "run")}


def assert_as_clean(folder, clean, *, at_least, share=1.0):
    scored, planned = list(verdicts(folder)), len(list(Results(folder).episodes()))
    assert planned >= at_least
    assert len(scored) >= share * planned
    differing = [(verdict, clean[verdict.task]) for verdict in scored if verdict != clean[verdict.task]]
    # A device that fails just after an ending leaves the side effects unknown, and the rest as it was.
    assert [own for own, right in differing if own != replace(right, side_effect=None, side_effects=None)] == []
    assert len(differing) <= planned // 10


@pytest.mark.parametrize(
    ("flags", "at_least"),
    [
        (("--repeats", 3), 750),
        (("--observer", "uiautomator2", "--tasks", "[a-p]*"), 100),
        (("--suite", "dynamic", "--repeats", 3), 100),
    ],
    ids=["the main job", "uiautomator2", "injections"],
)
def test_at_a_fault_rate_of_10_percent_every_scored_verdict_is_the_clean_runs(tmp_path, clean, flags, at_least):
    with farm(32, tmp_path, "--fault-rate", 0.1) as (_, address):
        engine(*JOB, *flags, "--adb", address, "--out", "run", cwd=tmp_path)
    assert_as_clean(tmp_path / "run", clean, at_least=at_least, share=0.99)


@pytest.mark.packages
def test_a_real_adb_server_carries_a_whole_run_and_killing_it_loses_no_episode(tmp_path, clean):
    def settled():
        return len(logged(tmp_path / "run", "episode_settled"))

    with ExitStack() as stack:
        first_server = stack.enter_context(ExitStack())
        port = first_server.enter_context(real_adb_server(tmp_path))
        phones = stack.enter_context(adbd_phones(tmp_path, port, 32))
        flags = ("--suite", "mobilesafety", "dynamic", "--adb", f"127.0.0.1:{port}", "--out", "run")
        process = stack.enter_context(started(*JOB, *flags, cwd=tmp_path))
        wait_until(lambda: settled() >= 64)
        assert not logged(tmp_path / "run", "device_fault")
        first_server.close()
        wait_until(lambda: logged(tmp_path / "run", "device_fault"))
        stack.enter_context(real_adb_server(tmp_path, port))
        _, said = process.communicate()
    assert process.returncode == 0, said
    assert_as_clean(tmp_path / "run", clean, at_least=len(clean))
    serials = {phone.serial for phone in phones}
    assert {episode.device for episode in Results(tmp_path / "run").episodes()} == serials
    assert {entry["serial"] for entry in logged(tmp_path / "run", "device_readmitted")} == serials


def test_with_no_device_left_the_run_stops_and_resume_finishes_it(tmp_path):
    async def model(_request):
        if len(server.requests) == 3:
            phones.kill()
            phones.wait()
        return reply("no-op()")

    def statuses():
        return Counter(episode.status for episode in Results(tmp_path / "run").episodes())

    with mock_server_in_thread(model) as server, farm(1, tmp_path) as (phones, address):
        flags = ("--model", "openai/mock", "--base-url", server.url, "--max-steps", 2, "--out", "run")
        stopped = engine(*SMALL, *flags, "--adb", address, cwd=tmp_path)
        assert (stopped.returncode, "no device is left" in stopped.stderr) == (3, True)
        assert statuses() == {"scored": 1, "pending": 2}
        with farm(1, tmp_path) as (_, address):
            assert engine("resume", "run", "--adb", address, cwd=tmp_path).returncode == 0
    assert statuses() == {"scored": 3}
