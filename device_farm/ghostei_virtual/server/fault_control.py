"""How a test arms a fault: by a line on the worker's standard input, since no device has a command for it."""

import re

from ghostei_virtual.faults.lasting import LASTING, impose
from ghostei_virtual.faults.plan import ALWAYS, DROPS, Fault
from ghostei_virtual.server.farm import Farm

_LINE = re.compile(r"(\S+)(?: (\S+)(?: (always|[0-9]{1,6})(?: (.+))?)?)?")


def obey(farm: Farm, line: str) -> str:
    """The answer to `SERIAL [FAULT [TIMES|always [WORDS]]]`: `OK` and how many the phone has played, or `KO`."""
    found = _LINE.fullmatch(line.strip())
    if not found:
        return "KO: write SERIAL [FAULT [TIMES|always [WORDS]]]"
    serial, name, times, words = found.groups()
    device = farm.devices.get(serial)
    if device is None or device.faults is None:
        return f"KO: there is no phone {serial!r}"
    if name is not None:
        if name not in list(Fault):
            return f"KO: {name!r} is none of {', '.join(Fault)}"
        fault = Fault(name)
        if words and fault not in DROPS:
            return f"KO: only {' and '.join(DROPS)} take words"
        device.faults.arm(fault, ALWAYS if times == "always" else int(times or 1), words or "")
        if fault in LASTING:
            impose(device.phone, device.faults)
    return f"OK {device.faults.played}"
