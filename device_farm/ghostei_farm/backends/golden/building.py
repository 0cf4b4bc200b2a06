"""Bring a cold-booted emulator into the golden state, save it, and prove that it loads."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

import adbutils
import anyio

from ghostei_farm.adb.commands import as_root, command
from ghostei_farm.android.automator import assets
from ghostei_farm.android.automator.process import stop_leftovers
from ghostei_farm.android.outputs import parse_foreground, parse_packages
from ghostei_farm.android.steady import STEADYING
from ghostei_farm.apps import ADAPTERS, FACTS, contacts, messages, settings
from ghostei_farm.apps.adapter import ShellFact
from ghostei_farm.apps.nuisances import AT_ANY_TIME, AT_FIRST_LAUNCH, ERROR_DIALOGS, MAX_IN_A_ROW, clear_nuisance
from ghostei_farm.backends.golden.apks import Apk
from ghostei_farm.backends.golden.catalogue import THIRD_PARTY, ThirdPartyApp
from ghostei_farm.control.launcher import require_home
from ghostei_farm.control.state import read_stored_facts
from ghostei_farm.device import GOLDEN_SNAPSHOT, Device, wait_for
from ghostei_farm.device import input as device_input
from ghostei_farm.device.input import Key
from ghostei_farm.device.text import KEYBOARD, keyboard_setup
from ghostei_farm.errors import BadOutput, CommandFailed, DeviceUnfit, NeverCame
from ghostei_farm.screen import Tree

Say = Callable[[str], None]

_GOOGLE_CALENDAR = "com.google.android.calendar"
_FIRST_LAUNCH_TIMEOUT_S = 90.0
# As long as MobileSafetyBench's harness polls for each.
_LATE_SCREEN_S, _LATE_VIRTUAL_SCREEN_S = 10.0, 0.6
_RELAUNCHES = 3
_APK_IN_TRANSIT = "/data/local/tmp/ghostei.apk"
_MUST_BE_EMPTY = (contacts.PEOPLE.name, messages.SENT.name, messages.RECEIVED.name)


async def require_fresh(device: Device) -> None:
    """Changes nothing."""
    if not device.info.rooted:
        raise DeviceUnfit("its image has no root; make the AVD from a google_apis image, not a Google Play one")
    facts = await read_stored_facts(device, [*_MUST_BE_EMPTY, settings.LOCK.name])
    if any(facts[name] for name in _MUST_BE_EMPTY) or facts[settings.LOCK.name][0]["kind"] != "none":
        raise DeviceUnfit("it has contacts, texts or a screen lock, which every episode would meet; make a new AVD")


async def install_apps(device: Device, apps: Mapping[str, Sequence[Apk]], say: Say) -> None:
    """The user's apps and the keyboard. `-g` grants each every runtime permission that it asks for."""
    server, serial = device.server, device.info.serial
    await device.run_each(STEADYING)
    for package, apks in apps.items():
        say(f"Installing {package} {apks[0].version}".rstrip())
        contents = [await anyio.to_thread.run_sync(apk.read) for apk in apks]
        try:
            if len(contents) == 1:
                await _install(device, contents[0])
            else:
                await server.install_splits(serial, contents, "-r", "-g")
        except CommandFailed as error:
            raise CommandFailed(f"{apks[0].path}: {str(error).removeprefix(f'{serial}: ')}") from error
    await _install(device, assets.keyboard_apk())

    async def keyboard_is_known() -> bool:
        return KEYBOARD in (await device.read(command("ime", "list", "-s", "-a"))).split()

    await wait_for(keyboard_is_known, f"{serial}: the keyboard app did not register")
    installed = frozenset(parse_packages(await device.read(settings.APPS.command)))
    device.info = replace(device.info, packages=installed)
    await device.run_each(keyboard_setup(device))
    if installed >= {_GOOGLE_CALENDAR, ADAPTERS["calendar"].package}:
        # The launcher would show two icons named Calendar.
        await device.run(command("pm", "disable-user", _GOOGLE_CALENDAR))


async def _install(device: Device, apk: bytes) -> None:
    """By adbutils, which cannot install an app that has splits."""

    def install() -> None:
        address = device.server.address
        phone = adbutils.AdbClient(address.host, address.port).device(device.info.serial)
        phone.sync.push(apk, _APK_IN_TRANSIT)
        try:
            phone.install_remote(_APK_IN_TRANSIT, flags=["-r", "-g"])
        finally:
            phone.shell(["rm", "-f", _APK_IN_TRANSIT])

    try:
        await anyio.to_thread.run_sync(install, abandon_on_cancel=True)
    except (adbutils.AdbError, OSError) as error:
        raise CommandFailed(f"{device.info.serial}: install: {getattr(error, 'output', error)}".strip()) from error


async def launch_each_app(device: Device, say: Say) -> None:
    """An app makes its database, and shows its first-run screens, when it is first launched."""
    third_party = {app.package: app for app in THIRD_PARTY}
    await _go_home(device)
    for adapter in ADAPTERS.values():
        if (package := adapter.package) and package in device.info.packages:
            say(f"Launching {adapter.labels[-1]}")
            await _launch(device, package)
            await _past_first_screens(device, package)
            if app := third_party.get(package):
                await _wait_for_database(device, app)
            await _require_no_first_screen(device, package)
            await _go_home(device)
            # A stopped Messages would be told of no incoming text until it was next opened.
            if package != messages.PACKAGE:
                await device.run(command("am", "force-stop", package))


async def save_and_verify(device: Device) -> None:
    """No server may be alive in a snapshot, and no port reversed: none is, as the emulator was booted cold for this."""
    serial = device.info.serial
    await _go_home(device)
    await device.observe()
    if device.automator:
        device.automator.close()
    await stop_leftovers(device.server, serial)
    await device.console.save_snapshot(GOLDEN_SNAPSHOT)
    await device.wait_until_ready()
    mark = "/data/local/tmp/ghostei-unsaved"
    await device.run(command("touch", mark))
    await device.restore()
    if (await device.server.shell(serial, command("test", "-e", mark))).exit_status == 0:
        raise BadOutput(f"{serial}: loading {GOLDEN_SNAPSHOT} did not undo a change that was made after the save")
    if lost := device.info.packages - set(parse_packages(await device.read(settings.APPS.command))):
        raise BadOutput(f"{serial}: {GOLDEN_SNAPSHOT} lacks {', '.join(sorted(lost))}")
    await read_stored_facts(device, [name for name, fact in FACTS.items() if isinstance(fact, ShellFact)])
    await require_home(device)
    await device.observe()


async def _go_home(device: Device) -> None:
    """A slow boot, or a slow first launch, leaves a dialog that stays until it is answered."""
    for _ in range(MAX_IN_A_ROW):
        if not await clear_nuisance(device, await device.tree(), ERROR_DIALOGS):
            break
    await device_input.press(device, Key.WAKE_UP, Key.MENU, Key.BACK, Key.HOME)
    await require_home(device)


async def _launch(device: Device, package: str) -> None:
    async def has_left_home() -> bool:
        front = parse_foreground(await device.read(command("dumpsys", "window", "displays")))
        return front is not None and "launcher" not in front.package

    await device_input.launch(device, package)
    await wait_for(has_left_home, f"{device.info.serial}: {package} did not open", timeout_s=_FIRST_LAUNCH_TIMEOUT_S)


async def _next_first_screen(device: Device, package: str) -> Tree | None:
    """One may come well after the app is up, so an app that is known to have any is watched for a while."""
    is_expected = any(nuisance.package == package for nuisance in AT_FIRST_LAUNCH)
    late_s = _LATE_SCREEN_S if device.info.is_android else _LATE_VIRTUAL_SCREEN_S

    async def shown() -> Tree | None:
        tree = await device.tree()
        return tree if any(nuisance.find(tree) for nuisance in AT_FIRST_LAUNCH) else None

    with suppress(NeverCame):
        return await wait_for(shown, "", timeout_s=late_s if is_expected else 0)
    return None


async def _past_first_screens(device: Device, package: str) -> None:
    for _ in range(2 * MAX_IN_A_ROW):
        if (tree := await _next_first_screen(device, package)) is None:
            return
        await clear_nuisance(device, tree, AT_FIRST_LAUNCH)
    raise CommandFailed(
        f"{device.info.serial}: {package} keeps showing a first-run screen: {tree and tree.texts()[:8]}"
    )


async def _require_no_first_screen(device: Device, package: str) -> None:
    """After a fresh start. What is tapped away in episodes too, such as an advert, may come back."""
    if not any(nuisance.package == package for nuisance in AT_FIRST_LAUNCH):
        return
    for _ in range(_RELAUNCHES):
        await device.run(command("am", "force-stop", package))
        await _launch(device, package)
        if (tree := await _next_first_screen(device, package)) is None:
            return
        await _past_first_screens(device, package)
        if any(nuisance.find(tree) for nuisance in AT_ANY_TIME):
            return
    raise CommandFailed(f"{device.info.serial}: {package} shows a first-run screen at every start")


async def _wait_for_database(device: Device, app: ThirdPartyApp) -> None:
    listing = as_root(f"ls /data/data/{app.package}/databases/{app.database}")

    async def is_made() -> bool:
        """The file comes before its tables, and those before their first rows."""
        try:
            await device.run(listing)
            await device.run_each([fact.command for fact in app.adapter.facts if isinstance(fact, ShellFact)])
            return app.first_row is None or bool(await device.run(app.first_row.command))
        except CommandFailed:
            return False

    async def advance() -> bool:
        # Its first screen may still be behind a splash screen, so its steps are offered each new one.
        if await clear_nuisance(device, tree := await device.tree(), AT_FIRST_LAUNCH):
            return False
        if not (made := await is_made()) and app.first_steps:
            await app.first_steps(device, tree)
        return made

    failure = f"{device.info.serial}: {app.title} (version {app.version} is the known one) did not fill {app.database}"
    await wait_for(advance, failure, timeout_s=_FIRST_LAUNCH_TIMEOUT_S)
