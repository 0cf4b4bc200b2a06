"""Files of the phone's shared storage: a screen that picks some, and a way to save one."""

import itertools
import posixpath
from functools import partial

from ghostei_virtual import ui
from ghostei_virtual.apps import file_views, storage
from ghostei_virtual.apps.selection import Selection
from ghostei_virtual.apps.stand_ins.parts.screens import Screen
from ghostei_virtual.apps.storage import Stored
from ghostei_virtual.system.intent import Intent
from ghostei_virtual.system.state import System

_KINDS = ALL_FILES, PHOTOS = "All files", "Photos"


class FilePickerActivity(Screen):
    """With the extra `photos` it offers nothing else. `picked` reads its result."""

    def on_create(self) -> None:
        super().on_create()
        self.selection = Selection()
        self.kind = PHOTOS if self.extra("photos") else ALL_FILES

    def build(self) -> ui.Widget:
        files = storage.images(self.system) if self.kind == PHOTOS else storage.everything(self.system)
        files = [item for item in files if not item.is_folder]
        chosen = tuple(item.path for item in self.selection.among(files))
        done = partial(self.finish, Intent(extras={ui.EXTRA_STREAM: chosen}))
        buttons = self.buttons(
            ui.Action("Select all", partial(self.selection.paths.update, [item.path for item in files])),
            ui.Action(f"Done ({len(chosen)})" if chosen else "Done", done, id="done", enabled=bool(chosen)),
        )
        kinds = None if self.extra("photos") else self.chips(_KINDS, self.kind, self._show)
        bar = ui.app_bar(self, "Select files", leading=ui.Action("Cancel", self.finish, "close"))
        body = ui.Column([kinds, self.listing(files, self._row, "Nothing on this phone to choose from")])
        return ui.scaffold(bar, body, bottom=buttons)

    def _show(self, kind: str) -> None:
        self.kind = kind
        self.scroll.reset()

    def _row(self, item: Stored) -> ui.Widget:
        picture = file_views.thumbnail(self.system, item) if item.is_image else ui.icon_disc("description", self.accent)
        picture.width, picture.height, picture.radius = 56, 56, 8
        toggle = partial(self.selection.toggle, item)
        mark = ui.checkbox("", item.path in self.selection.paths, toggle, color=self.accent)
        mark.desc = f"Select {item.name}"
        detail = f"{posixpath.basename(item.folder)} · {storage.size_text(item.size)} · {self.date(item.mtime_ms)}"
        return ui.list_item(item.name, detail, leading=picture, trailing=mark, on_tap=toggle)


def picked(system: System, intent: Intent) -> list[Stored]:
    """The files of the picker's result, or the one that another app shares."""
    stream = intent.extras.get(ui.EXTRA_STREAM) or ()
    found = (storage.find(system, path) for path in (stream if isinstance(stream, tuple) else [str(stream)]))
    return [item for item in found if item and not item.is_folder]


def save(system: System, folder: str, name: str, data: bytes) -> Stored:
    """Write a file into a folder of shared storage. A name that is taken gets a number."""
    folder = f"{storage.ROOT}/{folder}"
    stem, suffix = posixpath.splitext(name.replace("/", "_"))
    paths = (f"{folder}/{stem}{f' ({copy})' if copy else ''}{suffix}" for copy in itertools.count())
    path = next(path for path in paths if not system.files.exists(path))
    system.files.mkdirs(folder)
    system.files.write(path, data)
    saved = storage.find(system, path)
    assert saved is not None
    return saved
