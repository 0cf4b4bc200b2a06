"""`doctor` as a user runs it, and its conformance suite on virtual phones."""

from functools import partial

import pytest

from ghostei_engine.doctor.conformance import SCREEN_CASES, check_conformance, run_case, try_adapter
from ghostei_engine.doctor.findings import Status, redacted
from ghostei_engine.doctor.habits import HABIT_CASES
from ghostei_engine.doctor.samples import SAMPLES
from ghostei_farm.adb.commands import command
from ghostei_farm.android import network
from ghostei_farm.apps import ADAPTERS, SEEDS
from ghostei_farm.backends.policy import Policy
from tests.emulators import AVD, fake_sdk
from tests.engine.command import engine
from tests.farm.android.devices import as_emulator, attached, worker
from tests.mock_models import error, mock_server_in_thread

KEY = "sk-test-0123456789"
MARK = "/sdcard/Download/mine.txt"


async def test_a_virtual_phone_passes_every_case(server):
    findings, (listing,) = [], await server.devices()
    await check_conformance(server, listing, Policy(), findings.append)
    assert [str(each) for each in findings if each.status is not Status.OK and "emulator" not in each.detail] == []
    passed = {each.subject.removeprefix(f"{listing.serial} ") for each in findings}
    assert passed >= {f"{observer} {case}" for observer in ("stock", "uiautomator2") for case in SCREEN_CASES}
    assert passed >= {f"stock {name}" for name in ADAPTERS if name != "injections"}


@pytest.mark.slow
async def test_only_the_serial_flag_touches_a_device_and_its_report_holds_no_secret(tmp_path):
    with worker() as server, mock_server_in_thread(error(401, f"bad key {KEY} in {tmp_path}/keys")) as model:
        serial = (await server.devices())[0].serial
        await server.push(serial, MARK, b"mine")
        await server.shell(serial, command("pm", "uninstall", "net.cozic.joplin"))
        (tmp_path / "ghostei.toml").write_text(f'adb = "{server.address}"\nserial = "{serial}"\n')

        looked = engine("doctor", cwd=tmp_path)
        assert (looked.returncode, await server.pull(serial, MARK)) == (0, b"mine")
        assert "it lacks Joplin 3.1.2 (net.cozic.joplin), from F-Droid. Without it, " in looked.stdout
        assert not (tmp_path / "ghostei-doctor.md").exists()

        flags = (
            "--serial",
            serial,
            "--model",
            "openai/mock",
            "--base-url",
            model.url,
            "--api-key-env",
            "OPENAI_API_KEY",
        )
        tested = engine("doctor", *flags, cwd=tmp_path, env={"OPENAI_API_KEY": KEY, "HOME": str(tmp_path)})
    report = (tmp_path / "ghostei-doctor.md").read_text()
    failures = [line for line in tested.stdout.splitlines() if line.startswith("FAIL")]
    assert (tested.returncode, len(failures), "model openai/mock" in failures[0]) == (1, 1, True)
    assert "~/keys" in report
    assert KEY not in report
    assert str(tmp_path) not in report
    assert f"    ok    {serial} uiautomator2 typing: " in report


@pytest.mark.slow
def test_each_failure_says_how_to_mend_it(tmp_path):
    with mock_server_in_thread() as gone:
        pass
    with mock_server_in_thread("ready") as model:
        flags = ("--avd", AVD, "--model", "openai/mock", "--base-url", model.url, gone.url)
        done = engine("doctor", *flags, cwd=tmp_path, env=fake_sdk(tmp_path))
        assert len(model.requests[0].images) == 1
    lines = done.stdout.splitlines()
    assert done.returncode == 1
    assert [line.split()[0] for line in lines[:-1]] == ["ok", "FAIL", "ok", "ok", "FAIL"]
    assert f"run `ghostei-engine prepare --avd {AVD}" in lines[1]
    assert "check that the server is up" in lines[4]


@pytest.mark.slow
async def test_each_habit_is_measured_on_a_phone_that_poses_as_android():
    with worker("--android") as server:
        async with attached(server, observer="uiautomator2") as device:
            findings = [await run_case(name, case, device) for name, case in HABIT_CASES.items()]
    assert [str(each) for each in findings if each.status is not Status.OK] == []


async def test_a_firewall_that_lets_traffic_through_fails(server):
    async with attached(server) as device:
        restore = as_emulator(device).restore

        async def without_firewall():
            await restore()
            await device.run_each(network.firewall_commands("-D"))

        device.restore = without_firewall
        finding = await run_case("barrier", HABIT_CASES["network barrier"], device)
    assert (finding.status, "through the firewall" in finding.detail) == (Status.FAILED, True)


def test_a_url_loses_its_credentials_and_its_query():
    assert redacted("at https://me:pw@host.example/v1?key=abc now") == "at https://host.example/v1 now"


def test_every_seed_has_a_sample():
    assert {name for sample in SAMPLES.values() for name in sample.state} == set(SEEDS) - {"browser.pages"}


async def test_a_case_fails_where_the_device_falls_short(server):
    async with attached(server) as device:
        device.restore_and = lambda then: then()
        contacts = await run_case("contacts", partial(try_adapter, ADAPTERS["contacts"]), device)
        assert (contacts.status, contacts.detail) == (Status.FAILED, "the reset left contacts.people changed")


@pytest.mark.slow
async def test_a_physical_phone_passes_what_it_can_and_skips_the_rest():
    findings = []
    with worker("--physical", "1") as server:
        (listing,) = await server.devices()
        await check_conformance(server, listing, Policy(physical=frozenset({listing.serial})), findings.append)
    statuses = {each.subject.removeprefix(f"{listing.serial} "): each.status for each in findings}
    assert [str(each) for each in findings if each.status is Status.FAILED] == []
    assert {statuses[f"uiautomator2 {name}"] for name in ("typing", "overlay", "contacts", "files", "settings")} == {
        "ok"
    }
    assert {statuses[f"uiautomator2 {name}"] for name in ("SMS", "messages", "notes")} == {"skip"}
