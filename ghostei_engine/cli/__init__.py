"""The command line. Results go to standard output; progress, logs and errors to standard error."""

import os
import signal
import sys
from collections.abc import Sequence

from ghostei_engine.cli.terminal import ExitStatus, drop_output, reader_may_leave, say
from ghostei_engine.errors import RunPaused, UsageError


def main(arguments: Sequence[str] | None = None) -> int:
    _stop_on_signals()
    _open_closed_streams()
    try:
        return _dispatch(sys.argv[1:] if arguments is None else arguments)
    except (UsageError, RunPaused) as error:
        say(f"error: {error}")
        return ExitStatus.BAD_USAGE if isinstance(error, UsageError) else ExitStatus.INCOMPLETE
    except KeyboardInterrupt:
        say("Interrupted.")
        return ExitStatus.INTERRUPTED
    except OSError as error:
        drop_output()
        if isinstance(error, BrokenPipeError):
            return ExitStatus.DONE
        say(f"error: {error.filename or 'standard output'}: {error.strerror}")
        return ExitStatus.BAD_USAGE


def _dispatch(arguments: Sequence[str]) -> int:
    # Each command imports only what it needs, and Ctrl-C during an import is handled like any other.
    from ghostei_engine.cli.arguments import parse_arguments

    options = parse_arguments(arguments)
    status = options.handler(options)
    with reader_may_leave():
        sys.stdout.flush()
    return int(status)


def _stop_on_signals() -> None:
    # A scheduler's SIGTERM is as resumable as Ctrl-C. SIGINT is set too: a shell's `&` leaves it ignored.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)
    if signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:  # As `nohup` has it.
        signal.signal(signal.SIGHUP, signal.default_int_handler)


def _open_closed_streams() -> None:
    """Otherwise the first sockets and files would get their numbers, and what is printed would go into those."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            descriptor = os.open(os.devnull, os.O_RDWR)
            os.set_inheritable(descriptor, True)
            setattr(sys, name, os.fdopen(descriptor, mode, encoding="utf-8"))
