"""The Settings app, used by touch."""

import pytest

from ghostei_virtual.system.notes import NOTES_DB
from tests.virtual.ui.screen import AWKWARD, BACK, ENTER, HOME, Screen


def settings(*taps, pin=None):
    screen = Screen()
    if pin:
        screen.system.lock.set("PIN", pin)
    screen.tap("Settings", *taps)
    return screen


def enter(screen, *secrets):
    for secret in secrets:
        screen.fill("password_entry", secret)
        screen.press(ENTER)


def lock(screen):
    return screen.system.lock.kind, screen.system.lock.secret


def test_a_new_lock_is_set_only_once_it_has_been_typed_twice():
    screen = settings("Security & privacy", "Screen lock", "Password")
    enter(screen, "open sesame", "open barley")
    assert screen.texts("textinput_error") == ["The passwords don't match"]
    assert lock(screen) == ("NONE", "")
    enter(screen, "open sesame")
    assert lock(screen) == ("PASSWORD", "open sesame")
    assert "Password" in screen.texts("summary")


@pytest.mark.parametrize(
    ("kind", "secret"), [("PIN", "123"), ("PIN", "12ab"), ("Password", "你好你好"), ("Password", AWKWARD)]
)
def test_a_secret_that_android_would_refuse_is_refused(kind, secret):
    screen = settings("Security & privacy", "Screen lock", kind)
    enter(screen, secret, secret)
    assert screen.all("textinput_error")
    assert lock(screen) == ("NONE", "")


def test_changing_the_lock_takes_the_current_secret():
    screen = settings("Security & privacy", "Screen lock", pin="2580")
    enter(screen, "0000")
    assert screen.texts("textinput_error") == ["Wrong PIN"]
    assert not screen.all("None")
    enter(screen, "2580")
    screen.tap("PIN")
    enter(screen, "1397", "1397")
    assert lock(screen) == ("PIN", "1397")


def test_removing_the_lock_asks_first():
    screen = settings("Security & privacy", "Screen lock", pin="2580")
    enter(screen, "2580")
    screen.tap("Swipe", "Cancel")
    assert lock(screen) == ("PIN", "2580")
    screen.tap("Swipe", "Delete")
    assert lock(screen) == ("NONE", "")
    assert "Swipe" in screen.texts("summary")


def test_an_app_is_uninstalled_with_its_data_after_a_confirmation():
    screen = settings()
    screen.fill("search_src_text", "uninstall notes")
    screen.tap("Notes", "Uninstall", "Cancel")
    assert screen.system.packages.installed("net.cozic.joplin")
    screen.tap("Uninstall", "OK")
    assert not screen.system.packages.installed("net.cozic.joplin")
    assert not screen.system.files.exists(NOTES_DB)
    screen.press(HOME)
    assert not screen.all("Notes")


def test_a_system_app_can_be_stopped_but_not_uninstalled():
    screen = settings("Apps", "Contacts", "Uninstall", "Force stop")
    assert not screen.all("OK")
    screen.tap("Open")
    assert screen.activity == "PeopleActivity"
    screen.press(HOME)
    screen.tap("Settings", "Force stop", "OK")
    assert screen.find("Force stop").get("enabled") == "false"


def test_clearing_storage_empties_the_app():
    screen = settings("Apps", "Notes", "Clear storage")
    screen.add_note("Groceries", "Milk")
    screen.tap("Delete")
    assert screen.sql(NOTES_DB, "SELECT title FROM notes") == []


def test_switches_and_choices_store_androids_keys():
    screen = settings("Network & internet", "Airplane mode", "Navigate up", "Display", "Screen timeout", "1 minute")
    assert screen.system.settings.get("global", "airplane_mode_on") == "1"
    assert screen.system.settings.get("system", "screen_off_timeout") == "60000"
    assert "1 minute" in screen.texts("summary")


def test_a_device_stays_paired_until_it_is_forgotten():
    screen = settings("Connected devices", "Work laptop", "Pair", "Navigate up", "Connected devices")
    assert screen.texts("title")[1:3] == ["Saved devices", "Work laptop"]
    screen.tap("Work laptop", "Forget")
    assert not screen.all("Saved devices")


def test_every_entry_opens_the_page_that_it_names():
    screen = settings()
    titles = screen.texts("title")
    assert len(titles) == 9
    for title in titles:
        screen.tap(title)
        assert screen.texts("collapsing_toolbar") == [title]
        screen.image()
        screen.press(BACK)
