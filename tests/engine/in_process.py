"""Short runs within the test's own process, and farms that the test can reach into."""

import json
from contextlib import asynccontextmanager

import ghostei_engine
from ghostei_farm.adb import AdbServer
from ghostei_farm.adb.console import Console
from ghostei_farm.adb.wire import Address
from ghostei_farm.backends.virtual_process import virtual_phones
from tests.engine.command import SUITE


async def run(tmp_path, server=None, **settings):
    if server:
        model = server.settings(**{"max_retries": 0, **settings.pop("model", {})})
        settings = {"model": "openai/mock", "models": {"openai/mock": model}, **settings}
    defaults = {"suite": SUITE, "devices": 3, "metrics_port": 0, "out": tmp_path / "run"}
    return await ghostei_engine.run_async(**{**defaults, **settings})


@asynccontextmanager
async def outside_farm(phones):
    async with virtual_phones(phones) as address:
        server = AdbServer(address)
        yield server, [listing.serial for listing in await server.devices()]


async def console(serial, line):
    client = Console(Address("127.0.0.1", int(serial.partition("-")[2])), serial)
    try:
        await client.run(line)
    finally:
        client.close()


def logged(folder, *events):
    """The whole lines so far of a run's log that are one of these events."""
    path = folder / "log.jsonl"
    lines = path.read_text().split("\n")[:-1] if path.exists() else []
    return [entry for entry in map(json.loads, lines) if entry["event"] in events]
