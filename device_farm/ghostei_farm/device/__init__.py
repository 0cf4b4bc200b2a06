"""One Android device, and input to it."""

from ghostei_farm.device.device import (
    GOLDEN_SNAPSHOT,
    LATE_WRITE_S,
    Backend,
    Device,
    DeviceInfo,
    retried,
    run_checked,
    wait_for,
    wait_until_booted,
)

__all__ = [
    "GOLDEN_SNAPSHOT",
    "LATE_WRITE_S",
    "Backend",
    "Device",
    "DeviceInfo",
    "retried",
    "run_checked",
    "wait_for",
    "wait_until_booted",
]
