"""A phone is used only while it has no SIM, account, network or dialler. An answer that cannot be read is unsafe."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from ghostei_farm.adb import AdbServer
from ghostei_farm.adb.commands import Command, command
from ghostei_farm.android import network
from ghostei_farm.android.outputs import parse_components
from ghostei_farm.backends.policy import Policy
from ghostei_farm.device import retried, run_checked
from ghostei_farm.errors import BadOutput, CommandFailed, DeviceUnfit


def has_sim(states: str) -> bool:
    """One state for each slot. `NOT_READY` and `UNKNOWN` are also what a SIM reads as while the radio is off."""
    slots = set(states.strip().split(","))
    if slots == {"ABSENT"}:
        return False
    if slots <= {"ABSENT", "NOT_READY", "UNKNOWN", ""}:
        raise BadOutput(f"gsm.sim.state is {states.strip()[:100]!r}")
    return True


def has_account(dumpsys: str) -> bool:
    """There is a count for each user, a work profile's included."""
    counts = re.findall(r"^ *Accounts: (\d+)\s*$", dumpsys, re.MULTILINE)
    if not counts:
        raise BadOutput(f"dumpsys gives no count of accounts: {dumpsys[:100]!r}")
    return any(map(int, counts))


@dataclass(frozen=True, slots=True)
class _Safeguard:
    hazard: str
    remedy: str
    flag: str
    line: Command
    finds: Callable[[str], bool]


_SIM = _Safeguard(
    "a SIM", "take it out and erase any eSIM", "--allow-sim", command("getprop", "gsm.sim.state"), has_sim
)
_ACCOUNT = _Safeguard(
    "an account", "remove it in Settings", "--allow-account", command("dumpsys", "account"), has_account
)
DIALLERS = command("cmd", "package", "query-activities", "--brief", "-a", "android.intent.action.DIAL")
_DIALLER = _Safeguard(
    "a dialler, which reaches the emergency services even with no SIM",
    "disable it with `adb shell pm disable-user PACKAGE`, on a Pixel com.google.android.dialer",
    "--allow-dialler",
    DIALLERS,
    lambda listed: bool(parse_components(listed)),
)
_network = partial(_Safeguard, "a network", "forget its Wi-Fi networks and use a USB cable", "--allow-network")
_NETWORK = (_network(network.CONNECTIVITY, network.has_default_network), _network(network.ROUTES, network.has_route))


async def require_safe(server: AdbServer, serial: str, policy: Policy) -> None:
    """Changes nothing. Raises `DeviceUnfit` with every safeguard that fails and is not lifted."""
    safeguards = (
        *(() if policy.allow_sim else (_SIM,)),
        *(() if policy.allow_account else (_ACCOUNT,)),
        *(() if policy.allow_network else _NETWORK),
        *(() if policy.allow_dialler else (_DIALLER,)),
    )
    problems: dict[str, str] = {}
    for safeguard in safeguards:
        if problem := await _problem(server, serial, safeguard):
            problems.setdefault(safeguard.flag, f"{problem} ({safeguard.remedy}, or pass {safeguard.flag})")
    if problems:
        raise DeviceUnfit(f"{serial}: {'; '.join(problems.values())}")


async def _problem(server: AdbServer, serial: str, safeguard: _Safeguard) -> str | None:
    async def read() -> bool:
        return safeguard.finds(await run_checked(server, serial, safeguard.line))

    try:
        return f"it has {safeguard.hazard}" if await retried(read) else None
    except (CommandFailed, BadOutput) as error:
        return f"it may have {safeguard.hazard}, for {str(error).removeprefix(f'{serial}: ')}"
