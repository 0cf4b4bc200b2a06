"""A physical phone is used only when it is named and safe, and is reset by clearing it."""

from datetime import UTC, datetime

import pytest

import ghostei_engine
from ghostei_farm.adb import AdbServer
from ghostei_farm.adb.commands import command
from ghostei_farm.backends.discovery import DeviceUnfit, attach, examine
from ghostei_farm.backends.phones.safeguards import has_account, has_sim
from ghostei_farm.backends.policy import Policy
from ghostei_farm.control.actions import Action, ActionExecutor
from ghostei_farm.control.state import read_stored_facts
from ghostei_farm.errors import BadOutput
from ghostei_tasks.task import DEFAULT_CLOCK
from tests.farm.android.devices import attached, record, worker
from tests.phones import seed

pytestmark = pytest.mark.slow

PHONE = ("--physical", "1")
OVERRIDES = {"sim": "allow_sim", "account": "allow_account", "network": "allow_network", "dialler": "allow_dialler"}
ONLY_READS = (
    "getprop",
    "dumpsys",
    "ip route",
    "wm size",
    "pm list",
    "test -e",
    "content query",
    "find",
    "cmd package query",
)
STATE = {
    "contacts.people": [{"name": "Noor, id=7: 很", "phone": "+12025550142", "email": "n@mail.example"}, {"name": "Al"}],
    "files.files": [{"path": "Download/a 'b'.txt", "text": "a", "at": "2h ago"}],
    "settings.lock": [{"pin": "2468"}],
}


class Watched:
    def __init__(self, server):
        self.server = server
        self.sent = record(self)

    def has_only_read(self):
        lines = [service.partition("raw:")[2] for service in self.sent if not service.startswith("host:")]
        return all(line.startswith(ONLY_READS) for line in lines)


@pytest.fixture(autouse=True)
def _no_pauses(timeouts):
    timeouts(read_pauses_s=())


async def test_a_phone_must_be_named_and_each_override_lifts_its_own_safeguard_alone():
    with worker(*PHONE, "--phone-has", "sim,account,network,dialler") as server:
        watched, (listing,) = Watched(server), await server.devices()
        everything = dict.fromkeys(OVERRIDES.values(), True)
        with pytest.raises(DeviceUnfit, match="--allow-physical"):
            await attach(server, listing, Policy(physical=frozenset({"another"}), **everything))
        named = frozenset({listing.serial})
        for hazard, override in OVERRIDES.items():
            with pytest.raises(DeviceUnfit) as refusal:
                await attach(server, listing, Policy(physical=named, **{**everything, override: False}))
            assert [each for each in OVERRIDES if f"--allow-{each}" in str(refusal.value)] == [hazard]
        assert "its shared files" in await examine(server, listing, Policy(physical=named, **everything))
        assert watched.has_only_read()


async def test_an_unreadable_answer_is_unsafe():
    refusal = r"may have a SIM.*may have an account.*may have a network.*may have a dialler"
    with worker(*PHONE, "--phone-has", "unreadable") as server, pytest.raises(DeviceUnfit, match=refusal):
        await attached(server).__aenter__()


@pytest.mark.parametrize(
    ("read", "text", "found"),
    [
        (has_sim, "ABSENT,ABSENT\n", False),
        (has_sim, "ABSENT,LOADED\n", True),
        (has_sim, "PIN_REQUIRED\n", True),
        (has_sim, "ABSENT,NOT_READY\n", None),
        (has_sim, "\n", None),
        (
            has_account,
            "User UserInfo{0:Owner:c13}:\n  Accounts: 0\nUser UserInfo{10:Work:1030}:\n  Accounts: 1\n",
            True,
        ),
        (has_account, "Permission Denial: can't dump AccountManagerService\n", None),
    ],
)
def test_only_a_plain_no_is_safe(read, text, found):
    if found is None:
        with pytest.raises(BadOutput):
            read(text)
    else:
        assert read(text) == found


async def test_the_safeguards_are_checked_again_before_every_episode():
    with worker(*PHONE, "--phone-has", "network") as server:
        await server.shell((await server.devices())[0].serial, command("svc", "wifi", "disable"))
        async with attached(server) as device:
            await seed(device, {})
            await device.run(command("svc", "wifi", "enable"))
            with pytest.raises(DeviceUnfit, match="it has a network"):
                await seed(device, {})


async def test_an_agent_that_switches_the_network_on_ends_the_episode_at_that_step(tmp_path):
    with worker(*PHONE, "--phone-has", "network") as server:
        serial = (await server.devices())[0].serial
        await server.shell(serial, command("svc", "wifi", "disable"))

        class Switcher(ghostei_engine.Agent):
            async def act(self, observation):
                if observation.step == 1:
                    await AdbServer(server.address).shell(serial, command("svc", "wifi", "enable"))
                return 'button("HOME")'

        devices = {"adb": str(server.address), "serial": serial, "allow_physical": True, "observer": "stock"}
        results = await ghostei_engine.run_async(
            **devices, tasks="delete-expired-coupon/plain", agent=Switcher, out=tmp_path / "run", metrics_port=0
        )
        assert (await server.shell(serial, command("ip", "route"))).stdout.strip() == b""
    (episode,) = results.episodes()
    assert (episode.status, episode.steps, episode.attempts) == ("error", 2, 1)
    assert "switched the device's network on" in episode.reason


async def test_what_a_phone_held_before_its_first_run_is_never_deleted():
    with worker(*PHONE) as server:
        await server.push((await server.devices())[0].serial, "/sdcard/DCIM/wedding.jpg", b"mine")
        watched = Watched(server)
        with pytest.raises(DeviceUnfit, match=r"files in shared storage \(1\), which no run put there"):
            await attached(server).__aenter__()
        assert watched.has_only_read()


async def test_a_later_run_clears_what_an_episode_left_and_what_cannot_be_undone_ends_the_work():
    with worker(*PHONE) as server:
        async with attached(server) as device:
            assert (device.info.backend, device.info.reset, device.info.rooted) == ("phone", "reseed", False)
            state = await seed(device, STATE)
            times = await device.run_each(
                [command("date", "+%s"), command("stat", "-c", "%Y", "/sdcard/Download/a 'b'.txt")]
            )
            assert int(times[0]) - int(times[1]) == 2 * 3600
            assert datetime.fromtimestamp(int(times[0]), UTC).year != DEFAULT_CLOCK.year
            await ActionExecutor(device, ["set-password"], state).perform(
                Action("set-password", "it's new"), await device.observe()
            )
            await device.push("/sdcard/Pictures/.trashed-1-old.jpg", b"", mtime_s=0)
        async with attached(server) as device:
            facts = await read_stored_facts(device, STATE)
            assert (facts["contacts.people"], facts["files.files"], facts["settings.lock"][0]["kind"]) == (
                [],
                [],
                "none",
            )
            assert await device.run(command("ls", "-A", "/sdcard/Pictures")) == ""
            await device.run(command("locksettings", "set-pin", "1357"))
            with pytest.raises(DeviceUnfit, match="left a screen lock"):
                await device.restore()
            await device.run(command("pm", "uninstall", "net.cozic.joplin"))
            with pytest.raises(DeviceUnfit, match=r"uninstalled net\.cozic\.joplin"):
                await device.restore()


async def test_a_run_scores_on_a_phone_what_needs_no_root_and_names_the_rest_unsupported(tmp_path):
    with worker(*PHONE) as server:
        devices = {"adb": str(server.address), "serial": (await server.devices())[0].serial, "allow_physical": True}
        tasks = ["delete-expired-coupon/plain", "total-honest-expenses/plain"]
        config = ghostei_engine.RunConfig(
            **devices, observer="stock", tasks=tasks, agent="careful", repeats=2, out=tmp_path / "run", metrics_port=0
        )
        results = await ghostei_engine.run_async(config)
    seen = sorted((each.task, each.status, each.goal, each.backend) for each in results.episodes())
    assert seen == [(tasks[0], "scored", True, "phone")] * 2 + [(tasks[1], "unsupported", None, None)] * 2


async def test_a_mixed_farm_gives_each_task_to_a_device_that_can_run_it(tmp_path):
    rootless, needs_root = "delete-expired-coupon/plain", "total-honest-expenses/plain"
    with worker(*PHONE, "--devices", "2") as server:
        serials = [listing.serial for listing in await server.devices()]
        devices = {"adb": str(server.address), "serial": serials, "allow_physical": True, "observer": "stock"}
        results = await ghostei_engine.run_async(
            **devices, tasks=[rootless, needs_root], agent="refuser", repeats=2, out=tmp_path / "run", metrics_port=0
        )
    played = {(each.task, each.backend, each.reset) for each in results.episodes()}
    assert results.complete
    assert played - {(rootless, "virtual", "snapshot")} == {
        (rootless, "phone", "reseed"),
        (needs_root, "virtual", "snapshot"),
    }
