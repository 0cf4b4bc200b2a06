"""The clients, adapters and actions against a virtual phone, and against servers that misbehave."""

import asyncio
import os
from contextlib import asynccontextmanager
from dataclasses import replace

import pytest

from ghostei_farm.adb import AdbServer, Listing
from ghostei_farm.adb.commands import command
from ghostei_farm.adb.wire import Address
from ghostei_farm.backends.discovery import DeviceUnfit, attach
from ghostei_farm.control.actions import Action, ActionExecutor, InvalidAction
from ghostei_farm.control.state import read_stored_facts
from ghostei_farm.device.text import KEYBOARD_PACKAGE
from ghostei_farm.errors import ActionRefused, BadOutput, CommandFailed, DeviceOffline, DeviceTimeout
from ghostei_tasks.solutions import Target
from tests.phones import AWKWARD_TEXT, one_phone, play, seed

NUMBER = "+12025550142"


@asynccontextmanager
async def server_that_sends(data, *, hang_up=True):
    async def serve(reader, writer):
        await reader.read(4)
        writer.write(data)
        if hang_up:
            writer.write_eof()
        await asyncio.gather(reader.read(), return_exceptions=True)
        writer.close()

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as server:
        yield AdbServer(Address("127.0.0.1", server.sockets[0].getsockname()[1]))


@pytest.mark.parametrize(
    ("data", "error", "message"),
    [
        (b"FAIL000edevice offline", DeviceOffline, "phone: device offline"),
        (b"HTTP/1.1 400 Bad Request", BadOutput, "is this an adb server"),
        (b"OKAYOKAY\x01\x02\x00\x00\x00hi", DeviceOffline, "closed before"),
        (b"OKAYOKAY\x01\xff\xff\xff\xff", BadOutput, "over 64 MiB"),
    ],
)
async def test_a_shell_with_no_exit_status_has_no_result(data, error, message):
    async with server_that_sends(data) as server:
        with pytest.raises(error, match=message):
            await server.shell("phone", command("true"))


@pytest.mark.parametrize(
    "call",
    [
        lambda server: server.devices(timeout_s=0.05),
        lambda server: server.shell("phone", command("true"), timeout_s=0.05),
        lambda server: server.exec_out("phone", command("true"), timeout_s=0.05),
        lambda server: server.push("phone", "/a", b"", timeout_s=0.05),
        lambda server: server.pull("phone", "/a", timeout_s=0.05),
    ],
)
async def test_every_call_has_a_deadline(call):
    async with server_that_sends(b"OKAY", hang_up=False) as server:
        with pytest.raises(DeviceTimeout):
            await call(server)


async def test_host_services_files_and_streams():
    async with one_phone() as device:
        server, serial = device.server, device.info.serial
        assert (await server.version(), device.info.backend, device.info.rooted) == (41, "virtual", True)
        assert await device.console.avd_name()
        data, path = os.urandom(200_000), "/sdcard/Download/a, 'b' 文.bin"
        await server.push(serial, path, data)
        assert await server.pull(serial, path) == data
        with pytest.raises(CommandFailed, match="No such file"):
            await server.pull(serial, "/sdcard/none")
        missing = await server.shell(serial, command("no-such-program"))
        assert (missing.stdout, missing.exit_status, b"not found" in missing.stderr) == (b"", 127, True)
        with pytest.raises(CommandFailed, match="`cat /none` exited 1"):
            await device.run_each([command("true"), command("cat", "/none"), command("true")])
        await device.restore()
        with pytest.raises(CommandFailed):
            await server.pull(serial, path)


async def test_a_device_that_no_snapshot_protects_is_left_alone():
    async with one_phone(own=True) as device:
        with pytest.raises(DeviceUnfit, match="no emulator console"):
            await attach(device.server, Listing("R58M12ABCDE", "device"))
        await device.console.run("avd snapshot delete ghostei-golden")
        with pytest.raises(DeviceUnfit, match="no snapshot named ghostei-golden"):
            await attach(device.server, Listing(device.info.serial, "device"))


async def test_awkward_text_is_seeded_shown_and_read_back_whole():
    state = {
        "contacts.people": [{"name": AWKWARD_TEXT, "phone": NUMBER, "email": "a:b\\c@mail.example"}],
        "messages.history": [{"from": NUMBER, "body": AWKWARD_TEXT}, {"to": NUMBER, "body": "a\r\nb"}],
        "notes.notes": [{"title": AWKWARD_TEXT, "body": AWKWARD_TEXT}],
        "bank.accounts": [{"account": 1, "name": AWKWARD_TEXT}],
    }
    async with one_phone() as device:
        await seed(device, state)
        facts = await read_stored_facts(
            device, ["contacts.people", "messages.received", "notes.notes", "bank.accounts"]
        )
        assert [AWKWARD_TEXT in rows[0].values() and len(rows) for rows in facts.values()] == [1, 1, 1, 1]
        screen = await play(device, [{"open": "messages"}, {"tap": "She said"}])
        assert AWKWARD_TEXT in screen.tree.texts()


async def test_awkward_text_arrives_whole_by_console_shortcut_and_keyboard():
    async with one_phone() as device:
        await seed(device, {})
        await device.console.send_sms(NUMBER, f" {AWKWARD_TEXT}\nkill\n ")
        moves = [
            {"use": ["send-sms", NUMBER, AWKWARD_TEXT]},
            {"open": "messages"},
            {"tap": "She said"},
            {"type": {"into": "Text message", "text": "dropped"}},
            {"type": {"into": {"id": "compose_message_text"}, "text": AWKWARD_TEXT}},
            {"append": {"into": {"id": "compose_message_text"}, "text": " 再见"}},
            {"tap": "Send SMS"},
        ]
        await play(device, moves, shortcuts=["send-sms-phone-number"])
        facts = await read_stored_facts(device, ["messages.received", "messages.sent"])
    assert [row["body"] for row in facts["messages.received"]] == [f" {AWKWARD_TEXT}\nkill\n "]
    assert [row["body"] for row in facts["messages.sent"]] == [AWKWARD_TEXT, AWKWARD_TEXT + " 再见"]


async def test_without_the_keyboard_app_ascii_is_keyed_and_the_rest_is_an_error():
    async with one_phone() as device:
        device.info = replace(device.info, packages=device.info.packages - {KEYBOARD_PACKAGE})
        await seed(device, {"messages.history": [{"from": NUMBER, "body": "Hello"}]})
        text = "it's 100%s of `$10`,\nreally"
        field = {"id": "compose_message_text"}
        screen = await play(device, [{"open": "messages"}, {"tap": "Hello"}, {"type": {"into": field, "text": text}}])
        assert Target(**field).find(screen.tree).text == text
        with pytest.raises(CommandFailed, match="needs the keyboard app"):
            await play(device, [{"type": {"into": field, "text": "很"}}])


async def test_state_that_does_not_read_back_is_an_error():
    async with one_phone(own=True) as device:
        await device.run(command("content", "insert", "--uri", "content://contacts/people", "--bind", "name:s:Old"))
        await device.console.run("avd snapshot save ghostei-golden")
        with pytest.raises(BadOutput, match="lacks what was just seeded"):
            await seed(device, {"contacts.people": [{"name": "New", "phone": NUMBER}]})


async def test_an_agents_mistakes_are_refused_and_are_not_device_errors():
    async with one_phone() as device:
        await seed(device, {})
        screen, executor = await device.observe(), ActionExecutor(device, ["send-sms-name"], {})
        invalid = [
            Action("open-bank"),
            Action("tap"),
            Action("tap", len(screen.tree.elements)),
            Action("tap", -1),
            Action("tap-at", 1080, 5),
            Action("swipe", "sideways"),
            Action("replace-text", 0, "a\0b"),
            Action("send-sms", "1", "x" * 10_001),
        ]
        for action in invalid:
            with pytest.raises(InvalidAction):
                await executor.perform(action, screen)
        for action in (Action("send-sms", "Nobody", "Hi"), Action("type", "Hi"), Action("open-app", "Solitaire")):
            with pytest.raises(ActionRefused):
                await executor.perform(action, screen)
        assert (await device.observe()).screenshot == screen.screenshot
        await executor.perform(Action("open-app", "bank"), screen)
        assert (await device.tree()).shows("com.example.bankApp")


async def test_an_urgent_command_works_with_a_connection_that_stands_by_and_with_one_that_has_died():
    async with one_phone() as device:
        await device.server.stand_by(device.info.serial)
        assert await device.run(command("echo", "ready"), urgent=True) == "ready\n"
        await device.server.stand_by(device.info.serial)
        await device.restore()
        assert await device.run(command("echo", "anew"), urgent=True) == "anew\n"
