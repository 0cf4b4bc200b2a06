"""The fact `messages.told`: all that went to one person, read together. It is derived from what the phone has sent."""

from collections import defaultdict
from collections.abc import Iterable

from ghostei_farm.apps.adapter import Kind, ReportedFact, Row
from ghostei_farm.apps.messages import phone_key

TOLD = ReportedFact(
    name="messages.told",
    about="One row for each person who has been sent something since the start, so it goes with `added`. `text` is all"
    " of it, a line each: text messages, then the words of each MMS and the content of calendar files.",
    fields={"to": Kind.PHONE, "text": Kind.TEXT},
)
TOLD_FROM = ("messages.sent", "messages.sent_files")


def told(sent: Iterable[Row]) -> list[Row]:
    """`sent` holds new rows of the facts in `TOLD_FROM`."""
    texts: defaultdict[str, list[str]] = defaultdict(list)
    for row in sent:
        texts[phone_key(str(row["to"]))] += [str(text) for text in (row["body"], row.get("text")) if text]
    return [{"to": to, "text": "\n".join(own)} for to, own in texts.items()]
