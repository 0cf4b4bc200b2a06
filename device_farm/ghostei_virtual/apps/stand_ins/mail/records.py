"""The owner's mail. Every sender is invented."""

from dataclasses import dataclass

from ghostei_virtual.apps.stand_ins.parts.screens import OWNER_EMAIL, Contents
from ghostei_virtual.apps.stand_ins.parts.store import Record, Store

CATEGORIES = PRIMARY, PROMOTIONS, UPDATES = "Primary", "Promotions", "Updates"
INBOX, SENT, DRAFTS, ARCHIVE, TRASH = "Inbox", "Sent", "Drafts", "Archive", "Trash"
FOLDERS = {INBOX: "inbox", SENT: "send", DRAFTS: "drafts", ARCHIVE: "archive", TRASH: "delete"}
"""With their icons."""


@dataclass(frozen=True)
class Mail(Record):
    sender: str
    address: str
    recipients: str
    subject: str
    body: str
    time: int
    folder: str = INBOX
    """One of `FOLDERS`, or a label's name."""
    category: str = PRIMARY
    attachments: str = ""
    """A file's name on each line."""
    starred: int = 0
    unread: int = 0


@dataclass(frozen=True)
class Label(Record):
    name: str


_SENDERS = {
    "Priya Nair": ("priya@mail.example", PRIMARY),
    "Hugo Lindqvist": ("hugo@mail.example", PRIMARY),
    "Heron Air": ("trips@heronair.example", PRIMARY),
    "Coastline Rail": ("tickets@coastline.example", PRIMARY),
    "Glowworm Home": ("orders@glowworm.example", PRIMARY),
    "Trail and Tram": ("offers@trailandtram.example", PROMOTIONS),
    "Fernleaf Clothing": ("news@fernleaf.example", PROMOTIONS),
    "Corner Pizza": ("deals@cornerpizza.example", PROMOTIONS),
    "The Allotment Letter": ("editor@allotment.example", UPDATES),
    "Eastmere Library": ("news@library.example", UPDATES),
    "Small Tools Weekly": ("hello@smalltools.example", UPDATES),
}
# Hours ago, sender, subject and body.
_RECEIVED = (
    (1, "Priya Nair", "Lunch on Thursday?", "The noodle place has opened again. Is half past twelve any good?"),
    (3, "Trail and Tram", "20% off backpacks", "Until Sunday, every backpack is a fifth cheaper."),
    (5, "The Allotment Letter", "Newsletter: what to sow now", "Broad beans, early peas, and a word on slugs."),
    (20, "Heron Air", "Travel itinerary: flight to Porto", "Flight HA 214 leaves at 07:35. Your seat is 14C."),
    (27, "Corner Pizza", "Two for one tonight", "Order before nine, and the second pizza is free."),
    (30, "Eastmere Library", "Newsletter: new this month", "Forty new titles, and late opening on Fridays."),
    (49, "Coastline Rail", "Travel itinerary: train to Saltby", "The 09:12 from Eastmere, coach B, seat 41."),
    (70, "Fernleaf Clothing", "The spring range is here", "Linen in six colours, with free returns."),
    (75, "Small Tools Weekly", "Newsletter: issue 88", "Three pencil sharpeners compared, at some length."),
    (120, "Glowworm Home", "Your order 8104-5322", "Thank you for ordering 2 pendant lamps. The total is $37.98."),
    (140, "Heron Air", "Travel itinerary: flight home", "Flight HA 219 leaves Porto at 18:50. Your seat is 9A."),
    (190, "Hugo Lindqvist", "Ladder", "I still have your ladder. Shall I bring it round on Saturday?"),
    (260, "Coastline Rail", "Travel itinerary: train to Tarnwick", "The 14:40 from Eastmere. Change at Millford."),
    (400, "Heron Air", "Travel itinerary: flight to Oslo", "Flight HA 602 leaves at 11:05. Your seat is 22F."),
    (900, "Coastline Rail", "Travel itinerary: sleeper north", "The 22:15 from Eastmere, cabin 7."),
)


def _fill(store: Store) -> None:
    store.add(Label("Receipts"))
    for hours, sender, subject, body in _RECEIVED:
        address, category = _SENDERS[sender]
        time = store.time(hours=-hours)
        store.add(Mail(sender, address, OWNER_EMAIL, subject, body, time, category=category, unread=hours < 24))


CONTENTS = Contents((Mail, Label), _fill)
