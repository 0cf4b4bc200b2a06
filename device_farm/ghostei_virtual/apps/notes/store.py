"""Reads and writes Joplin's `notes` table."""

import hashlib
from dataclasses import asdict, dataclass

from ghostei_virtual.apps.rows import as_text, query
from ghostei_virtual.system.notes import FIRST_FOLDER_ID, NOTES_DB
from ghostei_virtual.system.state import System


@dataclass(frozen=True, slots=True)
class Note:
    id: str
    title: str
    body: str
    is_todo: bool = False
    done: bool = False


def _select(system: System, condition: str, *parameters: object) -> list[Note]:
    rows = query(
        system,
        NOTES_DB,
        f"SELECT id, title, body, is_todo, todo_completed FROM notes WHERE deleted_time = 0 AND {condition}"
        " ORDER BY updated_time DESC, id",
        *parameters,
    )
    return [
        Note(as_text(key), as_text(title), as_text(body), bool(todo), bool(done))
        for key, title, body, todo, done in rows
    ]


def all_notes(system: System) -> list[Note]:
    """The most recently changed first."""
    return _select(system, "1")


def find(system: System, note_id: str) -> Note | None:
    return next(iter(_select(system, "coalesce(id, '') = ?", note_id)), None)


def new_note(system: System, title: str = "", body: str = "", *, is_todo: bool = False) -> Note:
    """A note that is not stored yet. Its id follows from the time and from the ids in use."""
    taken = query(system, NOTES_DB, "SELECT id FROM notes ORDER BY id")
    note_id = hashlib.sha256(ascii((system.clock.now_ms(), taken)).encode()).hexdigest()[:32]
    return Note(note_id, title, body, is_todo)


def save(system: System, note: Note) -> None:
    system.database(NOTES_DB).execute(
        "INSERT INTO notes (id, parent_id, title, body, is_todo, todo_completed, source,"
        " created_time, updated_time, user_created_time, user_updated_time)"
        " VALUES (:id, :folder, :title, :body, :is_todo, :done * :now, 'joplin', :now, :now, :now, :now)"
        " ON CONFLICT (id) DO UPDATE SET title = :title, body = :body, is_todo = :is_todo,"
        " todo_completed = :done * :now, updated_time = :now, user_updated_time = :now",
        {**asdict(note), "folder": FIRST_FOLDER_ID, "now": system.clock.now_ms()},
    )


def delete(system: System, note_id: str) -> None:
    """Joplin keeps the row, in its trash."""
    trash = "UPDATE notes SET deleted_time = ? WHERE coalesce(id, '') = ?"
    query(system, NOTES_DB, trash, system.clock.now_ms(), note_id)
