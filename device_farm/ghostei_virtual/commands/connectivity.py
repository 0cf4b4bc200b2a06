"""What a phone says of its network and its accounts, its radios' switches and its firewall."""

import asyncio
from collections.abc import Iterator

from ghostei_virtual.commands.framework import dispatch
from ghostei_virtual.shell.process import Command, CommandError, Process
from ghostei_virtual.system.files import ROOT_UID
from ghostei_virtual.system.retail import Tie

_RADIOS = {"wifi": "wifi_on", "data": "mobile_data"}
_SWITCH = {"enable": "1", "disable": "0"}
_AIRPLANE = ("global", "airplane_mode_on")
_ROUTES = {
    "WIFI": "192.0.2.0/24 dev wlan0 proto kernel scope link src 192.0.2.16 ",
    "CELLULAR": "198.51.100.0/24 dev rmnet0 proto kernel scope link src 198.51.100.15 ",
}
_REJECT_ALL = ["OUTPUT", "!", "-o", "lo", "-j", "REJECT"]
_HOST_LOOPBACK = "10.0.2.2"
_FIRST_NETWORK_ID = 100
_TIMED_OUT = "\n*** SERVICE '{}' DUMP TIMEOUT (10000ms) EXPIRED ***\n"


def _networks(process: Process) -> list[str]:
    """The transport of each one that is up, the default first."""
    ties, settings = process.shell.phone.ties, process.system.settings
    if Tie.NETWORK not in ties or settings.get(*_AIRPLANE) == "1":
        return []
    radios = {"WIFI": "wifi_on", **({"CELLULAR": "mobile_data"} if Tie.SIM in ties else {})}
    return [transport for transport, key in radios.items() if settings.get("global", key) != "0"]


def _is_unreadable(process: Process) -> bool:
    return Tie.UNREADABLE in process.shell.phone.ties


def dump_connectivity(process: Process) -> Iterator[str]:
    if _is_unreadable(process):
        yield _TIMED_OUT.format("connectivity")
        return
    networks = _networks(process)
    yield f"NetworkProviders for:\n\nActive default network: {_FIRST_NETWORK_ID if networks else 'none'}\n"
    yield "Current Networks:"
    for number, transport in enumerate(networks, _FIRST_NETWORK_ID):
        yield f"  NetworkAgentInfo{{network{{{number}}}  ni{{{transport} CONNECTED}} nc{{[ Transports: {transport}]}}}}"


def dump_accounts(process: Process) -> Iterator[str]:
    if _is_unreadable(process):
        yield _TIMED_OUT.format("account")
        return
    signed_in = Tie.ACCOUNT in process.shell.phone.ties
    yield f"User UserInfo{{0:Owner:c13}}:\n  Accounts: {int(signed_in)}"
    if signed_in:
        yield "    Account {name=owner@mail.example, type=com.google}"
    yield "\n  Active Sessions: 0"


def ip(process: Process) -> None:
    if process.args not in (["route"], ["route", "show"], ["r"]):
        raise CommandError("Usage: ip route [show]", 255)
    if _is_unreadable(process):
        raise CommandError("Cannot bind netlink socket: Permission denied")
    process.print(*(_ROUTES[transport] for transport in _networks(process)))


def svc(process: Process) -> None:
    match process.args:
        case [radio, switch] if radio in _RADIOS and switch in _SWITCH:
            process.system.settings.put("global", _RADIOS[radio], _SWITCH[switch])
        case _:
            raise CommandError("usage: svc wifi|data enable|disable")


def connectivity(process: Process) -> None:
    dispatch(process, {"airplane-mode": _airplane_mode})


def _airplane_mode(process: Process, arguments: list[str]) -> None:
    if not arguments:
        process.print("enabled" if process.system.settings.get(*_AIRPLANE) == "1" else "disabled")
    elif arguments[0] in _SWITCH:
        process.system.settings.put(*_AIRPLANE, _SWITCH[arguments[0]])
    else:
        raise CommandError("Connectivity service commands:\n  airplane-mode [enable|disable]", 255)


def iptables(process: Process) -> None:
    """It knows one rule, which rejects all that is not loopback."""
    verb, *rule = [word for word in process.args if word != "-w"] or [""]
    if process.files.uid != ROOT_UID:
        raise process.error("can't initialize iptables table `filter': Permission denied (you must be root)", 4)
    if verb not in ("-I", "-C", "-D") or rule != _REJECT_ALL:
        raise process.error(f"the virtual phone takes only -I, -C or -D {' '.join(_REJECT_ALL)}", 2)
    if verb == "-I":
        process.system.firewall |= {process.name}
    elif process.name not in process.system.firewall:
        raise process.error("Bad rule (does a matching rule exist in that chain?).")
    elif verb == "-D":
        process.system.firewall -= {process.name}


async def nc(process: Process) -> None:
    """Connects to a port of the host's loopback, as an emulator can, and hangs up. Nothing is sent or read."""
    match process.options("w:")[1]:
        case [host, port] if host == _HOST_LOOPBACK and port.isdecimal() and len(port) < 6 and 0 < int(port) < 1 << 16:
            if not _networks(process):
                raise process.error("connect: Network is unreachable")
            if "iptables" in process.system.firewall:
                raise process.error("connect: Connection refused")
            try:
                (await asyncio.open_connection("127.0.0.1", int(port)))[1].close()
            except OSError as error:
                raise process.error("connect: Connection refused") from error
        case _:
            raise process.error(f"the virtual phone takes only [-w SECONDS] {_HOST_LOOPBACK} PORT")


COMMANDS: dict[str, Command] = {"ip": ip, "ip6tables": iptables, "iptables": iptables, "nc": nc, "svc": svc}
