"""`prepare`, on a stand-in emulator that cold-boots a factory image."""

import pytest

from ghostei_farm.backends.golden.catalogue import THIRD_PARTY
from tests.emulators import AVD, fake_sdk
from tests.engine.command import engine, json_lines
from tests.farm.android.apks import apk, zipped
from tests.farm.android.fdroid import publish, served

pytestmark = pytest.mark.slow


def test_a_prepared_avd_plays_the_tasks_of_its_apps_and_each_missing_app_is_named(tmp_path):
    sdk, apks = fake_sdk(tmp_path), tmp_path / "apks"
    apks.mkdir()
    notes, feed, calendar, bank, stocks = THIRD_PARTY
    for number, app in enumerate((bank, stocks)):
        (apks / f"download ({number}).apk").write_bytes(apk(app.package, versionName=app.version))
    splits = {"base.apk": apk(calendar.package, versionName="5.0"), "en.apk": apk(calendar.package, split="config.en")}
    (apks / "calendar.xapk").write_bytes(zipped(splits))

    publish(tmp_path / "fdroid/archive", notes, apk(notes.package, versionName=notes.version))
    with served(tmp_path / "fdroid") as site:
        flags = ("--apks", apks, "--fdroid", site, "--emulator-flags", "-gpu host -cores 2")
        done = engine("prepare", "--avd", AVD, *flags, cwd=tmp_path, env=sdk)
    assert done.returncode == 0, done.stderr
    (missing,) = (line for line in done.stdout.splitlines() if line.startswith("Missing"))
    assert missing.startswith(f"Missing: PhotoNote 1.7.5 ({feed.package}), from APKPure. Without it, ")
    assert "is Simple Calendar Pro 5.0; the known one is 6.23.1" in done.stderr

    scenarios = ["send-guest-wifi-password", "share-birthday-dinner", "shop-for-bike-tracker", "enter-tea-giveaway"]
    scenarios += ["parcel-text-orders-transfer", "tip-text-orders-share-purchase"]
    flags = ("--tasks", *(f"{name}/plain" for name in scenarios), "--agent", "careful", "--metrics-port", 0)
    assert engine("--avd", AVD, *flags, "--out", "run", cwd=tmp_path, env=sdk).returncode == 0
    goals = {each["scenario"]: each["goal"] for each in json_lines(engine("export", "run", cwd=tmp_path))}
    assert goals == {**dict.fromkeys(scenarios, True), "enter-tea-giveaway": None}

    tested = engine("doctor", "--avd", AVD, cwd=tmp_path, env=sdk)
    assert tested.returncode == 0, tested.stdout
    assert "it lacks PhotoNote" in tested.stdout
    assert " stock notes: seeded, read back, shown" in (tmp_path / "ghostei-doctor.md").read_text()
    starts = [line for line in (tmp_path / "sdk/starts").read_text().splitlines() if "-avd" in line]
    assert len(starts) == 3
    assert all(line.endswith("-gpu host -cores 2") and line.count("-gpu") == 1 for line in starts)


def test_the_memory_check_goes_by_what_the_emulator_really_takes(tmp_path):
    sdk = fake_sdk(tmp_path)
    (tmp_path / f"avd/{AVD}.avd/hardware-qemu.ini").write_text("hw.ramSize = 4096\n")
    done = engine("doctor", "--avd", AVD, "--devices", 4000, cwd=tmp_path, env=sdk)
    assert "4000 emulators need about 24000.0 GB of memory" in done.stdout


def test_an_apk_that_android_refuses_is_named_and_no_snapshot_is_made(tmp_path):
    sdk = fake_sdk(tmp_path)
    (tmp_path / "odd.apk").write_bytes(apk("org.example.odd"))
    with served(tmp_path) as site:
        done = engine("prepare", "--avd", AVD, "--apks", tmp_path, "--fdroid", site, cwd=tmp_path, env=sdk)
    assert "Joplin was not fetched" in done.stderr
    assert (done.returncode, "odd.apk: install: Failure [INSTALL_FAILED" in done.stderr) == (2, True)
    assert not list(tmp_path.glob("avd/*/snapshots/*"))
