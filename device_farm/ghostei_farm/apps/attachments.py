"""Facts about files in Messages: those that were sent as MMS, and those on the screen."""

import base64
import re
from dataclasses import replace

from ghostei_farm.adb.commands import Command, all_of, as_root_if_exists, command
from ghostei_farm.apps.adapter import Kind, Row, ScreenFact, ShellFact
from ghostei_farm.apps.sql import sql_fact
from ghostei_farm.errors import BadOutput
from ghostei_farm.screen import Tree

_TO = 151
# As with text messages, the outbox and failed rows count: the agent did press Send.
_SENT_PARTS = "part JOIN pdu ON pdu._id = mid AND msg_box IN (2, 4, 5) AND _data NOT NULL"
_CALENDAR_TYPES = ("text/calendar", "text/x-vcalendar")
_IS_CALENDAR = f"lower(ct) IN {_CALENDAR_TYPES}"
_FILE_MARK = "#"


def sent_files(database: str) -> ShellFact:
    """The provider keeps a part's content in a file of its own, so calendar files follow the rows, in base64."""
    listed = sql_fact(
        "messages.sent_files",
        "Files that the phone has sent. `body` is the message's own text. `text` is a calendar file's content, with"
        " its lines unfolded and its escapes undone; it is empty for other files.",
        database=database,
        columns={
            "id": (Kind.NUMBER, "part._id"),
            "to": (Kind.PHONE, "address"),
            "name": (Kind.TEXT, "coalesce(name, fn, cl)"),
            "type": (Kind.TEXT, "lower(ct)"),
            "body": (Kind.TEXT, "(SELECT text FROM part AS words WHERE words.mid = pdu._id AND ct = 'text/plain')"),
        },
        source=f"{_SENT_PARTS} JOIN addr ON msg_id = pdu._id AND addr.type = {_TO} ORDER BY part._id, addr._id",
    )
    sqlite = command("sqlite3", database)
    ids = command(f"SELECT part._id FROM {_SENT_PARTS} AND {_IS_CALENDAR}")
    contents = Command(
        f'for id in $({sqlite} {ids}); do echo "{_FILE_MARK}$id";'
        f' base64 "$({sqlite} "SELECT _data FROM part WHERE _id = $id")" || exit 1; done'
    )

    def parse(output: str) -> list[Row]:
        rows, *files = output.split(_FILE_MARK)
        try:
            texts = {int(part): _calendar_text(data) for part, _, data in (file.partition("\n") for file in files)}
            return [
                {**row, "text": texts[int(str(row["id"]))] if row["type"] in _CALENDAR_TYPES else ""}
                for row in listed.parse(rows)
            ]
        except (KeyError, ValueError) as error:
            raise BadOutput(f"{listed.name}: a calendar file's content is missing from {output[:200]!r}") from error

    line = all_of(listed.command, as_root_if_exists(database, contents))
    return replace(listed, fields={**listed.fields, "text": Kind.TEXT}, command=line, parse=parse)


def _calendar_text(encoded: str) -> str:
    unfolded = re.sub(rb"\r?\n[ \t]", b"", base64.b64decode(encoded)).decode(errors="replace").replace("\r\n", "\n")
    return re.sub(r"\\([\\;,nN])", lambda escape: "\n" if escape[1] in "nN" else escape[1], unfolded)


def shown_files(package: str) -> ScreenFact:
    def read(tree: Tree) -> list[Row]:
        own = [element for element in tree.elements if element.package == package]
        # Before a conversation exists, Google's app names a chosen recipient only in a content description.
        recipients = [element.text for element in own if element.short_id == "conversation_title"] or [
            element.description for element in own if element.short_class == "TextView" and element.description
        ]
        names = [element.text for element in own if element.short_id == "file_text"]
        return [{"name": name, "recipient": recipient} for name in names for recipient in recipients]

    return ScreenFact(
        name="messages.shown_files",
        about="Attachments on the screen, sent or not. `recipient` is the name or number that the screen shows.",
        fields={"name": Kind.TEXT, "recipient": Kind.TEXT},
        read=read,
    )
