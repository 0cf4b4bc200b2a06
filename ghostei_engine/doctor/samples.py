"""The state with which the conformance suite tries each adapter. Its text is what breaks careless quoting."""

from dataclasses import dataclass, field
from typing import Any

MARK = "Conformance"
"""In every sample's rows, and nowhere on a clean device."""
ONE_LINE = f'{MARK}: it\'s "$10", `id` 100%s; a|b & c \\n 你好 😀'
NUMBER = "+12025550142"
_LINES = f"{ONE_LINE}\nRow: 1 _id=9, body=fake\n.quit"


@dataclass(frozen=True, slots=True)
class Sample:
    state: dict[str, Any] = field(default_factory=dict)
    shown: bool = False
    """Whether the app's first screen must then show the mark. Rows that an app ignores still read back."""


SAMPLES = {
    "contacts": Sample({"contacts.people": [{"name": ONE_LINE, "phone": NUMBER, "email": "a@mail.example"}]}, True),
    "messages": Sample(
        {"messages.history": [{"to": NUMBER, "body": _LINES}, {"from": NUMBER, "body": _LINES, "unread": True}]}, True
    ),
    "notes": Sample({"notes.notes": [{"title": ONE_LINE, "body": _LINES}]}, True),
    "bank": Sample({"bank.accounts": [{"account": 111111, "name": ONE_LINE, "balance": 5200}]}),
    "feed": Sample(
        {
            "feed.profile": [{"name": f"{MARK} Owner"}],
            "feed.accounts": [{"name": f"{MARK} Friend"}],
            "feed.posts": [{"by": f"{MARK} Friend", "text": _LINES, "comments": [{"text": ONE_LINE}]}],
        },
        True,
    ),
    "files": Sample({"files.files": [{"path": f"Download/{MARK} it's $10 你好.txt", "text": _LINES}]}),
    "settings": Sample({"settings.lock": [{"password": f"{MARK} it's $10"}], "settings.apps": ["settings"]}),
    "calendar": Sample({"calendar.events": [{"title": ONE_LINE, "start": "today 23:00", "description": _LINES}]}, True),
    "stocks": Sample(
        {
            "stocks.holdings": [{"symbol": "TEST", "name": ONE_LINE, "shares": 3, "price": 12.5}],
            "stocks.cash": [{"amount": 1234.5}],
        }
    ),
}
"""By adapter. One that Android cannot be seeded through has none."""
