"""One Android device, whatever its backend: commands, observation and reset."""

import re
import secrets
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from typing import Literal, TypeVar

import anyio

from ghostei_farm.adb import DEFAULT_TIMEOUT_S, AdbServer
from ghostei_farm.adb.commands import Command, command, each_reported, without_stderr
from ghostei_farm.adb.console import Console
from ghostei_farm.adb.reconnecting import reconnecting
from ghostei_farm.android import network
from ghostei_farm.android.automator.client import ANDROID_QUIET_S, Automator
from ghostei_farm.android.automator.process import TAKEN, stop_leftovers
from ghostei_farm.device.recorded import RecordedCommands
from ghostei_farm.errors import (
    AutomationTaken,
    BadOutput,
    CommandFailed,
    DeviceError,
    DeviceOffline,
    DeviceUnfit,
    NeverCame,
    SafeguardLifted,
)
from ghostei_farm.screen import Screen, Tree, parse_screenshot, parse_tree, scale_of
from ghostei_farm.timeouts import TIMEOUTS
from ghostei_farm.together import together

GOLDEN_SNAPSHOT = "ghostei-golden"

_T = TypeVar("_T")
_READY_POLL_S = 0.2
_LOOK_TIMEOUT_S = 45.0
_NETWORK_TIMEOUT_S = 30.0
# Android's apps draw the result of an input first, and store it up to this much later.
LATE_WRITE_S = 3.0
# /dev/tty rather than a file: a failed dump exits 0, and a leftover file would pass for the current screen.
_DUMP = command("uiautomator", "dump", "/dev/tty")
_KILLED = 137
# Random, so that no text on a device can pose as the end of a command's output.
_MARKER = f"end-{secrets.token_hex(8)}"
_STATUS = re.compile(rb" (\d+)\r?\n")


class Backend(StrEnum):
    VIRTUAL = "virtual"
    EMULATOR = "emulator"
    PHONE = "phone"


@dataclass(frozen=True, slots=True)
class DeviceInfo:
    """What does not change between episodes. `packages` are those of the golden snapshot."""

    serial: str
    backend: Backend
    api_level: int
    width: int
    height: int
    rooted: bool
    packages: frozenset[str]
    observer: Literal["uiautomator2", "stock"] = "stock"
    web: bool = False
    """Whether it reaches the live web. A virtual phone never does, and has sites of its own."""
    display: str | None = None
    """The one to capture, where there are several."""

    @property
    def is_android(self) -> bool:
        return self.backend is not Backend.VIRTUAL

    @property
    def reset(self) -> str:
        """How it is brought back between episodes: by `snapshot`, or by the weaker `reseed`."""
        return "reseed" if self.backend is Backend.PHONE else "snapshot"


async def retried(read: Callable[[], Awaitable[_T]]) -> _T:
    """Repeat a call that changes nothing, a few times, until the device answers it."""
    for pause_s in TIMEOUTS.read_pauses_s:
        try:
            return await read()
        except DeviceError:
            await anyio.sleep(pause_s)
    return await read()


async def run_checked(
    server: AdbServer,
    serial: str,
    line: Command,
    *,
    stdin: bytes | None = None,
    timeout_s: float = DEFAULT_TIMEOUT_S,
    urgent: bool = False,
) -> str:
    """Run a command once. Returns both streams, since Android's tools report some failures with exit status 0."""
    result = await server.shell(serial, line, stdin=stdin, timeout_s=timeout_s, urgent=urgent)
    output = (result.stdout + result.stderr).decode(errors="replace")
    if result.exit_status != 0:
        raise CommandFailed(f"{serial}: `{line[:80]}` exited {result.exit_status}: {output.strip()[-300:]}")
    return output


async def wait_until_booted(server: AdbServer, serial: str, *, timeout_s: float) -> None:
    """Wait for a working shell. Being on adb's list proves neither that nor a finished boot."""
    cause = "no answer"
    with anyio.move_on_after(timeout_s):
        while True:
            try:
                if (await run_checked(server, serial, command("getprop", "sys.boot_completed"))).strip() == "1":
                    return
                cause = "it is still booting"
            except DeviceError as error:
                cause = str(error).removeprefix(f"{serial}: ")
            await anyio.sleep(_READY_POLL_S)
    raise DeviceOffline(f"{serial}: no working shell within {timeout_s:g} s: {cause}")


async def wait_for(condition: Callable[[], Awaitable[_T | None]], failure: str, *, timeout_s: float = 20.0) -> _T:
    """The first true value of `condition`, for what a device finishes in its own time and gives no event for."""
    give_up_at = anyio.current_time() + timeout_s
    while not (value := await condition()):
        if anyio.current_time() > give_up_at:
            raise NeverCame(f"{failure} within {timeout_s:g} s")
        await anyio.sleep(_READY_POLL_S)
    return value


def _outputs_and_statuses(output: bytes, count: int) -> list[bytes]:
    """The output and status of `count` commands by turns, then the rest.

    The last output may be a screenshot, so its end is looked for from behind.
    """
    parts, start, at, marker = list[bytes](), 0, 0, _MARKER.encode()
    while len(parts) < 2 * count:
        at = (output.rfind if len(parts) == 2 * count - 2 else output.find)(marker, at)
        if at < 0:
            break
        at += len(marker)
        if status := _STATUS.match(output, at):
            parts += output[start : at - len(marker)], status[1]
            start = status.end()
    return [*parts, output[start:]]


class Device:
    """Owned by one actor. `run` and `send` change the device, and take effect once. All else is retried."""

    def __init__(self, info: DeviceInfo, server: AdbServer, console: Console | None) -> None:
        self.info = info
        self.server = server
        self.automator: Automator | None = None
        if info.observer == "uiautomator2":
            quiet_s = ANDROID_QUIET_S if info.is_android else 0.0
            self.automator = Automator(server, info.serial, (info.width, info.height), quiet_s=quiet_s)
        self.seal: str | None = None
        """What `prepare` left on the device, by which to tell that it still holds that state."""
        self._console = console
        self._recorded = RecordedCommands(info.serial, self.read, is_android=info.is_android)
        self._run_checked = partial(run_checked, server, info.serial)
        self._capture = command("screencap", "-p", *(("-d", info.display) if info.display else ()))
        self._dump_was_killed = False

    @property
    def console(self) -> Console:
        if self._console is None:
            raise CommandFailed(f"{self.info.serial}: a physical phone has no console")
        return self._console

    async def run(
        self, line: Command, *, stdin: bytes | None = None, timeout_s: float = DEFAULT_TIMEOUT_S, urgent: bool = False
    ) -> str:
        return await self._recorded.run(
            line, partial(self._run_checked, stdin=stdin, timeout_s=timeout_s, urgent=urgent)
        )

    async def send(self, line: Command) -> None:
        """As `run`, and cheaper, for a command whose output is of no use."""
        await self._recorded.send(line, self._run_checked)

    async def read(self, line: Command) -> str:
        return await retried(partial(reconnecting, partial(self._run_checked, line)))

    async def run_each(self, lines: Sequence[Command]) -> list[str]:
        """The standard output of each command, from one round trip. They must be safe to repeat, and all succeed."""
        if not lines:
            return []
        result = await reconnecting(partial(self.server.shell, self.info.serial, each_reported(lines, _MARKER)))
        outputs = self._split(lines, result.stdout, result.stderr)
        return [output.decode(errors="replace") for output in outputs]

    async def push(self, path: str, data: bytes, *, mtime_s: int) -> None:
        await reconnecting(partial(self.server.push, self.info.serial, path, data, mtime_s=mtime_s))

    async def tree(self) -> Tree:
        """The screen's elements once it is idle, for which a try waits at most 10 s."""

        async def dump() -> Tree:
            if self.automator:
                return await self.automator.tree()
            return self._parsed(parse_tree, (await self._raw_outputs((_DUMP,)))[0])

        return await retried(dump)

    async def look(self, lines: Sequence[Command] = ()) -> tuple[Screen, list[str]]:
        """Wait for idle, then take the tree, the output of `lines` and a screenshot. Not retried.

        With the stock dump, all of it is one round trip.
        """
        if self.automator:
            taken: list[bytes] = []

            async def take_the_rest() -> None:
                taken[:] = await self._raw_outputs((), lines, (self._capture,))

            tree = await self.automator.tree(beside=take_the_rest)
            *outputs, capture = taken
        else:
            dump, *outputs, capture = await self._raw_outputs((_DUMP,), lines, (self._capture,))
            tree = self._parsed(parse_tree, dump)
        screenshot = self._parsed(parse_screenshot, capture)
        screen = Screen(tree, screenshot, scale_of(screenshot, (self.info.width, self.info.height)))
        return screen, [output.decode(errors="replace") for output in outputs]

    async def observe(self) -> Screen:
        return (await retried(self.look))[0]

    async def restore(self) -> None:
        """Undo the last episode. Raises `DeviceUnfit` for a device that must get no more work."""
        await self.restore_and(anyio.lowlevel.checkpoint)

    async def restore_and(self, then: Callable[[], Awaitable[_T]]) -> _T:
        """As `restore`. `then` does not wait for uiautomator2's server to start, unless it reads the screen."""
        self.seal = None
        await self._reset()
        if self.automator:
            return (await together(self.start_observing, then))[1]
        await self.start_observing()
        return await then()

    async def _reset(self) -> None:
        if self.automator:
            self.automator.close()
        await reconnecting(lambda: self.console.load_snapshot(GOLDEN_SNAPSHOT))
        await self.wait_until_ready()
        if self.info.backend is Backend.EMULATOR:
            await self._switch_network()

    async def start_observing(self) -> None:
        try:
            if self.automator:
                await retried(self.automator.ensure_up)
            elif self._dump_was_killed:
                await self.tree()
                self._dump_was_killed = False
        except AutomationTaken as error:
            raise DeviceUnfit(str(error)) from error

    async def wait_for_late_writes(self) -> bool:
        """Until what the last input did has been stored. Returns whether there was anything to wait for."""
        left_s = self._recorded.last_ended_at + LATE_WRITE_S - time.monotonic() if self.info.is_android else 0
        if left_s > 0:
            await anyio.sleep(left_s)
        return left_s > 0

    async def check_safeguards(self) -> None:
        """Raises `SafeguardLifted` where an agent has opened a way to the world. A firewall leaves it none."""
        if self.info.backend is Backend.EMULATOR and not self.info.web and not self.info.rooted:
            await self._require_offline()

    async def _require_offline(self) -> None:
        """Wi-Fi counts as soon as it is switched on, since it may join a network at any moment."""
        wifi, connectivity, routes = await retried(partial(self.run_each, network.STATE))
        if network.is_wifi_on(wifi) or network.has_default_network(connectivity) or network.has_route(routes):
            with suppress(DeviceError):
                await self.run_each(network.switching_commands(on=False, rooted=False))
            raise SafeguardLifted("the agent switched the device's network on")

    async def wait_until_ready(self) -> None:
        timeout_s = 90.0 if self.info.is_android else 10.0
        await wait_until_booted(self.server, self.info.serial, timeout_s=timeout_s)

    def close(self) -> None:
        if self.automator:
            self.automator.close()
        if self._console:
            self._console.close()

    async def _switch_network(self) -> None:
        async def has_switched() -> bool:
            return network.has_default_network(await self.read(network.CONNECTIVITY)) == self.info.web

        await self.run_each(network.switching_commands(on=self.info.web, rooted=self.info.rooted))
        failure = f"{self.info.serial}: its network did not {'come up' if self.info.web else 'go down'}"
        await wait_for(has_switched, failure, timeout_s=_NETWORK_TIMEOUT_S)

    async def _raw_outputs(
        self, first: Sequence[Command], quiet: Sequence[Command] = (), last: Sequence[Command] = ()
    ) -> list[bytes]:
        # The dump needs the terminal that only `exec:` has, and `exec:` mixes standard error into the output.
        script = each_reported((*first, *map(without_stderr, quiet), *last), _MARKER)
        output = await reconnecting(partial(self.server.exec_out, self.info.serial, script, timeout_s=_LOOK_TIMEOUT_S))
        try:
            return self._split((*first, *quiet, *last), output, None)
        except CommandFailed as error:
            # That is how the stock dump fails while another UiAutomation client is connected.
            if f"`{_DUMP}` exited {_KILLED}" not in str(error) or await stop_leftovers(self.server, self.info.serial):
                raise
            self._dump_was_killed = True
            raise AutomationTaken(f"{error}; most likely {TAKEN}") from error

    def _split(self, lines: Sequence[Command], output: bytes, stderr: bytes | None) -> list[bytes]:
        *parts, rest = _outputs_and_statuses(output, len(lines))
        for line, own, status in zip(lines, parts[::2], parts[1::2], strict=False):
            if status != b"0":
                detail = (stderr or own)[-300:].decode(errors="replace").strip()
                raise CommandFailed(f"{self.info.serial}: `{line[:80]}` exited {int(status)}: {detail or 'no text'}")
        if len(parts) != 2 * len(lines):
            stop = f"the output stops after {len(parts) // 2} of {len(lines)} commands"
            raise BadOutput(f"{self.info.serial}: {stop}: {(stderr or rest)[:200]!r}")
        return parts[::2]

    def _parsed(self, parse: Callable[[bytes], _T], output: bytes) -> _T:
        try:
            return parse(output)
        except BadOutput as error:
            raise BadOutput(f"{self.info.serial}: {error}") from error
