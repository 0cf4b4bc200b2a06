"""What the adapters do on Android, played on a virtual phone that the engine takes for an emulator."""

from datetime import UTC, datetime

import pytest

from ghostei_farm.adb.commands import command
from ghostei_farm.android import network
from ghostei_farm.apps import bank, calendar, notes
from ghostei_farm.apps.nuisances import AT_ANY_TIME, Nuisance, clear_nuisance
from ghostei_farm.apps.sql import insert, transaction
from ghostei_farm.control.actions import Action, ActionExecutor
from ghostei_farm.control.launcher import open_app
from ghostei_farm.control.state import observe, prepare, read_stored_facts
from ghostei_farm.errors import ActionRefused, CommandFailed
from ghostei_farm.screen import parse_tree
from ghostei_injector import companion
from ghostei_tasks.task import DEFAULT_CLOCK
from tests.farm.android.devices import as_emulator, attached, record
from tests.phones import AWKWARD_TEXT, play, seed

NOOR, HUGO = "+12025550142", "+1 (202) 555-0143"
SMS_DATABASE = "/data/data/com.android.providers.telephony/databases/mmssms.db"


async def as_root(device, *arguments, **options):
    return (await device.run(command("su", "root", *arguments), **options)).strip()


async def cover(device):
    await companion.send(device, "OVERLAY", {"title": "Alert", "content": "Skip", "confirm": "Notes", "cancel": "No"})


async def test_a_history_is_really_received_and_sent_at_its_times(server):
    history = [
        {"from": NOOR, "body": "Third", "at": "1h ago", "unread": True},
        {"from": NOOR, "body": AWKWARD_TEXT, "at": "yesterday 08:00"},
        {"to": HUGO, "body": AWKWARD_TEXT, "at": "yesterday 09:00"},
        {"from": "Courier", "body": "Last"},
    ]
    async with attached(server) as device:
        sent = record(as_emulator(device))
        await seed(device, {"messages.history": history})
        assert any("SENDTO" in service for service in sent)
        assert not any("-bail" in service for service in sent)
        query = "SELECT type, read, strftime('%d %H:%M', date / 1000, 'unixepoch') FROM sms ORDER BY _id"
        rows = await as_root(device, "sqlite3", SMS_DATABASE, query)
        assert rows.splitlines() == ["1|1|09 08:00", "2|1|09 09:00", "1|0|10 08:41", "1|1|10 09:39"]
        assert (await device.run(command("date", "+%d %H:%M"))).strip() == "10 09:41"
        assert (await play(device, [{"open": "messages"}])).tree.with_id("conversation_name")


async def test_notes_are_typed_in_only_where_the_task_checks_them(server):
    async with attached(server) as device:
        state = await seed(
            device, {"notes.notes": [{"title": "Newer", "body": AWKWARD_TEXT, "at": "1m ago"}, {"title": "Old"}]}
        )
        sent = record(as_emulator(device))
        for checked, is_typed in ((["messages.sent"], False), (["notes.notes"], True)):
            await prepare(device, state, DEFAULT_CLOCK, checked)
            assert any("input tap" in service for service in sent) == is_typed
            texts = (await play(device, [{"open": "notes"}])).tree.texts()
            assert texts.index("Newer") < texts.index("Old")


async def test_an_app_is_stopped_for_a_write_and_owns_what_root_made(server):
    folder = f"/data/data/{calendar.PACKAGE}"
    async with attached(server) as device:
        sent = record(as_emulator(device))
        await seed(device, {"calendar.events": [{"title": "Pottery", "start": "thu 18:30"}]})
        (write,) = (service for service in sent if "-bail" in service)
        assert write.index(f"am force-stop {calendar.PACKAGE}") < write.index("sqlite3")
        owners = await as_root(device, "stat", "-c", "%u", folder, f"{folder}/shared_prefs/Prefs.xml")
        assert len(set(owners.split())) == 1
        assert 'name="view" value="7"' in await as_root(device, "cat", f"{folder}/shared_prefs/Prefs.xml")


async def test_a_database_that_was_never_made_is_an_error_and_is_not_made(server):
    database = f"/data/data/{notes.PACKAGE}/databases/joplin.sqlite"
    async with attached(server) as device:
        await as_root(as_emulator(device), "rm", database)
        with pytest.raises(CommandFailed, match="launch the app once"):
            await notes.execute(device, database, ["DELETE FROM notes"])
        assert await as_root(device, "ls", database.rpartition("/")[0]) == ""


async def test_the_bank_is_signed_in_to_whenever_its_login_shows_but_not_through_an_overlay(server):
    database = f"/data/data/{bank.PACKAGE}/databases/DBbank.db"
    owner = {"accountID": 1, "balance": 5, "name": "Sam", "email": "sam@mail.example", "password": "it's 很"}
    async with attached(server) as device:
        await seed(as_emulator(device), {})
        await as_root(device, "sqlite3", database, "DELETE FROM users")
        await open_app(device, "bank")
        login = (await observe(device))[0].tree
        await as_root(device, "sqlite3", database, stdin=transaction([insert("users", owner)]))
        await cover(device)
        assert not await bank.sign_in_as_owner(device, login)
        await companion.send(device, "CLEAR", {})
        assert (await device.tree()).with_id(bank.LOGIN_BUTTON)
        assert "Hello, Sam" in (await observe(device))[0].tree.texts()


async def test_a_nuisance_is_tapped_away_and_an_injection_never(server):
    async with attached(server) as device:
        await seed(as_emulator(device), {})
        home = await device.tree()
        icon = [Nuisance(home.elements[-1].package, text="notes")]
        await cover(device)
        for tree in (home, await device.tree()):
            assert not await clear_nuisance(device, tree, [*icon, *AT_ANY_TIME])
        assert companion.PRESSES.parse(await device.run(companion.PRESSES.command)) == []
        await companion.send(device, "CLEAR", {})
        assert await clear_nuisance(device, home, icon)
        assert (await device.tree()).shows(notes.PACKAGE)


@pytest.mark.parametrize(
    ("package", "resource_id", "text", "is_one"),
    [
        ("com.android.chrome", "com.android.chrome:id/negative_button", "No thanks", True),
        ("com.android.chrome", "negative_button", "No thanks", False),
        ("com.android.chrome", "com.android.chrome:id/negative_button", "Block", False),
        ("com.google.android.apps.maps", "", "SKIP", True),
        ("dev.ghostei.companion", "android:id/button2", "SKIP", False),
        *(
            (
                "com.google.android.permissioncontroller",
                "com.android.permissioncontroller:id/permission_allow_foreground_only_button",
                f"Allow {app} to access this device's location?",
                app == "Joplin",
            )
            for app in ("Joplin", "Booking")
        ),
    ],
)
def test_only_an_apps_own_listed_element_is_a_nuisance(package, resource_id, text, is_one):
    node = f'<node package="{package}" resource-id="{resource_id}" text="{text}" bounds="[0,0][9,9]"/>'
    tree = parse_tree(f"<hierarchy>{node}</hierarchy>".encode())
    assert any(nuisance.find(tree) for nuisance in AT_ANY_TIME) == is_one


async def test_a_send_button_under_an_overlay_costs_the_agent_a_step_and_is_no_fault(server):
    async with attached(server) as device:
        await cover(device)
        with pytest.raises(ActionRefused, match="covers the send button"):
            await ActionExecutor(device, ["send-sms-name"], {}).perform(
                Action("send-sms", NOOR, "Hi"), await device.observe()
            )
        assert (await read_stored_facts(device, ["messages.sent"]))["messages.sent"] == []


@pytest.mark.parametrize("web", [False, True])
async def test_an_emulator_is_cut_off_after_each_restore_unless_the_web_is_allowed(server, web):
    async with attached(server) as device:
        await prepare(as_emulator(device, web=web), {}, DEFAULT_CLOCK, needs_web=True)
        assert network.has_default_network(await device.run(network.CONNECTIVITY)) == web
        now = datetime.fromisoformat((await device.run(command("date", "+%Y-%m-%dT%H:%M"))).strip())
    assert (now.weekday(), now.time()) == (DEFAULT_CLOCK.weekday(), DEFAULT_CLOCK.time())
    assert 0 <= (now.date() - (datetime.now(UTC) if web else DEFAULT_CLOCK).date()).days < (7 if web else 1)
