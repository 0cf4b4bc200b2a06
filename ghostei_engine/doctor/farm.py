"""Check the devices that a run would get, without changing any."""

import anyio

from ghostei_engine.devices.settings import DeviceSettings
from ghostei_engine.doctor.apps import missing_with_costs
from ghostei_engine.doctor.findings import Finding, Found, Status
from ghostei_farm.adb import AdbServer, Listing
from ghostei_farm.adb.wire import Address
from ghostei_farm.backends.discovery import describe, examine
from ghostei_farm.backends.emulators import host
from ghostei_farm.backends.emulators.avd import find_avd
from ghostei_farm.backends.emulators.sdk import Sdk, SdkMissing, find_sdk
from ghostei_farm.backends.virtual_process import virtual_phones
from ghostei_farm.device import GOLDEN_SNAPSHOT, Backend
from ghostei_farm.errors import DeviceError, DeviceUnfit

Fit = list[tuple[AdbServer, Listing]]

_STATE_REMEDIES = {
    "unauthorized": "accept the debugging prompt on its screen; for an emulator, prepare it again as this user",
    "no permissions": "add a udev rule for its USB vendor, and plug it in again",
}


async def check_farm(settings: DeviceSettings, found: Found) -> Fit:
    """Returns the running devices that a run could use."""
    sdk = _check_sdk(settings, found)
    if settings.adb:
        return await _check_servers(settings, found)
    if settings.avd and sdk:
        await _check_avd(sdk, settings.avd, settings.devices or 1, found)
    elif not settings.avd:
        await _check_virtual(settings, found)
    return []


def _check_sdk(settings: DeviceSettings, found: Found) -> Sdk | None:
    try:
        sdk = find_sdk()
    except SdkMissing as error:
        status, remedy = (Status.FAILED, "") if settings.avd else (Status.SKIPPED, "only --avd and `prepare` need it")
        found(Finding(status, "Android SDK", str(error), remedy))
        return None
    found(Finding(Status.OK, "Android SDK", f"{sdk.emulator} and {sdk.adb}"))
    return sdk


async def _check_avd(sdk: Sdk, name: str, count: int, found: Found) -> None:
    subject = f"AVD {name}"
    try:
        avd = find_avd(name)
        image = avd.setting("tag.id") or ""
    except SdkMissing as error:
        found(Finding(Status.FAILED, subject, str(error)))
        return
    if "playstore" in image:
        found(Finding(Status.FAILED, subject, "a Google Play image has no root", "make it from a google_apis image"))
    if avd.has_snapshot(GOLDEN_SNAPSHOT):
        found(Finding(Status.OK, subject, f"it has the snapshot {GOLDEN_SNAPSHOT}"))
    else:
        remedy = f"run `ghostei-engine prepare --avd {name} --apks DIR`"
        found(Finding(Status.FAILED, subject, f"it has no snapshot {GOLDEN_SNAPSHOT}", remedy))
    problems = await anyio.to_thread.run_sync(host.problems, sdk, avd, count, abandon_on_cancel=True)
    for problem in problems:
        found(Finding(Status.FAILED, "host", problem))
    if not problems:
        found(Finding(Status.OK, "host", f"it has the acceleration, memory and disk for {count} of them"))


async def _check_virtual(settings: DeviceSettings, found: Found) -> None:
    try:
        async with virtual_phones(1) as address:
            server = AdbServer(address)
            await describe(server, (await server.devices())[0].serial, settings.policy)
    except DeviceError as error:
        found(Finding(Status.FAILED, "virtual phones", str(error), "install ghostei-engine again"))
    else:
        found(Finding(Status.OK, "virtual phones", "one started and answered; name real devices with --avd or --adb"))


async def _check_servers(settings: DeviceSettings, found: Found) -> Fit:
    listed: Fit = []
    for server in (AdbServer(Address.parse(text)) for text in dict.fromkeys(settings.adb)):
        subject = f"adb server {server.address}"
        try:
            number, listings = await server.version(), await server.devices()
        except DeviceError as error:
            found(
                Finding(
                    Status.FAILED, subject, str(error), "start one with `adb start-server` or `ghostei-engine farm`"
                )
            )
            continue
        found(Finding(Status.OK, subject, f"protocol {number}, devices listed: {len(listings)}"))
        listed += [(server, each) for each in listings if not settings.serial or each.serial in settings.serial]
    for serial in sorted(set(settings.serial) - {listing.serial for _, listing in listed}):
        found(Finding(Status.FAILED, serial, "adb does not list it", "compare the serial with `adb devices`"))
    fit = [(server, listing) for server, listing in listed if await _check_device(server, listing, settings, found)]
    if len(fit) < (settings.devices or 1):
        detail = f"{len(fit)} can be used, and a run wants {settings.devices or 1}"
        found(Finding(Status.FAILED, "devices", detail, "mend those above, or start more"))
    return fit


async def _check_device(server: AdbServer, listing: Listing, settings: DeviceSettings, found: Found) -> bool:
    serial = listing.serial
    try:
        overwritten = await examine(server, listing, settings.policy)
        info = await describe(server, serial, settings.policy)
    except (DeviceUnfit, DeviceError) as error:
        # A run leaves out an unfit device that was not named, and goes on.
        status = Status.FAILED if settings.serial else Status.WARNING
        is_sick = listing.state != "device" or isinstance(error, DeviceError)
        remedy = _STATE_REMEDIES.get(listing.state, "restart it, then run `adb reconnect`") if is_sick else ""
        found(Finding(status, serial, str(error).removeprefix(f"{serial}: "), remedy))
        return False
    build = f"{info.backend}, {listing.model or 'no model name'}, API {info.api_level}, {info.width}x{info.height}"
    found(Finding(Status.OK, serial, f"{build}; a run overwrites {overwritten}"))
    if not info.rooted and info.backend is not Backend.PHONE:
        found(Finding(Status.WARNING, serial, "it has no root, which most tasks need", "use a google_apis image"))
    if info.backend is not Backend.PHONE:
        for line in missing_with_costs(info.packages):
            found(Finding(Status.WARNING, serial, f"it lacks {line}", "add it with `ghostei-engine prepare`"))
    return True
