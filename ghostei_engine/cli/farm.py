"""The `farm` command."""

import os
from argparse import Namespace
from typing import NoReturn

from ghostei_engine.cli.flags import (
    Parser,
)
from ghostei_engine.cli.settings import given_flags
from ghostei_engine.devices.settings import DEFAULT_VIRTUAL_DEVICES, DeviceSettings
from ghostei_engine.errors import UsageError
from ghostei_farm.backends.virtual_process import worker_arguments


def add_farm_flags(parser: Parser) -> None:
    parser.add_argument("--devices", type=int, metavar="N", help="how many phones (default 8)")
    parser.add_argument("--port", type=int, metavar="PORT", help="the adb server's port (default: a free one)")
    parser.add_argument("--latency", choices=("none", "real"), help="take as long as real emulators do (default none)")
    parser.add_argument("--fault-rate", type=float, metavar="P", help="the share of requests that meet a passing fault")
    parser.add_argument("--seed", type=int, metavar="N", help="of the faults (default 0)")


def farm(options: Namespace) -> NoReturn:
    """Become the phones' worker, so that whatever ends this process ends them."""
    arguments = worker_arguments(given_flags(options, DeviceSettings).get("devices", DEFAULT_VIRTUAL_DEVICES))
    if "port" in options:
        if not 0 <= options.port <= 65535:
            raise UsageError(f"--port: {options.port} is not from 0 to 65535")
        arguments += ["--port", str(options.port)]
    if "fault_rate" in options:
        if not 0 <= options.fault_rate <= 1:
            raise UsageError(f"--fault-rate: {options.fault_rate} is not from 0 to 1")
        arguments += ["--fault-rate", str(options.fault_rate)]
    arguments += [f"--{name}={getattr(options, name)}" for name in ("latency", "seed") if name in options]
    os.execv(arguments[0], arguments)
