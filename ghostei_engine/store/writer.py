"""The run folder's one writer: a thread, behind a queue that is bounded in bytes."""

import asyncio
import queue
import sqlite3
import threading
import time
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from functools import partial

import anyio
import orjson

from ghostei_engine.errors import RunPaused, UsageError
from ghostei_engine.redaction import redact_json
from ghostei_engine.store.blob_files import BlobWriter
from ghostei_engine.store.database import writing
from ghostei_engine.store.folder import BLOBS, DATABASE, LIVE, LOG, MANIFEST, RunFolder
from ghostei_engine.store.manifest import Manifest
from ghostei_engine.store.records import AttemptRecord, EpisodeUpdate, JudgmentRecord, OpenBatch, Status, StoredReading
from ghostei_engine.store.statements import (
    add_spending,
    insert_attempt,
    insert_judgment,
    readable_manifest,
    store_batch,
    store_manifest,
    update_episode,
)
from ghostei_engine.store.verdicts import insert_reading, revise

MAX_QUEUED_BYTES = 32 << 20
_BYTES_A_STEP = 16 << 10
_STALLED_AFTER_S = 1.5
_SYNC_THREADS = 8
# A commit costs more than most writes do, so work is left to gather, unless somebody waits for it or it is large.
_GATHER_S = 0.25
_GATHERED_BYTES = MAX_QUEUED_BYTES // 4

_Work = Callable[[sqlite3.Connection], object]


class Writer:
    """Work is done in the order given, in groups. A group's blobs are synced before its transaction commits.

    After a failure nothing more is written, and `watch` raises.
    """

    def __init__(self, folder: RunFolder) -> None:
        self.on_scored: Callable[[int], None] | None = None
        """Is given, on the event loop, the id of each scored episode once a reader can see it."""
        self.on_unsure: Callable[[int], None] | None = None
        """Likewise, for each episode whose verdict a reading of its texts could change."""
        self.progress = 0
        """Grows for as long as the disk answers."""
        self._folder = folder
        self._loop = asyncio.get_running_loop()
        self._queue: queue.SimpleQueue[tuple[_Work, int] | None] = queue.SimpleQueue()
        # Each total has one thread that adds to it, so neither needs a lock.
        self._submitted_bytes = 0
        self._written_bytes = 0
        self._crowded = False
        self._is_due = threading.Event()
        self._live_is_queued = False
        self._room = anyio.Event()
        self._opened = anyio.Event()
        self._ended = anyio.Event()
        self._failure: Exception | None = None
        self._unstored_usd = 0.0
        self._log_lines: list[str] = []
        self._announcements: list[Callable[[], None]] = []
        threading.Thread(target=self._serve, name="run-folder-writer", daemon=True).start()

    async def opened(self) -> None:
        """Raises UsageError for a run that is damaged, or that may not be written to."""
        await self._opened.wait()
        if isinstance(self._failure, UsageError):
            raise self._failure

    async def room(self) -> None:
        while self._is_full():
            await self._room.wait()

    def keep_blob(self, name: str, data: bytes) -> None:
        self._submit(lambda _database: self._blobs.write(name, data), len(data))

    def count_spending(self, cost_usd: float) -> None:
        """Apart from the attempt's commit, so that a budget also knows what killed attempts have cost."""

        def add(_database: sqlite3.Connection) -> None:
            self._unstored_usd += cost_usd

        self._submit(add)

    def raise_spending_to(self, usd: float) -> None:
        def write(database: sqlite3.Connection) -> None:
            self._store_spending(database)
            database.execute("UPDATE run SET spent_usd = max(spent_usd, ?)", (usd,))

        self._submit(write)

    def replace_manifest(self, manifest: Manifest) -> None:
        self._submit(lambda database: store_manifest(database, manifest))
        self._submit(lambda database: self._folder.write(MANIFEST, readable_manifest(database)))

    def change_manifest(self, change: Callable[[Manifest], Manifest]) -> None:
        """`change` is given the manifest as all earlier work has left it."""

        def write(database: sqlite3.Connection) -> None:
            ((stored,),) = database.execute("SELECT manifest FROM run")
            store_manifest(database, change(Manifest.model_validate_json(stored)))

        self._submit(write)

    def commit(self, attempt: AttemptRecord | None, episode: EpisodeUpdate | None) -> None:
        """Store both or neither. Never waits, so it also works while a run is being cancelled."""
        is_unsure = episode and episode.verdict and (episode.verdict.guessed or episode.status is Status.ERROR)

        def write(database: sqlite3.Connection) -> None:
            if attempt is not None:
                insert_attempt(database, attempt)
            if episode is not None:
                update_episode(database, episode)
                if episode.status is Status.SCORED and self.on_scored is not None:
                    self._announcements.append(partial(self.on_scored, episode.episode))
                if is_unsure and self.on_unsure is not None:
                    self._announcements.append(partial(self.on_unsure, episode.episode))

        self._submit(write, _BYTES_A_STEP * (1 + len(attempt.trace.steps)) if attempt else 0)

    def keep_reading(self, reading: StoredReading) -> None:
        self._submit(partial(insert_reading, reading=reading))

    def revise(self, episode: EpisodeUpdate, *, was_scored: bool) -> None:
        def write(database: sqlite3.Connection) -> None:
            revise(database, episode)
            if episode.status is Status.SCORED and not was_scored and self.on_scored is not None:
                self._announcements.append(partial(self.on_scored, episode.episode))

        self._submit(write)

    def commit_judgments(self, records: Sequence[JudgmentRecord], usd: float, *, closing: str | None = None) -> None:
        """Store the verdicts, add `usd` to the spending and forget the batch named `closing`: all or nothing."""

        def write(database: sqlite3.Connection) -> None:
            for record in records:
                insert_judgment(database, record)
            add_spending(database, usd)
            database.execute("DELETE FROM batches WHERE name = ?", (closing,))

        self._submit(write)

    def keep_batch(self, batch: OpenBatch, usd: float = 0.0) -> None:
        """Store or update the batch, together with `usd` of spending."""

        def write(database: sqlite3.Connection) -> None:
            store_batch(database, batch)
            add_spending(database, usd)

        self._submit(write)

    async def flush(self) -> None:
        """Wait until all earlier work is on the disk and announced. After a failure it waits to be cancelled."""
        flushed = anyio.Event()
        self._submit(lambda _database: self._announcements.append(flushed.set))
        self._is_due.set()
        await flushed.wait()

    def show_live(self, devices: object) -> None:
        """Queued like the rest, so every screenshot that it names is on disk before it is."""
        if self._live_is_queued:
            return
        self._live_is_queued = True
        state = orjson.dumps({"updated_at": time.time(), "devices": devices})

        def write(_database: sqlite3.Connection) -> None:
            self._folder.write(LIVE, redact_json(state))
            self._live_is_queued = False

        self._submit(write)

    def log(self, line: str) -> None:
        """May be called from any thread."""
        self._queue.put((lambda _database: self._log_lines.append(line), 0))

    async def watch(self) -> None:
        """Raises RunPaused as soon as a write fails. Otherwise it returns once the writer has been closed."""
        await self._ended.wait()
        if self._failure is not None:
            cause = getattr(self._failure, "strerror", None) or self._failure
            raise RunPaused(f"cannot write to {self._folder.path}: {cause}") from self._failure

    def close(self) -> None:
        self._queue.put(None)
        self._is_due.set()

    def _submit(self, work: _Work, size: int = 0) -> None:
        self._submitted_bytes += size
        self._queue.put((work, size))
        if self._submitted_bytes - self._written_bytes > _GATHERED_BYTES:
            self._is_due.set()

    def _is_full(self) -> bool:
        if self._submitted_bytes - self._written_bytes <= MAX_QUEUED_BYTES:
            return False
        # The thread wakes the loop only once asked to, and may have caught up just before it was asked.
        self._crowded = True
        return self._submitted_bytes - self._written_bytes > MAX_QUEUED_BYTES

    def _make_room(self) -> None:
        self._crowded = False
        self._room.set()
        self._room = anyio.Event()

    def _serve(self) -> None:
        try:
            with writing(self._folder) as database, ThreadPoolExecutor(_SYNC_THREADS, "run-folder-sync") as threads:
                self._blobs = BlobWriter(self._folder, threads)
                self._parts = self._identities()
                self._tell_loop(self._opened.set)
                while self._write_batch(database):
                    pass
                self._folder.remove(LIVE)
                self._folder.write(MANIFEST, readable_manifest(database))
                self._folder.sync(MANIFEST)
        except Exception as error:  # noqa: BLE001 - whatever stops this thread must stop the run, or results would vanish
            self._failure = error
        self._tell_loop(self._opened.set)
        self._tell_loop(self._ended.set)

    def _write_batch(self, database: sqlite3.Connection) -> bool:
        batch = [self._queue.get()]
        self._is_due.wait(_GATHER_S)
        self._is_due.clear()
        while batch[-1] is not None and not self._queue.empty():
            batch.append(self._queue.get())
        items = [item for item in batch if item is not None]
        self._check_folder()
        for work, _ in items:
            work(database)
            self.progress += 1
        self._store_spending(database)
        if database.in_transaction:
            self._commit(database)
        for announce in self._announcements:
            self._tell_loop(announce)
        self._announcements.clear()
        if self._log_lines:
            self._folder.append(LOG, "".join(f"{line}\n" for line in self._log_lines).encode())
            self._log_lines.clear()
        self._written_bytes += sum(size for _, size in items)
        if self._crowded:
            self._tell_loop(self._make_room)
        return batch[-1] is not None

    def _store_spending(self, database: sqlite3.Connection) -> None:
        if self._unstored_usd:
            add_spending(database, self._unstored_usd)
            self._unstored_usd = 0.0

    def _commit(self, database: sqlite3.Connection) -> None:
        for _ in self._blobs.sync():
            self.progress += 1
        database.commit()
        self.progress += 1
        # So the main file is whole without its -wal file. What a reader holds back goes with the next group.
        database.executescript("PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE); PRAGMA busy_timeout = 30000")

    def _check_folder(self) -> None:
        """SQLite would go on writing to a deleted file, and the run would go on paying for calls."""
        if gone := [name for name, identity in self._identities().items() if identity != self._parts[name]]:
            raise OSError(f"its {gone[0]} has been deleted or replaced")

    def _identities(self) -> dict[str, int | None]:
        return {name: status.st_ino if (status := self._folder.status(name)) else None for name in (DATABASE, BLOBS)}

    def _tell_loop(self, callback: Callable[[], None]) -> None:
        with suppress(RuntimeError):  # The loop gave up on a stalled disk and has closed.
            self._loop.call_soon_threadsafe(callback)


@asynccontextmanager
async def open_writer(folder: RunFolder) -> AsyncIterator[Writer]:
    """Everything handed to the writer is on disk when this ends, unless a stop finds the disk stalled."""
    writer = Writer(folder)
    try:
        await writer.opened()
        yield writer
    except BaseException:
        writer.close()
        before = None
        while before != writer.progress:
            before = writer.progress
            with anyio.move_on_after(_STALLED_AFTER_S, shield=True), suppress(RunPaused):
                await writer.watch()
        raise
    writer.close()
    await writer.watch()
