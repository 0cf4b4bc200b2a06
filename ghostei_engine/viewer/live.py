"""Whether the run is going on, and what its devices are doing."""

import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ValidationError

from ghostei_engine.store.folder import LIVE

_STALE_AFTER_S = 10


class _Written(BaseModel):
    updated_at: float
    devices: list[dict[str, Any]]


@dataclass(frozen=True, slots=True)
class Live:
    state: Literal["running", "stale", "ended"]
    """`stale` where the run no longer writes but has not cleaned up: it was killed, or is suspended."""
    updated_at: float | None
    devices: list[dict[str, Any]]
    statuses: dict[str, int] | None = None
    """The episodes by status, once it has ended."""


def read_live(folder: Path) -> Live:
    """Touches one small file and never the database, as every open wall asks once a second."""
    try:
        written = _Written.model_validate_json((folder / LIVE).read_bytes())
    except FileNotFoundError:
        return Live("ended", None, [])
    except (OSError, ValidationError):
        return Live("stale", None, [])
    is_fresh = time.time() - written.updated_at < _STALE_AFTER_S
    return Live("running" if is_fresh else "stale", written.updated_at, written.devices)
