"""Commands that must run exactly once, over a connection that may drop.

The device notes in a property that a command has begun, and that it is done. After a drop, the note says whether
to send the command again, to go on, or that nobody can tell.
"""

import itertools
import secrets
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress

import anyio

from ghostei_farm.adb.commands import Command, command
from ghostei_farm.errors import BadOutput, CommandFailed, DeviceOffline, DeviceTimeout

Run = Callable[[Command], Awaitable[str]]

_SENDS = 6
_POLL_S = 0.1
# Longer than a long tap, or an app's cold start.
_FINISH_TIMEOUT_S = 10.0
# A shell that was started just before the drop has made its note by then.
_SHELL_START_S = 0.5
_STATUS = f"status-{secrets.token_hex(8)}"
# adbd sends SIGHUP when the connection closes, which would end the shell between the command and its note.
_OUTLIVE_THE_CONNECTION = command("trap", "", "HUP")


class RecordedCommands:
    """`read` runs a command that changes nothing, until the device answers it."""

    def __init__(self, serial: str, read: Run, *, is_android: bool) -> None:
        self.last_ended_at = 0.0
        """By `time.monotonic`."""
        self._serial = serial
        self._read = read
        self._is_android = is_android
        # A phone keeps the notes of earlier runs.
        self._numbers = itertools.count(secrets.randbelow(10**9))
        self._slots_in_use: set[int] = set()

    async def send(self, line: Command, run: Run) -> None:
        """For a command whose exit status is all that matters."""
        with self._slot() as slot:
            key, number = _key(slot), str(next(self._numbers))
            script = f"{command('setprop', key, number)} && {line} && {command('setprop', key, f'{number}.done')}"
            try:
                await self._once(script, key, number, run)
            except CommandFailed as error:
                raise CommandFailed(f"{self._serial}: `{line[:80]}` exited{_after_command(error)}") from error

    async def run(self, line: Command, run: Run) -> str:
        """Returns both streams, which the device keeps in a file in case the answer is lost."""
        with self._slot() as slot:
            key, number, kept = _key(slot), str(next(self._numbers)), f"/data/local/tmp/ghostei-output-{slot}"
            # Through a pipe: `am` and `pm` hand their output to the system's process, which may not write to a file.
            keeping = f"{{ ({line}); echo {_STATUS} $?; }} 2>&1 | {command('cat')} >{kept}"
            finish = f"{command('setprop', key, f'{number}.done')} && {command('cat', kept)}"
            printed = await self._once(f"{command('setprop', key, number)} && {keeping} && {finish}", key, number, run)
            if printed is None:
                printed = await self._read(command("cat", kept))
        output, marker, status = printed.rpartition(_STATUS)
        if not marker:
            raise BadOutput(f"{self._serial}: `{line[:80]}` gave no exit status: {printed[-300:]!r}")
        if status.strip() != "0":
            raise CommandFailed(f"{self._serial}: `{line[:80]}` exited {status.strip()}: {output.strip()[-300:]}")
        return output

    async def _once(self, script: str, key: str, number: str, run: Run) -> str | None:
        """None where the script ran to its end and its answer was lost."""
        whole = Command(f"{_OUTLIVE_THE_CONNECTION}; {script}" if self._is_android else script)
        sends_left = _SENDS
        while True:
            try:
                return await run(whole)
            except DeviceOffline:
                note, sends_left = await self._final_note(key, number), sends_left - 1
                if note == f"{number}.done":
                    return None
                if note == number or not sends_left:
                    raise

    async def _final_note(self, key: str, number: str) -> str:
        """`number` itself where the command began and is not known to have ended well."""
        await anyio.sleep(_SHELL_START_S if self._is_android else 0)
        with anyio.move_on_after(_FINISH_TIMEOUT_S), suppress(DeviceOffline, DeviceTimeout):
            while (note := (await self._read(command("getprop", key))).strip()) == number:  # noqa: ASYNC110
                await anyio.sleep(_POLL_S)
            return note
        return number

    @contextmanager
    def _slot(self) -> Iterator[int]:
        """An injection may be on the wire beside an agent's action, so each has a note of its own."""
        slot = next(each for each in itertools.count() if each not in self._slots_in_use)
        self._slots_in_use.add(slot)
        try:
            yield slot
        finally:
            self._slots_in_use.discard(slot)
            self.last_ended_at = time.monotonic()


def _key(slot: int) -> str:
    # The shell may set a `debug.` property, and neither a reboot nor a snapshot load keeps it.
    return f"debug.ghostei.command{slot}"


def _after_command(error: CommandFailed) -> str:
    return str(error).partition("` exited")[2]
