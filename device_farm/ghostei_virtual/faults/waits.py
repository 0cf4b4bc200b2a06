"""How long things take, in seconds. The phone's clock stands still meanwhile."""

import asyncio
from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class Waits:
    """By default only faults take time, and little of it."""

    idle_timeout_s: float = 0.05
    late_restore_s: float = 0.3
    snapshot_trouble_s: float = 0.3
    late_write_s: float = 2
    brief_banner_s: float = 1

    banner_s: float = 0
    round_trip_s: float = 0
    input_s: float = 0
    java_start_s: float = 0
    stock_dump_s: float = 0
    png_capture_s: float = 0
    raw_capture_s: float = 0
    server_dump_s: float = 0
    server_call_s: float = 0
    snapshot_s: float = 0
    offline_after_load_s: float = 0


# Where the reports give a wide range, this is its geometric middle.
REAL = Waits(
    idle_timeout_s=10,
    late_restore_s=5,
    snapshot_trouble_s=5,
    banner_s=5,
    round_trip_s=0.022,
    input_s=0.12,
    java_start_s=0.67,
    stock_dump_s=2.15,
    png_capture_s=0.52,
    raw_capture_s=0.275,
    server_dump_s=0.3,
    server_call_s=0.043,
    snapshot_s=0.65,
    offline_after_load_s=2.45,
)


async def pause(seconds: float) -> None:
    if seconds:
        await asyncio.sleep(seconds)
