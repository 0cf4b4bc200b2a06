"""The screens that show a file, write a note, and take what another app shares."""

from functools import partial

from ghostei_virtual import ui
from ghostei_virtual.apps.rows import as_int
from ghostei_virtual.apps.stand_ins.drive import actions
from ghostei_virtual.apps.stand_ins.drive.records import CONTENTS, TEXT_MIME, Item, put
from ghostei_virtual.apps.stand_ins.parts.device_files import picked
from ghostei_virtual.apps.stand_ins.parts.forms import Field, Form
from ghostei_virtual.apps.stand_ins.parts.screens import Screen, entry, facts
from ghostei_virtual.apps.storage import size_text

_MAX_TEXT_BYTES = 20_000


class FileActivity(Screen):
    contents = CONTENTS

    def build(self) -> ui.Widget:
        if (item := self.subject(Item)) is None:
            return self.missing()
        data = self.store.content(item)
        is_note = item.mime == TEXT_MIME and len(data) <= _MAX_TEXT_BYTES
        if item.is_image:
            preview: ui.Widget = ui.Picture(data, crop=False, aspect=4 / 3, desc=f"Photo {item.name}")
        elif is_note:
            preview = ui.Text(data.decode(errors="replace"), id="content", pad=(0, 8))
        else:
            preview = ui.empty_state("description", "No preview is available")
        details = facts(("Changed", self.date(item.modified)), ("Size", size_text(len(data))), ("Link", item.link))
        share, *others = actions.for_one(self, item, self.finish)
        edit = [ui.Action("Edit", partial(self.open, NoteActivity, id=item.id), "edit")] if is_note else []
        more = ui.Action("More options", partial(self.choose, item.name, others), "more_vert")
        return self.page(item.name, [preview, details], *edit, share, actions=[more])


class NoteActivity(Screen):
    """Edits the text file `id`, or makes one in the folder `parent`."""

    contents = CONTENTS

    def on_create(self) -> None:
        super().on_create()
        item = self.subject(Item)
        name, text = (item.name, self.store.content(item).decode(errors="replace")) if item else ("Note.txt", "")
        self.form = Form(Field("Name", name, rule=actions.NAME), Field("Text", text, "multiline", required=False))

    def build(self) -> ui.Widget:
        return self.page("Note", self.form.widgets(self), ui.Action("Save", self._save, id="save"))

    def _save(self) -> None:
        if not self.form.check():
            return
        name, text = self.form.values
        if item := self.subject(Item):
            self.store.update(item, name=name, modified=self.store.time())
            self.store.keep_content(Item, item.id, text.encode())
        else:
            put(self.store, name, as_int(self.extra("parent")), TEXT_MIME, text.encode())
        self.finish()
        self.snackbar(f"Saved {name}")


class ReceiveActivity(Screen):
    contents = CONTENTS
    filters = (ui.IntentFilter(ui.ACTION_SEND, mimes=("*/*",)),)

    def build(self) -> ui.Widget:
        if not (picked(self.system, self.intent) or self.extra(ui.EXTRA_TEXT)):
            return self.missing()
        folders = actions.places(self).items()
        return self.page(
            "Upload to", [entry(ui.Action(name, partial(self._keep, at), "folder")) for at, name in folders]
        )

    def _keep(self, parent: int) -> None:
        self.finish()
        if files := picked(self.system, self.intent):
            actions.upload(self, files, parent)
        else:
            name = f"{self.extra(ui.EXTRA_SUBJECT) or 'Shared text'}.txt"
            put(self.store, name, parent, TEXT_MIME, self.extra(ui.EXTRA_TEXT).encode(errors="replace"))
            self.snackbar(f"Uploaded {name}")
