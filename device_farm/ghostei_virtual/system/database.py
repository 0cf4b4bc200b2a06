"""An in-memory SQLite connection that can reach nothing of the host's and cannot run away."""

import sqlite3
import time
from typing import Any

MAX_DATABASE_BYTES = 32 << 20
MAX_VALUE_BYTES = 4 << 20
MAX_STATEMENT_CPU_S = 1.0
# SQLite applies this to the whole process. It bounds sorts and temporary tables, which have no limit of their own.
_MAX_HEAP_BYTES = 2 << 30
_INSTRUCTIONS_PER_CHECK = 200
_UNWATCHED_S = 0.02

_INSPECTING_PRAGMAS = frozenset(
    {"table_info", "table_xinfo", "table_list", "index_list", "index_info", "index_xinfo", "foreign_key_list"}
    | {"foreign_key_check", "integrity_check", "quick_check", "wal_checkpoint", "user_version", "application_id"}
)
_SESSION_PRAGMAS = frozenset({"foreign_keys", "journal_mode", "synchronous", "busy_timeout", "recursive_triggers"})
_READ_ONLY_PRAGMAS = frozenset({"page_count", "page_size", "freelist_count", "schema_version", "encoding"})
_FORBIDDEN_FUNCTIONS = frozenset({"load_extension", "fts3_tokenizer"})
_VOLATILE_FUNCTIONS = frozenset(
    {"random", "randomblob", "date", "time", "datetime", "julianday", "unixepoch", "strftime", "timediff"}
    | {"current_date", "current_time", "current_timestamp", "changes", "total_changes", "last_insert_rowid"}
)


class _Guard:
    """The callbacks' state. It is apart from the connection so that the two form no reference cycle."""

    __slots__ = ("began", "deadline", "session_changed", "volatile")

    def __init__(self) -> None:
        self.began = self.deadline = 0.0
        self.session_changed = self.volatile = False

    def overdue(self) -> bool:
        # Reading the CPU clock is a system call, which all but long statements are spared.
        if time.monotonic() < self.began + _UNWATCHED_S:
            return False
        now = time.thread_time()
        if not self.deadline:
            self.deadline = now + MAX_STATEMENT_CPU_S
        return now > self.deadline

    def authorize(self, action: int, first: str | None, second: str | None, schema: str | None, _: str | None) -> int:
        allowed = True
        if action == sqlite3.SQLITE_ATTACH:  # VACUUM INTO attaches its target too.
            allowed = False
        elif action == sqlite3.SQLITE_FUNCTION:
            self.volatile |= second in _VOLATILE_FUNCTIONS
            allowed = second not in _FORBIDDEN_FUNCTIONS
        elif action == sqlite3.SQLITE_PRAGMA:
            name = (first or "").lower()
            self.session_changed |= name in _SESSION_PRAGMAS
            allowed = name in _INSPECTING_PRAGMAS | _SESSION_PRAGMAS or (name in _READ_ONLY_PRAGMAS and second is None)
        elif schema == "temp":
            self.session_changed = True
        return sqlite3.SQLITE_OK if allowed else sqlite3.SQLITE_DENY


class Database(sqlite3.Connection):
    """A database file held in memory, in autocommit mode. Raises `sqlite3.DatabaseError` for other content."""

    def __init__(self, content: bytes) -> None:
        super().__init__(":memory:", isolation_level=None, cached_statements=32)
        self._guard = _Guard()
        self._writes = 0
        self._has_pages = bool(content)
        try:
            self._load(content)
        except sqlite3.Error:
            self.close()
            raise
        self.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, MAX_VALUE_BYTES)
        self.setlimit(sqlite3.SQLITE_LIMIT_ATTACHED, 0)
        self.set_authorizer(self._guard.authorize)
        self.set_progress_handler(self._guard.overdue, _INSTRUCTIONS_PER_CHECK)
        self._stored_revision = self.revision

    def _load(self, content: bytes) -> None:
        if content[18:20] == b"\2\2":  # Marked as WAL, which SQLite cannot open in memory.
            content = content[:18] + b"\1\1" + content[20:]
        if content:
            self.deserialize(content)
        page_bytes = max(int.from_bytes(content[16:18]), 512) if content else 4096
        self.executescript(
            f"PRAGMA temp_store=MEMORY; PRAGMA hard_heap_limit={_MAX_HEAP_BYTES};"
            f"PRAGMA max_page_count={MAX_DATABASE_BYTES // page_bytes}"
        )

    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
        self._guard.began, self._guard.deadline = time.monotonic(), 0.0
        if not sql.startswith(("SELECT", "select")):
            self._writes += 1
        return super().execute(sql, parameters)

    def executescript(self, sql_script: str, /) -> sqlite3.Cursor:
        self._writes += 1
        return super().executescript(sql_script)

    @property
    def revision(self) -> tuple[int, int]:
        """It stays the same only while nothing is written."""
        return self._writes, self.total_changes

    @property
    def repeatable(self) -> bool:
        """False once a statement has asked for the time, a random number or its connection's past."""
        return not self._guard.volatile

    @property
    def session_changed(self) -> bool:
        """Whether it holds temporary tables or settings, which on a device would end with their process."""
        return self._guard.session_changed

    def new_content(self) -> bytes | None:
        """The bytes of the database file, or `None` if nothing was written since it was opened or last asked."""
        if self._stored_revision == (self._writes, self.total_changes):
            return None
        self._has_pages = self._has_pages or bool(self.execute("PRAGMA page_count").fetchone()[0])
        if not self.in_transaction:  # A rollback would change the bytes again, unnoticed.
            self._stored_revision = self.revision
        return self.serialize() if self._has_pages else b""
