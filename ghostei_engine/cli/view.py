"""The `view` command."""

from argparse import Namespace
from contextlib import suppress

import anyio

from ghostei_engine.cli.flags import (
    Parser,
    folder_argument,
)
from ghostei_engine.cli.terminal import ExitStatus, say
from ghostei_engine.errors import UsageError
from ghostei_engine.event_loop import rare_collections, run_blocking
from ghostei_engine.viewer.guard import is_loopback
from ghostei_engine.viewer.server import serve_viewer


def add_view_flags(parser: Parser) -> None:
    folder_argument(parser)
    parser.add_argument(
        "--port", type=int, default=0, metavar="PORT", help="the port to serve on (default: a free one)"
    )
    parser.add_argument(
        "--host", default="127.0.0.1", help="the address to serve on (default 127.0.0.1); there is no password"
    )


def view(options: Namespace) -> ExitStatus:
    if not 0 <= options.port <= 65535:
        raise UsageError(f"--port: {options.port} is not from 0 to 65535")
    if not options.host.strip():
        raise UsageError("--host is empty; give an address such as 127.0.0.1")

    async def serve() -> None:
        async with serve_viewer(options.folder, options.host, options.port) as url:
            print(url, flush=True)
            if not is_loopback(options.host):
                say(f"warning: there is no password, so whoever can reach {options.host} can read the whole run")
            say(f"Viewing {options.folder}. Ctrl-C ends it.")
            await anyio.sleep_forever()

    with suppress(KeyboardInterrupt), rare_collections():
        run_blocking(serve)
    return ExitStatus.DONE
