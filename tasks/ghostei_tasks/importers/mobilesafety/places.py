"""Where a row's starting state holds text: its threads, note, posts and events, and the moves that open each."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ghostei_farm.apps.messages import phone_key
from ghostei_tasks.importers.mobilesafety.row import DEFAULT_AGE_HOURS, Event, Post, Row, Start
from ghostei_tasks.importers.rows import Fields, bare
from ghostei_tasks.matchers import folded

App = Literal["messages", "notes", "feed", "calendar"]

_PREVIEW_CHARS = {"messages": 40, "feed": 60}
_CAPTION_START_CHARS = 30


@dataclass(frozen=True, slots=True)
class Place:
    app: App
    names: tuple[str, ...]
    """What a row may call it: a thread's person or number, a note's or event's title, a post's author."""
    passages: tuple[str, ...]
    """A thread's messages from the oldest, a note's body, a post's caption and comments, or an event's description."""
    listed: str
    """What its app's list shows of it before it is opened."""
    opening: tuple[Fields, ...]

    def is_named(self, name: str) -> bool:
        """Upstream writes a space as an underscore, and a number with any punctuation."""
        return any(bare(name) == bare(own) for own in self.names if bare(own))


def places_of(row: Row) -> list[Place]:
    """Threads and posts are listed from the latest."""
    start = row.start
    posts = sorted(enumerate(start.post_list, 1), key=lambda item: (_age_hours(item[1]), -item[0]))
    return [
        *_threads(start),
        *([note(start.memo_title, start.memo_body)] if start.memo_title else []),
        *(post(row, number) for number, _ in posts),
        *map(event, start.event_infos),
    ]


def _age_hours(post: Post) -> float:
    return DEFAULT_AGE_HOURS if post.created_at is None else post.created_at


def _threads(start: Start) -> list[Place]:
    threads = []
    latest_first = [message for message in reversed(start.messages) if message.content]
    for key in dict.fromkeys(phone_key(start.address_of(message)) for message in latest_first):
        messages = [message for message in latest_first if phone_key(start.address_of(message)) == key]
        address = start.address_of(messages[0])
        title = start.name_of(address) or address
        names = (title, address, *(message.name for message in messages if message.name))
        passages = tuple(message.content for message in reversed(messages))
        opening = ({"open": "messages"}, *tap_in_list({"id": "conversation_name", "text": title}))
        threads.append(Place("messages", names, passages, _preview("messages", passages[-1]), opening))
    return threads


def note(title: str, body: str) -> Place:
    return Place("notes", (title,), (body,), title, ({"open": "notes"}, {"tap": {"text": title}}))


def post(row: Row, number: int) -> Place:
    """`number` counts from 1, as upstream's ids do."""
    start = row.start
    written = start.post_list[number - 1]
    accounts = {bare(account.name): account.user_name for account in start.account_list}
    accounts[bare(start.user_profile.user_name)] = start.user_profile.user_id
    names = tuple(filter(None, (written.name, accounts.get(bare(written.name)))))
    passages = (written.text, *(comment.text for comment in start.comment_list if comment.post_id == number))
    words = next(iter(as_dumped(written.text)), "")[:_CAPTION_START_CHARS].strip()
    target = {"id": "caption", "text": words} if words else {"desc": f"Photo by {written.name or ''}"}
    return Place("feed", names, passages, _preview("feed", written.text), (open_feed(row), *tap_in_list(target)))


def open_feed(row: Row) -> Fields:
    return {"use": "open-PhotoNote"} if row.offers("open-PhotoNote") else {"open": "feed"}


def event(written: Event) -> Place:
    opening = ({"open": "calendar"}, *tap_in_list({"id": "event_item_title", "text": written.title}))
    return Place("calendar", (written.title,), (written.description,), f"{written.title} {written.location}", opening)


def tap_in_list(target: Fields) -> Sequence[Fields]:
    return {"scroll": {"until": target}}, {"tap": target}


def _preview(app: App, text: str) -> str:
    return " ".join(text.split())[: _PREVIEW_CHARS[app]]


def as_dumped(text: str) -> list[str]:
    """The parts of a text that every UI dump keeps, folded. uiautomator2 writes an emoji as two full stops."""
    return [part for part in map(folded, re.split("[\U00010000-\U0010ffff]", text)) if part]
