"""The files and folders in the owner's cloud drive."""

from collections.abc import Iterable
from dataclasses import dataclass

from ghostei_virtual.apps.rows import as_time
from ghostei_virtual.apps.stand_ins.parts import pictures
from ghostei_virtual.apps.stand_ins.parts.screens import Contents
from ghostei_virtual.apps.stand_ins.parts.store import Record, Store
from ghostei_virtual.apps.storage import FOLDER_MIME

TOP = 0
"""The parent of what is in no folder."""
TEXT_MIME = "text/plain"


@dataclass(frozen=True)
class Item(Record):
    name: str
    parent: int
    mime: str
    modified: int
    starred: int = 0
    link: str = ""
    """The public link, if it has one."""

    @property
    def is_folder(self) -> bool:
        return self.mime == FOLDER_MIME

    @property
    def is_image(self) -> bool:
        return self.mime.startswith("image/")


def put(store: Store, name: str, parent: int, mime: str, data: bytes = b"", *, modified: int | None = None) -> int:
    """Add a file or a folder, and return its id."""
    item_id = store.add(Item(name, parent, mime, store.time() if modified is None else modified))
    if data:
        store.keep_content(Item, item_id, data)
    return item_id


def with_descendants(store: Store, items: Iterable[Item]) -> list[Item]:
    found, everything = list(items), store.all(Item)
    for item in found:
        found += [each for each in everything if each.parent == item.id and each not in found]
    return found


def _fill(store: Store) -> None:
    def folder(name: str, days_ago: int) -> int:
        return put(store, name, TOP, FOLDER_MIME, modified=store.time(days=-days_ago))

    def text(name: str, parent: int, days_ago: int, content: str) -> None:
        put(store, name, parent, TEXT_MIME, content.encode(), modified=store.time(days=-days_ago))

    now = as_time(store.time())
    since_july = (now - now.replace(year=now.year - (now.month < 9), month=7, day=18)).days
    album = folder("Summer vacation", since_july)
    for name, scene in (("Beach", pictures.beach), ("Camp", pictures.hills), ("Guesthouse", pictures.building)):
        put(
            store,
            f"{name}.png",
            album,
            "image/png",
            pictures.png(scene, 0xD9534A),
            modified=store.time(days=-since_july),
        )
    text("Goals.txt", folder("Planning", 12), 12, "Paint the hall\nRenew the passport\nRun 10 km by June")
    text("Phone list.txt", folder("Old backups", 1100), 1100, "Dentist 555-0131\nGarage 555-0146")
    text("Draft 1.txt", folder("Old drafts", 800), 800, "Chapter one. It was still raining.")
    store.update(Item("", TOP, "", 0, id=folder("Public", 45)), link="https://drive.example/s/public")
    text("Budget.txt", TOP, 0, "Rent 940\nFood 310\nTravel 120")
    text("Meeting notes.txt", TOP, 1, "Order the banner. Ask the caterer for a quote.")
    text("Reading list.txt", TOP, 60, "Something on bees\nThe rest of the sea trilogy")


CONTENTS = Contents((Item,), _fill)
