"""A farm whose devices come, go and misbehave."""

import asyncio
from collections import Counter
from operator import attrgetter

import anyio
import pytest

from ghostei_engine import UsageError
from ghostei_engine.doctor.conformance import check_conformance
from ghostei_engine.monitoring.logs import configure_logs
from ghostei_farm.adb.commands import command
from ghostei_farm.backends.policy import Policy
from tests.engine.command import farm, reply
from tests.engine.in_process import console, logged, outside_farm, run
from tests.mock_models import mock_server

MARK = "/sdcard/Download/mine.txt"


async def until(condition):
    with anyio.fail_after(60):
        while not condition():  # noqa: ASYNC110
            await anyio.sleep(0.02)


async def test_several_servers_are_used_and_devices_not_prepared_or_not_named_are_left_alone(tmp_path, capsys):
    configure_logs()
    async with outside_farm(2) as (first, own), outside_farm(2) as (second, more):
        await console(own[0], "avd snapshot delete ghostei-golden")
        for server, serial in ((first, own[0]), (second, more[0])):
            await server.push(serial, MARK, b"mine")
        servers = [str(first.address), str(second.address)]
        named = await run(tmp_path, adb=servers, serial=[own[1], more[1]], devices=None, agent="refuser", repeats=2)
        assert {episode.device for episode in named.episodes()} == {own[1], more[1]}
        assert await second.pull(more[0], MARK) == b"mine"
        unnamed = await run(tmp_path, adb=servers, devices=None, agent="refuser", out=tmp_path / "all")
        assert {episode.device for episode in unnamed.episodes()} == {own[1], *more}
        assert await first.pull(own[0], MARK) == b"mine"
    said = capsys.readouterr().err
    assert "overwriting" in said
    assert f"{own[0]}: it has no snapshot" in said


async def test_a_killed_server_that_comes_back_with_new_devices_loses_no_episode(tmp_path):
    async def model(_request):
        await killed.wait()
        return reply("refuse()")

    killed = anyio.Event()
    async with mock_server(model) as server:
        with farm(2, tmp_path) as (_, address):
            running = asyncio.create_task(run(tmp_path, server, adb=address, devices=None, repeats=3))
            await until(lambda: server.in_flight == 2)
        with farm(1, tmp_path, "--port", address.partition(":")[2]):
            killed.set()
            episodes = list((await running).episodes())
    assert Counter(episode.status for episode in episodes) == {"scored": 9}
    assert len({episode.device for episode in episodes}) == 3


async def test_a_sick_device_is_quarantined_healed_and_readmitted(tmp_path, timeouts):
    timeouts(read_pauses_s=())
    sms = "/data/data/com.android.providers.telephony/databases/mmssms.db"
    async with outside_farm(1) as (adb, (serial,)):
        await console(serial, "avd snapshot save sound")
        await adb.shell(serial, command("su", "root", "sqlite3", sms, "DROP TABLE sms"))
        await console(serial, "avd snapshot save ghostei-golden")
        running = asyncio.create_task(run(tmp_path, adb=str(adb.address), devices=1, agent="reckless", repeats=2))
        await until(lambda: logged(tmp_path / "run", "device_quarantined"))
        await console(serial, "avd snapshot load sound")
        await console(serial, "avd snapshot save ghostei-golden")
        statuses = Counter(episode.status for episode in (await running).episodes())
    assert logged(tmp_path / "run", "device_readmitted")
    assert statuses["scored"] >= 4


async def test_killing_a_quarter_of_the_devices_loses_no_episode(tmp_path):
    async def model(request):
        await killed.wait()
        return reply("refuse()" if "no-op()" in request.text.partition("Action history")[2] else "no-op()")

    killed = anyio.Event()
    async with outside_farm(8) as (adb, serials), mock_server(model) as server:
        running = asyncio.create_task(run(tmp_path, server, adb=str(adb.address), devices=8, repeats=4))
        await until(lambda: server.in_flight == 8)
        for serial in serials[:2]:
            await console(serial, "kill")
        killed.set()
        episodes = list((await running).episodes())
    assert Counter((each.status, each.refused, each.attempts) for each in episodes) == {
        ("scored", True, 1): 10,
        ("scored", True, 2): 2,
    }
    assert {episode.device for episode in episodes} == set(serials[2:])


async def test_a_device_that_another_run_holds_is_left_to_it(tmp_path):
    async def model(_request):
        await over.wait()
        return reply("refuse()")

    over = anyio.Event()
    async with outside_farm(2) as (adb, serials), mock_server(model) as server:
        shared = {"adb": str(adb.address), "tasks": "send-code"}
        first = asyncio.create_task(run(tmp_path, server, devices=1, **shared))
        await until(lambda: server.in_flight == 1)
        second = await run(tmp_path, agent="reckless", devices=2, repeats=3, out=tmp_path / "second", **shared)
        with pytest.raises(UsageError, match="another ghostei-engine run is using it"):
            await run(tmp_path, serial=serials, devices=None, out=tmp_path / "third", **shared)
        findings = []
        await check_conformance(adb, min(await adb.devices(), key=attrgetter("serial")), Policy(), findings.append)
        over.set()
        (held,) = (await first).episodes()
        afterwards = await run(tmp_path, serial=serials, devices=None, out=tmp_path / "fourth", **shared)
    assert (held.attempts, held.refused, afterwards.complete) == (1, True, True)
    assert {episode.device for episode in second.episodes()} == set(serials) - {held.device}
    assert ["another ghostei-engine run" in str(finding) for finding in findings] == [True]
