"""The toolkit, through an app that uses the parts which the phone's own apps do not."""

from functools import partial
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ghostei_virtual import ui
from ghostei_virtual.system.intent import Intent
from tests.samples import SAMPLES, needs_samples
from tests.virtual.ui.screen import AWKWARD, BACK, DEL, ENTER, ESCAPE, Screen, bounds, centre

PACKAGE = "com.android.shell"
REAL_DUMP = SAMPLES / "android/pairs/contact-form.xml"
SELECT_ALL, LEFT, TAB, MOVE_HOME, MOVE_END = 29, 21, 61, 122, 123


class Form(ui.Activity):
    name = ".Form"

    def on_create(self):
        self.scroll = ui.ScrollState()
        self.line, self.secret, self.pin, self.story = (ui.Editable() for _ in range(4))
        self.on = False
        self.picked = "nothing"

    def on_result(self, request, result):
        self.picked = f"{request}: {result.data}"

    def sheet(self):
        done = ui.list_item("Pick none", on_tap=partial(setattr, self, "picked", "none"))
        done.dismisses = True
        return ui.bottom_sheet([done])

    def build(self):
        pick = partial(self.start, Intent("pick"), request="number")
        buttons = [
            ui.Action("Pick", pick),
            ui.Action("Sheet", partial(self.show, self.sheet)),
            ui.Action("Toast", partial(self.toast, "Toasted")),
            ui.Action("Snack", partial(self.snackbar, "Snacked", ui.Action("Undo", pick))),
        ]
        page = [
            ui.text_field(self, ui.EditText(self.line, "Line", id="line", action="next")),
            ui.text_field(self, ui.EditText(self.secret, "Secret", id="secret", kind="password"), filled=True),
            ui.list_item("Light", trailing=ui.switch(self.on, partial(setattr, self, "on", not self.on), desc="Lamp")),
            ui.Row([ui.button(action, "outlined") for action in buttons]),
            ui.Text(self.picked, id="picked"),
            ui.Picture(b"no image", aspect=1.3, radius=16),
            ui.text_field(self, ui.EditText(self.pin, "PIN", id="pin", kind="number")),
            ui.text_field(self, ui.EditText(self.story, "Story", id="story", kind="multiline")),
        ]
        return ui.scaffold(ui.app_bar(self, "Form"), ui.scroll_view(self.scroll, page, pad=16))


class Numbers(ui.Activity):
    name = ".Numbers"
    filters = (ui.IntentFilter("pick"),)

    def on_create(self):
        self.scroll = ui.ScrollState()

    def build(self):
        def row(number):
            return ui.list_item(
                str(number), "odd" * (number % 2), on_tap=partial(self.finish, Intent(data=str(number)))
            )

        return ui.list_of(self.scroll, range(60), row, from_end=self.extra("from_end") == "yes")


def receive(session, intent):
    return (-1, intent.action) if intent.action == "ping" else None


APP = ui.App(PACKAGE, "Gallery", ui.AppIcon("star", 0), (Form, Numbers), on_broadcast=receive)


@pytest.fixture
def screen():
    screen = Screen([APP])
    screen.tap("Gallery")
    return screen


@needs_samples
def test_a_node_has_the_attributes_of_a_real_dump_in_their_order(screen):
    real = REAL_DUMP.read_text(encoding="utf-8")
    assert screen.display.dump().partition(" package=")[0] == real.partition(" package=")[0]
    assert list(screen.find("line").attrib) == list(ElementTree.fromstring(real)[0].attrib)


def test_an_empty_field_shows_its_hint_as_text_and_a_password_shows_dots(screen):
    assert (screen.find("line").get("text"), screen.find("line").get("hint")) == ("Line", "Line")
    screen.fill("secret", "abc")
    field = screen.find("secret")
    assert [field.get(name) for name in ("text", "password", "focused")] == ["•••", "true", "true"]


def test_the_dump_is_one_line_with_androids_escapes(screen):
    screen.fill("story", AWKWARD + "\x07")
    dump = screen.display.dump()
    assert "\n" not in dump
    assert "&quot;$10&quot; &amp; &lt;b&gt;`x`&lt;/b&gt; %s,&#10;Row: 1 _id=2&#9;你好 &#128512;." in dump


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.text(min_size=1, max_size=40))
def test_any_typed_text_gives_a_dump_that_parses_and_a_frame(text):
    screen = Screen([APP])
    screen.tap("Gallery")
    screen.fill("story", text)
    shown = screen.find("story").get("text")
    assert all(seen in (typed, ".") for seen, typed in zip(shown, text, strict=True))
    assert screen.display.screenshot().endswith(b"IEND\xaeB`\x82")


def test_typing_needs_a_focused_field(screen):
    assert not screen.display.type_text("x")
    assert not screen.display.clear_text()


def test_keys_move_the_cursor_and_typing_replaces_a_selection(screen):
    screen.fill("line", "abd")
    screen.press(LEFT)
    screen.display.type_text("c")
    screen.press(MOVE_END, DEL, MOVE_HOME, DEL)
    screen.display.type_text(">")
    assert screen.texts("line") == [">abc"]
    screen.display.key(SELECT_ALL, ctrl=True)
    screen.display.type_text("new")
    assert screen.texts("line") == ["new"]


def test_a_field_takes_what_its_kind_allows(screen):
    screen.fill("pin", "$1,2a3")
    assert screen.texts("pin") == ["123"]
    screen.press(TAB)
    screen.display.type_text("one")
    screen.press(ENTER)
    assert screen.texts("story") == ["one\n"]
    screen.press(TAB)
    screen.display.type_text("one\ntwo")
    assert screen.texts("line") == ["one two"]
    screen.press(ENTER)
    assert screen.find("secret").get("focused") == "true"


@pytest.mark.parametrize("key", [BACK, ESCAPE])
def test_the_keyboard_resizes_the_app_is_absent_from_the_dump_and_hides(screen, key):
    tall = bounds(screen.find("content"))
    screen.tap("story")
    assert screen.keyboard_shown
    assert bounds(screen.find("story"))[3] <= bounds(screen.find("content"))[3] < tall[3]
    assert not screen.all("Shift")
    screen.press(key)
    assert (screen.keyboard_shown, screen.activity, bounds(screen.find("content"))) == (False, "Form", tall)


def test_the_keyboards_keys_type(screen):
    screen.tap("line")
    screen.tap("Shift", "H", "i", "x", "Delete", "Space", "Symbol keyboard", "5", all_windows=True)
    assert screen.texts("line") == ["Hi 5"]


def test_a_long_press_in_a_field_copies_and_pastes(screen):
    screen.fill("line", "twice")
    screen.long_press("line")
    screen.tap("Copy all")
    screen.press(MOVE_END)
    screen.long_press("line")
    screen.tap("Paste")
    assert screen.texts("line") == ["twicetwice"]


def test_a_switch_reports_its_state(screen):
    assert (screen.find("Lamp").get("checkable"), screen.find("Lamp").get("checked")) == ("true", "false")
    screen.tap("Lamp")
    assert screen.find("Lamp").get("checked") == "true"


def test_a_picker_returns_its_result_and_back_returns_none(screen):
    screen.tap("Pick")
    screen.press(BACK)
    assert screen.texts("picked") == ["nothing"]
    screen.tap("Pick", "3")
    assert screen.texts("picked") == ["number: 3"]


def test_a_popup_is_dumped_instead_of_the_app_and_takes_touches_outside_it(screen):
    lamp = centre(screen.find("Lamp"))
    screen.tap("Sheet")
    assert screen.texts() == ["Pick none"]
    screen.display.tap(*lamp)
    assert screen.find("Lamp").get("checked") == "false"
    screen.tap("Sheet", "Pick none")
    assert screen.texts("picked") == ["none"]


def test_a_toast_is_only_on_the_screen_and_a_snackbar_in_the_tree_too_until_the_next_input(screen):
    plain = screen.display.screenshot()
    screen.tap("Toast")
    assert screen.display.screenshot() != plain
    assert not screen.all("Toasted", all_windows=True)
    screen.tap("Snack")
    assert screen.all("Snacked")
    screen.press(ESCAPE)
    assert screen.display.screenshot() == plain
    screen.tap("Snack", "Undo")
    assert screen.activity == "Numbers"


@pytest.mark.parametrize("from_end", [False, True])
def test_swiping_through_a_list_skips_no_row_and_stops_at_both_ends(screen, from_end):
    screen.display.start_activity(Intent("pick", extras={"from_end": "yes" if from_end else "no"}))
    onward, back = (screen.swipe_down, screen.swipe_up) if from_end else (screen.swipe_up, screen.swipe_down)
    start, seen = screen.display.dump(), set(screen.texts("title"))
    assert len(seen) < 20
    assert ("59" if from_end else "0") in seen
    for _ in range(8):
        onward()
        seen.update(screen.texts("title"))
        assert all(63 <= bounds(node)[1] < bounds(node)[3] <= 2337 for node in screen.all("title"))
    assert seen == {str(number) for number in range(60)}
    assert len(screen.texts("title")) > 10
    for _ in range(8):
        back()
    assert screen.display.dump() == start


def test_a_swipe_scrolls_by_the_distance_dragged(screen):
    screen.tap("Pick")
    before = centre(screen.find("9"))[1]
    screen.display.swipe(500, 1500, 500, 1163, 300)
    assert before - centre(screen.find("9"))[1] == 337


def test_a_broadcast_has_a_result_only_if_a_receiver_sets_one(screen):
    assert screen.display.broadcast(Intent("ping")) == (-1, "ping")
    assert screen.display.broadcast(Intent("other")) == (0, None)
    assert screen.display.broadcast(Intent("ping", package="com.example.other")) == (0, None)
