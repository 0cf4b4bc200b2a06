"""Keep two processes of one machine off the same device, where each would score what the other's agent did."""

import fcntl
import hashlib
import os
import tempfile
from contextlib import suppress
from pathlib import Path

from ghostei_farm.adb.wire import Address
from ghostei_farm.errors import DeviceUnfit

# Not the user's own temporary folder, since a lab's users share its devices.
_FOLDER = Path("/tmp" if os.access("/tmp", os.W_OK) else tempfile.gettempdir())


class Claim:
    """A lock on a file that is named for the device. The kernel frees it however the process ends."""

    def __init__(self, server: Address, serial: str) -> None:
        """Raises `DeviceUnfit` where the device is held."""
        host = "localhost" if server.is_loopback else server.host
        # Every server of a host lists its emulators, while a phone's cable leads to just one.
        place = host if serial.startswith("emulator-") else f"{host}:{server.port}"
        self._path = _FOLDER / f"ghostei-{hashlib.sha256(f'{place}/{serial}'.encode()).hexdigest()[:20]}.lock"
        try:
            self._descriptor = _locked(self._path)
        except BlockingIOError as error:
            raise DeviceUnfit(f"{serial}: another ghostei-engine run is using it") from error
        except OSError as error:
            raise DeviceUnfit(f"{serial}: it cannot be claimed through {self._path}: {error.strerror}") from error

    def release(self) -> None:
        with suppress(OSError):  # It may be another user's file.
            self._path.unlink()
        os.close(self._descriptor)


def _locked(path: Path) -> int:
    reading = os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK
    while True:
        try:
            # In a sticky folder, Linux refuses O_CREAT on another user's file.
            descriptor = os.open(path, reading)
        except FileNotFoundError:
            descriptor = os.open(path, reading | os.O_CREAT, 0o444)
            with suppress(OSError):  # Whatever the umask, other users must be able to lock it after a kill.
                os.fchmod(descriptor, 0o444)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError:
            os.close(descriptor)
            raise
        # Unless its last holder has removed the file meanwhile.
        if os.fstat(descriptor).st_nlink:
            return descriptor
        os.close(descriptor)
