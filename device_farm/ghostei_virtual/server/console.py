"""The emulator console of one phone."""

import hmac
import logging
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from ghostei_virtual.server import modem
from ghostei_virtual.server.farm import Device, Farm
from ghostei_virtual.server.request_faults import around_console_line
from ghostei_virtual.server.stream import Stream
from ghostei_virtual.shell.streams import Hangup, decode, encode
from ghostei_virtual.system.clock import to_datetime
from ghostei_virtual.system.web import BROWSER

log = logging.getLogger(__name__)

MAX_SNAPSHOTS = 32

_LINE_BYTES = 4095  # The buffer holds 4,096, one of them for the terminator.
_HINT = "Android Console: type 'help' for a list of commands"
_OPEN_COMMANDS = ("help", "ping", "auth", "quit", "exit", "avd name")
_SNAPSHOT_NAME = re.compile(r"(?!\.+$)[A-Za-z0-9._-]{1,128}")


class _Refused(Exception):
    """Answered with KO."""

    def __init__(self, reason: str, line_end: str = "\r\n") -> None:
        super().__init__(f"KO: {reason}{line_end}")


async def serve_console(farm: Farm, device: Device, stream: Stream) -> None:
    console = _Console(farm, device, stream)
    device.consoles.add(stream)
    try:
        console.greet()
        partial_line = b""
        while data := await stream.read():
            *lines, partial_line = map(_overflow, (partial_line + data.replace(b"\r", b"")).split(b"\n"))
            for line in lines:
                if plan := device.faults:
                    await around_console_line(farm, device, plan, decode(line), stream, partial(console.run, line))
                else:
                    console.run(line)
                await stream.drain()
    finally:
        device.consoles.discard(stream)


def _overflow(line: bytes) -> bytes:
    """A full buffer silently starts again, so only the tail of a long line is left."""
    return line[max(len(line) - 1, 0) // _LINE_BYTES * _LINE_BYTES :]


class _Console:
    def __init__(self, farm: Farm, device: Device, stream: Stream) -> None:
        self._farm, self._device, self._stream = farm, device, stream
        self._phone = device.phone
        self._token_path = Path.home() / ".emulator_console_auth_token"
        try:
            self._awaited_token = self._token_path.read_bytes().strip()
        except FileNotFoundError:
            self._awaited_token = b""

    def greet(self) -> None:
        if not self._awaited_token:
            self._say(_HINT, "OK")
            return
        self._say(
            "Android Console: Authentication required",
            "Android Console: type 'auth <auth_token>' to authenticate",
            "Android Console: you can find your <auth_token> in ",
            f"'{self._token_path}'",
            "OK",
        )

    def run(self, line: bytes) -> bool:
        """Whether it was answered with OK."""
        try:
            command, argument = self._find(line.partition(b"\0")[0].decode())
            command(self, argument)
            self._say("OK")
            return True
        except UnicodeDecodeError as error:
            raise Hangup from error
        except _Refused as refusal:
            self._stream.write(encode(str(refusal)))
        except Exception:
            log.exception("%s: a console command failed", self._device.serial)
            self._say("KO: internal error")
        return False

    def _say(self, *lines: str) -> None:
        self._stream.write(encode("".join(f"{line}\r\n" for line in lines)))

    def _offered(self) -> list[str]:
        return list(_OPEN_COMMANDS) if self._awaited_token else [name for name in _COMMANDS if name != "auth"]

    def _find(self, line: str) -> tuple[Callable[["_Console", str], None], str]:
        offered = self._offered()
        name, rest = "", line
        while True:
            word, _, rest = rest.partition(" ")
            group, name, rest = name, f"{name} {word}".lstrip(), rest.lstrip(" \t")
            if name in offered:
                return _COMMANDS[name], rest
            if not any(other.startswith(name + " ") for other in offered):
                break
        if not group:
            raise _Refused("unknown command, try 'help'")
        self._say("allows you to use these sub-commands:", *(f"    {n}" for n in offered if n.startswith(group)), "")
        raise _Refused("bad sub-command" if word else "missing sub-command")

    def help(self, _: str) -> None:
        self._say("Android console commands:", *(f"    {name}" for name in self._offered()), "")

    def ping(self, _: str) -> None:
        self._say("I am alive!")

    def auth(self, token: str) -> None:
        if not token:
            raise _Refused("missing authentication token")
        if not hmac.compare_digest(token.encode(), self._awaited_token):
            raise _Refused("authentication token does not match ~/.emulator_console_auth_token")
        self._awaited_token = b""
        self._say(_HINT)

    def quit(self, _: str) -> None:
        raise Hangup

    def kill(self, _: str) -> None:
        self._say("OK: killing emulator, bye bye")
        self._device.consoles.discard(self._stream)  # This one lives to deliver its answer.
        self._farm.kill(self._device)
        raise Hangup

    def avd_name(self, _: str) -> None:
        self._say(self._device.avd.name)

    def avd_status(self, _: str) -> None:
        self._say("virtual device is running")

    def avd_path(self, _: str) -> None:
        self._say(str(self._device.avd.folder or f"/{self._device.avd.name}.avd"))

    def snapshot_get(self, _: str) -> None:
        self._say(self._phone.loaded_snapshot)

    def snapshot_list(self, _: str) -> None:
        if not self._phone.snapshots:
            self._say("There is no snapshot available.")
            return
        row = "{:<10}{:<20}{:>7}{:>20}{:>15}".format
        self._say("List of snapshots present on all disks:", row("ID", "TAG", "VM SIZE", "DATE", "VM CLOCK"))
        for name, snapshot in self._phone.snapshots.items():
            size_kib = sum(len(entry.data) for entry in snapshot.system.files.values()) >> 10
            date = f"{to_datetime(snapshot.system.now_ms):%Y-%m-%d %H:%M:%S}"
            self._say(row("--", name + " ", f"{size_kib}K", date, "00:00:00.000"))

    def snapshot_save(self, name: str) -> None:
        self._require_writable("save")
        if not _SNAPSHOT_NAME.fullmatch(name):
            raise _Refused("Argument missing or invalid, try 'avd snapshot save <name>'")
        if name not in self._phone.snapshots and len(self._phone.snapshots) >= MAX_SNAPSHOTS:
            raise _Refused("Snapshot save is skipped. Reason: not enough disk space", "\n")
        if self._device.avd.has_vulkan and any(BROWSER.name in event.message for event in self._phone.events.events):
            raise _Refused("Snapshot save is skipped. Reason: UNSUPPORTED_VK_APP", "\n")
        self._phone.save(name)
        try:
            self._device.avd.store(name, self._phone.snapshots[name])
        except OSError as error:
            del self._phone.snapshots[name]
            raise _Refused(f"Snapshot save is skipped. Reason: {error.strerror}", "\n") from error

    def snapshot_load(self, name: str) -> None:
        self._require_writable("load")
        self._require_snapshot(name)
        self._farm.reconnect(self._device)
        self._phone.load(name)

    def snapshot_delete(self, name: str) -> None:
        self._require_writable("deletion")
        self._require_snapshot(name)
        self._device.avd.discard(name)
        del self._phone.snapshots[name]

    def _require_writable(self, operation: str) -> None:
        if self._device.avd.read_only:
            raise _Refused(f'Snapshot {operation} is disabled because "-read-only" was specified', "\n")

    def _require_snapshot(self, name: str) -> None:
        if name not in self._phone.snapshots:
            raise _Refused(f"Snapshot '{name}' does not exist", "\n")

    def sms_send(self, argument: str) -> None:
        sender, space, text = argument.partition(" ")
        if not space:
            raise _Refused("missing argument, try 'sms send <phonenumber> <text message>'")
        try:
            sender, text = modem.parse_sender(sender), modem.parse_body(text)
        except ValueError as error:
            raise _Refused(str(error)) from error
        self._phone.receive_sms(sender, text)


_COMMANDS: dict[str, Callable[[_Console, str], None]] = {
    "help": _Console.help,
    "ping": _Console.ping,
    "auth": _Console.auth,
    "quit": _Console.quit,
    "exit": _Console.quit,
    "kill": _Console.kill,
    "avd name": _Console.avd_name,
    "avd status": _Console.avd_status,
    "avd path": _Console.avd_path,
    "avd snapshot get": _Console.snapshot_get,
    "avd snapshot list": _Console.snapshot_list,
    "avd snapshot save": _Console.snapshot_save,
    "avd snapshot load": _Console.snapshot_load,
    "avd snapshot del": _Console.snapshot_delete,
    "avd snapshot delete": _Console.snapshot_delete,
    "sms send": _Console.sms_send,
}
