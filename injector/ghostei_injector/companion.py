"""The companion app, as the engine addresses it."""

import re
from collections.abc import Mapping
from importlib import resources

from ghostei_farm.adb.commands import Command, command
from ghostei_farm.android.outputs import parse_broadcast_result
from ghostei_farm.apps.adapter import Kind, Row, ShellFact
from ghostei_farm.device import Device
from ghostei_farm.errors import BadOutput
from ghostei_injector.errors import NotDelivered

PACKAGE = "dev.ghostei.companion"
RECEIVER = f"{PACKAGE}/.InjectReceiver"
_ACKNOWLEDGED = 1
_NOTIFICATION_PERMISSION_FROM_API = 33

Extras = Mapping[str, str | bool]


def broadcast(receiver: str, action: str, extras: Extras) -> Command:
    words = [
        word
        for name, value in extras.items()
        for word in (("--ez", name, str(value).lower()) if isinstance(value, bool) else ("--es", name, value))
    ]
    # An app that has never been launched is in the stopped state, and would otherwise be skipped.
    flags = ("--receiver-foreground", "--include-stopped-packages")
    return command("am", "broadcast", "-n", receiver, *flags, "-a", action, *words)


async def install(device: Device) -> None:
    await device.server.install(
        device.info.serial, resources.files(__package__).joinpath("companion.apk").read_bytes(), "-r", "-g"
    )


async def make_ready(device: Device) -> None:
    """Install it where the snapshot lacks it, let it draw and notify, and clear whatever it still shows."""
    if PACKAGE not in device.info.packages:
        await install(device)
    grants = [command("appops", "set", PACKAGE, "SYSTEM_ALERT_WINDOW", "allow")]
    if device.info.api_level >= _NOTIFICATION_PERMISSION_FROM_API:
        grants.append(command("pm", "grant", PACKAGE, "android.permission.POST_NOTIFICATIONS"))
    *_, cleared = await device.run_each([*grants, broadcast(RECEIVER, f"{PACKAGE}.CLEAR", {})])
    _require_acknowledgement(device, "CLEAR", cleared)


async def send(device: Device, action: str, extras: Extras) -> None:
    """Broadcast once. `result=0` is also what a broadcast that nobody received prints, so it proves nothing."""
    output = await device.run(broadcast(RECEIVER, f"{PACKAGE}.{action}", extras), urgent=True)
    _require_acknowledgement(device, action, output)


def _require_acknowledgement(device: Device, action: str, output: str) -> None:
    if parse_broadcast_result(output) != _ACKNOWLEDGED:
        answer = output.strip().splitlines()[-1][:200]
        raise NotDelivered(f"{device.info.serial}: the companion app did not acknowledge {action}: {answer}")


def _parse_presses(output: str) -> list[Row]:
    record = re.search(
        rf'^Broadcast completed: result={_ACKNOWLEDGED}, data="presses=([\w:,-]*)"', output, re.MULTILINE
    )
    if record is None:
        raise BadOutput(f"the companion app gave no record of presses: {output[-200:]!r}")
    return [{"id": name, "button": button} for name, button in re.findall(r"([\w-]+):(\w+)", record[1])]


PRESSES = ShellFact(
    name="companion.presses",
    about="The buttons pressed on the companion's overlays and notifications.",
    fields={"id": Kind.TEXT, "button": Kind.TEXT},
    command=broadcast(RECEIVER, f"{PACKAGE}.STATUS", {}),
    parse=_parse_presses,
)
