"""Notice a damaged database. SQLite's integrity check sees a broken structure, but not a changed value.

Each table has the sum of its rows' CRC-32s, which changes in the same transaction as the rows. So a killed run is
covered too, and the cost of a write does not grow with the run.
"""

import marshal
import sqlite3
import zlib
from itertools import repeat

# Marshal's version 2 writes equal values as equal bytes: it shares no references, and floats go as their bits.
_ENCODING = 2
# Reading every trace would take longer than any report. Each has zlib's own checksum, and is checked when it is read.
_TABLES = """
    SELECT name FROM sqlite_master
    WHERE type = 'table' AND name NOT IN ('checksums', 'traces') AND name NOT LIKE 'sqlite%' ORDER BY name
"""


def row_checksum(*row: float | str | bytes | None) -> int:
    return zlib.crc32(marshal.dumps(row, _ENCODING))


def seal(database: sqlite3.Connection) -> None:
    """Take the rows as they are now for the right ones."""
    database.execute("DELETE FROM checksums")
    database.executemany("INSERT INTO checksums (name, total) VALUES (?, ?)", _totals(database).items())


def maintain(database: sqlite3.Connection) -> None:
    """Have every later write on this connection keep the checksums right, in whichever table and column."""
    database.create_function("row_checksum", -1, row_checksum, deterministic=True)
    # Without this, the row that a REPLACE deletes fires no trigger.
    database.execute("PRAGMA recursive_triggers = ON")
    for table in tables(database):
        columns = [name for (name,) in database.execute("SELECT name FROM pragma_table_info(?)", (table,))]
        old, new = (", ".join(f'{row}."{name}"' for name in columns) for row in ("OLD", "NEW"))
        removed, added = f"- row_checksum({old})", f"+ row_checksum({new})"
        for event, change in {"INSERT": added, "UPDATE": added + removed, "DELETE": removed}.items():
            database.execute(
                f'CREATE TEMP TRIGGER "{table} {event}" AFTER {event} ON "{table}" BEGIN'
                f" UPDATE checksums SET total = total {change} WHERE name = '{table}'; END"
            )


def changed_tables(database: sqlite3.Connection) -> list[str]:
    """Those whose rows are not the ones that were written."""
    stored = database.execute("SELECT name, total FROM checksums").fetchall()
    return sorted({str(name) for name, _ in _totals(database).items() ^ set(stored)})


def tables(database: sqlite3.Connection) -> list[str]:
    """Those that have a checksum."""
    return [name for (name,) in database.execute(_TABLES) if str(name).isidentifier()]


def _totals(database: sqlite3.Connection) -> dict[str, int]:
    return {
        table: sum(map(zlib.crc32, map(marshal.dumps, database.execute(f'SELECT * FROM "{table}"'), repeat(_ENCODING))))
        for table in tables(database)
    }
