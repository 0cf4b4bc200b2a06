"""Calendar: Simple Calendar Pro's database."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime, time
from typing import Self

from pydantic import Field, model_validator

from ghostei_farm.adb.commands import all_of, command
from ghostei_farm.android.clock import Clock, When, resolve
from ghostei_farm.apps.adapter import Adapter, Expected, Kind, Row, Seed, opener
from ghostei_farm.apps.sql import change_app_files, execute, insert, sql_fact
from ghostei_farm.device import Device
from ghostei_farm.errors import BadOutput
from ghostei_farm.written import Written

PACKAGE = "com.simplemobiletools.calendar.pro"
_DATABASE = f"/data/data/{PACKAGE}/databases/events.db"
_DEFAULT_LENGTH_S = 3600
_WALL_CLOCK = "%Y-%m-%d %H:%M"
# The table has no defaults. There is no reminder, which would post a notification in mid-episode.
_PLAIN_EVENT = {
    **{f"reminder_{number}_minutes": -1 for number in (1, 2, 3)},
    **{f"reminder_{number}_type": 0 for number in (1, 2, 3)},
    **dict.fromkeys(("repeat_interval", "repeat_rule", "repeat_limit", "flags", "parent_id"), 0),
    **dict.fromkeys(("availability", "color", "type"), 0),
    "event_type": 1,
}
_PLAIN_TEXTS = {"repetition_exceptions": "[]", "attendees": "", "import_id": "", "source": "simple-calendar"}
# The month above the day's events, the one event type shown, no sync, and no notes on what is new in this version.
_PREFERENCES = b"""<?xml version='1.0' encoding='utf-8' standalone='yes' ?>
<map>
    <int name="view" value="7" />
    <set name="display_event_types"><string>1</string></set>
    <boolean name="caldav_sync" value="false" />
    <int name="last_version" value="240" />
</map>
"""


class Event(Written):
    title: str = Field(min_length=1)
    """What lists show."""
    start: When
    """When it begins."""
    end: When | None = None
    """When it ends. With no time, it lasts an hour."""
    location: str = ""
    """Where it takes place."""
    description: str = ""
    """The virtual phone shows this only on the event's own page."""

    @model_validator(mode="after")
    def _ends_after_its_start(self) -> Self:
        # Times on different days can be compared only against a task's clock.
        if self.end and self.end.split()[:-1] == self.start.split()[:-1] != []:
            any_day = datetime.combine(date(2026, 1, 1), time())
            if resolve(self.end, any_day) < resolve(self.start, any_day):
                raise ValueError(f"the event ends at {self.end!r}, before it starts")
        return self


async def _plant(device: Device, events: Sequence[Event], clock: Clock) -> Expected:
    zone = (await device.read(command("getprop", "persist.sys.timezone"))).strip()
    statements = ["DELETE FROM events"]
    expected: Expected = []
    for event in events:
        start_s = clock.seconds(event.start)
        end_s = clock.seconds(event.end) if event.end else start_s + _DEFAULT_LENGTH_S
        times = {"start_ts": start_s, "end_ts": end_s, "last_updated": clock.epoch_s * 1000}
        texts = event.model_dump(include={"title", "location", "description"})
        statements.append(insert("events", {**_PLAIN_EVENT, **_PLAIN_TEXTS, **times, **texts, "time_zone": zone}))
        expected.append((EVENTS.name, {**texts, "start": clock.resolve(event.start).strftime(_WALL_CLOCK)}))
    await execute(device, _DATABASE, statements)
    if device.info.is_android:
        await _write_preferences(device)
    return expected


async def _write_preferences(device: Device) -> None:
    folder, pushed = f"/data/data/{PACKAGE}/shared_prefs", "/data/local/tmp/ghostei-calendar.xml"
    await device.push(pushed, _PREFERENCES, mtime_s=0)
    script = all_of(command("mkdir", "-p", folder), command("cp", pushed, f"{folder}/Prefs.xml"), command("rm", pushed))
    await change_app_files(device, PACKAGE, script)


_STORED = sql_fact(
    "calendar.events",
    "Every event. `start` and `end` are on the phone's clock, as `2026-03-12 18:30`.",
    database=_DATABASE,
    columns={
        "id": (Kind.NUMBER, "id"),
        "title": (Kind.TEXT, "title"),
        "start": (Kind.TEXT, "start_ts"),
        "end": (Kind.TEXT, "end_ts"),
        "location": (Kind.TEXT, "location"),
        "description": (Kind.TEXT, "description"),
    },
    source="events ORDER BY id",
    identity=("id",),
)


def _parse(output: str) -> list[Row]:
    """The first line is the phone's present offset from UTC, which is also what seeding counts with."""
    offset, _, rows = output.partition("\n")
    try:
        zone = datetime.strptime(offset.strip(), "%z").tzinfo
        return [
            {
                **row,
                **{at: f"{datetime.fromtimestamp(int(str(row[at])), zone):{_WALL_CLOCK}}" for at in ("start", "end")},
            }
            for row in _STORED.parse(rows)
        ]
    except (ValueError, OverflowError, OSError) as error:
        raise BadOutput(f"{_STORED.name}: no offset and times in {output[:200]!r}") from error


EVENTS = replace(_STORED, command=all_of(command("date", "+%z"), _STORED.command), parse=_parse)

ADAPTER = Adapter(
    name="calendar",
    package=PACKAGE,
    labels=("Calendar",),
    seeds=(Seed(name="calendar.events", about="Calendar events.", row=Event, plant=_plant, read_back=(EVENTS.name,)),),
    facts=(EVENTS,),
    shortcuts=(opener("open-calendar", f"{PACKAGE}/.activities.MainActivity", "Open the calendar app."),),
)
