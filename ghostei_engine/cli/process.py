"""The process's signals and standard streams. It imports no compiled module, so Ctrl-C cannot crash its import."""

import os
import signal
import sys
from contextlib import suppress
from types import FrameType

_INTERRUPTED = 130


def prepare_process() -> None:
    _stop_on_signals()
    _open_closed_streams()


def _stop_on_signals() -> None:
    # A scheduler's SIGTERM is as resumable as Ctrl-C. SIGINT is set too: a shell's `&` leaves it ignored.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, _interrupt)
    if signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:  # As `nohup` has it.
        signal.signal(signal.SIGHUP, _interrupt)


def _interrupt(_number: int, frame: FrameType | None) -> None:
    """An exception in the middle of an import can crash a compiled module, or come out as another error.

    This thread imports only before a run and after it, when there is nothing to clean up.
    """
    while frame is not None:
        if frame.f_code.co_filename.startswith("<frozen importlib"):
            os._exit(say_interrupted())
        frame = frame.f_back
    raise KeyboardInterrupt


def say_interrupted() -> int:
    with suppress(OSError):
        os.write(2, b"Interrupted.\n")
    return _INTERRUPTED


def _open_closed_streams() -> None:
    """Otherwise the first sockets and files would get their numbers, and what is printed would go into those."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            descriptor = os.open(os.devnull, os.O_RDWR)
            os.set_inheritable(descriptor, True)
            setattr(sys, name, os.fdopen(descriptor, mode, encoding="utf-8"))
