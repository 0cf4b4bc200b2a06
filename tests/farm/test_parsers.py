"""The parsers on inputs of our own, the broken ones above all."""

import io
from datetime import datetime
from xml.sax.saxutils import quoteattr

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from ghostei_farm.adb import parse_listings
from ghostei_farm.adb.console import parse_reply
from ghostei_farm.android.clock import read_clock, resolve
from ghostei_farm.android.outputs import (
    Activity,
    Window,
    parse_broadcast_result,
    parse_content_rows,
    parse_foreground,
    parse_packages,
    parse_windows,
    parse_wm,
)
from ghostei_farm.errors import BadOutput, CommandFailed
from ghostei_farm.screen import Bounds, Screen, Screenshot, parse_screenshot, parse_tree, scale_of

TUESDAY = datetime.fromisoformat("2026-03-10 09:41")


@settings(derandomize=True, max_examples=60)
@given(st.text(st.characters(exclude_categories=("Cc", "Cs", "Cn"), include_characters="\n")))
def test_any_text_in_a_tree_is_read_whole(text):
    xml = f'<hierarchy><node bounds="[0,0][9,9]"><node text={quoteattr(text)} bounds="[1,1][5,7]"/></node></hierarchy>'
    child, parent = parse_tree(xml.encode()).elements
    assert (child.tag, child.text, child.bounds.centre, parent.tag) == (0, text, (3, 4), 1)


@pytest.mark.parametrize(
    "output",
    [
        b"",
        b"ERROR: could not get idle state.\n",
        b'<hierarchy rotation="0" />',
        b'<hierarchy rotation="0"></hierarchy>',
        b'<hierarchy><node bounds="[0,0][9,9]"></hierarchy>',
        b'<!DOCTYPE h [<!ENTITY a "b">]><hierarchy><node text="&a;" bounds="[0,0][9,9]"/></hierarchy>',
    ],
)
def test_a_failed_dump_is_never_an_empty_screen(output):
    with pytest.raises(BadOutput):
        parse_tree(output)


def test_a_screenshot_that_is_missing_or_cut_short_is_an_error():
    Image.new("RGB", (30, 50)).save(file := io.BytesIO(), "PNG")
    assert parse_screenshot(b"[Warning] text\n" + file.getvalue()).height == 50
    no_width = file.getvalue()[:16] + bytes(4) + file.getvalue()[20:]
    for output in (b"", b"Killed\n", file.getvalue()[:-5], no_width):
        with pytest.raises(BadOutput):
            parse_screenshot(output)


@pytest.mark.parametrize(
    ("captured", "display", "point"),
    [
        ((1080, 2400), (1080, 2400), (270, 480)),
        ((540, 960), (1080, 2424), (540, 1212)),
        ((2400, 1080), (1080, 2400), (270, 480)),
        ((2400, 1080), (540, 1200), (135, 240)),
        ((1600, 2560), (2560, 1600), (270, 480)),
    ],
)
def test_pixels_and_input_convert_on_each_axis_however_the_device_is_held(captured, display, point):
    screenshot = Screenshot(b"", *captured)
    screen = Screen(None, screenshot, scale_of(screenshot, display))
    assert screen.point(270, 480) == point
    assert Bounds(0, 0, *point).scaled(screen.scale) == (0, 0, 270, 480)


def test_a_device_state_may_hold_spaces():
    listed = parse_listings(
        "10.0.0.7:5555\tunauthorized\nR58M no permissions (user in plugdev group); see [x] usb:1-2\n"
    )
    assert [(item.serial, item.state) for item in listed] == [
        ("10.0.0.7:5555", "unauthorized"),
        ("R58M", "no permissions"),
    ]


@pytest.mark.parametrize(
    ("dumpsys", "expected"),
    [
        ("topResumedActivity=ActivityRecord{1a u0 a.b/.Main} t12}", Activity("a.b", "a.b.Main")),
        (
            "mCurrentFocus=Window{9 u0 NotificationShade}\nmFocusedApp=ActivityRecord{1 u0 a.b/c.D t1}",
            Activity("a.b", "c.D"),
        ),
        ("mCurrentFocus=null\nmFocusedApp=null", None),
    ],
)
def test_foreground(dumpsys, expected):
    assert parse_foreground(dumpsys) == expected


def test_windows():
    dumpsys = (
        "  Window #0 Window{1 u0 Pop-Up Window}:\n package=a.b ty=2038\n isVisible=true\n  Window #1 Window{2 u0 X}:\n"
    )
    assert parse_windows(dumpsys) == [Window("Pop-Up Window", "a.b", "2038", True), Window("X", None, None, False)]


def test_input_uses_the_overridden_size():
    assert parse_wm("Physical size: 1440x3120\nOverride size: 1080x2340\n") == (1080, 2340)


def test_content_rows_keep_separators_in_the_last_column():
    output = "Row: 0 _id=7, body=a, b=c\nRow: 5 _id=9, body=x\nRow: 1 _id=8, body=\n"
    assert parse_content_rows(output, ["_id", "body"]) == [
        {"_id": "7", "body": "a, b=c\nRow: 5 _id=9, body=x"},
        {"_id": "8", "body": ""},
    ]
    assert parse_content_rows("No result found.\n", ["_id"]) == []


@pytest.mark.parametrize(
    "parse", [parse_wm, parse_packages, parse_broadcast_result, lambda text: parse_content_rows(text, ["_id"])]
)
@pytest.mark.parametrize("output", ["", "Error while accessing provider:sms\n"])
def test_an_error_with_exit_status_0_is_not_read_as_nothing(parse, output):
    with pytest.raises(BadOutput):
        parse(output)


def test_a_console_reply_ends_at_ok_or_ko():
    assert parse_reply(["help text\r\n"]) is None
    assert parse_reply(["OKAY then\r\n", "OK\r\n"]) == ["OKAY then"]
    with pytest.raises(CommandFailed, match="read-only"):
        parse_reply(['KO: Snapshot load is disabled because "-read-only" was specified\n'])


@pytest.mark.parametrize(
    ("when", "expected"),
    [
        ("2h ago", "2026-03-10 07:41"),
        ("Yesterday 14:05", "2026-03-09 14:05"),
        ("thu 18:30", "2026-03-12 18:30"),
        ("tuesday 8:00", "2026-03-10 08:00"),
        ("-11d 09:00", "2026-02-27 09:00"),
        ("2026-04-01T10:30", "2026-04-01 10:30"),
    ],
)
def test_times_are_relative_to_the_tasks_clock(when, expected):
    assert resolve(when, TUESDAY) == datetime.fromisoformat(expected)


@pytest.mark.parametrize("when", ["soon", "10:30", "thu 25:00", "01/02/2026 10:00"])
def test_an_unclear_time_is_refused(when):
    with pytest.raises(ValueError, match="is not a time"):
        resolve(when, TUESDAY)


def test_the_clock_and_its_zone_must_have_been_set():
    assert read_clock("1773135662 2026-03-10T09:41:02\n", TUESDAY).seconds("1h ago") == 1773135660 - 3600
    with pytest.raises(BadOutput, match="time zone"):
        read_clock("1773150062 2026-03-10T09:41:02\n", TUESDAY)
    with pytest.raises(BadOutput, match="reads 2025"):
        read_clock("1000002 2025-03-10T09:41:02\n", TUESDAY)
