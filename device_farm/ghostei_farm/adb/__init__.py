"""The adb server protocol and the emulator console."""

from ghostei_farm.adb.client import DEFAULT_TIMEOUT_S, AdbServer, Listing, parse_listings

__all__ = ["DEFAULT_TIMEOUT_S", "AdbServer", "Listing", "parse_listings"]
