"""Run a program until it ends or this process's standard input closes, which it does even when the engine is killed.

Run as a script, with the program's command line as its arguments. It imports nothing of ours.
"""

import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress

_GRACE_S = 1.0


def main() -> int:
    # A group of its own: the emulator's launcher starts QEMU and a crash handler, which must end with it.
    child = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL, start_new_session=True)

    def signal_group(number: int) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(child.pid, number)

    def end_with_stdin() -> None:
        while os.read(sys.stdin.fileno(), 1):
            pass
        signal_group(signal.SIGTERM)
        threading.Event().wait(_GRACE_S)
        signal_group(signal.SIGKILL)

    threading.Thread(target=end_with_stdin, daemon=True).start()
    status = child.wait()
    signal_group(signal.SIGKILL)
    return status if status >= 0 else 128 - status


if __name__ == "__main__":
    sys.exit(main())
