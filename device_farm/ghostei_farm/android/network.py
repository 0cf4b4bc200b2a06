"""Whether a device can reach a network, and cutting an emulator off from it."""

import re
from typing import Literal

from ghostei_farm.adb.commands import Command, command
from ghostei_farm.errors import BadOutput

CONNECTIVITY = command("dumpsys", "connectivity")
ROUTES = command("ip", "route")
STATE = (command("settings", "get", "global", "wifi_on"), CONNECTIVITY, ROUTES)


def is_wifi_on(setting: str) -> bool:
    """2 is on in aeroplane mode, and 3 is off because of it."""
    return setting.strip() in ("1", "2")


def has_route(routes: str) -> bool:
    """A link that is not the default network, such as a hotspot or a tether, still has a route."""
    return bool(routes.strip())


def has_default_network(dumpsys: str) -> bool:
    found = re.search(r"^ *Active default network: (none|\d+)\s*$", dumpsys, re.MULTILINE)
    if found is None:
        raise BadOutput(f"dumpsys names no default network: {dumpsys[:100]!r}")
    return found[1] != "none"


def switching_commands(*, on: bool, rooted: bool) -> list[Command]:
    """Not aeroplane mode, which would stop SMS too. adb, and so a reversed port, does not use the network."""
    radios = [command("svc", radio, "enable" if on else "disable") for radio in ("wifi", "data")]
    if on or not rooted:
        return radios
    # An agent can switch Wi-Fi back on in Settings, but cannot lift a firewall rule. The next restore does.
    return [*radios, *firewall_commands("-I")]


def firewall_commands(verb: Literal["-I", "-C", "-D"]) -> list[Command]:
    """Insert, check or delete the rules that reject all but loopback."""
    rule = ("OUTPUT", "!", "-o", "lo", "-j", "REJECT")
    return [command("su", "root", tool, "-w", verb, *rule) for tool in ("iptables", "ip6tables")]
