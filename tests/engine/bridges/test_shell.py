"""The adb port's shell, on lines that nobody would write. None may reach the device as written."""

import asyncio
import io
import re
import shlex
from contextlib import suppress

import PIL.Image
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from ghostei_engine.agents.base import Observation
from ghostei_engine.bridges.adb.files import Files
from ghostei_engine.bridges.adb.results import Refused
from ghostei_engine.bridges.adb.shell import Shell
from ghostei_engine.bridges.adb.syntax import parse
from ghostei_engine.bridges.adb.touches import Touches
from ghostei_engine.bridges.controls import Controls
from ghostei_farm.screen import Screen, parse_screenshot, parse_tree

QUICK = settings(max_examples=400, deadline=None, database=None)
HARMLESS = re.compile(
    r"date( '?\+[%\w:./ -]+'?)?|getprop( [\w.]+)?|wm (size|density)|pm list (features|packages( -[3sed])*)"
    r"|dumpsys (window|activity (top|activities)|display|SurfaceFlinger --display-id|input|input_method|power|battery)"
    r"|cmd package (resolve-activity --brief|query-activities) -a [\w.]+MAIN -c [\w.]+LAUNCHER( [\w.]+)?"
)
STARTS = [
    "input",
    "am start",
    "am broadcast -a",
    "monkey -p",
    "dumpsys",
    "getprop",
    "date",
    "pm",
    "cmd package",
    "sh -c",
]
STARTS += ["screencap -p", "uiautomator dump", "cat", "rm", "settings", "ime", "grep", "su", "sqlite3", "content", "wm"]
WORDS = [
    "su",
    "root",
    "tap",
    "text",
    "keyevent",
    "5",
    "-s",
    "-n",
    "--es",
    "list",
    "packages",
    "resolve-activity",
    "size",
]
WORDS += [
    "com.a.b",
    "com.a.b/.X",
    "/data/data/x.db",
    "/sdcard/../data/x",
    "/sdcard/a.png",
    "+%s",
    "ro.build.x",
    "window",
]
MARKS = [*";|&<>()$`'\"\\\n#*{}", "&&", "||", "$(", "$?", "2>&1", " ", " ", " ", " "]
PIECES = st.lists(
    st.sampled_from(WORDS).map(" {}".format) | st.sampled_from([*MARKS, *(f"; {own} " for own in STARTS)]), max_size=9
)
LINES = st.builds(lambda start, rest: start + "".join(rest), st.sampled_from(STARTS), PIECES)


def a_screen():
    PIL.Image.new("RGB", (100, 200)).save(png := io.BytesIO(), "PNG")
    return Screen(
        parse_tree(b'<hierarchy><node text="Hi" bounds="[0,0][9,9]"/></hierarchy>'), parse_screenshot(png.getvalue())
    )


async def through_the_port(line):
    """What the device was asked, the actions, and the bypasses."""
    asked, actions = [], []

    async def query(command):
        asked.append(command)
        return b"com.a.b/.Main\n", 0

    async def engine():
        while True:
            decision = await controls.next_decision(Observation(instruction="", actions=(), screen=a_screen(), step=0))
            actions.append(decision.action)

    controls = Controls(query, 60)
    loop = asyncio.create_task(engine())
    await Shell(controls, Files(), Touches(controls)).run(line)
    loop.cancel()
    return asked, actions, controls.bypasses


@seed(1)
@QUICK
@given(LINES)
def test_the_device_is_asked_only_what_is_harmless(line):
    asked, actions, _ = asyncio.run(through_the_port(line))
    assert [command for command in asked if not HARMLESS.fullmatch(command)] == []
    assert {action.name for action in actions} <= {
        "tap-at",
        "swipe-at",
        "type",
        "keys",
        "open-app",
        "button",
        "no-op",
        "enter",
    }


@seed(1)
@QUICK
@given(
    st.sampled_from(["su", "'su'", 's"u"', "\\su", "/system/xbin/su", "toybox su"]),
    st.sampled_from(["{}", "true; {}", "true&&{}", "false||{}", "echo|{}", "true\n{}", "$({})", "`{}`", "({})", "{}&"]),
    st.integers(0, 6),
)
def test_su_is_listed_however_it_is_chained_quoted_or_nested(name, form, depth):
    line = form.format(f"{name} 0 id")
    for _ in range(depth):
        line = f"sh -c {shlex.quote(line)}"
    asked, actions, bypasses = asyncio.run(through_the_port(line))
    assert (asked, actions, len(bypasses)) == ([], [], 1)


@seed(1)
@QUICK
@given(st.lists(st.text(st.characters(exclude_characters="\0")), min_size=1, max_size=4))
def test_quoted_words_come_back_as_they_were(words):
    assert [[own.words for own in pipeline.commands] for pipeline in parse(shlex.join(words))] == [[words]]


@seed(1)
@QUICK
@given(st.text(st.sampled_from([*"ab \t'\"\\"])))
def test_what_is_not_refused_is_split_as_a_posix_shell_splits_it(line):
    with suppress(Refused):
        assert [word for pipeline in parse(line) for word in pipeline.commands[0].words] == shlex.split(line)
