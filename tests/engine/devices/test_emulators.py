"""`--avd`, with a stand-in for the SDK's emulator and a real adb server."""

import asyncio
import re
from collections import Counter
from functools import partial

import anyio
import psutil
import pytest

import ghostei_engine
from ghostei_engine import Results, UsageError
from ghostei_farm.backends.emulators.avd import copy_avd, find_avd, place_for_copies
from ghostei_farm.backends.emulators.kept_process import KeptProcess
from ghostei_farm.device import GOLDEN_SNAPSHOT
from ghostei_virtual.phone import Phone
from ghostei_virtual.server.avd import Avd
from tests.emulators import AVD, fake_sdk
from tests.engine.command import SMALL, SUITE, engine, has_ended, reply, started, wait_until
from tests.mock_models import mock_server_in_thread


@pytest.fixture
def lab(tmp_path, monkeypatch):
    for name, value in fake_sdk(tmp_path).items():
        monkeypatch.setenv(name, value)
    return tmp_path / f"avd/{AVD}.avd"


async def test_a_copy_is_an_avd_of_its_own_and_a_killed_runs_copies_are_removed(lab):
    (lab / "snapshots/ghostei-golden").mkdir(parents=True)
    (lab / "snapshots/ghostei-golden/hardware.ini").write_text(f"disk.dataPartition.path = {lab}/userdata.img\n")
    (lab / "multiinstance.lock").touch()
    (stale := lab.parent / ".ghostei-copies-old").mkdir()
    with place_for_copies(find_avd(AVD)) as place, place_for_copies(find_avd(AVD)):
        copy = await copy_avd(find_avd(AVD), place / "0")
        assert str(copy.folder) in (copy.folder / "snapshots/ghostei-golden/hardware.ini").read_text()
        assert f"path={copy.folder}\n" in (copy.home / f"{AVD}.ini").read_text()
        assert not (copy.folder / "multiinstance.lock").exists()
    assert not stale.exists()
    assert not place.exists()


@pytest.mark.parametrize(
    ("emulator", "settings", "message"),
    [
        ("exit 0", {"avd": "Other"}, f"no AVD is named 'Other'; there are {AVD}"),
        (
            "echo 'accel:\n8\n/dev/kvm is not found\naccel'; exit 8",
            {},
            "no hardware acceleration.*/dev/kvm is not found",
        ),
        ("exit 0", {"devices": 1000}, "1000 emulators need about .* of memory"),
        ('[ "$1" = -accel-check ] || { echo "ERROR | snapshot is for another image"; exit 1; }', {}, "another image"),
    ],
)
def test_what_stops_a_launch_is_named(lab, tmp_path, emulator, settings, message):
    settings = {"suite": SUITE, "avd": AVD, "metrics_port": 0, "out": tmp_path / "run", **settings}
    if settings["avd"] == AVD:
        with pytest.raises(UsageError, match="ghostei-engine prepare"):
            ghostei_engine.run(**settings)
    (lab / "snapshots/ghostei-golden").mkdir(parents=True)
    (lab / "config.ini").write_text(f"hw.ramSize={'8G' if 'devices' in settings else 16}\n")
    (tmp_path / "sdk/emulator/emulator").write_text(f"#!/bin/sh\n{emulator}\n")
    with pytest.raises(UsageError, match=message):
        ghostei_engine.run(**settings)
    assert not (tmp_path / "run").exists()
    assert sorted(path.name for path in lab.parent.iterdir()) == [f"{AVD}.avd", f"{AVD}.ini"]


async def test_a_restart_spares_a_program_that_has_only_just_started(tmp_path, timeouts):
    starts = tmp_path / "starts"
    starts.touch()

    async def has_started(times):
        with anyio.fail_after(60):
            while len(starts.read_text().split()) < times:  # noqa: ASYNC110
                await anyio.sleep(0.02)

    line = ["sh", "-c", 'echo $$ >> "$0"; exec sleep 600', str(starts)]
    program = KeptProcess("sleep", line, {}, partial(has_started, 1))
    async with program.kept():
        first = psutil.Process(int(starts.read_text()))
        await program.restart()
        with pytest.raises(psutil.TimeoutExpired):
            await anyio.to_thread.run_sync(first.wait, 0.5)
        timeouts(fresh_process_s=0)
        await program.restart()
        await has_started(2)
        assert has_ended(first)


@pytest.fixture
def prepared_lab(lab):
    Avd(AVD, lab).store(GOLDEN_SNAPSHOT, Phone().snapshots[GOLDEN_SNAPSHOT])
    return lab


def programs(engine_process, word):
    """Those with this argument, less the guardians that were started with their command lines."""
    children = psutil.Process(engine_process.pid).children(recursive=True)
    return [each for each in children if word in (line := each.cmdline()) and "-I" not in line]


@pytest.mark.slow
def test_emulators_and_the_adb_server_are_restarted_and_none_outlives_the_engine(prepared_lab, tmp_path):
    waiting = []

    async def model(_request):
        """Answers only once `waiting` is emptied, so a full `waiting` means that every emulator is at work."""
        waiting.append(turn := object())
        while turn in waiting:  # noqa: ASYNC110 - the test runs in another thread
            await asyncio.sleep(0.02)
        return reply("no-op()")

    def files():
        return {path: path.read_bytes() for path in prepared_lab.rglob("*") if path.is_file()}

    before = files()
    with mock_server_in_thread(model) as server:
        flags = ("--model", "openai/mock", "--base-url", server.url, "--max-steps", 2, "--repeats", 2, "--out", "run")
        with started(*SMALL, "--avd", AVD, "--devices", 4, *flags, cwd=tmp_path) as process:
            wait_until(lambda: len(waiting) == 4)
            for word in ("ghostei_virtual.emulator", "nodaemon"):
                victim = programs(process, word)[0]
                victim.kill()
                wait_until(partial(has_ended, victim))
                waiting.clear()
                wait_until(lambda: len(waiting) == 4)
            everything = psutil.Process(process.pid).children(recursive=True)
            process.kill()
            _, said = process.communicate()
        waiting.clear()
    wait_until(lambda: all(map(has_ended, everything)))
    assert re.findall(r"warning: (emulator|the adb server).* is started again", said) == ["emulator", "the adb server"]
    assert list(prepared_lab.parent.glob(".ghostei-copies-*"))

    with mock_server_in_thread(reply("no-op()")) as server:
        assert engine("resume", "run", "--devices", 2, "--base-url", server.url, cwd=tmp_path).returncode == 0
    assert Counter(episode.status for episode in Results(tmp_path / "run").episodes()) == {"scored": 6}
    assert files() == before
    assert not list(prepared_lab.parent.glob(".ghostei-copies-*"))
