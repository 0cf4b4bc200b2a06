"""`python -m ghostei_virtual`: serves virtual phones until it is stopped."""

import argparse
import asyncio
import contextlib
import json
import logging
import os
import resource
import signal
import sys
import threading
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path

import uvloop
from PIL import Image

from ghostei_virtual.collector import collect_garbage
from ghostei_virtual.faults.commands import disturbed
from ghostei_virtual.faults.lasting import impose
from ghostei_virtual.faults.plan import FaultPlan
from ghostei_virtual.faults.waits import REAL, Waits
from ghostei_virtual.phone import Phone
from ghostei_virtual.render.cache import cache_stats
from ghostei_virtual.server.adbd import announce
from ghostei_virtual.server.avd import Avd
from ghostei_virtual.server.farm import Farm
from ghostei_virtual.server.fault_control import obey
from ghostei_virtual.server.listeners import (
    HOST,
    add_emulator,
    add_retail_phone,
    any_even_ports,
    bind_emulator_ports,
    bind_server_port,
    serve_as_adb_server,
)
from ghostei_virtual.system.retail import Tie

log = logging.getLogger(__name__)

MAX_DEVICES = 1024
_COUNTS_VARIABLE = "GHOSTEI_VIRTUAL_CACHE_LOG"
_OPEN_FILES = 65536
_LARGE_BLOCK_BYTES = 8 << 20


def _within(low: int, high: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not low <= int(text) <= high:
            raise argparse.ArgumentTypeError(f"{text} is not between {low} and {high}")
        return int(text)

    return number


def _share(text: str) -> float:
    if not 0 <= float(text) <= 1:
        raise argparse.ArgumentTypeError(f"{text} is not between 0 and 1")
    return float(text)


def _ties(text: str) -> frozenset[Tie]:
    try:
        return frozenset(map(Tie, text.split(",")))
    except ValueError as error:
        raise argparse.ArgumentTypeError(f"{text!r} is not a list out of {','.join(Tie)}") from error


def _parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m ghostei_virtual", description="Serve virtual Android phones.")
    parser.add_argument("--devices", type=_within(1, MAX_DEVICES), default=1, metavar="N", help="how many phones")
    parser.add_argument("--port", type=_within(0, 65535), default=0, help="the adb server's port (default: a free one)")
    parser.add_argument("--exit-with-stdin", action="store_true", help="exit as soon as standard input closes")
    parser.add_argument("--fault-rate", type=_share, default=0.0, metavar="P", help="faults for each request, 0 to 1")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="of the faults")
    parser.add_argument("--latency", choices=("none", "real"), default="none", help="how long commands take")
    add = parser.add_argument_group("for tests").add_argument
    add("--physical", type=_within(0, MAX_DEVICES), default=0, metavar="N", help="how many of them are retail phones")
    add("--phone-has", type=_ties, default=frozenset(), metavar="LIST", help=f"of retail phones: {','.join(Tie)}")
    add("--android", action="store_true", help="pose as Android emulators, with their apps' labels")
    add("--adbd", action="store_true", help="be no adb server: serve adbd's transport to a real one")
    add("--faults-from-stdin", action="store_true", help="arm the faults that lines of standard input name")
    arguments = parser.parse_args()
    if arguments.adbd and (arguments.physical or arguments.port):
        parser.error("--adbd goes with neither --physical nor --port")
    if arguments.physical > arguments.devices:
        parser.error(f"--physical {arguments.physical} is more than --devices {arguments.devices}")
    return arguments


def _raise_open_file_limit() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # macOS reports no hard limit, yet may refuse more than 10,240.
    for wanted in (_OPEN_FILES, 10240):
        with contextlib.suppress(ValueError, OSError):
            limit = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, limit), hard))
            return


def _exit_when_stdin_closes() -> None:
    # A thread works for every kind of standard input, and even while the event loop is busy.
    with contextlib.suppress(OSError):
        while os.read(0, 4096):
            pass
    os._exit(0)


def _take_orders(farm: Farm, loop: asyncio.AbstractEventLoop) -> None:
    for line in sys.stdin.buffer:
        loop.call_soon_threadsafe(lambda order: _say(obey(farm, order)), line.decode(errors="replace"))
    os._exit(0)


def _say(line: str) -> None:
    sys.stdout.write(f"{line}\n")
    sys.stdout.flush()


def _settle_in() -> None:
    # The wallpaper, the fonts and the image decoders take 0.1 s, which would otherwise hold up every phone.
    Phone().display.screenshot()
    Image.preinit()
    # Once it has freed a block this large, glibc stops handing each band's pixels back to the kernel.
    bytes(_LARGE_BLOCK_BYTES)


def _append_cache_counts(path: Path) -> None:
    counts = {name: asdict(stats) for name, stats in cache_stats().items()}
    try:
        with path.open("a", encoding="ascii") as file:
            file.write(json.dumps(counts) + "\n")
    except OSError as error:
        log.warning("%s: cannot write %s: %s", _COUNTS_VARIABLE, path, error.strerror)


async def _start_phones(arguments: argparse.Namespace) -> Farm:
    farm = Farm()
    for _ in range(arguments.devices - arguments.physical):
        phone = Phone(poses_as_android=arguments.android)
        await add_emulator(farm, phone, Avd(), bind_emulator_ports(any_even_ports(), adbd=arguments.adbd))
    for number in range(1, arguments.physical + 1):
        add_retail_phone(farm, number, arguments.phone_has)
    if arguments.fault_rate or arguments.latency == "real" or arguments.faults_from_stdin:
        waits = REAL if arguments.latency == "real" else Waits()
        for index, device in enumerate(farm.devices.values()):
            device.faults = FaultPlan(arguments.fault_rate, f"{arguments.seed}/{index}", waits)
            device.commands = disturbed(device.commands, device.faults)
            impose(device.phone, device.faults)
    _settle_in()
    if counts_path := os.environ.get(_COUNTS_VARIABLE):
        asyncio.get_running_loop().add_signal_handler(signal.SIGUSR1, _append_cache_counts, Path(counts_path))
    return farm


async def _serve_until_stopped(arguments: argparse.Namespace) -> None:
    if arguments.adbd:
        farm = await _start_phones(arguments)
        ports = [int(serial.removeprefix("emulator-")) + 1 for serial in farm.devices]
        for port in ports:
            await announce(port)
        await _stay_ready(farm, arguments, "adbd listening on " + " ".join(f"{HOST}:{port}" for port in ports))
    else:
        with bind_server_port(arguments.port) as listening:
            farm, port = await _start_phones(arguments), listening.getsockname()[1]
            with contextlib.closing(await serve_as_adb_server(farm, listening)):
                await _stay_ready(farm, arguments, f"adb server listening on {HOST}:{port}")


async def _stay_ready(farm: Farm, arguments: argparse.Namespace, line: str) -> None:
    _say(line)
    if arguments.faults_from_stdin:
        threading.Thread(target=_take_orders, args=(farm, asyncio.get_running_loop()), daemon=True).start()
    await collect_garbage()


def main() -> int:
    arguments = _parse_arguments()
    logging.basicConfig(format="ghostei_virtual: %(message)s")
    # Phones keep nothing outside memory, so there is nothing to put away.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: os._exit(0))
    if arguments.exit_with_stdin and not arguments.faults_from_stdin:
        threading.Thread(target=_exit_when_stdin_closes, daemon=True).start()
    _raise_open_file_limit()
    try:
        uvloop.run(_serve_until_stopped(arguments))
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno else error
        sys.stderr.write(f"ghostei_virtual: cannot serve phones on {HOST}:{arguments.port}: {reason}\n")
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
