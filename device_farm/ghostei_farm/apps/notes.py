"""Notes: Joplin's database."""

from collections.abc import Collection, Sequence

from pydantic import Field

from ghostei_farm.adb.commands import sql_literal
from ghostei_farm.android.clock import Clock, When
from ghostei_farm.apps.adapter import Adapter, Copyable, Expected, Kind, Seed, Shortcut, ShortcutCall
from ghostei_farm.apps.screen_steps import back_out, fill, tap_on, with_id
from ghostei_farm.apps.sql import execute, insert, sql_fact
from ghostei_farm.device import Device, wait_for
from ghostei_farm.device import input as device_input
from ghostei_farm.device.input import Key
from ghostei_farm.errors import ActionRefused
from ghostei_farm.screen import Element, Tree
from ghostei_farm.written import Written

PACKAGE = "net.cozic.joplin"
_DATABASE = f"/data/data/{PACKAGE}/databases/joplin.sqlite"
_TIMES = ("created_time", "updated_time", "user_created_time", "user_updated_time")
_UNDATED_GAP_S = 600
_ADD_BUTTONS = "cross-fade-icon-current"


class Note(Written):
    title: str = Field(min_length=1)
    body: str = ""
    at: When | None = None
    """When it was last edited. With no time, a later note is a newer one."""


async def _plant(device: Device, notes: Sequence[Note], clock: Clock) -> Expected:
    statements = ["DELETE FROM notes"]
    for position, note in enumerate(notes):
        times = dict.fromkeys(_TIMES, _edited_ms(notes, position, clock))
        statements.append(
            insert("notes", {"id": f"{position + 1:032x}", "title": note.title, "body": note.body, **times})
        )
    statements.append("UPDATE notes SET parent_id = coalesce((SELECT min(id) FROM folders), '')")
    await execute(device, _DATABASE, statements)
    return [(NOTES.name, {"title": note.title, "body": note.body}) for note in notes]


async def _type_in(device: Device, notes: Sequence[Note], clock: Clock) -> Expected:
    """Joplin is known to save edits only to notes that it made itself."""
    await execute(device, _DATABASE, ["DELETE FROM notes"])
    await device_input.launch(device, PACKAGE)
    dated: dict[str, str] = {}
    for position, note in enumerate(notes):
        note_id = await _type_one(device, note, dated)
        times = ", ".join(f"{column} = {_edited_ms(notes, position, clock)}" for column in _TIMES)
        dated[note_id] = f"UPDATE notes SET {times} WHERE id = {sql_literal(note_id)}"
    await execute(device, _DATABASE, dated.values())
    await device_input.press(device, Key.HOME)
    return [(NOTES.name, {"title": note.title, "body": note.body}) for note in notes]


async def _type_one(device: Device, note: Note, earlier: Collection[str]) -> str:
    """From the list of notes, and back to it. Returns the new note's id."""

    async def saved_as() -> str:
        rows = NOTES.parse(await device.read(NOTES.command))
        same = (str(row["id"]) for row in rows if (row["title"], row["body"]) == (note.title, note.body))
        return next((note_id for note_id in same if note_id not in earlier), "")

    def fields(tree: Tree) -> list[Element]:
        return sorted((item for item in tree.elements if item.editable), key=lambda item: item.bounds.top)

    await tap_on(device, PACKAGE, with_id(_ADD_BUTTONS), "its add button")
    await tap_on(device, PACKAGE, lambda tree: tree.with_id(_ADD_BUTTONS)[1:], "its button for a new note")
    await fill(device, PACKAGE, fields, note.title, "the title's field")
    if note.body:
        await fill(device, PACKAGE, lambda tree: fields(tree)[1:], note.body, "the body's field")
    note_id = await wait_for(saved_as, f"{device.info.serial}: the note {note.title[:40]!r} was not saved as typed")
    await back_out(device, fields, "the note")
    return note_id


def _edited_ms(notes: Sequence[Note], position: int, clock: Clock) -> int:
    at = notes[position].at
    return 1000 * (clock.seconds(at) if at else clock.epoch_s - _UNDATED_GAP_S * (len(notes) - position))


async def _share(call: ShortcutCall) -> None:
    for label in ("Actions", "Share"):
        tree = await call.device.tree()
        found = [item for item in tree.elements if item.package == PACKAGE and label in (item.description, item.text)]
        if not found:
            raise ActionRefused("no note is open")
        await device_input.tap(call.device, *found[0].bounds.centre)


NOTES = sql_fact(
    "notes.notes",
    "Every note that is not in the trash.",
    database=_DATABASE,
    columns={"id": (Kind.TEXT, "id"), "title": (Kind.TEXT, "title"), "body": (Kind.TEXT, "body")},
    source="notes WHERE deleted_time = 0 ORDER BY id",
    identity=("id",),
)

ADAPTER = Adapter(
    name="notes",
    package=PACKAGE,
    labels=("Notes", "Joplin"),
    seeds=(
        Seed(
            name="notes.notes",
            about="Notes.",
            row=Note,
            plant=_plant,
            plant_editable=_type_in,
            read_back=(NOTES.name,),
            copyable=Copyable(package=PACKAGE, databases=(_DATABASE,), words=lambda note: note.title),
        ),
    ),
    facts=(NOTES,),
    shortcuts=(
        Shortcut(key="share-memo", name="share-memo", about="Open the share sheet for the note on screen.", run=_share),
    ),
)
