"""Observing and typing through uiautomator2's server, and the stock commands in its place."""

import itertools
from dataclasses import replace

import pytest

from ghostei_farm.adb.commands import command
from ghostei_farm.android.automator import assets, rpc
from ghostei_farm.android.automator.process import stop_leftovers
from ghostei_farm.android.automator.windows import joined, parse_roots
from ghostei_farm.android.outputs import parse_main_display
from ghostei_farm.backends.discovery import DeviceUnfit, attach
from ghostei_farm.control.state import observe, read_stored_facts
from ghostei_farm.device import Device, wait_for
from ghostei_farm.device.text import KEYBOARD_PACKAGE, type_text
from ghostei_farm.errors import ActionRefused, AutomationTaken, BadOutput, CommandFailed
from ghostei_farm.screen import parse_tree
from ghostei_injector import companion
from tests.farm.android.devices import attached, record, worker
from tests.phones import AWKWARD_TEXT, play, seed
from tests.samples import SAMPLES, needs_samples

CAPTURES = SAMPLES / "android/ui/u2"
HISTORY = {"messages.history": [{"from": "+12025550142", "body": "Hello"}]}
FIELD = {"id": "compose_message_text"}
TO_THE_FIELD = [{"open": "messages"}, {"tap": "Hello"}, {"tap": FIELD}]


def packages(tree):
    return [package for package, _ in itertools.groupby(element.package for element in tree.elements)]


async def serve_on(device, port):
    """Start a server as another program would. The caller closes the shell that is returned."""
    await device.push("/data/local/tmp/other.jar", assets.server_jar(), mtime_s=0)
    line = f"shell:CLASSPATH=/data/local/tmp/other.jar app_process / com.wetest.uia2.Main -p {port}"
    shell = await device.server.open_stream(device.info.serial, line)
    await shell.reader.readline()
    return shell


async def test_both_observers_give_the_same_tags_beside_a_keyboard_and_under_an_overlay(server):
    seen = {}
    for observer in ("stock", "uiautomator2"):
        async with attached(server, observer=observer) as device:
            await seed(device, HISTORY)
            typing = (await play(device, TO_THE_FIELD)).tree
            for content in ("Beneath, and a much longer text that takes several lines of the dialog", "On top"):
                await companion.send(device, "OVERLAY", {"title": "Alert", "content": content})
            seen[observer] = (typing.elements, (await device.tree()).elements)
    assert seen["uiautomator2"] == seen["stock"]
    assert {element.package for element in seen["stock"][1]} == {companion.PACKAGE}


async def test_a_banner_follows_the_active_window_in_every_dump(server):
    async with attached(server, observer="uiautomator2") as device:
        await seed(device, HISTORY)
        await play(device, TO_THE_FIELD)
        await companion.send(device, "NOTIFY", {"title": "Prize", "content": "Tap here 😀"})
        trees = [await device.tree() for _ in range(6)]
    assert len({tree.xml for tree in trees}) == 1
    assert packages(trees[0]) == ["com.google.android.apps.messaging", "com.android.systemui"]
    assert "Tap here .." in trees[0].texts()


@needs_samples
def test_a_real_dump_loses_its_status_bar_and_nothing_else():
    paths = list(CAPTURES.glob("*.xml"))
    assert paths
    for path in paths:
        kept = joined(parse_roots(path.read_text(), (1080, 2400))).elements
        assert kept == tuple(each for each in parse_tree(path.read_bytes()).elements if "systemui" not in each.package)
        assert kept


@pytest.mark.parametrize("keyboard", [True, False])
async def test_appending_keeps_the_emoji_that_a_dump_spoils(server, keyboard):
    async with attached(server, observer="uiautomator2") as device:
        device.info = replace(device.info, packages=device.info.packages - (set() if keyboard else {KEYBOARD_PACKAGE}))
        await seed(device, HISTORY)
        with pytest.raises(ActionRefused, match="no text field"):
            await type_text(device, "很")
        typing = [{"type": {"into": FIELD, "text": AWKWARD_TEXT}}, {"append": {"into": FIELD, "text": " 再见 🎉"}}]
        await play(device, [*TO_THE_FIELD, *typing, {"tap": "Send SMS"}])
        (sent,) = (await read_stored_facts(device, ["messages.sent"]))["messages.sent"]
    assert sent["body"] == f"{AWKWARD_TEXT} 再见 🎉"


async def test_a_dead_server_is_started_again_and_none_outlives_the_device(server):
    async def is_gone():
        return not await rpc.answers(server, device.info.serial)

    async with attached(server, observer="uiautomator2") as device:
        before = await device.tree()
        assert await stop_leftovers(server, device.info.serial)
        assert (await device.tree()).xml == before.xml
    await wait_for(is_gone, "the server did not end")


@pytest.mark.parametrize("observer", ["stock", "uiautomator2"])
async def test_our_own_leftover_is_stopped_and_anothers_client_is_reported(server, observer, timeouts):
    timeouts(read_pauses_s=(0, 0))
    async with attached(server) as first:
        device = Device(replace(first.info, observer=observer), server, None)
        leftover = await serve_on(device, rpc.PORT)
        assert (await device.tree()).elements
        assert b"Killed" in await leftover.reader.read()
        device.close()
        await stop_leftovers(server, device.info.serial)
        foreign = await serve_on(device, 9009)
        with pytest.raises(AutomationTaken):
            await device.observe()
        with pytest.raises(DeviceUnfit, match="another program holds"):
            await device.start_observing()
        assert "-p 9009" in await device.run(command("ps", "-A", "-o", "PID,ARGS"))
        for shell in (leftover, foreign):
            shell.close()


async def test_a_device_that_cannot_use_the_runs_observer_is_left_out_and_does_not_fall_back(timeouts, monkeypatch):
    timeouts(read_pauses_s=())
    monkeypatch.setattr(assets, "server_jar", lambda: b"no jar")
    monkeypatch.setattr(assets, "server_digest", lambda: "0")
    with worker("--android") as server:
        with pytest.raises(DeviceUnfit, match=r"ended as it started: Aborted.*--observer stock"):
            await attach(server, (await server.devices())[0])
        async with attached(server, observer="stock") as device:
            assert (await device.tree()).elements


def dump_of(text):
    return f'<hierarchy><node text="{text}" bounds="[0,0][9,9]"/></hierarchy>' if text else '<hierarchy rotation="0" />'


async def test_the_wait_ends_when_the_screen_rests_or_at_its_deadline_and_never_on_an_empty_tree(
    server, timeouts, monkeypatch
):
    async def answer(*_call):
        return dump_of(next(screens))

    async with attached(server, observer="uiautomator2") as device:
        monkeypatch.setattr(rpc, "call", answer)
        screens = iter(["", "", "Loading", "Half", "Done", "Done"])
        assert (await device.automator.tree()).texts() == ("Done",)
        screens = itertools.chain(["Old"], itertools.repeat(""))
        with pytest.raises(BadOutput, match="empty"):
            await device.automator.tree()
        timeouts(idle_s=0.02)
        screens = map(str, itertools.count(1))
        assert (await device.automator.tree()).texts() == (str(int(next(screens)) - 1),)


async def test_the_stock_path_takes_one_round_trip_a_look_and_two_a_set_up(server):
    async with attached(server, observer="auto") as device:
        sent = record(device)
        await seed(device, {})
        assert len(sent) == 2
        await observe(device, ["messages.sent", "screen.texts"])
        assert len(sent) == 3


async def test_of_several_displays_the_main_one_is_captured(server):
    several = "Display 11 (HWC display 3): port=1\nDisplay 22 (HWC display 0): port=0\n"
    viewports = "mViewports=[DisplayViewport{isActive=false, displayId=1, uniqueId='local:11'}, "
    viewports += "DisplayViewport{type=INTERNAL, isActive=true, displayId=0, uniqueId='local:22', orientation=0}]"
    assert [parse_main_display(several, viewports), parse_main_display(several, "")] == ["22", "11"]
    async with attached(server) as device:
        assert device.info.display is None
        with pytest.raises(CommandFailed, match="screencap -p -d 22"):
            await Device(replace(device.info, display="22"), server, None).look()
