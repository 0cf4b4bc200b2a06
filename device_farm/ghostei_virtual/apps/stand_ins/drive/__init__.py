"""A cloud drive: folders, uploads, notes, stars and public links."""

from functools import partial
from typing import ClassVar

from ghostei_virtual import ui
from ghostei_virtual.apps import searching
from ghostei_virtual.apps.stand_ins.drive import actions
from ghostei_virtual.apps.stand_ins.drive.records import CONTENTS, TOP, Item, put
from ghostei_virtual.apps.stand_ins.drive.screens import FileActivity, NoteActivity, ReceiveActivity
from ghostei_virtual.apps.stand_ins.parts.device_files import FilePickerActivity, picked
from ghostei_virtual.apps.stand_ins.parts.forms import Field
from ghostei_virtual.apps.stand_ins.parts.home import ListScreen
from ghostei_virtual.apps.storage import FOLDER_MIME
from ghostei_virtual.system.intent import Intent

_FILES = actions.TOP_NAME


class HomeActivity(ListScreen):
    contents = CONTENTS
    tabs: ClassVar = {_FILES: "folder", "Starred": "star_border", "Shared": "link", "Gallery": "photo_library"}

    def turn_to(self, tab: str, folder: int = TOP) -> None:
        super().turn_to(tab)
        self.folder = folder

    def on_back(self) -> None:
        if (folder := self.store.get(Item, self.folder)) and not self.selected:
            self.turn_to(_FILES, folder.parent)
        else:
            super().on_back()

    def on_result(self, request: str, result: Intent) -> None:
        actions.upload(self, picked(self.system, result), self.folder)

    def _shown(self) -> list[Item]:
        items = sorted(self.store.all(Item), key=lambda item: (not item.is_folder, item.name.casefold()))
        if self.query.text.strip():
            return searching.matching(self.query.text, items, lambda item: item.name)

        def belongs(item: Item) -> object:
            by_tab = {"Starred": item.starred, "Shared": item.link, "Gallery": item.is_image}
            return by_tab.get(self.tab, item.parent == self.folder)

        return list(filter(belongs, items))

    def bar(self) -> ui.Widget:
        if chosen := self.chosen(shown := self._shown()):
            return self.selection_bar(shown, actions.for_several(self, chosen, self.selected.clear))
        if folder := self.store.get(Item, self.folder):
            share = ui.Action("Share this folder", partial(actions.show_sharing, self, folder), "share")
            return ui.app_bar(self, folder.name, leading=ui.Action("Back", self.on_back, "arrow_back"), actions=[share])
        return super().bar()

    def main_action(self) -> ui.Action | None:
        def make_folder(name: str) -> None:
            put(self.store, name, self.folder, FOLDER_MIME)
            self.snackbar(f"Created {name}")

        name_folder = partial(self.ask, "New folder", "Create", make_folder, Field("Name", rule=actions.NAME))
        choices = [
            ui.Action("Upload files", partial(self.open_for_result, FilePickerActivity), "upload"),
            ui.Action("New folder", name_folder, "create_new_folder"),
            ui.Action("New note", partial(self.open, NoteActivity, parent=self.folder), "note_add"),
        ]
        return ui.Action("Add", partial(self.choose, "Add", choices), "add", "add") if self.tab == _FILES else None

    def body(self) -> ui.Widget:
        search = self.search_bar("Search your files") if (self.tab, self.folder) == (_FILES, TOP) else None
        return ui.Column([search, self.listing(self._shown(), self._row, "Nothing here")])

    def _row(self, item: Item) -> ui.Widget:
        if item.is_image:
            picture: ui.Widget = ui.Picture(self.store.content(item), width=72, height=56, radius=8)
        else:
            picture = ui.icon_disc("folder" if item.is_folder else "description", self.accent)
        marks = (self.date(item.modified), "Starred" if item.starred else "", "Public link" if item.link else "")
        options = partial(self.choose, item.name, actions.for_one(self, item, self.selected.clear))
        row = ui.list_item(
            item.name,
            " · ".join(filter(None, marks)),
            leading=self.selector(item, item.name, picture),
            trailing=ui.icon_button(ui.Action(f"Options for {item.name}", options, "more_vert")),
        )
        show = (
            partial(self.turn_to, _FILES, item.id) if item.is_folder else partial(self.open, FileActivity, id=item.id)
        )
        return self.selectable(item, row, show)


ACTIVITIES = (HomeActivity, FileActivity, NoteActivity, ReceiveActivity, FilePickerActivity)
