"""On an emulator a state is seeded slowly once, and from then on copied."""

import asyncio
from dataclasses import replace

import pytest

from ghostei_farm.apps import SEEDS
from ghostei_farm.backends.discovery import attach
from ghostei_farm.backends.policy import Policy
from ghostei_farm.control.seed_copies import copies_for
from ghostei_farm.control.state import read_all_stored_facts, read_stored_facts
from tests.farm.android.devices import as_emulator, attached, record, worker
from tests.phones import AWKWARD_TEXT, play, seed

NOOR = "+12025550142"
STATE = {
    "contacts.people": [{"name": "Noor Haddad", "phone": NOOR}],
    "messages.history": [{"to": NOOR, "body": "Lunch?"}, {"from": NOOR, "body": AWKWARD_TEXT, "unread": True}],
    "notes.notes": [{"title": "Groceries", "body": AWKWARD_TEXT}],
}
CONTACTS = {"contacts.people": STATE["contacts.people"]}


def slow_steps(sent):
    return [service for service in sent if any(word in service for word in ("content insert", "SENDTO", "input tap"))]


async def names(device):
    return [row["name"] for row in (await read_stored_facts(device, CONTACTS))["contacts.people"]]


def change_copyable(monkeypatch, name, **changes):
    monkeypatch.setitem(SEEDS, name, replace(SEEDS[name], copyable=replace(SEEDS[name].copyable, **changes)))


async def test_a_later_episode_gets_the_same_state_by_copies_and_nothing_of_the_last_one(server):
    async with attached(server) as device:
        sent = record(as_emulator(device))
        await seed(device, STATE)
        first, home = await read_all_stored_facts(device), (await device.tree()).xml
        assert slow_steps(sent)
        typing = {"into": {"id": "compose_message_text"}, "text": "Left over"}
        await play(
            device, [{"open": "messages"}, {"tap": "Noor Haddad"}, {"type": typing}, {"tap": {"desc": "Send SMS"}}]
        )
        assert await read_all_stored_facts(device) != first
        sent.clear()
        await seed(device, STATE)
        assert (await read_all_stored_facts(device), (await device.tree()).xml) == (first, home)
        assert slow_steps(sent) == []
        assert "ghostei-copy" not in await device.read("ls /data/local/tmp")
        await seed(device, {"contacts.people": [{"name": "Hugo"}]})
        assert await names(device) == ["Hugo"]


async def test_devices_that_need_one_state_at_once_seed_it_slowly_once():
    with worker("--devices", "3") as server:
        devices = [as_emulator(await attach(server, each, Policy(observer="stock"))) for each in await server.devices()]
        sent = record(devices[0])
        await asyncio.gather(*(seed(device, CONTACTS) for device in devices))
        assert [await names(device) for device in devices] == [["Noor Haddad"]] * 3
        for device in devices:
            device.close()
    assert sum("content://contacts/people" in line for line in slow_steps(sent)) == 1


@pytest.mark.parametrize(
    ("flaw", "cause"),
    [
        ({"databases": ("/data/data/nowhere.db",)}, "lacks what was just seeded"),
        ({"announce": ("false",)}, "exited 1"),
        ({"words": lambda _person: "Nobody"}, "did not show what was copied"),
    ],
)
async def test_a_copy_that_fails_or_is_not_shown_gives_way_to_the_slow_route(
    server, monkeypatch, timeouts, flaw, cause
):
    timeouts(screen_s=0.2)
    change_copyable(monkeypatch, "contacts.people", **flaw)
    async with attached(server) as device:
        sent = record(as_emulator(device))
        for _ in range(2):
            sent.clear()
            await seed(device, CONTACTS)
            assert (await names(device), bool(slow_steps(sent))) == (["Noor Haddad"], True)
        assert cause in copies_for(device).given_up["contacts.people"]
