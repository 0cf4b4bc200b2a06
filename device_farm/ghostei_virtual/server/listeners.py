"""Opens a farm's ports, all on loopback."""

import asyncio
import contextlib
import errno
import socket
import sys
from collections.abc import Callable, Iterator
from functools import partial

from ghostei_virtual.commands import RETAIL_COMMANDS
from ghostei_virtual.phone import Phone
from ghostei_virtual.server.adbd import Adbd
from ghostei_virtual.server.avd import Avd
from ghostei_virtual.server.console import serve_console
from ghostei_virtual.server.farm import Device, Farm
from ghostei_virtual.server.host import serve_client
from ghostei_virtual.server.stream import Stream
from ghostei_virtual.system import retail
from ghostei_virtual.system.files import os_error
from ghostei_virtual.system.retail import Tie

HOST = "127.0.0.1"
_BACKLOG = 4096
_PORT_ATTEMPTS = 2000


def bind_server_port(port: int) -> socket.socket:
    listening = socket.create_server((HOST, port), backlog=_BACKLOG)
    if sys.platform == "linux":
        # An adb client speaks first, so one wake-up can both accept it and read its request.
        listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_DEFER_ACCEPT, 1)
    return listening


async def serve_as_adb_server(farm: Farm, listening: socket.socket) -> asyncio.AbstractServer:
    factory = partial(Stream, partial(serve_client, farm))
    return await asyncio.get_running_loop().create_server(factory, sock=listening, backlog=_BACKLOG)


def bind_emulator_ports(candidates: Iterator[int], *, adbd: bool) -> list[socket.socket]:
    """The first of those console ports that is free, and for adbd the one above it."""
    for port in candidates:
        with contextlib.ExitStack() as bound:
            try:
                sockets = [bound.enter_context(socket.create_server((HOST, port + step))) for step in range(1 + adbd)]
            except OSError as error:
                if error.errno != errno.EADDRINUSE:
                    raise
            else:
                bound.pop_all()
                return sockets
    raise os_error(errno.EADDRINUSE, HOST)


def any_even_ports() -> Iterator[int]:
    """An emulator's console port is even. Linux hands out odd ones first, so this takes a free port's neighbour."""
    for _ in range(_PORT_ATTEMPTS):
        with socket.socket() as probe:
            probe.bind((HOST, 0))
            port = probe.getsockname()[1] & ~1
        yield port


async def add_emulator(farm: Farm, phone: Phone, avd: Avd, sockets: list[socket.socket]) -> Device:
    """Serves its console on the first socket, and adbd on the second if there is one."""
    device = Device(phone, f"emulator-{sockets[0].getsockname()[1]}", avd=avd)
    console = partial(Stream, partial(serve_console, farm, device))
    factories: list[Callable[[], asyncio.Protocol]] = [console, partial(Adbd, farm, device)]
    farm.attach(device)
    for factory, listening in zip(factories, sockets, strict=False):
        device.listeners.append(await asyncio.get_running_loop().create_server(factory, sock=listening))
    return device


def add_retail_phone(farm: Farm, number: int, ties: frozenset[Tie]) -> None:
    phone, serial = Phone(poses_as_android=True), f"GV{number:04}RETAIL"
    phone.ties, phone.system.properties = ties, retail.properties(serial, ties)
    farm.attach(Device(phone, serial, RETAIL_COMMANDS, usb_port=number))
