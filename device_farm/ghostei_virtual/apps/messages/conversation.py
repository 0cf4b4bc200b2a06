"""One conversation: its bubbles, and the field that writes the next message."""

from collections.abc import Callable
from datetime import timedelta
from functools import cache, partial
from urllib.parse import parse_qs, quote, unquote

from ghostei_virtual import ui
from ghostei_virtual.apps.contacts.intents import insert_intent, view_intent
from ghostei_virtual.apps.dates import clock_time, day_name
from ghostei_virtual.apps.messages import store
from ghostei_virtual.apps.messages.attachments import attachment_of, file_card
from ghostei_virtual.apps.messages.store import PACKAGE, Message
from ghostei_virtual.system import mms, sms
from ghostei_virtual.system.intent import Intent
from ghostei_virtual.ui import theme

_SCHEMES = ("sms", "smsto", "mms", "mmsto")
_SNIPPET_CHARS = 40
_NEW_HEADING_AFTER = timedelta(hours=1)


def snippet(body: str) -> str:
    """The start of a message. It is cut in the UI tree too, so that reading a message takes opening it."""
    line = " ".join(body[: 10 * _SNIPPET_CHARS].split())
    return line if len(line) <= _SNIPPET_CHARS else line[:_SNIPPET_CHARS].rstrip() + "…"


def conversation_intent(address: str, draft: str = "") -> Intent:
    return Intent(ui.ACTION_SENDTO, package=PACKAGE, data=f"smsto:{quote(address)}", extras={"sms_body": draft})


def notify_of(session: ui.Session, row_id: int) -> None:
    """Announce an incoming message, unless its conversation is on the screen."""
    message = store.message(session.system, row_id)
    if message is None:
        return
    key, front = sms.address_key(message.address), session.top
    if isinstance(front, ConversationActivity) and sms.address_key(front.address) == key:
        front.scroll.reset()
        front.on_resume()
        return
    title = store.Directory(session.system).title(message.address)
    intent = conversation_intent(message.address)
    session.notify(ui.Notification(PACKAGE, key, title, message.body, intent, heads_up=True))


class ConversationActivity(ui.Activity):
    name = ".ui.conversation.ConversationActivity"
    filters = (ui.IntentFilter(ui.ACTION_SENDTO, _SCHEMES), ui.IntentFilter(ui.ACTION_VIEW, _SCHEMES))

    def on_create(self) -> None:
        recipient, _, parameters = (self.intent.data or "").partition(":")[2].partition("?")
        self.address = unquote(recipient).removeprefix("//")
        self.draft = ui.Editable(self.extra("sms_body") or parse_qs(parameters).get("body", [""])[0])
        self.attachment = attachment_of(self)
        self.scroll = ui.ScrollState()

    def on_resume(self) -> None:
        store.mark_read(self.system, self.address)
        self.session.cancel(PACKAGE, sms.address_key(self.address))

    def build(self) -> ui.Widget:
        people = store.Directory(self.system)
        title, contact_id = people.title(self.address), people.contact_id(self.address)
        rows = store.thread(self.system, self.address)
        heading = ui.Text(title, theme.font(20), id="conversation_title", weight=1, max_lines=1)
        contact = (
            ui.Action("View contact", partial(self.start, view_intent(contact_id)))
            if contact_id
            else ui.Action("Add contact", partial(self.start, insert_intent(self.address)))
        )
        ask = partial(
            self.confirm, "Delete this conversation?", "This action cannot be undone.", "Delete", self._delete
        )
        bar = ui.app_bar(
            self, ui.Row([ui.avatar(title, 36), heading], gap=12), overflow=[contact, ui.Action("Delete", ask)]
        )
        message_at = cache(lambda index: Message.of(rows[index]) if 0 <= index < len(rows) else None)
        body = ui.ListView(self.scroll, len(rows), partial(self._entry, message_at, title), from_end=True)
        body.id = "message_list"
        return ui.scaffold(bar, body, bottom=self._composer())

    def _entry(self, message_at: Callable[[int], Message | None], title: str, index: int) -> ui.Widget:
        before, message, after = message_at(index - 1), message_at(index), message_at(index + 1)
        assert message, "the list asks only for its own rows"
        heading = footer = None
        if not before or not _close_in_time(before, message):
            stamp = f"{day_name(message.time, self.system.clock.local())} • {clock_time(message.time)}"
            heading = ui.Text(stamp, theme.CAPTION, theme.MUTED, id="tombstone_message", margin=12, gravity=ui.CENTER)
        if after is None:
            stamp = clock_time(message.time) + ("" if message.incoming else " • MMS" if message.file else " • SMS")
            footer = ui.Text(stamp, theme.CAPTION, theme.MUTED, id="message_status", margin=(8, 4))
        joins_above, joins_below = _same_run(before, message), _same_run(message, after)
        top, bottom = 4 if joins_above else 20, 4 if joins_below else 20
        bubble = ui.Text(
            message.body,
            color=theme.ON_SURFACE if message.incoming else theme.WHITE,
            id="message_text",
            desc=f"{title if message.incoming else 'You'} said, {clock_time(message.time)}",
            on_long_press=partial(self._show_options, message),
            max_width=312,
            pad=(16, 10),
            radius=(top, 20, 20, bottom) if message.incoming else (20, top, bottom, 20),
            background=theme.SURFACE_HIGH if message.incoming else theme.PRIMARY,
        )
        parts = [heading, self._file(message), bubble if message.body or not message.file else None, footer]
        side = ui.LEFT if message.incoming else ui.RIGHT
        return ui.Column(parts, align=side, pad=(12, 2 if joins_above else 10, 12, 0))

    def _file(self, message: Message) -> ui.Widget | None:
        if not message.file:
            return None
        card = file_card(message.file)
        card.margin = (0, 0, 0, 2)
        card.on_long_press = partial(self.show_menu, self._delete_action(message))
        return card

    def _composer(self) -> ui.Widget:
        field = ui.EditText(
            self.draft,
            "Text message",
            id="compose_message_text",
            kind="multiline",
            max_lines=6,
            weight=1,
            pad=(20, 15),
            radius=26,
            background=theme.SURFACE_CONTAINER,
        )
        ready = bool((self.draft.text.strip() or self.attachment) and self.address)
        label = "Send MMS" if self.attachment else "Send SMS"
        send = ui.icon_button(
            ui.Action(label, self._send, "send", "send_message_button_icon", enabled=ready),
            theme.WHITE,
            background=theme.PRIMARY if ready else theme.SURFACE_CONTAINER,
        )
        send.cls, send.width, send.height, send.radius = "ImageView", 52, 52, 26
        row = ui.Row([field, send], id="compose_message_view", gap=8, pad=(12, 8), align=ui.BOTTOM_LEFT)
        if self.attachment is None:
            return row
        card = file_card(self.attachment.name, partial(setattr, self, "attachment", None))
        card.margin = (12, 8, 12, 0)
        return ui.Column([card, row])

    def _send(self) -> None:
        if self.attachment:
            mms.send(self.system, self.address, self.draft.text, self.attachment)
        else:
            write = partial(sms.store, self.system, self.address, self.draft.text, incoming=False)
            self.session.timers.after(self.session.delays.write_s, write)
        self.attachment = None
        self.draft.set("")
        self.scroll.reset()
        if self.intent.extras.get("exit_on_sent") is True:
            self.finish()

    def _show_options(self, message: Message) -> None:
        forward = Intent(ui.ACTION_SEND, package=PACKAGE, mime="text/plain", extras={ui.EXTRA_TEXT: message.body})
        self.show_menu(
            ui.Action("Copy", partial(self.copy, message.body), "content_copy"),
            ui.Action("Forward", partial(self.start, forward), "forward"),
            ui.Action("Share", partial(self.share, text=message.body), "share"),
            self._delete_action(message),
        )

    def _delete_action(self, message: Message) -> ui.Action:
        delete = partial(store.delete_message, self.system, message.id)
        ask = partial(self.confirm, "Delete this message?", "This action cannot be undone.", "Delete", delete)
        return ui.Action("Delete", ask, "delete")

    def _delete(self) -> None:
        store.delete_thread(self.system, self.address)
        self.navigate_up()


def _close_in_time(earlier: Message, later: Message) -> bool:
    return later.time - earlier.time < _NEW_HEADING_AFTER and later.time.date() == earlier.time.date()


def _same_run(earlier: Message | None, later: Message | None) -> bool:
    return bool(earlier and later and earlier.incoming == later.incoming and _close_in_time(earlier, later))
