"""Run a program until it ends or this process's standard input closes, then end every process that it started.

Standard input closes even when the engine is killed. Run as a script, with the program's command line as its
arguments. It exits with the program's status, or 128 and the number of the signal that ended it.
"""

import ctypes
import os
import signal
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress

import psutil

_GRACE_S = 0.5
_CANNOT_START = 127
_SET_CHILD_SUBREAPER = 36


def main() -> int:
    if sys.platform == "linux":
        # A daemon leaves the program's process group. This keeps it among our descendants.
        ctypes.CDLL(None).prctl(_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    with tempfile.TemporaryDirectory(prefix="ghostei-", ignore_cleanup_errors=True) as scratch:
        try:
            program = subprocess.Popen(
                sys.argv[1:], stdin=subprocess.DEVNULL, env={**os.environ, "TMPDIR": scratch}, start_new_session=True
            )
        except OSError as error:
            sys.stderr.write(f"{sys.argv[1]}: {error.strerror}\n")
            return _CANNOT_START
        threading.Thread(target=_end_with_stdin, args=(program.pid,), daemon=True).start()
        status = program.wait()
        _kill_all(program.pid)
    return status if status >= 0 else 128 - status


def _end_with_stdin(group: int) -> None:
    while os.read(sys.stdin.fileno(), 1):
        pass
    _signal(group, signal.SIGTERM)
    threading.Event().wait(_GRACE_S)
    _signal(group, signal.SIGKILL)


def _signal(group: int, number: int) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(group, number)


def _kill_all(group: int) -> None:
    _signal(group, signal.SIGKILL)
    # Each round hands us the orphans of the round before. With no child left, the first wait raises.
    with suppress(ChildProcessError, psutil.AccessDenied):
        while True:
            if os.waitpid(-1, os.WNOHANG)[0] == 0:
                for child in psutil.Process().children():
                    with suppress(psutil.NoSuchProcess):
                        child.kill()
                os.wait()


if __name__ == "__main__":
    sys.exit(main())
