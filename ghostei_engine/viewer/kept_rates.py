"""The rates that a run worked out as it ended. They spare the viewer's first page every episode, and SciPy."""

from collections.abc import Sequence
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import orjson
from pydantic import TypeAdapter

from ghostei_engine.report import Rate
from ghostei_engine.store.folder import DATABASE, write_whole

_FILE = ".rates.json"


def stamp(folder: Path) -> str:
    """Differs once the database has been written to, or the engine replaced. Take it before reading the database."""
    parts = [version("ghostei-engine")]
    for name in (DATABASE, f"{DATABASE}-wal"):
        with suppress(OSError):
            # Any reader makes an empty log.
            if (status := (folder / name).stat()).st_size:
                parts.append(f"{status.st_mtime_ns}/{status.st_size}")
    return " ".join(parts)


def keep_rates(folder: Path, of: str, rates: Sequence[Rate]) -> None:
    write_whole(folder / _FILE, orjson.dumps({of: rates}))


def kept_rates(folder: Path, of: str) -> list[Rate] | None:
    """None unless they are whole, and were kept under this stamp."""
    try:
        return TypeAdapter(dict[str, list[Rate]]).validate_json((folder / _FILE).read_bytes()).get(of)
    except (OSError, ValueError):
        return None
