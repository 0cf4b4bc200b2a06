"""One message, and the ways to file messages."""

from collections.abc import Callable, Sequence
from functools import partial

from ghostei_virtual import ui
from ghostei_virtual.apps.stand_ins.mail.compose import FORWARD, REPLY, ComposeActivity
from ghostei_virtual.apps.stand_ins.mail.records import ARCHIVE, CONTENTS, FOLDERS, INBOX, TRASH, Label, Mail
from ghostei_virtual.apps.stand_ins.parts.forms import Field
from ghostei_virtual.apps.stand_ins.parts.screens import Screen, entry
from ghostei_virtual.ui import theme


def ask_for_label(screen: Screen, then: Callable[[str], object]) -> None:
    def create(name: str) -> None:
        if name not in (*FOLDERS, *(label.name for label in screen.store.all(Label))):
            screen.store.add(Label(name))
        then(name)

    screen.ask("New label", "Create", create, Field("Name"))


def filing_actions(screen: Screen, mails: Sequence[Mail], on_moved: ui.Handler) -> list[ui.Action]:
    def move(folder: str) -> None:
        screen.store.update(*mails, folder=folder)
        on_moved()
        screen.snackbar(f"{len(mails)} moved to {folder}")

    folders = [INBOX, *(label.name for label in screen.store.all(Label))]
    places = [ui.Action(name, partial(move, name), FOLDERS.get(name, "label")) for name in folders]
    places.append(ui.Action("New label", partial(ask_for_label, screen, move), "add"))
    starred = all(mail.starred for mail in mails)
    star = partial(screen.store.update, *mails, starred=not starred)
    return [
        ui.Action("Archive", partial(move, ARCHIVE), "archive"),
        ui.Action("Delete", partial(move, TRASH), "delete"),
        ui.Action("Move to", partial(screen.choose, "Move to", places), "drive_file_move"),
        ui.Action("Remove star", star, "star") if starred else ui.Action("Add star", star, "star_border"),
    ]


class MessageActivity(Screen):
    contents = CONTENTS

    def on_resume(self) -> None:
        if mail := self.subject(Mail):
            self.store.update(mail, unread=0)

    def build(self) -> ui.Widget:
        if (mail := self.subject(Mail)) is None:
            return self.missing()
        route = f"{mail.address}\nto {mail.recipients} · {self.date(mail.time)}"
        sender = ui.list_item(mail.sender, route, leading=ui.avatar(mail.sender))
        sender.pad = 0
        children = [
            ui.Text(mail.subject or "(no subject)", theme.TITLE, id="subject"),
            ui.Text(mail.folder, theme.LABEL, self.accent, id="folder"),
            sender,
            ui.Text(mail.body, id="body"),
            *(entry(ui.Action(name, icon="attach_file")) for name in mail.attachments.splitlines()),
        ]
        return self.page(
            "",
            children,
            ui.Action(REPLY, partial(self.open, ComposeActivity, id=mail.id, mode=REPLY), "reply"),
            ui.Action(FORWARD, partial(self.open, ComposeActivity, id=mail.id, mode=FORWARD), "forward"),
            actions=filing_actions(self, [mail], self.finish),
        )
