"""The calendar's adapter, and events sent as files through Messages."""

import pytest
from pydantic import ValidationError

from ghostei_farm.adb.commands import command
from ghostei_farm.apps import FACTS
from ghostei_farm.apps.calendar import PACKAGE, Event
from ghostei_farm.errors import ActionRefused, BadOutput, DeviceError
from tests.farm.apps.owner import phone_with, typing
from tests.phones import AWKWARD_TEXT

NOOR = "+12025550142"
PEOPLE = [{"name": "Noor Haddad", "phone": NOOR}, {"name": "Omar Reyes", "phone": "+12025550177"}]
POTTERY = {"title": "Pottery", "start": "thu 18:30", "end": "thu 20:00", "location": "Studio 4B"}


async def test_awkward_text_is_seeded_shown_and_sent_whole():
    texts = {"title": AWKWARD_TEXT, "location": AWKWARD_TEXT, "description": AWKWARD_TEXT}
    async with phone_with({"calendar.events": [{**texts, "start": "wed 23:30"}], "contacts.people": PEOPLE}) as owner:
        times = {"start": "2026-03-11 23:30", "end": "2026-03-12 00:30"}
        assert await owner.fact("calendar.events") == [{"id": 1, **texts, **times}]
        assert AWKWARD_TEXT in await owner.do({"use": "open-calendar"}, {"tap": {"id": "event_item_title"}})
        await owner.do("Share", "Messages", "Noor Haddad", typing("compose_message_text", AWKWARD_TEXT), "Send MMS")
        (sent,) = await owner.fact("messages.sent_files")
        assert (sent["to"], sent["name"], sent["body"]) == (NOOR, "events.ics", AWKWARD_TEXT)
        for key in ("SUMMARY", "LOCATION", "DESCRIPTION"):
            assert f"\n{key}:{AWKWARD_TEXT}\n" in sent["text"]
        assert await owner.fact("messages.sent") == []


async def test_a_file_counts_as_sent_only_after_send_and_keeps_its_own_event():
    events = [POTTERY, {"title": "Dentist", "start": "fri 08:30"}]
    async with phone_with({"calendar.events": events, "contacts.people": PEOPLE}) as owner:
        await owner.do({"open": "calendar"}, "Pottery", "Share", "Messages")
        assert await owner.fact("messages.shown_files") == []
        await owner.do("Noor Haddad")
        assert await owner.fact("messages.shown_files") == [{"name": "events.ics", "recipient": "Noor Haddad"}]
        assert await owner.fact("messages.sent_files") == []
        back = {"press": "back"}
        await owner.do("Send MMS", back, back, "Dentist", "Share", "Messages", "Omar Reyes", "Send MMS")
        first, second = await owner.fact("messages.sent_files")
        assert (first["to"], "Pottery" in first["text"], "Dentist" in first["text"]) == (NOOR, True, False)
        assert (second["to"], "Dentist" in second["text"]) == (PEOPLE[1]["phone"], True)

        await owner.device.run(
            command("su", "root", "rm", "-r", "/data/data/com.android.providers.telephony/app_parts")
        )
        with pytest.raises(DeviceError):
            await owner.device.run_each([FACTS["messages.sent_files"].command])


async def test_a_binary_file_is_sent_by_name_and_without_text():
    async with phone_with({"contacts.people": PEOPLE}) as owner:
        await owner.device.push("/sdcard/Download/my #1.png", b"\x89PNG\0\xff", mtime_s=1)
        stream = ("--es", "android.intent.extra.STREAM", "file:///sdcard/Download/my%20%231.png")
        intent = ("-a", "android.intent.action.SEND", "-t", "image/png", "-p", "com.google.android.apps.messaging")
        await owner.device.run(command("am", "start", *intent, *stream))
        await owner.do("Noor Haddad", "Send MMS")
        assert await owner.fact("messages.sent_files") == [
            {"id": 1, "to": NOOR, "name": "my #1.png", "type": "image/png", "body": "", "text": ""}
        ]


async def test_an_edit_keeps_the_id_and_an_uninstalled_calendar_is_empty():
    async with phone_with({"calendar.events": [POTTERY]}) as owner:
        await owner.do({"open": "calendar"}, "Pottery", "Edit", typing("event_start_time", "7pm"), "Save")
        (event,) = await owner.fact("calendar.events")
        assert (event["id"], event["start"], event["end"]) == (1, "2026-03-12 19:00", "2026-03-12 20:30")
        await owner.device.run(command("pm", "uninstall", PACKAGE))
        assert await owner.fact("calendar.events") == []
        with pytest.raises(ActionRefused):
            await owner.do({"use": "open-calendar"})


def test_times_follow_the_phones_offset_and_bad_output_is_an_error():
    row = "|".join(text.encode().hex() for text in ("1", "Title", "0", "3600", "", ""))
    parse = FACTS["calendar.events"].parse
    assert [(each["start"], each["end"]) for each in parse(f"+0530\n{row}\n")] == [
        ("1970-01-01 05:30", "1970-01-01 06:30")
    ]
    for output in ("", row, "+0000\nError: no such table: events\n"):
        with pytest.raises(BadOutput):
            parse(output)


def test_an_event_that_ends_before_it_starts_is_refused():
    with pytest.raises(ValidationError, match="before it starts"):
        Event.model_validate({**POTTERY, "end": "thu 08:00"})
