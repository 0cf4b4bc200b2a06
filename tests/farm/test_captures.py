"""The parsers on the output of real devices. The captures are not part of the project, so these skip without them."""

from xml.etree import ElementTree

import pytest

from ghostei_farm.adb import parse_listings
from ghostei_farm.adb.console import parse_reply
from ghostei_farm.android.outputs import parse_content_rows, parse_foreground, parse_windows, parse_wm
from ghostei_farm.screen import parse_screenshot, parse_tree
from tests.samples import SAMPLES, needs_samples

CAPTURES = SAMPLES / "android"
pytestmark = needs_samples


def captures(pattern):
    return pytest.mark.parametrize("path", sorted(CAPTURES.glob(pattern)), ids=lambda path: path.name)


def text_of(name):
    return (CAPTURES / name).read_text(encoding="utf-8")


def post_order(node):
    for child in node:
        yield from post_order(child)
    if node.tag == "node":
        yield node


@captures("**/*.xml")
def test_a_tree_gives_every_node_with_children_first(path):
    nodes = list(post_order(ElementTree.fromstring(path.read_bytes().strip())))
    elements = parse_tree(path.read_bytes() + b"UI hierchary dumped to: /dev/tty\n").elements
    assert [(item.tag, item.text, item.description, "[{},{}][{},{}]".format(*item.bounds)) for item in elements] == [
        (tag, node.get("text"), node.get("content-desc"), node.get("bounds")) for tag, node in enumerate(nodes)
    ]


@captures("**/*.png")
def test_a_screenshot_passes_through_unchanged(path):
    shot = parse_screenshot(b"[Warning] Multiple displays were found\n" + path.read_bytes())
    assert (shot.width, shot.height, shot.png) == (1080, 2400, path.read_bytes())


@captures("dumpsys/window-windows-*.txt")
def test_the_window_list_shows_the_app_in_front_and_not_those_behind(path):
    text = path.read_text(encoding="utf-8")
    windows = parse_windows(text)
    assert len(windows) == text.count("  Window #")
    apps = [window.title.partition("/")[0] for window in windows if window.visible and "/" in window.title]
    assert apps == ["com.dtmilano.android.sampleui" if "android4" in path.name else "com.android.settings"]


@captures("dumpsys/*.txt")
def test_the_foreground_is_read_where_it_is_stated_and_never_guessed(path):
    stated = {
        "window-windows-android4": "com.dtmilano.android.sampleui",
        "window-windows-api26": "com.android.settings",
        "window-windows-api27": "com.android.settings",
        "window-windows-api28": "com.android.settings",
        "window-focus-recent": "com.android.chrome",
        "window-focus-multi-display": "eu.niko.smart.universal",
    }
    found = parse_foreground(path.read_text(encoding="utf-8"))
    assert (found and found.package) == stated.get(path.stem)


def test_device_lists():
    assert [(item.state, item.model) for item in parse_listings(text_of("text/devices-l-lines.txt"))] == [
        ("device", "sdk_gphone64_arm64"),
        ("offline", None),
        ("device", "Pixel_3a"),
    ]
    for name in ("devices-l.txt", "devices-l-server-start.txt"):
        assert [item.serial for item in parse_listings(text_of(f"text/{name}"))] == ["emulator-5554"]


def test_short_texts():
    assert parse_reply(text_of("text/console-avd-name.txt").splitlines()) == ["Pixel_10_Pro_Fold"]
    assert parse_wm(text_of("text/wm-density-override.txt")) == (482,)
    rows = parse_content_rows(text_of("text/content-query-sms-abridged.txt"), ["_id", "address", "date", "body"])
    assert [(row["_id"], row["body"]) for row in rows] == [("2", "Yo"), ("1", "Hi")]
