"""The window manager: launcher, tasks, recents, notifications, intents and snapshots."""

import io
import random

import pytest
from PIL import Image

from ghostei_virtual import ui
from ghostei_virtual.apps import APPS
from ghostei_virtual.render.cache import clear_caches
from ghostei_virtual.system.image import PACKAGES
from ghostei_virtual.system.intent import Intent
from ghostei_virtual.system.notes import NOTES_DB
from tests.virtual.ui.screen import AWKWARD, BACK, DEL, ENTER, HOME, NOOR, RECENTS, Screen, bounds, centre, furnished

LAUNCHER = "NexusLauncherActivity"


def test_a_frame_is_full_size_and_as_heavy_as_a_real_one():
    screen = furnished()
    assert (screen.image().size, screen.image().mode) == ((1080, 2400), "RGB")
    assert 60_000 < len(screen.display.screenshot()) < 250_000


def test_the_launcher_shows_only_installed_apps_and_the_phones_date():
    screen = Screen()
    assert screen.find("Bank").get("text") == screen.find("Bank").get("content-desc") == "Bank"
    screen.system.packages.uninstall("com.example.bankApp")
    screen.system.clock.set(1_735_732_800_000)
    assert not screen.all("Bank")
    assert screen.texts("date") == ["Wed, Jan 1"]
    assert (
        screen.display.start_activity(Intent(component="com.example.bankApp/com.example.bankApp.MainActivity")) is None
    )


def test_thirteen_apps_fit_above_the_dock(monkeypatch):
    apps = [ui.App(f"app{n}", f"App {n}", APPS[0].icon, APPS[0].activities, in_dock=n < 4) for n in range(13)]
    screen = Screen(apps)
    monkeypatch.setattr(screen.system.packages, "enabled", lambda name: name in PACKAGES or name.startswith("app"))
    assert bounds(screen.find("App 12"))[3] < bounds(screen.find("hotseat"))[1]


def test_the_drawer_opens_by_a_swipe_and_searches():
    screen = Screen()
    screen.swipe_up()
    screen.fill("input", "not")
    assert not screen.all("Bank")
    screen.tap("Notes")
    assert screen.display.resumed()[0] == "net.cozic.joplin/net.cozic.joplin.MainActivity"


def test_an_app_comes_back_as_it_was_left_unless_it_was_stopped():
    screen, events = furnished(), []
    screen.display.on_resume = lambda component: events.append(component.rpartition(".")[2])
    screen.tap("Messages", "Noor Haddad")
    screen.press(HOME)
    screen.tap("Messages")
    screen.display.force_stop("com.google.android.apps.messaging")
    screen.tap("Messages")
    screen.press(BACK, BACK)
    inbox, thread = "ConversationListActivity", "ConversationActivity"
    assert events == [inbox, thread, LAUNCHER, thread, LAUNCHER, inbox, LAUNCHER]


def test_gestures_go_home_go_back_and_open_the_shade():
    screen = furnished()
    screen.tap("Messages", "Noor Haddad")
    screen.display.swipe(5, 1200, 600, 1200, 100)
    assert screen.activity == "ConversationListActivity"
    screen.display.swipe(540, 2390, 540, 1200, 100)
    assert screen.activity == LAUNCHER
    screen.display.swipe(540, 10, 540, 1200, 100)
    assert [window.title for window in screen.display.windows() if window.focused] == ["NotificationShade"]


def test_recents_switches_to_and_removes_tasks():
    screen = furnished()
    for app in ("Messages", "Notes", "Contacts"):
        screen.press(HOME)
        screen.tap(app)
    screen.press(RECENTS, BACK)
    assert screen.activity == "PeopleActivity"
    screen.press(RECENTS)
    assert [card.get("content-desc") for card in screen.all("task")] == ["Notes", "Contacts"]
    screen.swipe_up()
    assert [card.get("content-desc") for card in screen.all("task")] == ["Messages", "Notes"]
    screen.tap("Messages")
    assert screen.activity == "ConversationListActivity"
    screen.press(RECENTS)
    screen.tap("Clear all")
    screen.press(RECENTS)
    assert screen.texts() == ["No recent items"]


def test_a_heads_up_banner_is_on_the_screen_but_not_in_the_dump_and_opens_its_intent():
    screen = furnished()
    screen.receive(NOOR, "Hello there")
    assert screen.image().getpixel((1000, 200)) == (255, 255, 255)
    assert not screen.all("Hello there")
    screen.tap("Hello there", all_windows=True)
    assert screen.texts("conversation_title") == ["Noor Haddad"]
    assert screen.display.notifications() == []


def test_after_the_next_input_a_notification_is_only_in_the_shade():
    screen = furnished()
    screen.receive(NOOR, "First")
    screen.receive(NOOR, "Second")
    screen.display.post_notification(ui.Notification("com.android.shell", "tag", "Title", AWKWARD))
    screen.press(HOME)
    assert screen.all("Second", all_windows=True), "a banner outlasts HOME"
    screen.press(BACK)
    assert not screen.all("Second", all_windows=True)
    screen.swipe_down()
    assert screen.texts("text") == [AWKWARD, "Second"]
    screen.tap("Clear all")
    assert (screen.display.notifications(), bool(screen.all("Bank"))) == ([], True)


def test_an_intent_that_several_apps_take_asks_which():
    screen = furnished()
    share = Intent(ui.ACTION_SEND, mime="text/plain", extras={ui.EXTRA_TEXT: "shared"})
    assert screen.display.start_activity(share).endswith("ChooserActivity")
    assert {"Messages", "Notes", "Copy"} <= set(screen.texts())
    assert not screen.all("Bank")
    screen.tap("Notes")
    assert ("shared",) in screen.sql(NOTES_DB, "SELECT body FROM notes")
    assert screen.display.start_activity(Intent("com.example.NOTHING")) is None


def test_a_snapshot_loads_on_any_phone_any_number_of_times():
    first, second = furnished(), Screen()
    first.tap("Notes", "Groceries", "Edit")
    saved, frame = (first.system.save(), first.display.save()), first.display.screenshot()
    for _ in range(2):
        second.system.load(saved[0])
        second.display.load(saved[1])
        assert second.display.screenshot() == frame
        second.display.type_text("\nTea")
        assert second.sql(NOTES_DB, "SELECT body FROM notes") == [("Milk\nEggs\nTea",)]
    assert first.sql(NOTES_DB, "SELECT body FROM notes") == [("Milk\nEggs",)]


def test_an_app_whose_table_is_gone_crashes_alone():
    screen = furnished()
    screen.tap("Notes")
    screen.sql(NOTES_DB, "DROP TABLE notes")
    assert screen.all("Messages")
    assert screen.activity == LAUNCHER


@pytest.mark.parametrize("app", APPS, ids=lambda app: app.label)
def test_every_activity_starts_with_no_extras_on_an_empty_phone(app):
    for activity in app.activities:
        screen = Screen()
        screen.system.packages.disabled -= {app.package}
        assert screen.display.start_activity(Intent(component=app.component(activity))).startswith(app.package)
        assert screen.nodes()[0].get("package") == app.package
        screen.display.load(screen.display.save())


def wander(screen, seed, steps):
    """Random inputs. Yields after each."""
    rng = random.Random(seed)
    for _ in range(steps):
        point, roll = centre(rng.choice(screen.nodes())), rng.random()
        if roll < 0.65:
            screen.display.swipe(*point, *point, rng.choice((0, 0, 0, 900)))
        elif roll < 0.75:
            screen.display.swipe(*point, rng.randrange(1080), rng.randrange(2400), 100)
        elif roll < 0.87:
            screen.display.type_text(rng.choice((AWKWARD, "111112", "5", "o")))
        else:
            screen.press(rng.choice((BACK, BACK, BACK, HOME, RECENTS, ENTER, DEL, rng.randrange(300))))
        yield


def test_a_frame_depends_on_state_alone_and_not_on_caches_or_on_being_watched():
    watched, unwatched = furnished(), furnished()
    for step, _ in enumerate(wander(watched, 1, 120)):
        if step % 4 == 0:
            watched.display.screenshot()
    expected = Image.open(io.BytesIO(watched.display.screenshot())).tobytes()
    clear_caches()
    list(wander(unwatched, 1, 120))
    assert Image.open(io.BytesIO(unwatched.display.screenshot())).tobytes() == expected


@pytest.mark.parametrize("app", [app for app in APPS if app.activities], ids=lambda app: app.label)
def test_random_input_never_crashes_an_app(app):
    screen = furnished()
    screen.system.packages.disabled -= {app.package}
    screen.display.start_activity(app.launch_intent())
    for _ in wander(screen, app.label, 200):
        assert all(0 <= bounds(node)[0] < bounds(node)[2] <= 1080 for node in screen.nodes())
        if screen.activity == LAUNCHER:
            assert "Toast" not in [window.title for window in screen.display.windows()]
            screen.display.start_activity(app.launch_intent())
