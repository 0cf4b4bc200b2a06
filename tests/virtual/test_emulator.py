"""The stand-in for the SDK's emulator, and adbd's transport, behind a real adb server."""

import contextlib
import os
import random
import struct
import subprocess
import sys

import adbutils
import pytest

from ghostei_virtual.server.listeners import bind_emulator_ports
from tests.emulators import AVD, fake_sdk
from tests.virtual.companion import open_page, site, tap, texts
from tests.virtual.farm import TIMEOUT_S, Phone, Wire
from tests.virtual.real_adb import adbd_phones, booted, eventually, listed, real_adb_server, started

pytestmark = pytest.mark.slow

EMULATOR = [sys.executable, "-m", "ghostei_virtual.emulator"]
HEADLESS = ["-no-window", "-no-audio", "-no-boot-anim", "-gpu", "swiftshader_indirect", "-no-snapshot-save"]
# Below the ports that the system hands out, so that no connection takes one before the emulator listens on it.
CONSOLE_PORTS = iter(range(24_000, 26_000, 2))
BROWSER, MESSAGES = "com.android.chrome", "com.google.android.apps.messaging"


@pytest.fixture(scope="module")
def server_port(tmp_path_factory):
    with real_adb_server(tmp_path_factory.mktemp("adb")) as port:
        yield port


@pytest.fixture(scope="module")
def remote(tmp_path_factory, server_port):
    with adbd_phones(tmp_path_factory.mktemp("phone"), server_port, 1) as (phone,):
        yield phone


@pytest.fixture
def environment(tmp_path, server_port):
    return os.environ | fake_sdk(tmp_path) | {"ANDROID_ADB_SERVER_PORT": str(server_port)}


def line_for(*flags):
    console, adbd = bind_emulator_ports(CONSOLE_PORTS, adbd=True)
    with console, adbd:
        return [*EMULATOR, "-avd", AVD, "-port", str(console.getsockname()[1]), *HEADLESS, *flags]


def ended(environment, line):
    done = subprocess.run(line, env=environment, capture_output=True, text=True, timeout=TIMEOUT_S, check=False)
    assert done.stderr == ""
    return done.returncode, done.stdout


@contextlib.contextmanager
def emulator(environment, *flags):
    line = line_for(*flags)
    with started(line, env=environment) as process:
        phone = booted(int(environment["ANDROID_ADB_SERVER_PORT"]), f"emulator-{line[line.index('-port') + 1]}")
        yield phone
        assert phone.console("kill").startswith("OK")
        assert process.wait(TIMEOUT_S) == 0


@pytest.mark.parametrize(
    ("flags", "status", "words"),
    [
        (["-list-avds"], 0, f"{AVD}\n"),
        (["-accel-check"], 0, "accel:\n0\n"),
        (["-avd", AVD, "-no-windows"], 1, "unknown option: -no-windows"),
        (["-avd", AVD, "-port", "6001"], 1, "even integer"),
        (["-avd", "Other", "-port", "6000"], 1, "Unknown AVD name [Other]"),
    ],
)
def test_the_flags_that_start_no_phone_say_why(environment, flags, status, words):
    found, output = ended(environment, [*EMULATOR, *flags])
    assert (found, words in output) == (status, True)


def test_a_cold_boot_is_from_the_factory_and_a_saved_snapshot_outlives_the_process(environment):
    with emulator(environment) as phone:
        assert phone.sh("pm list packages -3; settings get global window_animation_scale") == "1.0\n"
        assert phone.console("avd snapshot list") == "There is no snapshot available.\r\nOK\r\n"
        assert "android:id/aerr_wait" in phone.sh("input keyevent BACK; uiautomator dump /dev/tty")
        tap(phone, "Wait")
        assert phone.run(f"monkey -p {BROWSER} 1").status == 251
        assert "Use without" not in phone.sh(f"am start {BROWSER}; uiautomator dump /dev/tty")
        eventually(lambda: "Use without an account" in phone.sh("uiautomator dump /dev/tty"))
        tap(phone, "Use without an account")
        assert f"{BROWSER}:id/negative_button" in phone.sh("uiautomator dump /dev/tty")
        tap(phone, "No thanks")
        assert phone.console("avd snapshot save ..").startswith("KO")
        assert phone.console("avd snapshot save ready").endswith("Reason: UNSUPPORTED_VK_APP\n")
    with emulator(environment, "-feature", "-Vulkan") as phone:
        tap(phone, "Wait")
        phone.sh(f"am start {BROWSER}; sleep 0.5")
        tap(phone, "Use without an account")
        tap(phone, "No thanks")
        phone.sh("echo kept > /sdcard/note")
        assert phone.console("avd snapshot save ready") == "OK\r\n"
        assert "same AVD" in ended(environment, line_for("-read-only"))[1]
    with emulator(environment, "-snapshot", "ready", "-force-snapshot-load", "-read-only") as phone:
        assert phone.sh("cat /sdcard/note") == "kept\n"
        assert "No thanks" not in phone.sh(f"am start {BROWSER}; sleep 0.5; uiautomator dump /dev/tty")
        assert ":id/secondary_action_button" in phone.sh(f"am start {MESSAGES}; sleep 0.5; uiautomator dump /dev/tty")
        assert phone.console("avd snapshot load ready").startswith('KO: Snapshot load is disabled because "-read-only"')


def test_a_damaged_snapshot_is_an_error_when_its_load_is_forced(environment, tmp_path):
    folder = tmp_path / f"avd/{AVD}.avd/snapshots/ready"
    folder.mkdir(parents=True)
    (folder / "virtual-phone.zip").write_text("damaged")
    status, output = ended(environment, line_for("-snapshot", "ready", "-force-snapshot-load"))
    assert (status, "Failed to load snapshot 'ready'" in output) == (1, True)


def test_a_real_server_carries_files_larger_than_a_packet_both_ways(remote):
    data = random.Random(1).randbytes(5 << 20)
    device = adbutils.AdbClient(port=remote.port).device(remote.serial)
    device.sync.push(data, "/sdcard/large")
    assert device.sync.read_bytes("/sdcard/large") == data
    assert remote.run("cat /sdcard/large; exit 3").stdout == data
    assert remote.run("cat; exit 3", b"input").status == 3


def test_a_real_server_opens_the_hosts_side_of_a_reversed_port(remote):
    with site({"/": "<p>Hello from the host</p>"}, remote):
        open_page(remote)
        assert "Hello from the host" in texts(remote)
    open_page(remote)
    assert any("ERR_CONNECTION_REFUSED" in text for text in texts(remote))


def test_a_real_server_loses_the_phone_at_a_load_and_finds_it_again(remote):
    with remote.service("exec:logcat -b events -T 1") as log:
        assert log.readline() == b"--------- beginning of events\n"
        log.readline()
        remote.sh(f"am start {MESSAGES}")
        assert MESSAGES.encode() in log.readline()
        remote.console("avd snapshot load ghostei-golden")
        assert log.closed_by_peer()
    eventually(lambda: listed(remote.port).get(remote.serial) != "device")
    assert "launcher" in booted(remote.port, remote.serial).sh("dumpsys activity top")


def test_adbd_turns_away_a_second_server_and_keeps_the_first(remote):
    with Wire(remote.console_port + 1) as second:
        second.send(struct.pack("<4s5I", b"CNXN", 0x01000001, 4096, 0, 0, 0xB1A7B1BC))
        assert second.closed_by_peer()
    assert Phone(remote.port, remote.serial).sh("echo still") == "still\n"
