"""Virtual phones that the engine takes for emulators or for physical phones."""

import subprocess
from contextlib import asynccontextmanager, contextmanager
from dataclasses import replace

from ghostei_farm.adb import AdbServer
from ghostei_farm.adb.wire import Address
from ghostei_farm.backends.discovery import attach
from ghostei_farm.backends.policy import Policy
from ghostei_farm.backends.virtual_process import worker_arguments
from ghostei_farm.device import Backend


@contextmanager
def worker(*flags):
    """Yields the adb server of a worker with one phone and these flags."""
    line = [*worker_arguments(1), "--exit-with-stdin", *flags]
    with subprocess.Popen(line, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield AdbServer(Address.parse(process.stdout.readline().rpartition(" ")[2]))
        finally:
            process.kill()


@asynccontextmanager
async def attached(server, **policy):
    (listing,) = await server.devices()
    device = await attach(server, listing, Policy(**{"physical": {listing.serial}, "observer": "stock", **policy}))
    try:
        yield device
    finally:
        device.close()


def as_emulator(device, **changes):
    device.info = replace(device.info, backend=Backend.EMULATOR, **changes)
    return device


def record(device):
    """Returns a list that gains each service that the device is asked for from now on."""
    services, server = [], device.server

    def spy(name, service):
        call = getattr(server, name)

        def recording(serial, what, *arguments, **options):
            services.append(service(what))
            return call(serial, what, *arguments, **options)

        setattr(server, name, recording)

    spy("shell", lambda line: f"shell,v2,raw:{line}")
    spy("exec_out", lambda line: f"exec:{line}")
    spy("push", lambda _path: "sync:")
    spy("pull", lambda _path: "sync:")
    spy("_open", lambda service: service or "host:transport")
    return services
