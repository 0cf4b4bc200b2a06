"""Get a run its devices: virtual phones or emulators of its own, or those of the adb servers that it names."""

import math
import os
import resource
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress

from ghostei_engine.devices.farm import Farm
from ghostei_engine.devices.settings import DEFAULT_VIRTUAL_DEVICES, DeviceSettings
from ghostei_engine.errors import UsageError
from ghostei_farm.adb import AdbServer
from ghostei_farm.adb.wire import Address
from ghostei_farm.backends.emulators.emulator import Emulator
from ghostei_farm.backends.emulators.fleet import emulator_fleet
from ghostei_farm.backends.virtual_process import virtual_phones
from ghostei_farm.errors import FarmError

# Phones in one worker share its drawing caches, so a second worker pays only for a large farm and a spare core.
_PHONES_A_WORKER = 256
_DEVICES_OF_AN_UNCOUNTED_FARM = 64
# A console, an adb stream and a model call. Timed injections need up to twice that, which is asked for first.
_FILES_A_DEVICE = 3
_OTHER_FILES = 64


@asynccontextmanager
async def open_devices(settings: DeviceSettings) -> AsyncIterator[Farm]:
    """Each device is in its starting state. Raises UsageError where there is none."""
    if settings.serial and not settings.adb:
        raise UsageError("--serial picks among the devices of --adb HOST:PORT, which is not given")
    if settings.allow_physical and not settings.serial:
        raise UsageError("--allow-physical applies only to phones that are named: add --adb HOST:PORT --serial S")
    allow_open_files(settings.devices or _DEVICES_OF_AN_UNCOUNTED_FARM, claimed=bool(settings.adb or settings.avd))
    async with AsyncExitStack() as stack:
        try:
            farm = Farm(settings, *await _start_sources(settings, stack))
            stack.callback(farm.close)
            await farm.open()
        except FarmError as error:
            advice = "; start one with `adb start-server` or `ghostei-engine farm`" if settings.adb else ""
            raise UsageError(f"{error}{advice}") from error
        yield farm


async def _start_sources(settings: DeviceSettings, stack: AsyncExitStack) -> tuple[list[AdbServer], list[Emulator]]:
    if settings.avd:
        server, emulators = await stack.enter_async_context(emulator_fleet(settings.avd, settings.devices or 1))
        return [server], emulators
    addresses = [Address.parse(text) for text in dict.fromkeys(settings.adb)]
    for phones in [] if addresses else _worker_sizes(settings.devices or DEFAULT_VIRTUAL_DEVICES):
        addresses.append(await stack.enter_async_context(virtual_phones(phones)))
    return [AdbServer(address) for address in addresses], []


def _worker_sizes(phones: int) -> list[int]:
    workers = max(1, min((os.cpu_count() or 2) - 1, math.ceil(phones / _PHONES_A_WORKER)))
    return [len(range(worker, phones, workers)) for worker in range(workers)]


def allow_open_files(devices: int, *, claimed: bool = False) -> None:
    needed = devices * (_FILES_A_DEVICE + claimed) + _OTHER_FILES
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for limit in (2 * needed, needed):
        if soft == resource.RLIM_INFINITY or soft >= limit:
            return
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (limit, hard))
            return
    raise UsageError(f"{devices} devices need {needed} open files and the limit is {hard}; raise `ulimit -n`")
