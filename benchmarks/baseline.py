"""The usual design, for comparison: a thread for each device, an `adb` process for each command, blocking HTTP.

It plays the engine's own tasks, prompts and episode logic, so only the plumbing differs. It has no fixed sleeps.
It runs until it is killed.
"""

import argparse
import asyncio
import base64
import itertools
import json
import random
import subprocess
import sys
import threading
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

import httpx
from adbutils import adb_path
from blake3 import blake3

from ghostei_engine.agents.registry import resolve_agent
from ghostei_engine.devices.settings import DeviceSettings
from ghostei_engine.devices.sources import open_devices
from ghostei_engine.episode.environment import Environment
from ghostei_engine.episode.play import play
from ghostei_engine.episode.recorder import RecordingModel
from ghostei_engine.models import Image, Message, Reply
from ghostei_farm.adb import DEFAULT_TIMEOUT_S, AdbServer
from ghostei_farm.adb.commands import Command
from ghostei_farm.adb.console import Console
from ghostei_farm.adb.dialogues import ShellResult
from ghostei_farm.device import Device
from ghostei_farm.errors import DeviceError, DeviceTimeout
from ghostei_farm.screen import Screen
from ghostei_judge.rules import score
from ghostei_tasks.suite import DEFAULT_SUITE, load_tasks
from ghostei_tasks.task import Task
from ghostei_tasks.trace import Shot


class AdbProcesses(AdbServer):
    def call(self, serial: str, *arguments: str, stdin: bytes = b"") -> subprocess.CompletedProcess[bytes]:
        line = [adb_path(), "-P", str(self.address.port), "-s", serial, *arguments]
        try:
            return subprocess.run(line, input=stdin, capture_output=True, timeout=DEFAULT_TIMEOUT_S, check=False)
        except subprocess.TimeoutExpired as error:
            raise DeviceTimeout(f"{serial}: {error}") from error

    async def shell(self, serial: str, line: Command, *, stdin: bytes | None = None, **_: Any) -> ShellResult:
        done = self.call(serial, "shell", line, stdin=stdin or b"")
        return ShellResult(done.stdout, done.stderr, done.returncode)

    async def exec_out(self, serial: str, line: Command, **_: Any) -> bytes:
        return self.call(serial, "exec-out", line).stdout


class ConsoleProcesses(Console):
    def __init__(self, server: AdbProcesses, serial: str) -> None:
        self._call = partial(server.call, serial, "emu")

    async def run(self, line: str, **_: Any) -> list[str]:
        return self._call(line).stdout.decode().splitlines()


class BlockingModel:
    name = "openai/wanderer"
    vision = True
    image_pixels = (0, 0)

    def __init__(self, base_url: str) -> None:
        self._client = httpx.Client(base_url=base_url, timeout=60, trust_env=False, verify=False)

    async def generate(
        self, messages: Sequence[Message], *, schema: Mapping[str, Any] | None = None, seed: int | None = None
    ) -> Reply:
        turns = [{"role": message.role, "content": list(map(_part, message.parts))} for message in messages]
        response = self._client.post("/chat/completions", json={"model": "wanderer", "messages": turns})
        return Reply(response.raise_for_status().json()["choices"][0]["message"]["content"])


def _part(part: str | Image) -> dict[str, Any]:
    if isinstance(part, str):
        return {"type": "text", "text": part}
    return {"type": "image_url", "image_url": {"url": "data:image/png;base64," + base64.b64encode(part.data).decode()}}


class Files:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    async def keep_screen(self, screen: Screen) -> Shot:
        return Shot(screenshot=self._write(screen.screenshot.png), tree=self._write(screen.tree.xml))

    async def keep_image(self, data: bytes, media_type: str) -> str:
        return self._write(data)

    def count_spending(self, cost_usd: float) -> None:
        return

    def keep_result(self, serial: str, result: object) -> None:
        with (self._folder / f"{serial}.jsonl").open("a") as file:
            file.write(json.dumps(result) + "\n")

    def _write(self, data: bytes) -> str:
        path = self._folder / blake3(data).hexdigest()
        if not path.exists():
            path.write_bytes(data)
        return path.name


async def play_tasks(attached: Device, tasks: Iterator[Task], base_url: str, files: Files) -> None:
    server = AdbProcesses(attached.server.address)
    device = Device(attached.info, server, ConsoleProcesses(server, attached.info.serial))
    scot, endpoint = resolve_agent("scot"), BlockingModel(base_url)
    for task in tasks:
        environment = Environment(device, task, files)
        model = RecordingModel(endpoint, files, seed=0)
        try:
            assert scot.create is not None
            await play(environment, partial(scot.create, task, model), model)
        except DeviceError as error:
            print(error, file=sys.stderr)
            continue
        files.keep_result(device.info.serial, [asdict(score(task, [environment.trace])), asdict(environment.trace)])


async def main(devices: int, base_url: str, files: Files) -> None:
    tasks = load_tasks([DEFAULT_SUITE])
    plan = itertools.cycle(random.Random(0).sample(tasks, len(tasks)))
    async with open_devices(DeviceSettings(devices=devices)) as attached:
        for device in attached:
            threading.Thread(target=asyncio.run, args=(play_tasks(device, plan, base_url, files),), daemon=True).start()
        await asyncio.Event().wait()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--devices", type=int, required=True)
    parser.add_argument("--base-url", required=True)
    parser.add_argument("--out", type=Path, required=True)
    options = parser.parse_args()
    options.out.mkdir()
    asyncio.run(main(options.devices, options.base_url, Files(options.out)))
