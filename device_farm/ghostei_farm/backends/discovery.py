"""Turn the entries of an adb server's list into devices, and leave alone those that are not ours to reset."""

import re
from functools import partial

from ghostei_farm.adb import AdbServer, Listing
from ghostei_farm.adb.commands import Argument, command
from ghostei_farm.adb.console import Console
from ghostei_farm.adb.reconnecting import reconnecting
from ghostei_farm.adb.wire import Address
from ghostei_farm.android import network
from ghostei_farm.android.outputs import parse_main_display, parse_packages, parse_properties, parse_wm
from ghostei_farm.backends.phones.phone import Phone
from ghostei_farm.backends.phones.safeguards import require_safe
from ghostei_farm.backends.policy import Policy
from ghostei_farm.device import GOLDEN_SNAPSHOT, Backend, Device, DeviceInfo, retried, run_checked, wait_until_booted
from ghostei_farm.errors import BadOutput, CommandFailed, DeviceTimeout, DeviceUnfit

__all__ = ["DeviceUnfit", "attach", "console_of", "describe", "examine", "start_observer"]

_VIRTUAL_HARDWARE = "ghostei_virtual"
_BOOT_TIMEOUT_S = 90.0
_NOTHING_ALLOWED = Policy()


async def examine(server: AdbServer, listing: Listing, policy: Policy = _NOTHING_ALLOWED) -> str:
    """Change nothing, and say what using the device would overwrite. Raises `DeviceUnfit` where it must not be used."""
    serial = listing.serial
    if listing.state != "device":
        raise DeviceUnfit(f"{serial}: adb lists it as {listing.state}")
    console = console_of(server, serial)
    if console is None:
        return await _examine_phone(server, serial, policy)
    try:
        if GOLDEN_SNAPSHOT not in await retried(console.snapshots):
            raise DeviceUnfit(
                f"{serial}: it has no snapshot named {GOLDEN_SNAPSHOT}; make one with `ghostei-engine prepare`"
            )
    finally:
        console.close()
    return f"all of its state, by loading its snapshot {GOLDEN_SNAPSHOT}"


async def attach(server: AdbServer, listing: Listing, policy: Policy = _NOTHING_ALLOWED) -> Device:
    """Bring the device into its starting state and learn what it can do. The caller closes the device."""
    await examine(server, listing, policy)
    serial, console = listing.serial, console_of(server, listing.serial)
    if console is None:
        device: Device = Phone(await describe(server, serial, policy), server, policy)
    else:
        try:
            await retried(lambda: console.load_snapshot(GOLDEN_SNAPSHOT))
            await wait_until_booted(server, serial, timeout_s=_BOOT_TIMEOUT_S)
            device = Device(await describe(server, serial, policy), server, console)
        finally:
            console.close()
    try:
        await start_observer(device)
        if console is None:
            await device.restore()
    except BaseException:
        device.close()
        raise
    return device


async def start_observer(device: Device) -> None:
    """A device never falls back to another observer: a run would pool episodes whose agents saw different things."""
    try:
        await device.start_observing()
    except (CommandFailed, BadOutput, DeviceTimeout) as error:
        advice = "to read every device of the run without uiautomator2, pass --observer stock"
        raise DeviceUnfit(f"{error}; {advice}") from error


def console_of(server: AdbServer, serial: str) -> Console | None:
    """A device without one counts as a physical phone, an emulator that was added by `adb connect` included."""
    port = re.fullmatch(r"emulator-(\d+)", serial)
    return Console(Address(server.address.host, int(port[1])), serial) if port else None


async def describe(server: AdbServer, serial: str, policy: Policy) -> DeviceInfo:
    """What the device is as it stands. Changes nothing."""

    async def ask(*arguments: Argument) -> str:
        return await reconnecting(partial(run_checked, server, serial, command(*arguments)))

    async def read() -> DeviceInfo:
        properties, size = parse_properties(await ask("getprop")), parse_wm(await ask("wm", "size"))
        api_level = properties.get("ro.build.version.sdk", "")
        if len(size) != 2 or not api_level.isdigit():
            raise BadOutput(f"{serial}: it reports the screen size {size} and the API level {api_level!r}")
        backend = Backend.VIRTUAL if properties.get("ro.hardware") == _VIRTUAL_HARDWARE else Backend.EMULATOR
        backend = backend if console_of(server, serial) else Backend.PHONE
        fast = policy.observer == "uiautomator2" or (policy.observer == "auto" and backend is not Backend.VIRTUAL)
        displays = await ask("dumpsys", "SurfaceFlinger", "--display-id")
        return DeviceInfo(
            serial=serial,
            backend=backend,
            api_level=int(api_level),
            width=size[0],
            height=size[1],
            # A phone's root is never used: clearing could not undo what was done with it.
            rooted=backend is not Backend.PHONE and await _has_root(server, serial),
            packages=frozenset(parse_packages(await ask("pm", "list", "packages"))),
            observer="uiautomator2" if fast else "stock",
            web=await _reaches_web(server, serial, backend, policy),
            display=parse_main_display(displays, await ask("dumpsys", "display")),
        )

    return await retried(read)


async def _examine_phone(server: AdbServer, serial: str, policy: Policy) -> str:
    if serial not in policy.physical:
        raise DeviceUnfit(
            f"{serial}: it has no emulator console, so no snapshot could undo what an agent does to it; "
            f"to use a test phone, pass --serial {serial} --allow-physical"
        )
    await require_safe(server, serial, policy)
    await Phone(await describe(server, serial, policy), server, policy).require_ours_to_clear()
    return "its shared files, its contacts, its screen lock and the data of the benchmark's apps, for good"


async def _has_root(server: AdbServer, serial: str) -> bool:
    return (await reconnecting(partial(server.shell, serial, command("su", "root", "id")))).stdout.startswith(b"uid=0")


async def _reaches_web(server: AdbServer, serial: str, backend: Backend, policy: Policy) -> bool:
    if backend is Backend.PHONE and policy.allow_web and policy.allow_network:
        return network.has_default_network(await run_checked(server, serial, network.CONNECTIVITY))
    return backend is Backend.EMULATOR and policy.allow_web
