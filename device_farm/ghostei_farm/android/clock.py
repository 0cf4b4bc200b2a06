"""The task's clock on the device, and times written relative to it."""

import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from typing import Annotated

from pydantic import AfterValidator

from ghostei_farm.adb.commands import Command, command
from ghostei_farm.errors import BadOutput

READ_CLOCK = command("date", "+%s %Y-%m-%dT%H:%M:%S")

_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_NEAR_DAYS = {"yesterday": -1, "today": 0, "tomorrow": 1}
_UNITS = {"m": "minutes", "h": "hours", "d": "days"}
_FORMS = "write '2h ago' (m, h or d), 'yesterday 14:05', 'thu 18:30', '+3d 09:00' or '2026-03-12 18:30'"


@dataclass(frozen=True, slots=True)
class Clock:
    """One instant, as the device's wall clock and as Unix time. The host's time zone plays no part."""

    local: datetime
    epoch_s: int

    def resolve(self, when: str) -> datetime:
        return resolve(when, self.local)

    def seconds(self, when: str) -> int:
        return self.epoch_s + int((self.resolve(when) - self.local).total_seconds())


def resolve(when: str, now: datetime) -> datetime:
    """The wall-clock time that `when` names. A weekday is the next one, today included."""
    text = " ".join(when.lower().split())
    if ago := re.fullmatch(r"(\d{1,5}) ?([mhd]) ago", text):
        return now - timedelta(**{_UNITS[ago[2]]: int(ago[1])})
    found = re.fullmatch(r"(\S+?)[ t](\d{1,2}):(\d\d)(?::00)?", text)
    if found is None:
        raise ValueError(f"{when!r} is not a time; {_FORMS}")
    try:
        return datetime.combine(_day(found[1], now.date()), time(int(found[2]), int(found[3])))
    except ValueError as error:
        raise ValueError(f"{when!r} is not a time; {_FORMS}") from error


def _day(word: str, today: date) -> date:
    if word in _NEAR_DAYS:
        return today + timedelta(days=_NEAR_DAYS[word])
    if re.fullmatch(r"[+-]\d{1,4}d", word):
        return today + timedelta(days=int(word[:-1]))
    for number, name in enumerate(_WEEKDAYS):
        if word in (name, name[:3]):
            return today + timedelta(days=(number - today.weekday()) % 7)
    return date.fromisoformat(word)


def _checked(when: str) -> str:
    resolve(when, datetime.combine(date(2026, 1, 1), time()))
    return when


When = Annotated[str, AfterValidator(_checked)]
"""A time in a task file."""


def setting_commands(local: datetime) -> list[Command]:
    """Commands that set the clock; the last prints what `read_clock` needs.

    An emulator starts in its host's zone, where a change to summer time would move seeded events by an hour.
    """
    return [
        command("settings", "put", "global", "auto_time", 0),
        command("settings", "put", "global", "auto_time_zone", 0),
        command("cmd", "alarm", "set-timezone", "UTC"),
        date_command(local),
        READ_CLOCK,
    ]


def date_command(local: datetime) -> Command:
    return command("su", "root", "date", local.strftime("%m%d%H%M%Y.%S"))


def present_clock(output: str) -> Clock:
    """What `READ_CLOCK` printed."""
    try:
        seconds, written = output.split()
        return Clock(datetime.fromisoformat(written), int(seconds))
    except ValueError as error:
        raise BadOutput(f"date printed {output[:100]!r}") from error


def in_week_of(local: datetime, today: date) -> datetime:
    """The same weekday and time of day, within the seven days that start today."""
    return datetime.combine(today + timedelta(days=(local.weekday() - today.weekday()) % 7), local.time())


def read_clock(output: str, wanted: datetime) -> Clock:
    now = present_clock(output)
    late_s = int((now.local - wanted).total_seconds())
    if not 0 <= late_s < 60:
        raise BadOutput(f"the clock was set to {wanted} but reads {now.local.isoformat()}")
    if now.local.replace(tzinfo=UTC).timestamp() != now.epoch_s:
        raise BadOutput(f"the time zone was set to UTC, but {now.epoch_s} reads as {now.local.isoformat()}")
    return Clock(wanted, now.epoch_s - late_s)
