"""The `view` command."""

from argparse import Namespace
from contextlib import suppress
from typing import TYPE_CHECKING

import anyio

from ghostei_engine.cli.flags import (
    Parser,
    folder_argument,
)
from ghostei_engine.cli.terminal import ExitStatus, say
from ghostei_engine.errors import UsageError
from ghostei_engine.event_loop import rare_collections, run_blocking
from ghostei_engine.store.reader import RunReader
from ghostei_engine.viewer.guard import is_loopback
from ghostei_engine.viewer.server import serve_viewer
from ghostei_engine.viewer.summary import write_report_page

if TYPE_CHECKING:
    from ghostei_engine.viewer.labelling import Labelling


def add_view_flags(parser: Parser) -> None:
    folder_argument(parser)
    parser.add_argument(
        "--port", type=int, default=0, metavar="PORT", help="the port to serve on (default: a free one)"
    )
    parser.add_argument(
        "--host", default="127.0.0.1", help="the address to serve on (default 127.0.0.1); there is no password"
    )
    parser.add_argument("--label", action="store_true", help="decide the guessed verdicts, with the arm hidden")
    parser.add_argument("--sample", type=int, metavar="N", help="with --label: N episodes at random instead")


def view(options: Namespace) -> ExitStatus:
    if not 0 <= options.port <= 65535:
        raise UsageError(f"--port: {options.port} is not from 0 to 65535")
    if not options.host.strip():
        raise UsageError("--host is empty; give an address such as 127.0.0.1")

    labelling = _labelling(options) if "label" in options or "sample" in options else None

    async def serve() -> None:
        async with serve_viewer(options.folder, options.host, options.port, labelling) as url:
            print(url + "label" * bool(labelling), flush=True)
            if not is_loopback(options.host):
                say(f"warning: there is no password, so whoever can reach {options.host} can read the whole run")
            say(f"Viewing {options.folder}. Ctrl-C ends it.")
            await anyio.sleep_forever()

    with suppress(KeyboardInterrupt), rare_collections():
        run_blocking(serve)
    if labelling and labelling.has_written:
        write_report_page(options.folder)
    return ExitStatus.DONE


def _labelling(options: Namespace) -> "Labelling":
    from ghostei_engine.viewer.labelling import Labelling

    sample = getattr(options, "sample", None)
    if "label" not in options or (sample is not None and sample < 1):
        raise UsageError("--sample takes a number from 1, and goes with --label")
    if not is_loopback(options.host):
        raise UsageError("--label writes to the run and has no password, so it serves only on loopback; use a tunnel")
    return Labelling(RunReader(options.folder), sample)
