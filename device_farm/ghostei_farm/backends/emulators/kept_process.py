"""A program that is started again when it dies, and that cannot outlive the engine."""

import asyncio
import os
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

import anyio
import structlog
from anyio.abc import Process

from ghostei_farm.errors import DeviceError, DeviceOffline
from ghostei_farm.timeouts import TIMEOUTS

log = structlog.get_logger()

_GUARDIAN = Path(__file__).with_name("guardian.py")
_FAILED_STARTS_IN_A_ROW = 3
_TAIL_BYTES = 400


class KeptProcess:
    """`ready` returns once the program serves, under a deadline of its own. It starts only while holding `turn`."""

    def __init__(
        self,
        name: str,
        line: Sequence[str],
        environment: Mapping[str, str],
        ready: Callable[[], Awaitable[None]],
        turn: anyio.Semaphore | None = None,
    ) -> None:
        self._name = name
        self._line = [sys.executable, "-I", str(_GUARDIAN), *line]
        self._environment = {**os.environ, **environment}
        self._ready = ready
        self._turn = turn or anyio.Semaphore(1)
        self._process: Process | None = None
        self._keeper: asyncio.Task[None] | None = None
        self._serving_since: float | None = None
        self._output = tempfile.TemporaryFile()  # noqa: SIM115 - `kept` closes it

    @asynccontextmanager
    async def kept(self) -> AsyncIterator[None]:
        """Raises DeviceError, with the program's last words, where the first start fails."""
        try:
            await self._start()
            self._keeper = asyncio.create_task(self._keep())
            yield
        finally:
            with anyio.CancelScope(shield=True):
                await self.end()
                await self._stop()
            self._output.close()

    async def end(self) -> None:
        """Ask the program to end for good, without waiting until it has."""
        if self._keeper is not None:
            self._keeper.cancel()
            await asyncio.wait([self._keeper])
        await self._close_stdin()

    async def restart(self) -> None:
        """End a program that lives but is of no use, unless it is starting anyway or has only just started."""
        if self._serving_since is not None and anyio.current_time() - self._serving_since >= TIMEOUTS.fresh_process_s:
            await self._close_stdin()

    async def _close_stdin(self) -> None:
        if self._process is not None and self._process.stdin is not None:
            await self._process.stdin.aclose()

    async def _keep(self) -> None:
        failures = 0
        while failures < _FAILED_STARTS_IN_A_ROW and self._process is not None:
            status = await self._process.wait()
            self._serving_since = None
            log.warning("process_restarting", program=self._name, exit_status=status, output=self._last_words())
            try:
                await self._start()
                failures = 0
            except DeviceError as error:
                failures += 1
                log.warning("process_start_failed", program=self._name, cause=str(error))
                await self._close_stdin()

    async def _start(self) -> None:
        await self._stop()
        async with self._turn:
            self._output.seek(0)
            self._output.truncate()
            self._process = process = await anyio.open_process(
                self._line,
                stdout=self._output,
                stderr=subprocess.STDOUT,
                env=self._environment,
                start_new_session=True,
            )
            ready, ended = asyncio.ensure_future(self._ready()), asyncio.create_task(process.wait())
            try:
                await asyncio.wait([ready, ended], return_when=asyncio.FIRST_COMPLETED)
                if not ready.done():
                    raise DeviceOffline(f"{self._name} exited with status {ended.result()}: {self._last_words()}")
                ready.result()
            finally:
                ready.cancel()
                ended.cancel()
        self._serving_since = anyio.current_time()

    async def _stop(self) -> None:
        if self._process is not None:
            await self._close_stdin()
            # Not aclose: cancelled, it would kill the guardian and leave the program itself running.
            await self._process.wait()

    def _last_words(self) -> str:
        size = os.fstat(self._output.fileno()).st_size
        tail = os.pread(self._output.fileno(), _TAIL_BYTES, max(0, size - _TAIL_BYTES))
        return " ".join(tail.decode(errors="replace").split()) or "it printed nothing"
