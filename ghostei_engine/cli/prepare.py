"""The `prepare` command."""

import shlex
import tempfile
from argparse import Namespace
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from functools import partial
from pathlib import Path

import anyio

from ghostei_engine.cli.flags import (
    Parser,
)
from ghostei_engine.cli.terminal import ExitStatus, say
from ghostei_engine.doctor.apps import missing_with_costs
from ghostei_engine.errors import UsageError
from ghostei_engine.event_loop import run_blocking
from ghostei_engine.monitoring.logs import configure_logs
from ghostei_engine.text import inert
from ghostei_farm.backends.discovery import console_of, describe, start_observer
from ghostei_farm.backends.emulators import host
from ghostei_farm.backends.emulators.adb_process import private_adb_server
from ghostei_farm.backends.emulators.avd import find_avd
from ghostei_farm.backends.emulators.emulator import running
from ghostei_farm.backends.emulators.sdk import find_sdk
from ghostei_farm.backends.golden import building
from ghostei_farm.backends.golden.apks import Apk, find_apps
from ghostei_farm.backends.golden.catalogue import THIRD_PARTY
from ghostei_farm.backends.golden.fdroid import FDROID, NotFetched, fetch
from ghostei_farm.backends.policy import Policy
from ghostei_farm.device import GOLDEN_SNAPSHOT, Device
from ghostei_farm.errors import FarmError
from ghostei_injector import companion

Apps = Mapping[str, Sequence[Apk]]


def add_prepare_flags(parser: Parser) -> None:
    parser.add_argument("--avd", required=True, metavar="NAME", help="an AVD made from a google_apis image")
    parser.add_argument("--apks", type=Path, metavar="DIR", help="the APKs to install, under any names")
    parser.add_argument(
        "--fdroid",
        metavar="URL",
        help=f"where Joplin and the calendar come from, if --apks lacks them (default {FDROID})",
    )
    parser.add_argument(
        "--emulator-flags", type=shlex.split, metavar="FLAGS", help="more flags, such as '-gpu host'; runs use them too"
    )


def prepare(options: Namespace) -> ExitStatus:
    configure_logs()
    try:
        apps = find_apps(options.apks.expanduser()) if "apks" in options else {}
        for app in THIRD_PARTY:
            if (apks := apps.get(app.package)) and not apks[0].version.startswith(app.version):
                say(f"warning: {apks[0].path} is {app.title} {apks[0].version or '?'}; the known one is {app.version}")
        site, flags = getattr(options, "fdroid", FDROID), getattr(options, "emulator_flags", [])
        with tempfile.TemporaryDirectory() as downloads:
            packages = run_blocking(lambda: _build(options.avd, apps, flags, partial(_fetched, site, Path(downloads))))
    except FarmError as error:
        raise UsageError(f"cannot prepare {options.avd}: {error}") from error
    print(inert(f"{options.avd} has the snapshot {GOLDEN_SNAPSHOT}, and it loads."))
    if missing := missing_with_costs(packages):
        print(*(f"Missing: {line}" for line in missing), sep="\n")
        print("To add one, put its APK in the --apks folder and run this again.")
    return ExitStatus.DONE


async def _fetched(site: str, folder: Path, have: Collection[str]) -> Apps:
    apps = {}
    for app in THIRD_PARTY:
        if app.fdroid_code and app.package not in have:
            say(f"Fetching {app.title} {app.version}")
            try:
                apps[app.package] = await fetch(app, folder, site)
            except NotFetched as error:
                say(f"warning: {app.title} was not fetched: {error}")
    return apps


async def _build(
    name: str, apps: Apps, flags: Sequence[str], fetch_others: Callable[[Collection[str]], Awaitable[Apps]]
) -> frozenset[str]:
    """Returns the snapshot's packages."""
    sdk, avd, policy = find_sdk(), find_avd(name), Policy()
    if problems := await anyio.to_thread.run_sync(host.problems, sdk, avd, 1, abandon_on_cancel=True):
        raise FarmError("; ".join(problems))
    say(f"Booting {name}")
    async with private_adb_server(sdk) as server, running(sdk, avd, server, flags) as emulator:
        device = Device(await describe(server, emulator.serial, policy), server, console_of(server, emulator.serial))
        try:
            await building.require_fresh(device)
            apps = {**apps, **await fetch_others({*apps, *device.info.packages})}
            await companion.install(device)
            await building.install_apps(device, apps, say)
            await companion.make_ready(device)
            await start_observer(device)
            await building.launch_each_app(device, say)
            say(f"Saving {GOLDEN_SNAPSHOT}")
            await building.save_and_verify(device)
            avd.keep_emulator_flags(flags)
            return device.info.packages
        finally:
            device.close()
