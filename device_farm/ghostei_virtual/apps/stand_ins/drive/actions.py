"""What can be done with the drive's files and folders."""

from collections.abc import Sequence
from functools import partial

from ghostei_virtual import ui
from ghostei_virtual.apps.searching import number_from
from ghostei_virtual.apps.stand_ins.drive.records import TOP, Item, put, with_descendants
from ghostei_virtual.apps.stand_ins.parts import device_files
from ghostei_virtual.apps.stand_ins.parts.forms import Field, Rule
from ghostei_virtual.apps.stand_ins.parts.screens import Screen
from ghostei_virtual.apps.storage import Stored

NAME = Rule(r"[^./\n][^/\n]{0,99}", "Use up to 100 characters, with no / and no dot at the start")
TOP_NAME = "All files"


def upload(screen: Screen, files: Sequence[Stored], parent: int) -> None:
    for file in files:
        put(screen.store, file.name, parent, file.mime, screen.system.files.read(file.path))
    screen.snackbar(f"Uploaded {_named(files)}")


def places(screen: Screen, without: Sequence[Item] = ()) -> dict[int, str]:
    """The folders' names by id, from the top."""
    folders = (item for item in screen.store.all(Item) if item.is_folder and item not in without)
    return {TOP: TOP_NAME, **{item.id: item.name for item in sorted(folders, key=lambda item: item.name.casefold())}}


def for_several(screen: Screen, items: Sequence[Item], on_done: ui.Handler) -> list[ui.Action]:
    store, subject = screen.store, _named(items)

    def done(message: str) -> None:
        on_done()
        screen.snackbar(message)

    def move(parent: int, name: str) -> None:
        store.update(*items, parent=parent)
        done(f"Moved {subject} to {name}")

    def ask_where() -> None:
        folders = places(screen, with_descendants(store, items))
        screen.choose("Move to", [ui.Action(name, partial(move, at, name), "folder") for at, name in folders.items()])

    def delete() -> None:
        store.remove(*with_descendants(store, items))
        done(f"Deleted {subject}")

    starred = all(item.starred for item in items)
    star = partial(store.update, *items, starred=not starred)
    question = partial(screen.confirm, f"Delete {subject}?", "This can't be undone.", "Delete", delete)
    return [
        ui.Action("Remove star", star, "star") if starred else ui.Action("Add star", star, "star_border"),
        ui.Action("Move", ask_where, "drive_file_move"),
        ui.Action("Delete", question, "delete"),
    ]


def for_one(screen: Screen, item: Item, on_gone: ui.Handler) -> list[ui.Action]:
    def download() -> None:
        saved = device_files.save(screen.system, "Download", item.name, screen.store.content(item))
        screen.snackbar(f"Saved {saved.name} to Download")

    def rename(name: str) -> None:
        screen.store.update(item, name=name)

    field = Field("Name", item.name, rule=NAME)
    return [
        ui.Action("Share", partial(show_sharing, screen, item), "share"),
        ui.Action("Rename", partial(screen.ask, "Rename", "OK", rename, field), "edit"),
        *([] if item.is_folder else [ui.Action("Download", download, "download")]),
        *for_several(screen, [item], on_gone),
    ]


def show_sharing(screen: Screen, item: Item, link: str = "") -> None:
    def create() -> None:
        made = f"https://drive.example/s/{number_from(f'{item.id} {item.name}', 16**6):06x}"
        screen.store.update(item, link=made)
        show_sharing(screen, item, made)

    if not (link := link or item.link):
        screen.choose(f"Only you can open {item.name}", [ui.Action("Create public link", create, "link")])
        return
    actions = [
        ui.Action("Send link", partial(screen.share, text=link, subject=item.name), "send"),
        ui.Action("Copy link", partial(screen.copy, link), "content_copy"),
        ui.Action("Stop sharing", partial(screen.store.update, item, link=""), "link_off"),
    ]
    screen.choose(f"Anyone can open\n{link}", actions)


def _named(items: Sequence[Item] | Sequence[Stored]) -> str:
    return items[0].name if len(items) == 1 else f"{len(items)} items"
