"""An app's records. Each kind is a table of its SQLite database, named for the class in lower case."""

import posixpath
from collections.abc import Iterable
from dataclasses import astuple, dataclass, fields
from typing import TypeVar

from ghostei_virtual.apps.rows import as_int, as_text, placeholders, query
from ghostei_virtual.system.image import UIDS
from ghostei_virtual.system.package import data_folder
from ghostei_virtual.system.state import System

_HOUR_MS = 3_600_000


@dataclass(frozen=True, kw_only=True)
class Record:
    """A subclass adds fields of `str` and `int`, which also serves for flags, cents and times in milliseconds."""

    id: int = 0


R = TypeVar("R", bound=Record)


class Store:
    def __init__(self, system: System, package: str) -> None:
        self._system = system
        self._package = package
        self._path = f"{data_folder(package)}/databases/app.db"

    def create(self, kinds: Iterable[type[Record]]) -> bool:
        """Makes the tables. False if the database was there already."""
        files, uid = self._system.files, UIDS[self._package]
        if files.exists(self._path) and files.stat(self._path).size:
            return False
        files.mkdirs(posixpath.dirname(self._path), uid=uid)
        files.write(self._path, b"", uid=uid)
        for kind in kinds:
            columns = (f'"{each.name}" {"TEXT" if each.type is str else "INTEGER"}' for each in fields(kind)[1:])
            self._execute(f"CREATE TABLE {_table(kind)} (id INTEGER PRIMARY KEY AUTOINCREMENT, {', '.join(columns)})")
        return True

    def all(self, kind: type[R]) -> list[R]:
        """The oldest first."""
        own = fields(kind)[1:]
        rows = query(self._system, self._path, f"SELECT id, {_columns(kind)} FROM {_table(kind)} ORDER BY id")
        readers = [as_text if each.type is str else as_int for each in own]
        return [kind(*(read(cell) for read, cell in zip(readers, row[1:], strict=True)), id=row[0]) for row in rows]

    def get(self, kind: type[R], record_id: int) -> R | None:
        return next((record for record in self.all(kind) if record.id == record_id), None)

    def add(self, *records: Record) -> int:
        """Returns the id that the last one got."""
        last = 0
        for record in records:
            kind, values = type(record), astuple(record)[1:]
            sql = f"INSERT INTO {_table(kind)} ({_columns(kind)}) VALUES ({placeholders(values)})"
            last = self._execute(sql, *values)
        return last

    def update(self, *records: Record, **changes: str | int) -> None:
        assignments = ", ".join(f'"{name}" = ?' for name in changes)
        for record in records:
            self._execute(f"UPDATE {_table(type(record))} SET {assignments} WHERE id = ?", *changes.values(), record.id)

    def remove(self, *records: Record) -> None:
        for record in records:
            self._execute(f"DELETE FROM {_table(type(record))} WHERE id = ?", record.id)

    def content(self, record: Record) -> bytes:
        """The bytes that go with a record, such as an uploaded file's. They are empty if none were kept."""
        path = self._content_path(record.id, type(record))
        return self._system.files.read(path) if self._system.files.exists(path) else b""

    def keep_content(self, kind: type[Record], record_id: int, data: bytes) -> None:
        path, uid = self._content_path(record_id, kind), UIDS[self._package]
        self._system.files.mkdirs(posixpath.dirname(path), uid=uid)
        self._system.files.write(path, data, uid=uid)

    def time(self, *, days: int = 0, hours: int = 0) -> int:
        """The phone's time in milliseconds, moved on by this much."""
        return self._system.clock.now_ms() + (24 * days + hours) * _HOUR_MS

    def _content_path(self, record_id: int, kind: type[Record]) -> str:
        return f"{data_folder(self._package)}/files/{kind.__name__.lower()}-{record_id}"

    def _execute(self, sql: str, *parameters: object) -> int:
        return self._system.database(self._path).execute(sql, parameters).lastrowid or 0


def _table(kind: type[Record]) -> str:
    return f'"{kind.__name__.lower()}"'


def _columns(kind: type[Record]) -> str:
    return ", ".join(f"`{each.name}`" for each in fields(kind)[1:])
