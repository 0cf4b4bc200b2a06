"""The `prepare` command."""

from argparse import Namespace
from collections.abc import Mapping, Sequence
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
from ghostei_farm.backends.policy import Policy
from ghostei_farm.device import GOLDEN_SNAPSHOT, Device
from ghostei_farm.errors import FarmError
from ghostei_injector import companion


def add_prepare_flags(parser: Parser) -> None:
    parser.add_argument("--avd", required=True, metavar="NAME", help="an AVD made from a google_apis image")
    parser.add_argument("--apks", type=Path, metavar="DIR", help="the APKs to install, under any names")


def prepare(options: Namespace) -> ExitStatus:
    configure_logs()
    try:
        apps = find_apps(options.apks.expanduser()) if "apks" in options else {}
        for app in THIRD_PARTY:
            if (apks := apps.get(app.package)) and not apks[0].version.startswith(app.version):
                say(f"warning: {apks[0].path} is {app.title} {apks[0].version or '?'}; the known one is {app.version}")
        packages = run_blocking(lambda: _build(options.avd, apps))
    except FarmError as error:
        raise UsageError(f"cannot prepare {options.avd}: {error}") from error
    print(inert(f"{options.avd} has the snapshot {GOLDEN_SNAPSHOT}, and it loads."))
    if missing := missing_with_costs(packages):
        print(*(f"Missing: {line}" for line in missing), sep="\n")
        print("To add one, put its APK in the --apks folder and run this again.")
    return ExitStatus.DONE


async def _build(name: str, apps: Mapping[str, Sequence[Apk]]) -> frozenset[str]:
    """Returns the snapshot's packages."""
    sdk, avd, policy = find_sdk(), find_avd(name), Policy()
    if problems := await anyio.to_thread.run_sync(host.problems, sdk, avd, 1, abandon_on_cancel=True):
        raise FarmError("; ".join(problems))
    say(f"Booting {name}")
    async with private_adb_server(sdk) as server, running(sdk, avd, server) as emulator:
        device = Device(await describe(server, emulator.serial, policy), server, console_of(server, emulator.serial))
        try:
            await building.require_fresh(device)
            await companion.install(device)
            await building.install_apps(device, apps, say)
            await companion.make_ready(device)
            await start_observer(device)
            await building.launch_each_app(device, say)
            say(f"Saving {GOLDEN_SNAPSHOT}")
            await building.save_and_verify(device)
            return device.info.packages
        finally:
            device.close()
