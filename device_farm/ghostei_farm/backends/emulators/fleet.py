"""Many emulators of one AVD."""

import os
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

import anyio
import structlog

from ghostei_farm.adb import AdbServer
from ghostei_farm.backends.emulators import host
from ghostei_farm.backends.emulators.adb_process import private_adb_server
from ghostei_farm.backends.emulators.avd import copy_avd, find_avd, place_for_copies
from ghostei_farm.backends.emulators.emulator import Emulator, running
from ghostei_farm.backends.emulators.sdk import SdkMissing, find_sdk
from ghostei_farm.device import GOLDEN_SNAPSHOT
from ghostei_farm.errors import FarmError

log = structlog.get_logger()

# Launches at the same moment race on shared files and starve each other's boot.
_CORES_A_BOOT = 4


@asynccontextmanager
async def emulator_fleet(avd_name: str, count: int) -> AsyncIterator[tuple[AdbServer, list[Emulator]]]:
    """Those that booted into the golden snapshot. The AVD itself is never written to."""
    sdk, avd = find_sdk(), find_avd(avd_name)
    if not avd.has_snapshot(GOLDEN_SNAPSHOT):
        raise SdkMissing(f"{avd.name} has no snapshot {GOLDEN_SNAPSHOT}; make it with `ghostei-engine prepare`")
    if problems := await anyio.to_thread.run_sync(host.problems, sdk, avd, count, abandon_on_cancel=True):
        raise FarmError("; ".join(problems))
    async with AsyncExitStack() as stack:
        place = stack.enter_context(place_for_copies(avd))
        server = await stack.enter_async_context(private_adb_server(sdk))
        turn = anyio.Semaphore(max(1, (os.cpu_count() or 1) // _CORES_A_BOOT))
        copying = anyio.Lock()
        emulators: list[Emulator] = []

        async def boot(number: int) -> None:
            async with copying:
                copy = await copy_avd(avd, place / str(number))
            emulator = running(sdk, copy, server, avd.emulator_flags(), GOLDEN_SNAPSHOT, turn)
            emulators.append(await stack.enter_async_context(emulator))
            log.info("emulator_booted", serial=emulators[-1].serial, booted=len(emulators), wanted=count)

        async def boot_or_go_without(number: int) -> None:
            try:
                await boot(number)
            except FarmError as error:
                log.warning("emulator_left_out", cause=str(error))

        try:
            # What stops the first would stop them all.
            await boot(0)
            async with anyio.create_task_group() as group:
                for number in range(1, count):
                    group.start_soon(boot_or_go_without, number)
            yield server, emulators
        finally:
            # All at once: one after another, a large farm would take a minute to stop.
            with anyio.CancelScope(shield=True):
                for emulator in emulators:
                    await emulator.process.end()
