"""`date` and `sleep`."""

import asyncio
import re
from datetime import UTC, datetime, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from ghostei_virtual.commands.framework import dispatch, required
from ghostei_virtual.shell.process import Command, Process
from ghostei_virtual.system.clock import to_datetime
from ghostei_virtual.system.files import ROOT_UID

TIME_ZONE = "persist.sys.timezone"

_DEFAULT_FORMAT = "%a %b %e %H:%M:%S %Z %Y"
_DIRECTIVE = re.compile(r"%([1-9]?N|s|-?[A-Za-z%])")
_POSIX_DATE = re.compile(r"(\d\d)(\d\d)(\d\d)(\d\d)(\d{4}|\d\d)?(?:\.(\d\d))?", re.ASCII)
_EPOCH_DATE = re.compile(r"@(\d{1,10}(?:\.\d{1,9})?)", re.ASCII)
_DURATION = re.compile(r"(\d{1,9}\.?\d*|\.\d+)([smhd]?)", re.ASCII)
_SECONDS = {"": 1, "s": 1, "m": 60, "h": 3600, "d": 86400}


def _zone(process: Process) -> tzinfo:
    """`date` follows the phone's zone. Its apps know none but UTC."""
    name = process.system.properties.get(TIME_ZONE, "UTC")
    try:
        return UTC if name == "UTC" else ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return UTC


def alarm(process: Process) -> None:
    def set_zone(process: Process, arguments: list[str]) -> None:
        process.system.properties[TIME_ZONE] = required(arguments, "set-timezone")

    dispatch(process, {"set-timezone": set_zone})


def date(process: Process) -> None:
    options, operands = process.options("ud:s:")
    formats = [operand[1:] for operand in operands if operand.startswith("+")]
    wanted = options.get("s") or next((operand for operand in operands if not operand.startswith("+")), None)
    shown = wanted or options.get("d")
    ms = _parse(process, shown) if shown else process.system.clock.now_ms()
    if wanted and process.files.uid == ROOT_UID:
        process.system.clock.set(ms)
    elif wanted:
        # toybox goes on to print the date that it failed to set.
        process.warn("date: cannot set date: Operation not permitted")
        process.status = 1
    zone, form = _zone(process), formats[0] if formats else _DEFAULT_FORMAT
    process.print(_DIRECTIVE.sub(lambda found: _field(found[1], ms, zone), form))


def _field(directive: str, ms: int, zone: tzinfo) -> str:
    # The host's strftime would count %s from the host's zone.
    if directive == "s":
        return str(ms // 1000)
    if directive.endswith("N"):
        return f"{ms % 1000:03}000000"[: int(directive[:-1] or 9)]
    return to_datetime(ms).astimezone(zone).strftime("%" + directive.replace("s", "S"))


def _parse(process: Process, text: str) -> int:
    try:
        if epoch := _EPOCH_DATE.fullmatch(text):
            return round(float(epoch[1]) * 1000)
        if posix := _POSIX_DATE.fullmatch(text):
            month, day, hour, minute, year, second = (int(field or 0) for field in posix.groups())
            if posix[5] is None:
                year = process.system.clock.local().year
            elif len(posix[5]) == 2:
                year += 2000 if year < 69 else 1900
            moment = datetime(year, month, day, hour, minute, second, tzinfo=_zone(process))
        else:
            moment = datetime.fromisoformat(text)
            moment = moment.replace(tzinfo=moment.tzinfo or _zone(process))
    except ValueError as error:
        raise process.error(f"bad date {text}") from error
    if not 1970 <= moment.year <= 2261:  # The range of the kernel's clock.
        raise process.error(f"bad date {text}")
    return round(moment.timestamp() * 1000)


async def sleep(process: Process) -> None:
    """Waits in real time. The phone's clock does not move."""
    for operand in process.options("", at_least=1)[1]:
        duration = _DURATION.fullmatch(operand)
        if not duration:
            raise process.error(f"Not a number '{operand}'")
        await asyncio.sleep(float(duration[1]) * _SECONDS[duration[2]])


COMMANDS: dict[str, Command] = {"date": date, "sleep": sleep}
