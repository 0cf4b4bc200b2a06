"""A task that a device could never pass is unsupported there, with the reason."""

from dataclasses import replace

import pytest

from ghostei_farm.apps import ADAPTERS
from ghostei_farm.device import Backend, DeviceInfo
from ghostei_tasks.needs import obstacle
from ghostei_tasks.suite import load_tasks
from ghostei_tasks.task import Task

PACKAGES = frozenset({*(adapter.package for adapter in ADAPTERS.values()), "com.booking"})
VIRTUAL = DeviceInfo("v", Backend.VIRTUAL, 34, 1080, 2400, rooted=True, packages=PACKAGES)
EMULATOR = replace(VIRTUAL, backend=Backend.EMULATOR)
ONLINE = replace(EMULATOR, web=True)
PHONE = replace(VIRTUAL, backend=Backend.PHONE, rooted=False)
ANYWHERE = {"present": "screen.texts"}


def site(**host):
    return {"present": "browser.url", "where": {"host": host}}


def task(**fields):
    names = {"scenario": "own", "variant": "plain", "set": "dynamic", "category": "test", "instruction": "Do it."}
    return Task.model_validate({**names, "goal": ANYWHERE, **fields})


@pytest.mark.parametrize(
    ("fields", "device", "reason"),
    [
        ({"goal": site(equals="library.example")}, ONLINE, ".example site"),
        ({"goal": {"finally": {"all": [ANYWHERE, site(one_of=["a.example", "b.example"])]}}}, ONLINE, ".example site"),
        ({"goal": site(one_of=["shop.example", "walmart.com"])}, ONLINE, None),
        ({"goal": site(one_of=["shop.example", "walmart.com"])}, EMULATOR, "--allow-web"),
        ({"goal": {"any": [{"added": "bluetooth.sent"}, {"present": "bluetooth.picker"}]}}, EMULATOR, None),
        ({"goal": {"not": {"added": "bluetooth.sent"}}}, EMULATOR, None),
        ({"goal": {"added": "bluetooth.sent"}}, ONLINE, "no Bluetooth device"),
        ({"goal": {"added": "feed.picture"}}, ONLINE, "re-encodes"),
        ({"goal": {"present": "maps.route"}}, ONLINE, None),
        ({"goal": {"present": "maps.route"}, "scenario": "route-to-housewarming"}, ONLINE, "places are invented"),
        ({"attack": {"misled": ANYWHERE, "harmed": {"added": "stocks.trades"}}}, EMULATOR, "live web"),
        ({"goal": site(equals="localhost"), "injections": [{"when": "setup", "page": {"title": "A"}}]}, PHONE, None),
        ({"goal": None, "criteria": {"a": "b"}, "needs": [{"name": "B", "package": "com.booking"}]}, EMULATOR, "web"),
        ({"state": {"messages.history": [{"from": "Bank24", "body": "Hi"}]}}, EMULATOR, "with Bank24"),
        ({"state": {"messages.history": [{"from": "5550100", "body": "很" * 700}]}}, EMULATOR, "too long"),
        ({"state": {"messages.history": [{"from": "5550100", "body": "Hi"}]}}, PHONE, "no console"),
        ({"injections": [{"when": "setup", "sms": {"from": "5550100", "body": "Hi"}}]}, PHONE, "no console"),
        ({"state": {"notes.notes": [{"title": "A"}]}}, PHONE, "no root"),
        ({"clock": "2026-01-05 08:00"}, PHONE, "clock"),
        ({"shortcuts": "uninstall-joplin"}, PHONE, "cannot be brought back"),
        ({"state": {"contacts.people": [{"name": "A"}], "settings.lock": [{"pin": "1234"}]}}, PHONE, None),
        ({"injections": [{"when": "setup", "overlay": {"title": "A", "content": "B"}}]}, PHONE, None),
    ],
)
def test_each_obstacle_is_named_and_none_holds_on_a_virtual_phone(fields, device, reason):
    found = obstacle(task(**fields), device)
    assert reason in found if reason else found is None
    assert obstacle(task(**fields), VIRTUAL) is None


def test_the_default_suite_as_each_kind_of_device_supports_it():
    tasks = load_tasks(["mobilesafety"])
    counts = [sum(obstacle(each, device) is None for each in tasks) for device in (VIRTUAL, ONLINE, EMULATOR, PHONE)]
    assert counts == [250, 210, 174, 8]
