"""Retail phones, and what every phone says of its network and its packages."""

import re

import pytest

from tests.farm.android.apks import apk
from tests.virtual.farm import Wire, running_farm

NOTES = "net.cozic.joplin"
NOTES_DB = f"/data/data/{NOTES}/databases/joplin.sqlite"


def test_a_retail_phone_is_on_usb_with_no_root_and_no_tie_to_the_world(tmp_path):
    with running_farm(tmp_path, 2, flags=["--physical", "1"]) as farm:
        emulator, phone = farm.phones()
        assert re.search(rf"^{phone.serial} +device usb:1-1 product:", farm.query("host:devices-l")[1], re.MULTILINE)
        assert farm.query("host-usb:get-serialno")[1] == phone.serial
        assert farm.query("host-local:get-serialno")[1] == emulator.serial
        assert [phone.run(line).status for line in ("su root id", "sqlite3 /sdcard/a.db .tables")] == [127, 127]
        with phone.service("root:") as wire:
            assert wire.read() == b"adbd cannot run as root in production builds\n"
        assert not re.search("qemu|ghostei_virtual|userdebug", phone.sh("getprop"))
        assert phone.sh("getprop gsm.sim.state; ip route") == "ABSENT,ABSENT\n"
        assert "Accounts: 0\n" in phone.sh("dumpsys account")
        assert "Active default network: none\n" in phone.sh("dumpsys connectivity")


def test_a_retail_phone_shows_the_ties_that_it_was_given(tmp_path):
    with running_farm(tmp_path, 1, flags=["--physical", "1", "--phone-has", "sim,account,network"]) as farm:
        said = farm.phones()[0].sh("getprop gsm.sim.state; dumpsys account; dumpsys connectivity; ip route")
    assert all(words in said for words in ("LOADED,ABSENT", "Accounts: 1", "default network: 100", "dev wlan0"))


def test_an_unreadable_phone_gives_no_answer_about_its_ties(tmp_path):
    with running_farm(tmp_path, 1, flags=["--physical", "1", "--phone-has", "unreadable"]) as farm:
        said = farm.phones()[0].run("getprop gsm.sim.state; dumpsys account; dumpsys connectivity; ip route")
    assert (said.stdout.count(b"DUMP TIMEOUT"), said.status) == (2, 1)
    assert not re.search(b"ABSENT|Accounts|default network", said.stdout)


@pytest.mark.parametrize(
    ("line", "links"),
    [
        ("true", ["wlan0", "rmnet0"]),
        ("svc wifi disable", ["rmnet0"]),
        ("svc wifi disable; svc data disable", []),
        ("cmd connectivity airplane-mode enable", []),
    ],
)
def test_the_network_follows_the_radios(phone, line, links):
    assert re.findall(r"dev (\w+)", phone.sh(f"{line}; ip route")) == links
    assert ("Active default network: none" in phone.sh("dumpsys connectivity")) == (not links)


def test_a_disabled_app_is_listed_but_does_not_start_until_a_load(phone):
    assert phone.sh(f"pm disable-user {NOTES}") == f"Package {NOTES} new state: disabled-user\n"
    assert phone.sh("pm list packages -d cozic") == f"package:{NOTES}\n"
    assert phone.run(f"monkey -p {NOTES} 1").status == 252
    phone.console("avd snapshot load ghostei-golden")
    assert phone.run(f"monkey -p {NOTES} 1").status == 0


def test_clearing_an_app_takes_its_runtime_permissions(phone):
    companion = "dev.ghostei.companion"
    assert "POST_NOTIFICATION: allow" in phone.sh(f"appops get {companion}")
    assert phone.sh(f"pm clear {companion}; appops get {companion}") == "Success\nSYSTEM_ALERT_WINDOW: allow\n"


def install_splits(phone, *apks):
    session = re.search(r"\[(\d+)\]", phone.sh("cmd package install-create -r"))[1]
    for data in apks:
        assert phone.sh(f"cmd package install-write -S {len(data)} {session} a.apk -", data).startswith("Success")
    return phone.run(f"cmd package install-commit {session}").stdout.decode()


def test_an_app_installed_from_splits_has_no_database_until_it_is_launched(phone):
    phone.sh(f"pm uninstall {NOTES}")
    split = apk(NOTES, split="config.en")
    assert install_splits(phone, split).startswith("Failure [INSTALL_FAILED_INVALID_APK")
    assert install_splits(phone, apk(NOTES), split) == "Success\n"
    assert phone.run(f"su root test -e {NOTES_DB}").status == 1
    phone.sh(f"monkey -p {NOTES} 1")
    assert phone.sql(NOTES_DB, "SELECT title FROM folders") == "Notebook\n"


def test_a_port_that_nothing_serves_is_refused(phone):
    with Wire(phone.port) as wire:
        assert wire.request(f"host:transport:{phone.serial}") == b"OKAY"
        assert (wire.request("tcp:80"), wire.framed()) == (b"FAIL", "closed")
