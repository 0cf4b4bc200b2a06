"""Boots the phone, and serves it until it is killed."""

import asyncio
import signal
import sys
from collections.abc import Mapping

from ghostei_virtual.emulator.flags import CannotStart
from ghostei_virtual.emulator.folders import settings_of
from ghostei_virtual.phone import Phone
from ghostei_virtual.server.adbd import announce
from ghostei_virtual.server.avd import Avd, BadSnapshot
from ghostei_virtual.server.farm import Farm
from ghostei_virtual.server.listeners import add_emulator, bind_emulator_ports
from ghostei_virtual.system.factory import undo_preparation
from ghostei_virtual.ui.delays import Delays

_QUICK_BOOT = "default_boot"
_AUTOMATIC_PORTS = range(5554, 5684, 2)
_BOOTED = ("sys.boot_completed", "dev.bootcomplete")
_COLD_BOOT_S = 0.3
_SPLASH_S = 0.4


async def run(avd: Avd, flags: Mapping[str, str]) -> None:
    candidates = [int(flags["port"])] if "port" in flags else _AUTOMATIC_PORTS
    try:
        sockets = bind_emulator_ports(iter(candidates), adbd=True)
    except OSError as error:
        raise CannotStart(f"ERROR   | cannot listen on the console and adb ports: {error.strerror}") from error
    loop, farm, phone = asyncio.get_running_loop(), Farm(), _boot(avd, flags)
    adb_port = sockets[1].getsockname()[1]
    device = await add_emulator(farm, phone, avd, sockets)
    for number in (signal.SIGINT, signal.SIGTERM):
        loop.add_signal_handler(number, lambda: farm.kill(device) if farm.devices else None)
    await announce(adb_port)
    while farm.devices:
        await farm.next_change()
    if not flags.keys() & {"no-snapshot-save", "read-only"}:
        name = flags.get("snapshot", _QUICK_BOOT)
        phone.save(name)
        avd.store(name, phone.snapshots[name])


def _boot(avd: Avd, flags: Mapping[str, str]) -> Phone:
    phone = Phone()
    phone.snapshots.clear()
    phone.has_hardware_keys = avd.folder is not None and settings_of(avd.folder).get("hw.keyboard") == "yes"
    phone.display.set_delays(Delays(first_run_s=_SPLASH_S))
    for name in avd.stored_names():
        if "wipe-data" in flags:
            avd.discard(name)
            continue
        try:
            phone.snapshots[name] = avd.fetch(name)
        except BadSnapshot as error:
            sys.stdout.write(f"WARNING | {error}\n")
    name = flags.get("snapshot", _QUICK_BOOT)
    if "no-snapshot-load" in flags:
        _boot_cold(phone)
    elif name in phone.snapshots:
        phone.load(name)
    elif "force-snapshot-load" in flags:
        raise CannotStart(f"ERROR   | Failed to load snapshot '{name}', and -force-snapshot-load forbids a cold boot.")
    else:
        _boot_cold(phone)
    return phone


def _boot_cold(phone: Phone) -> None:
    """adbd answers before the boot is complete, and the boot is slow enough for System UI to be reported."""
    undo_preparation(phone.system)
    phone.display.set_responding(responding=False)
    phone.loaded_snapshot = "(null)"
    properties = phone.system.properties
    finished = {name: properties.pop(name) for name in _BOOTED}
    asyncio.get_running_loop().call_later(_COLD_BOOT_S, properties.update, finished)
