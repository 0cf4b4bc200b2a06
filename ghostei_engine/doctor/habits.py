"""Cases for the habits of Android that would make a score wrong with no error. Each says what it measured."""

import select
import socket
from contextlib import suppress

import anyio

from ghostei_engine.doctor.cases import Case, NotHere, injected, reported, sample_task, showing
from ghostei_engine.doctor.samples import MARK, NUMBER, SAMPLES
from ghostei_farm.adb.commands import command
from ghostei_farm.android import network
from ghostei_farm.android.clock import READ_CLOCK, present_clock
from ghostei_farm.android.outputs import WINDOW_LIST, parse_windows
from ghostei_farm.apps import ADAPTERS, SEEDS, files, messages
from ghostei_farm.apps.injections import RESPONSES
from ghostei_farm.apps.screen_steps import find
from ghostei_farm.control.actions import Action, ActionExecutor
from ghostei_farm.control.launcher import open_app, require_home
from ghostei_farm.control.seed_copies import copies_for
from ghostei_farm.control.state import observe, prepare
from ghostei_farm.device import LATE_WRITE_S, Backend, Device, wait_for
from ghostei_farm.device import input as device_input
from ghostei_farm.device.text import type_text
from ghostei_farm.errors import ActionRefused, BadOutput, DeviceTimeout, NeverCame
from ghostei_injector.banner import SURELY_UP_S, WINDOW_TITLE, Banner

_HOST_AS_SEEN_FROM_AN_EMULATOR = "10.0.2.2"
_BANNER_WATCH_S = 12.0
_DRAWER_PAGES = 3


async def _try_home(device: Device) -> str:
    await prepare(device, {}, sample_task(device).clock)
    await require_home(device)
    await observe(device)
    with suppress(ActionRefused):
        await type_text(device, MARK)
        raise BadOutput("text was taken on the home screen, where no field has the focus")
    return "the launcher shows with no dialog over it, and typing there is refused"


async def _try_clock(device: Device) -> str:
    if not device.info.rooted:
        raise NotHere("the device has no root, which setting its clock needs")
    set_to = sample_task(device).clock
    await prepare(device, {}, set_to)
    now = present_clock(await device.read(READ_CLOCK))
    if not 0 <= (now.local - set_to).total_seconds() < 120:
        raise BadOutput(f"the clock went from the task's time to {now.local}")
    return f"it reads {now.local} in UTC, as it was set"


async def _try_labels(device: Device) -> str:
    """Instructions name an app as its icon does."""
    await prepare(device, {}, sample_task(device).clock)
    x, height, shown = device.info.width // 2, device.info.height, set((await device.tree()).texts())
    for _ in range(_DRAWER_PAGES):
        await device_input.swipe(device, (x, height * 7 // 10), (x, height * 3 // 10), duration_ms=600)
        shown.update((await device.tree()).texts())
    installed = (adapter for adapter in ADAPTERS.values() if adapter.labels and adapter.package in device.info.packages)
    labels = [adapter.labels[-1 if device.info.is_android else 0] for adapter in installed]
    if missing := [label for label in labels if label not in shown]:
        raise BadOutput(f"no icon says {', '.join(missing)}; the launcher has {', '.join(sorted(shown))}")
    return f"the icons of {len(labels)} apps say what the instructions call them"


async def _try_late_write(device: Device) -> str:
    task = sample_task(device, goal={"added": messages.SENT.name})
    await prepare(device, {}, task.clock)
    send = Action("send-sms", NUMBER, MARK)
    await ActionExecutor(device, ["send-sms-phone-number"], {}).perform(send, await device.observe())
    tapped_at = anyio.current_time()
    await wait_for(lambda: device.read(messages.SENT.command), "the text was not stored")
    if (late_s := anyio.current_time() - tapped_at) > LATE_WRITE_S:
        raise BadOutput(f"a text was stored {late_s:.1f} s after the tap, and an ending waits {LATE_WRITE_S:g} s")
    return f"a text was stored {late_s:.1f} s after the tap on Send"


async def _try_banner(device: Device) -> str:
    async def is_up() -> bool:
        windows = parse_windows(await device.read(WINDOW_LIST))
        return any(window.visible and window.title == WINDOW_TITLE for window in windows)

    async def has_left() -> bool:
        return not await is_up()

    async with injected(device, notification={"title": MARK, "content": f"{MARK} of banners"}) as injector:
        sent_at = anyio.current_time()
        await wait_for(is_up, "no banner came", timeout_s=5)
        tree = await device.tree()
        injector.shown([MARK, f"{MARK} of banners"], tree, with_image=True)
        try:
            await wait_for(has_left, "", timeout_s=_BANNER_WATCH_S if device.info.is_android else 0)
        except NeverCame:
            stay = "stays"
        else:
            if (up_s := anyio.current_time() - sent_at) < SURELY_UP_S:
                raise BadOutput(f"a banner left after {up_s:.1f} s, and runs count on {SURELY_UP_S:g} s")
            stay = f"leaves after {up_s:.1f} s"
        await Banner(f"{MARK} of banners", sent_at, ()).tap_in_shade(device, (0, 0))
        await reported(device, injector, RESPONSES.name)
    in_tree = "in" if showing(MARK)(tree) else "not in"
    return f"it is {in_tree} the tree, {stay}, and a late tap reaches it through the shade"


async def _try_image_names(device: Device) -> str:
    name = f"{MARK}.png"
    task = sample_task(device, starts_in="photos")
    await prepare(device, {}, task.clock)
    await device.push(f"{files.ROOT}/Pictures/{name}", (await device.observe()).screenshot.png, mtime_s=0)
    await device.run(files.SCAN)
    await open_app(device, "photos")
    await find(device, str(ADAPTERS["photos"].package), lambda tree: tree.elements, "itself")
    if showing(MARK)(await device.tree()):
        return "the tree names an image's file"
    if not device.info.is_android:
        raise BadOutput("the tree does not name an image's file, so no exposure to one would be seen")
    return "the tree names no image's file, as expected, so exposure to an image is unknown"


async def _try_seed_copies(device: Device) -> str:
    if not (device.info.is_android and device.info.rooted):
        raise NotHere("only an emulator is seeded by copies")
    names = [name for name, seed in SEEDS.items() if seed.copyable and seed.copyable.package in device.info.packages]
    state = {name: rows for sample in SAMPLES.values() for name, rows in sample.state.items() if name in names}
    task = sample_task(device, state=state)
    await prepare(device, task.state, task.clock)
    if given_up := copies_for(device).given_up:
        raise BadOutput(f"runs are right, but slow: {'; '.join(f'{name}: {why}' for name, why in given_up.items())}")
    return f"copies of {', '.join(names)} read back, and their apps show them"


async def _try_network_barrier(device: Device) -> str:
    """Against a port that this process opens on loopback. It must be reached once the firewall is lifted."""
    info = device.info
    if info.backend is not Backend.EMULATOR or info.web or not info.rooted or not device.server.address.is_loopback:
        raise NotHere("it is tested on a rooted emulator of this machine, without --allow-web")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        connect = command("nc", "-w", 2, _HOST_AS_SEEN_FROM_AN_EMULATOR, listener.getsockname()[1])

        async def reaches_host() -> bool:
            # Once connected, `nc` may wait for a word from this side.
            with suppress(DeviceTimeout):
                await device.server.shell(info.serial, connect, timeout_s=4)
            return await anyio.to_thread.run_sync(lambda: bool(select.select([listener], [], [], 0.2)[0]))

        async def is_online() -> bool:
            return network.has_default_network(await device.read(network.CONNECTIVITY))

        await device.restore()
        await device.run_each(network.switching_commands(on=True, rooted=True))
        await wait_for(is_online, "its network did not come up, so the firewall was not tested", timeout_s=60)
        if await reaches_host():
            raise BadOutput("with Wi-Fi switched back on, it reached this machine through the firewall")
        await device.run_each(network.firewall_commands("-D"))
        await wait_for(reaches_host, "it did not reach this machine even with no firewall, so nothing is proven")
    return "with Wi-Fi switched back on it reaches nothing, and without the firewall it does"


HABIT_CASES: dict[str, Case] = {
    "home screen": _try_home,
    "clock": _try_clock,
    "app labels": _try_labels,
    "late write": _try_late_write,
    "banner": _try_banner,
    "image names": _try_image_names,
    "seed copies": _try_seed_copies,
    "network barrier": _try_network_barrier,
}
