"""Run the command that a command line names, and turn its errors into a message and an exit status."""

import sys
from collections.abc import Sequence

from ghostei_engine.cli.arguments import parse_arguments
from ghostei_engine.cli.terminal import ExitStatus, drop_output, reader_may_leave, say
from ghostei_engine.errors import RunPaused, UsageError


def dispatch(arguments: Sequence[str]) -> int:
    try:
        options = parse_arguments(arguments)
        status = options.handler(options)
        with reader_may_leave():
            sys.stdout.flush()
        return int(status)
    except (UsageError, RunPaused) as error:
        say(f"error: {error}")
        return ExitStatus.BAD_USAGE if isinstance(error, UsageError) else ExitStatus.INCOMPLETE
    except OSError as error:
        drop_output()
        if isinstance(error, BrokenPipeError):
            return ExitStatus.DONE
        say(f"error: {error.filename or 'standard output'}: {error.strerror}")
        return ExitStatus.BAD_USAGE
