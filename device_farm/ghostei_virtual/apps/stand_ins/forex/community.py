"""Writes a post for the other traders."""

from functools import partial

from ghostei_virtual import ui
from ghostei_virtual.apps import file_views, storage
from ghostei_virtual.apps.stand_ins.forex.records import CONTENTS, Post
from ghostei_virtual.apps.stand_ins.parts.device_files import FilePickerActivity, picked
from ghostei_virtual.apps.stand_ins.parts.forms import Field, Form
from ghostei_virtual.apps.stand_ins.parts.screens import OWNER, Screen
from ghostei_virtual.system.intent import Intent
from ghostei_virtual.ui import theme


class PostActivity(Screen):
    contents = CONTENTS
    photo = ""

    def on_create(self) -> None:
        super().on_create()
        self.form = Form(Field("Your post", kind="multiline"))

    def on_result(self, request: str, result: Intent) -> None:
        self.photo = next((item.path for item in picked(self.system, result)), self.photo)

    def build(self) -> ui.Widget:
        photo = storage.find(self.system, self.photo)
        children = [
            ui.Text("Anyone in the community can read this", color=theme.MUTED),
            *self.form.widgets(self),
            file_views.photo(self.system, photo) if photo else None,
        ]
        attach = ui.Action("Add picture", partial(self.open_for_result, FilePickerActivity, photos=True), "image")
        return self.page("New post", children, attach, ui.Action("Publish", self._publish, id="publish"))

    def _publish(self) -> None:
        if not self.form.check():
            return
        post_id = self.store.add(Post(OWNER, self.form.values[0], self.store.time()))
        if photo := storage.find(self.system, self.photo):
            self.store.keep_content(Post, post_id, self.system.files.read(photo.path))
        self.finish()
        self.snackbar("Published")
