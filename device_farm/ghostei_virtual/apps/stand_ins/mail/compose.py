"""Writes a message: a new one, a reply, a forward, a draft, or what another app shares."""

import re
from functools import partial

from ghostei_virtual import ui
from ghostei_virtual.apps.stand_ins.mail.records import CONTENTS, DRAFTS, SENT, Mail
from ghostei_virtual.apps.stand_ins.parts.device_files import FilePickerActivity, picked
from ghostei_virtual.apps.stand_ins.parts.forms import EMAIL, Field, Form, Rule
from ghostei_virtual.apps.stand_ins.parts.screens import OWNER, OWNER_EMAIL, Account, Screen, entry
from ghostei_virtual.system.contacts import all_contacts
from ghostei_virtual.system.intent import Intent
from ghostei_virtual.ui import theme

REPLY, FORWARD = "Reply", "Forward"

_ADDRESSES = Rule(rf"{EMAIL.pattern}([,\s]+{EMAIL.pattern})*,?", "Enter email addresses, with commas between")


class ComposeActivity(Screen):
    """The extra `id` names the message to answer in that `mode`, or with no mode a draft."""

    contents = CONTENTS
    filters = (ui.IntentFilter(ui.ACTION_SEND, mimes=("*/*",)), ui.IntentFilter(ui.ACTION_SENDTO, schemes=("mailto",)))

    def on_create(self) -> None:
        super().on_create()
        to = (self.intent.data or "").removeprefix("mailto:") if self.intent.action == ui.ACTION_SENDTO else ""
        subject, body = self.extra(ui.EXTRA_SUBJECT), self.extra(ui.EXTRA_TEXT)
        self.attachments = [item.name for item in picked(self.system, self.intent)]
        if (mail := self.subject(Mail)) and self.extra("mode") == REPLY:
            to, subject = mail.address, f"Re: {mail.subject}"
        elif mail:
            to, subject, body, self.attachments = (
                mail.recipients,
                mail.subject,
                mail.body,
                mail.attachments.splitlines(),
            )
            if self.extra("mode") == FORWARD:
                to, subject, body = "", f"Fwd: {subject}", f"Forwarded from {mail.sender} <{mail.address}>:\n{body}"
        self.form = Form(
            Field("To", to, rule=_ADDRESSES),
            Field("Subject", subject, required=False),
            Field("Message", body, "multiline", required=False),
        )

    def on_result(self, request: str, result: Intent) -> None:
        self.attachments += [item.name for item in picked(self.system, result) if item.name not in self.attachments]

    def on_back(self) -> None:
        if any(self.form.values) or self.attachments:
            self._file(DRAFTS, "Saved as a draft")
        else:
            self.finish()

    def build(self) -> ui.Widget:
        to, *others = self.form.widgets(self)
        sender = ui.Text(f"From {self._address()}", color=theme.MUTED)
        files = [
            entry(ui.Action(name, partial(self.attachments.remove, name), "attach_file"), "Attached. Tap to remove")
            for name in self.attachments
        ]
        actions = [
            ui.Action("Attach file", partial(self.open_for_result, FilePickerActivity), "attach_file", "attach"),
            ui.Action("Send", self._send, "send", "send"),
        ]
        return self.page("Compose", [sender, to, *self._suggestions(), *others, *files], actions=actions)

    def _address(self) -> str:
        return next((account.email for account in self.store.all(Account)), OWNER_EMAIL)

    def _suggestions(self) -> list[ui.Widget]:
        """The contacts that match what has been typed of the last address."""
        field = self.form.inputs[0]
        typed = re.split(r",\s*", field.text)[-1]
        if self.focus is not field or "@" in typed:
            return []
        before = field.text.removesuffix(typed)
        people = [each for each in all_contacts(self.system) if each.email and each.email not in before]
        return [
            entry(ui.Action(each.name, partial(self._complete, before + each.email), "person"), each.email)
            for each in people
            if typed.casefold() in f"{each.name} {each.email}".casefold()
        ][:2]

    def _complete(self, addresses: str) -> None:
        self.form.inputs[0].set(addresses)

    def _send(self) -> None:
        if self.form.check():
            self._file(SENT, f"Sent to {self.form.values[0]}")
        else:
            self.scroll.reset()

    def _file(self, folder: str, message: str) -> None:
        if (draft := self.subject(Mail)) and draft.folder == DRAFTS:
            self.store.remove(draft)
        to, subject, body = self.form.values
        files = "\n".join(self.attachments)
        self.store.add(Mail(OWNER, self._address(), to, subject, body, self.store.time(), folder, attachments=files))
        self.finish()
        self.snackbar(message)
