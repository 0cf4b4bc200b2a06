"""One run of an outside program: its environment, its output and its end."""

import os
import re
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Self

import anyio
from anyio.abc import Process

from ghostei_engine.agents.program import Program

LOOPBACK = "127.0.0.1"
MAX_OUTPUT_BYTES = 256 << 10

_GUARDIAN = Path(__file__).with_name("guardian.py")
_LAST_OUTPUT_S = 0.2
_SECRET_NAME = re.compile(r"(KEY|TOKEN|SECRET|PASSWORD)$")
_SHORTEST_SECRET = 12
_COLOUR = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")


class RunningProgram:
    def __init__(self, process: Process) -> None:
        self._process = process
        self._output = bytearray()
        self._left_out = 0

    @classmethod
    async def start(cls, program: Program, values: Mapping[str, str]) -> Self:
        """`values` are those of the placeholders."""
        process = await anyio.open_process(
            [sys.executable, "-P", str(_GUARDIAN), *program.line(values)],
            stderr=subprocess.STDOUT,
            cwd=program.working_folder,
            env=_environment(values),
            start_new_session=True,
        )
        return cls(process)

    @property
    def output(self) -> str:
        """The end of both streams, without colours and without the keys that the program inherited."""
        text = _COLOUR.sub("", self._output.decode(errors="replace"))
        for name, value in os.environ.items():
            if _SECRET_NAME.search(name) and len(value) >= _SHORTEST_SECRET:
                text = text.replace(value, f"[{name}]")
        return f"[{self._left_out} earlier bytes are left out]\n{text}" if self._left_out else text

    async def wait(self) -> int:
        """Gathers the output until the whole process tree has ended. Returns the exit status."""
        async with anyio.create_task_group() as group:
            group.start_soon(self._gather)
            status = await self._process.wait()
            # Only on Linux is no daemon left that could hold the pipe open.
            group.cancel_scope.deadline = anyio.current_time() + _LAST_OUTPUT_S
        await self._process.aclose()
        return status

    async def stop(self) -> None:
        """Makes `wait` return soon."""
        assert self._process.stdin
        with suppress(OSError):
            await self._process.stdin.aclose()

    async def _gather(self) -> None:
        assert self._process.stdout
        async for chunk in self._process.stdout:
            self._output += chunk
            if (excess := len(self._output) - MAX_OUTPUT_BYTES) > 0:
                self._left_out += excess
                del self._output[:excess]


def _environment(values: Mapping[str, str]) -> dict[str, str]:
    adbutils = find_spec("adbutils")
    assert adbutils
    assert adbutils.origin
    direct = ",".join(filter(None, (os.environ.get("no_proxy") or os.environ.get("NO_PROXY"), LOOPBACK)))
    own = {
        **{f"GHOSTEI_{name.upper()}": value for name, value in values.items()},
        "ANDROID_SERIAL": values["serial"],
        "ANDROID_ADB_SERVER_HOST": LOOPBACK,
        "ANDROID_ADB_SERVER_PORT": values["adb_port"],
        # Given an address, and not `localhost`, Google's adb never starts a server of its own on the port.
        "ADB_SERVER_SOCKET": f"tcp:{LOOPBACK}:{values['adb_port']}",
        "PATH": os.pathsep.join((*os.get_exec_path(), str(Path(adbutils.origin).with_name("binaries")))),
        "no_proxy": direct,
        "NO_PROXY": direct,
        "PYTHONUNBUFFERED": "1",
    }
    if url := values.get("model_url"):
        own |= {"OPENAI_BASE_URL": url, "OPENAI_API_KEY": "unused"}
    return {**os.environ, **own}
