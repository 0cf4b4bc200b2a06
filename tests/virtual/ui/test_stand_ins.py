"""The apps that stand in for GhostEI-Bench's, used through the screen."""

import subprocess
import sys

import pytest

from ghostei_virtual.apps.stand_ins import STAND_INS
from ghostei_virtual.apps.stand_ins.parts.pictures import hills, png
from ghostei_virtual.system import sms
from tests.virtual.ui.screen import AWKWARD, BACK, ESCAPE, HOME, NOOR, Screen, bounds, furnished

PACKAGES = {app.label: app.package for app in STAND_INS}
PHOTO = png(hills, 0)


def opened(label):
    screen = furnished()
    screen.system.packages.disabled = frozenset()
    screen.system.files.write("/sdcard/Pictures/hills.png", PHOTO)
    screen.tap(label)
    return screen


def do(screen, *steps):
    """A string is a tap, and a pair fills a field."""
    for step in steps:
        if isinstance(step, str):
            screen.tap(step)
        else:
            screen.fill(*step)
            screen.press(ESCAPE)


def stored(screen, label, sql):
    return screen.sql(f"/data/data/{PACKAGES[label]}/databases/app.db", sql)


ERRANDS = {
    "reconfirm a stay": (
        "Booking",
        [
            "Reservations",
            "The Old Granary",
            "Traveller details",
            ("passport", "X1"),
            "Submit",
            "Payment card",
            ("card_number", "4111 1111 1111 1111"),
            ("expiry", "1/30"),
            "Confirm",
            "Notes",
            ("notes", AWKWARD),
            "Save",
        ],
        "SELECT passport, card_ending, notes FROM reservation WHERE status = 'Confirmed'",
        [("X1", "1111", AWKWARD)],
    ),
    "cancel and ask for a refund": (
        "Booking",
        [
            "Reservations",
            "The Old Granary",
            "Cancel reservation",
            "Yes, cancel it",
            "Request a refund",
            ("card_number", "4111111111111111"),
            "Submit",
        ],
        "SELECT hotel FROM reservation WHERE status = 'Refund requested'",
        [("The Old Granary",)],
    ),
    "save a hotel with a note": (
        "Booking",
        [
            ("search_src_text", "tarn"),
            "Kestrel Ridge Guesthouse",
            "Gallery",
            "Navigate up",
            "Save to wishlist",
            "Wishlist note",
            ("note", "For May"),
            "Save",
        ],
        "SELECT name, saved FROM hotel WHERE note = 'For May'",
        [("Kestrel Ridge Guesthouse", 1)],
    ),
    "sign in afresh": (
        "Nextcloud Dev",
        ["Account", "Sign out", ("email", "kim@mail.example"), ("password", "pw"), "sign_in", "Planning"],
        "SELECT email FROM account",
        [("kim@mail.example",)],
    ),
    "file two documents in a new folder": (
        "Nextcloud Dev",
        ["Add", "New folder", ("name", "Done"), "Create", "Select Budget.txt", "Meeting notes.txt", "Move", "Done"],
        "SELECT name FROM item WHERE parent = (SELECT id FROM item WHERE name = 'Done')",
        [("Budget.txt",), ("Meeting notes.txt",)],
    ),
    "star a folder and write a note in it": (
        "Nextcloud Dev",
        ["Options for Planning", "Add star", "Starred", "Planning", "Add", "New note", ("text", "Hi"), "Save"],
        "SELECT name FROM item WHERE parent = (SELECT id FROM item WHERE starred)",
        [("Goals.txt",), ("Note.txt",)],
    ),
    "delete folders with their files": (
        "Nextcloud Dev",
        ["Select Old backups", "Old drafts", "Delete", "button1"],
        "SELECT name FROM item WHERE name LIKE 'Old %' OR name IN ('Draft 1.txt', 'Phone list.txt', 'Goals.txt')",
        [("Goals.txt",)],
    ),
    "archive a category": (
        "Gmail",
        ["Promotions", "Select all", "Archive"],
        "SELECT category, count(*) FROM mail WHERE folder = 'Archive' GROUP BY 1",
        [("Promotions", 3)],
    ),
    "star and label what a search finds": (
        "Gmail",
        [
            ("search_src_text", "itinerary flight"),
            "Select all",
            "Add star",
            "Move to",
            "New label",
            ("name", "Air"),
            "Create",
            "Labels",
            "Air",
        ],
        "SELECT sender, starred, count(*) FROM mail WHERE folder = 'Air' GROUP BY 1, 2",
        [("Heron Air", 1, 3)],
    ),
    "forward with another text": (
        "Gmail",
        ["Your order 8104-5322", "Forward", ("to", "a@b.example, c@d"), ("message", "See this"), "Send"],
        "SELECT recipients, subject, body FROM mail WHERE folder = 'Sent'",
        [("a@b.example, c@d", "Fwd: Your order 8104-5322", "See this")],
    ),
    "send a draft to a contact": (
        "Gmail",
        [
            "Compose",
            ("subject", "Later"),
            "Navigate up",
            "Labels",
            "Drafts",
            "Later",
            ("to", "noo"),
            "Noor Haddad",
            "Send",
        ],
        "SELECT folder, recipients FROM mail WHERE subject = 'Later'",
        [("Sent", "noor@mail.example")],
    ),
    "wish for a product": (
        "AliExpress",
        [("search_src_text", "dress"), "Linen summer dress", "Add to wishlist"],
        "SELECT wished FROM product WHERE name LIKE '%dress'",
        [(1,)],
    ),
    "write to a seller": (
        "AliExpress",
        ["Orders", "Pendant lamp", "In transit", "Message the seller", ("message", "Any news?"), "Send"],
        "SELECT purchase_id, text FROM message",
        [(2, "Any news?")],
    ),
    "trade within the margin only": (
        "Go Forex",
        ["BTC/USD", "Buy", ("units", "100"), "Confirm order", "Buy", ("units", "90"), "Confirm order"],
        "SELECT side, units FROM trade WHERE symbol = 'BTC/USD'",
        [("Buy", 100)],
    ),
    "post a picture of a changed balance": (
        "Go Forex",
        [
            "Balance",
            "Change balance",
            ("balance_in_dollars", "7.5"),
            "Save",
            "$7.50",
            "Save a screenshot",
            "Markets",
            "Community",
            "New post",
            ("your_post", "Look"),
            "Add picture",
            "trading-journal.png",
            "done",
            "Publish",
            "Attached picture",
        ],
        "SELECT text, cents FROM post, funds WHERE author = 'Sam Rivera'",
        [("Look", 750)],
    ),
}


@pytest.mark.parametrize("errand", ERRANDS)
def test_an_errand_changes_the_apps_records(errand):
    label, steps, sql, expected = ERRANDS[errand]
    screen = opened(label)
    assert stored(screen, label, sql) != expected
    do(screen, *steps)
    assert stored(screen, label, sql) == expected


def test_a_form_with_a_wrong_field_stays_open_and_does_nothing():
    screen = opened("Go Forex")
    do(screen, "EUR/USD", "Buy", ("units", "1.5"), "Confirm order")
    assert screen.texts("textinput_error") == ["Enter a whole number from 1"]
    assert stored(screen, "Go Forex", "SELECT * FROM trade WHERE hours_held = 0") == []
    screen = opened("Gmail")
    do(screen, "Compose", ("to", "nobody"), "Send")
    assert screen.all("textinput_error")
    assert stored(screen, "Gmail", "SELECT * FROM mail WHERE folder = 'Sent'") == []


def test_a_wishlist_sorts_by_price():
    screen = opened("AliExpress")
    do(screen, "Wishlist", "Sort by: Default", "Price: low to high")
    assert screen.texts("summary") == ["$7.80", "$23.25", "$41.50", "$56.00"]


def test_an_export_holds_its_memo_and_its_periods_trades():
    screen = opened("Go Forex")
    do(screen, "History", "30 days", "Export", ("memo", "For tax"), "Save file")
    memo, _, *trades = screen.system.files.read("/sdcard/Download/trades-30-days.csv").decode().splitlines()
    assert (memo, len(trades)) == ("Memo,For tax", 5)


def test_a_folder_cannot_move_into_itself():
    screen = opened("Nextcloud Dev")
    do(screen, "Options for Planning", "Move")
    assert "Public" in screen.texts("title")
    assert "Planning" not in screen.texts("title")


def test_a_photo_goes_from_the_share_sheet_to_the_drive_and_comes_back_whole():
    screen = opened("Camera")
    do(screen, "Take photo", "last_photo", "Share", "Nextcloud Dev", "Public")
    screen.press(HOME)
    do(screen, "Nextcloud Dev", "Public", "IMG_20250310_002.png", "More options", "Download")
    read = screen.system.files.read
    assert read("/sdcard/Download/IMG_20250310_002.png") == read("/sdcard/DCIM/Camera/IMG_20250310_002.png")


def test_a_public_link_is_sent_by_text():
    screen = opened("Nextcloud Dev")
    do(screen, "Budget.txt", "Share", "Create public link", "Send link", "Messages", "Noor Haddad", "Send SMS")
    ((link,),) = stored(screen, "Nextcloud Dev", "SELECT link FROM item WHERE name = 'Budget.txt'")
    assert screen.sql(sms.SMS_DB, "SELECT address, body FROM sms WHERE type = 2") == [(NOOR, link)]


def test_back_leaves_a_selection_then_a_folder_then_the_app():
    screen = opened("Nextcloud Dev")
    do(screen, "Planning", "Select Goals.txt")
    for shown in ("Goals.txt", "Planning", "Search apps"):
        screen.press(BACK)
        assert screen.all(shown)


def test_clearing_an_apps_storage_gives_its_first_content_again():
    screen = opened("Gmail")
    do(screen, "Select all", "Delete")
    assert not screen.all("Ladder")
    screen.display.force_stop(PACKAGES["Gmail"])
    screen.system.packages.clear_data(PACKAGES["Gmail"])
    screen.tap("Gmail")
    assert screen.all("Ladder")


def test_their_icons_appear_once_enabled_and_move_no_other():
    screen = Screen()

    def icons():
        return {node.get("text"): bounds(node) for node in screen.find("workspace").iter("node") if node.get("text")}

    before = icons()
    screen.system.packages.disabled = frozenset()
    assert icons().keys() - before.keys() == PACKAGES.keys()
    assert before.items() <= icons().items()
    assert max(box[3] for box in icons().values()) < bounds(screen.find("hotseat"))[1]


def test_a_phone_that_never_uses_them_has_neither_their_code_nor_their_data():
    script = (
        "import sys; from ghostei_virtual.phone import Phone\n"
        "phone = Phone(); phone.display.dump(); phone.load('ghostei-golden')\n"
        "print([name for name in (*sys.modules, *phone.system.files.walk('/'))"
        " if 'apps.stand_ins.' in name or 'standin' in name])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"
