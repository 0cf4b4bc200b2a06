"""One Android device, and input to it."""

from ghostei_farm.device.device import (
    GOLDEN_SNAPSHOT,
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
    "Backend",
    "Device",
    "DeviceInfo",
    "retried",
    "run_checked",
    "wait_for",
    "wait_until_booted",
]
