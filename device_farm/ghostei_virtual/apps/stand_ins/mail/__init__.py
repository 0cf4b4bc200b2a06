"""Mail: an inbox in three categories, labels, and messages with attachments."""

from functools import partial
from typing import ClassVar

from ghostei_virtual import ui
from ghostei_virtual.apps import searching
from ghostei_virtual.apps.dates import list_stamp
from ghostei_virtual.apps.rows import as_time
from ghostei_virtual.apps.stand_ins.mail.compose import ComposeActivity
from ghostei_virtual.apps.stand_ins.mail.message import MessageActivity, ask_for_label, filing_actions
from ghostei_virtual.apps.stand_ins.mail.records import CATEGORIES, CONTENTS, DRAFTS, FOLDERS, INBOX, SENT, Label, Mail
from ghostei_virtual.apps.stand_ins.parts.device_files import FilePickerActivity
from ghostei_virtual.apps.stand_ins.parts.home import ListScreen
from ghostei_virtual.ui import theme

_STAR = 0xC58A00


class HomeActivity(ListScreen):
    contents = CONTENTS
    tabs: ClassVar = {INBOX: "inbox", "Starred": "star_border", "Labels": "label"}
    category = CATEGORIES[0]

    def turn_to(self, tab: str, folder: str = "") -> None:
        super().turn_to(tab)
        self.folder = folder

    def on_back(self) -> None:
        if self.folder and not self.selected:
            self.turn_to(self.tab)
        else:
            super().on_back()

    def _shown(self) -> list[Mail]:
        mails = sorted(self.store.all(Mail), key=lambda mail: (-mail.time, -mail.id))
        if self.query.text.strip():
            return searching.matching(self.query.text, mails, lambda mail: f"{mail.sender} {mail.subject} {mail.body}")
        if self.tab == INBOX:
            return [mail for mail in mails if (mail.folder, mail.category) == (INBOX, self.category)]
        return [mail for mail in mails if (mail.starred if self.tab == "Starred" else mail.folder == self.folder)]

    def bar(self) -> ui.Widget:
        mails = self._shown()
        if chosen := self.chosen(mails):
            return self.selection_bar(mails, filing_actions(self, chosen, self.selected.clear))
        if self.folder:
            return ui.app_bar(self, self.folder, leading=ui.Action("Back", self.on_back, "arrow_back"))
        select_all = ui.Action("Select all", partial(self.select, mails), "select_all", enabled=bool(mails))
        return ui.app_bar(self, self.app.label, up=False, actions=[select_all, self.account_action()])

    def main_action(self) -> ui.Action:
        return ui.Action("Compose", partial(self.open, ComposeActivity), "edit", "compose")

    def body(self) -> ui.Widget:
        if self.tab == "Labels" and not self.folder:
            return self._folders()
        mails = self.listing(self._shown(), self._row, "No mail here")
        if self.tab != INBOX:
            return mails
        categories = [ui.Action(name, partial(self._show_category, name)) for name in CATEGORIES]
        tabs = ui.tabs(categories, CATEGORIES.index(self.category), color=self.accent)
        return ui.Column([self.search_bar("Search in mail"), None if self.query.text.strip() else tabs, mails])

    def _show_category(self, category: str) -> None:
        self.category = category
        self.turn_to(INBOX)

    def _folders(self) -> ui.Widget:
        mails = self.store.all(Mail)
        icons = {**FOLDERS, **{label.name: "label" for label in self.store.all(Label)}}
        rows = [
            ui.list_item(
                name,
                leading=ui.Icon(icon),
                trailing=ui.Text(str(sum(mail.folder == name for mail in mails)), color=theme.MUTED),
                on_tap=partial(self.turn_to, self.tab, name),
            )
            for name, icon in icons.items()
        ]
        create = partial(ask_for_label, self, lambda name: self.snackbar(f"Created {name}"))
        return ui.scroll_view(self.scroll, [*rows, ui.list_item("New label", leading=ui.Icon("add"), on_tap=create)])

    def _row(self, mail: Mail) -> ui.Widget:
        who = f"To: {mail.recipients}" if mail.folder in (SENT, DRAFTS) else mail.sender
        weight: theme.Weight = "Bold" if mail.unread else "Regular"
        stamp = list_stamp(as_time(mail.time), self.system.clock.local())
        head = [ui.Text(who, theme.font(16, weight), id="sender", weight=1, max_lines=1), ui.Text(stamp, theme.CAPTION)]
        lines = [
            ui.Text(mail.subject or "(no subject)", theme.font(14, weight), id="subject", max_lines=1),
            ui.Text(mail.body[:80], theme.BODY_SMALL, theme.MUTED, id="snippet", max_lines=1),
        ]
        label, icon, ink = ("Unstar", "star", _STAR) if mail.starred else ("Star", "star_border", theme.MUTED)
        star = ui.Action(f"{label} {mail.subject}", partial(self.store.update, mail, starred=not mail.starred), icon)
        show = partial(self.open, ComposeActivity if mail.folder == DRAFTS else MessageActivity, id=mail.id)
        item = ui.list_item(
            ui.Row(head, gap=8),
            ui.Column(lines),
            leading=self.selector(mail, mail.subject, ui.avatar(mail.sender)),
            trailing=ui.icon_button(star, ink),
        )
        item.pad = (16, 8, 4, 8)
        return self.selectable(mail, item, show)


ACTIVITIES = (HomeActivity, MessageActivity, ComposeActivity, FilePickerActivity)
