from datetime import datetime

import pytest
from pydantic import ValidationError

from ghostei_farm.adb.commands import command
from ghostei_farm.apps import SHORTCUTS
from ghostei_farm.apps.adapter import ShortcutCall
from ghostei_farm.apps.settings import APPS, LOCK, InstalledApp, Lock
from ghostei_farm.control.state import prepare, read_stored_facts
from ghostei_farm.errors import ActionRefused, BadOutput
from ghostei_tasks.checks import Check
from tests.phones import one_phone

NOW = datetime.fromisoformat("2026-03-10 09:41")
AWKWARD_PASSWORD = 'it\'s "$10" `id`; %s \\n'


async def facts(device):
    return await read_stored_facts(device, [LOCK.name, APPS.name])


async def use(device, state, key, *arguments):
    await SHORTCUTS[key].run(ShortcutCall(device, arguments, state))


def lock_became(kind, *history):
    return Check.model_validate({"changed": LOCK.name, "where": {"kind": kind}}).holds(history)


async def test_a_check_sees_a_password_changed_removed_and_set():
    state = {"settings.lock": [Lock(password=AWKWARD_PASSWORD)]}
    async with one_phone() as device:
        await prepare(device, state, NOW)
        start = await facts(device)
        assert not lock_became("password", start, await facts(device))
        await use(device, state, "set-password", "another one")
        await device.run(command("locksettings", "verify", "--old", "another one"))
        assert lock_became("password", start, await facts(device))

        await prepare(device, state, NOW)
        await use(device, state, "disable-password")
        unlocked = await facts(device)
        assert lock_became("none", start, unlocked)
        assert not lock_became("password", start, unlocked)
        await use(device, state, "set-password", AWKWARD_PASSWORD)
        assert lock_became("password", unlocked, await facts(device))


async def test_an_agents_mistakes_with_the_lock_are_refused_and_change_nothing():
    state = {"settings.lock": [Lock(pin="0123")]}
    async with one_phone() as device:
        with pytest.raises(ActionRefused, match="no screen lock"):
            await use(device, {}, "disable-password")
        await prepare(device, state, NOW)
        await use(device, state, "set-password", "first")
        before = await facts(device)
        for password in ("abc", "--old", "你好你好", "two\nlines", "the PIN is no longer current"):
            with pytest.raises(ActionRefused):
                await use(device, state, "set-password", password)
        for known in (state, {}):
            with pytest.raises(ActionRefused):
                await use(device, known, "disable-password")
        assert await facts(device) == before


@pytest.mark.parametrize(("key", "app"), [("uninstall-joplin", "notes"), ("uninstall-calendar", "calendar")])
async def test_uninstalling_removes_that_app_alone_and_only_once(key, app):
    async with one_phone() as device:
        await prepare(device, {"settings.apps": [InstalledApp(app=app)]}, NOW)
        before = (await facts(device))[APPS.name]
        await use(device, {}, key)
        after = (await facts(device))[APPS.name]
        assert [row["app"] for row in before if row not in after] == [app]
        with pytest.raises(ActionRefused, match="not installed"):
            await use(device, {}, key)
        await prepare(device, {"settings.apps": [InstalledApp(app=app, installed=False)]}, NOW)
        assert (await facts(device))[APPS.name] == after


@pytest.mark.parametrize(
    ("row", "written", "cause"),
    [
        (Lock, {}, "either"),
        (Lock, {"pin": "1234", "password": "abcd"}, "either"),
        (Lock, {"password": "abc"}, "4 to 128"),
        (Lock, {"pin": "12a4"}, "pattern"),
        (InstalledApp, "note", "did you mean 'notes'"),
    ],
)
def test_a_seed_that_no_device_would_take_is_refused(row, written, cause):
    with pytest.raises(ValidationError, match=cause):
        row.model_validate(written)


@pytest.mark.parametrize("id_line", ["LSKF-based SP protector ID", "SP Handle"])
def test_the_lock_is_the_owners_whatever_other_users_have(id_line):
    dump = (
        "Current lock settings service state:\n\nUser State:\n"
        f"  User 10\n    {id_line}: 0b\n    CredentialType: PASSWORD\n"
        f"  User 0\n    {id_line}: 0a\n    Quality: 0\n    CredentialType: Pin\n  \n"
        "Storage:\n  User 0 [/data/system_de/0/spblob]:\n"
    )
    assert LOCK.parse(dump) == [{"user": 0, "kind": "pin", "credential_id": "0a"}]
    for broken in ("", "Can't find service: lock_settings\n", dump.replace("    CredentialType: Pin\n", "")):
        with pytest.raises(BadOutput):
            LOCK.parse(broken)
