"""The command line. Results go to standard output; progress, logs and errors to standard error."""

import sys


def main(arguments: list[str] | None = None) -> int:
    # Every import is in here, as Ctrl-C gives a traceback until this has begun.
    try:
        from ghostei_engine.cli.process import prepare_process

        prepare_process()
        from ghostei_engine.cli.dispatch import dispatch

        return dispatch(sys.argv[1:] if arguments is None else arguments)
    except KeyboardInterrupt:
        from ghostei_engine.cli.process import say_interrupted

        return say_interrupted()
