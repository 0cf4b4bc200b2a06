"""Files, Photos and the photo picker, used by touch."""

import io

import pytest
from PIL import Image

from ghostei_virtual import ui
from ghostei_virtual.apps import APPS, storage
from ghostei_virtual.system.intent import Intent
from tests.virtual.ui.screen import AWKWARD, BACK, ENTER, Screen, centre

COLOURS = {"DCIM/old.png": (255, 0, 0), "Download/map.png": (0, 255, 0), "DCIM/new.png": (0, 0, 255)}
EVERY_NAME = {"old.png", "map.png", "new.png", "list.txt"}


class Asker(ui.Activity):
    name = ".Asker"
    answer = "nothing"

    def build(self):
        ask = Intent("android.provider.action.PICK_IMAGES")
        return ui.Text(self.answer, id="ask", on_tap=lambda: self.start(ask, request="photo"))

    def on_result(self, request, result):
        self.answer = result.data


def phone(*taps, apps=APPS):
    screen = Screen(apps)
    files = screen.system.files
    files.write("/sdcard/Download/list.txt", AWKWARD.encode())
    for minute, (path, colour) in enumerate(COLOURS.items(), start=1):
        png = io.BytesIO()
        Image.new("RGB", (40, 30), colour).save(png, "PNG")
        files.write(f"/sdcard/{path}", png.getvalue())
        files.change(f"/sdcard/{path}", mtime_ms=screen.system.clock.now_ms() + minute * 60_000)
    screen.tap(*taps)
    return screen


def names(screen):
    return {item.name for item in storage.everything(screen.system) if not item.is_folder}


def thumbnail(screen, name):
    return next(desc for node in screen.nodes() if (desc := node.get("content-desc")).startswith(f"Thumbnail {name}"))


def colour_of(screen, node):
    return screen.image().convert("RGB").getpixel(centre(node))


def test_the_picker_shows_the_newest_first_and_returns_the_chosen_path():
    asker = ui.App("com.android.shell", "Asker", ui.AppIcon("photo", 0), (Asker,))
    screen = phone("Asker", "ask", "Cancel", apps=(asker, *APPS))
    assert screen.texts("ask") == ["nothing"]
    screen.tap("ask")
    cells = screen.all("icon_thumbnail")
    assert [colour_of(screen, cell) for cell in cells] == list(reversed(COLOURS.values()))
    screen.display.tap(*centre(cells[1]))
    assert screen.texts("ask") == ["file:///sdcard/Download/map.png"]


def test_the_viewer_swipes_within_a_folder_and_deletes_what_it_shows():
    screen = phone("Photos")
    screen.tap(thumbnail(screen, "new.png"))
    for _ in range(2):
        screen.display.swipe(860, 1200, 220, 1200, 100)
    assert colour_of(screen, screen.find("Photo old.png")) == COLOURS["DCIM/old.png"]
    screen.tap("Info")
    assert "/sdcard/DCIM" in screen.texts()
    screen.tap("Close", "Delete", "Cancel")
    assert names(screen) == EVERY_NAME
    screen.tap("Delete", "Delete")
    assert names(screen) == EVERY_NAME - {"old.png"}
    assert screen.activity == "HomeActivity"


def test_an_album_holds_one_folder_and_select_all_keeps_to_it():
    screen = phone("Photos", "Library", "DCIM")
    screen.long_press(thumbnail(screen, "old.png"))
    screen.tap("More options", "Select all", "Delete", "Delete")
    assert names(screen) == {"map.png", "list.txt"}


@pytest.mark.parametrize("action", ["Delete", "Share"])
def test_a_picture_is_shown_large_before_it_is_deleted_or_shared_unopened(action):
    screen = phone("Files")
    assert not screen.all("Photo map.png")
    screen.long_press("map.png")
    screen.tap(action)
    assert colour_of(screen, screen.find("Photo map.png")) == COLOURS["Download/map.png"]


def test_files_opens_on_downloads_and_back_climbs_out_of_folders():
    screen = phone("Files")
    assert screen.texts("title") == ["map.png", "list.txt"]
    screen.tap("Sort by", "Name")
    assert screen.texts("title") == ["list.txt", "map.png"]
    screen.tap("Show roots", "Internal storage", "DCIM", "old.png")
    assert screen.all("Photo old.png")
    screen.press(BACK, BACK)
    assert screen.texts("breadcrumb_text") == ["Internal storage"]


def test_search_finds_a_file_in_any_folder_and_text_is_shown_whole():
    screen = phone("Files", "Show roots", "Documents", "Search")
    screen.fill("search_src_text", "LIST")
    assert screen.texts("title") == ["list.txt"]
    screen.tap("list.txt")
    assert screen.texts()[1:] == AWKWARD.splitlines()


@pytest.mark.parametrize(
    ("name", "allowed"),
    [("route 你好.png", True), ("list.txt", False), ("../map.png", False), (".map.png", False), (" ", False)],
)
def test_renaming_never_overwrites_moves_or_hides_a_file(name, allowed):
    screen = phone("Files")
    screen.long_press("map.png")
    screen.tap("More options", "Rename")
    screen.fill("text1", name)
    screen.press(ENTER)
    assert not screen.keyboard_shown
    assert set(screen.system.files.listdir("/sdcard/Download")) == {"list.txt", name if allowed else "map.png"}


def test_a_file_that_goes_while_it_is_in_use_crashes_nothing():
    screen = phone("Files", "map.png", "Delete")
    screen.system.files.remove("/sdcard/Download/map.png")
    screen.tap("Delete")
    screen.long_press("list.txt")
    screen.system.files.remove("/sdcard/Download/list.txt")
    assert screen.texts("empty_text") == ["No items"]


def test_a_broken_image_with_a_name_that_is_not_text_can_be_sent_and_deleted():
    screen = Screen()
    screen.system.files.write("/sdcard/Download/\udcff\n<&>.jpg", b"not an image")
    screen.tap("Files", "item_root", "Share", "Bluetooth", "Work laptop")
    assert any(text.endswith("to Work laptop") for text in screen.texts())
    screen.image()
    screen.tap("Info", "Close", "Delete", "Delete")
    assert names(screen) == set()
