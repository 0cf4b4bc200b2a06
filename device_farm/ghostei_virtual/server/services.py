"""What adbd offers on a phone. A service speaks over a stream, whichever way that reached the phone."""

import struct
from collections.abc import Awaitable, Callable
from functools import partial

from ghostei_virtual.faults.plan import FaultPlan
from ghostei_virtual.server.automator_http import serve_http
from ghostei_virtual.server.farm import Device, Farm
from ghostei_virtual.server.request_faults import before_service
from ghostei_virtual.server.reverse import serve_reverse
from ghostei_virtual.server.stream import Stream
from ghostei_virtual.server.sync import serve_sync
from ghostei_virtual.shell.interpreter import Shell
from ghostei_virtual.shell.streams import Hangup, Input, Stdio
from ghostei_virtual.shell.user_files import UserFiles
from ghostei_virtual.system.files import ROOT_UID, SHELL_UID

FEATURES = "shell_v2,cmd,fixed_push_mkdir"

Service = Callable[[Farm, Device, Stream], Awaitable[None]]

_ROOT_PROPERTY = "service.adb.root"
_HEADER = struct.Struct("<BI")
_STDIN, _STDOUT, _STDERR, _EXIT, _CLOSE_STDIN = range(5)
# Clients read a shell packet into a buffer of adb's largest payload.
_MAX_PACKET_BYTES = (1 << 20) - _HEADER.size


def find(device: Device, request: str) -> Service | None:
    """The service that a request names, if the phone has it."""
    service = _find(device, request)
    return partial(_disturbed, service, device.faults, request) if service and device.faults else service


async def _disturbed(
    service: Service, plan: FaultPlan, request: str, farm: Farm, device: Device, stream: Stream
) -> None:
    await before_service(farm, device, plan, request, stream)
    await service(farm, device, stream)


def _find(device: Device, request: str) -> Service | None:
    head, colon, argument = request.partition("\0")[0].partition(":")
    name, *options = head.split(",")
    if not colon:
        return None
    if name == "shell":
        return partial(_shell_v2 if "v2" in options else _shell_v1, argument, "pty" in options)
    if head == "exec":
        return partial(_exec, argument)
    if head == "reverse":
        return partial(serve_reverse, argument)
    if head == "sync":
        return _sync
    if head == "tcp" and (daemon := device.phone.processes.automation) and argument == str(daemon.port):
        return lambda _farm, _device, stream: serve_http(device, daemon, stream)
    if head in ("root", "unroot"):
        return partial(_restart_adbd, head == "root")
    return None


class _PacketOutput:
    def __init__(self, stream: Stream, packet_id: int) -> None:
        self._stream = stream
        self._packet_id = packet_id

    @property
    def is_behind(self) -> bool:
        return self._stream.is_behind

    def write(self, data: bytes) -> None:
        for start in range(0, len(data), _MAX_PACKET_BYTES):
            part = data[start : start + _MAX_PACKET_BYTES]
            self._stream.write(_HEADER.pack(self._packet_id, len(part)))
            self._stream.write(part)

    async def drain(self) -> None:
        await self._stream.drain()


async def _read_stdin_packet(stream: Stream) -> bytes:
    while True:
        packet_id, length = _HEADER.unpack(await stream.read_exactly(_HEADER.size))
        if length > _MAX_PACKET_BYTES + _HEADER.size:
            raise Hangup
        data = await stream.read_exactly(length)
        if packet_id == _CLOSE_STDIN:
            return b""
        if packet_id == _STDIN and data:
            return data


def _adbd_uid(device: Device) -> int:
    return ROOT_UID if device.phone.system.properties.get(_ROOT_PROPERTY) == "1" else SHELL_UID


async def _run(device: Device, command: str, stdio: Stdio, *, wants_terminal: bool) -> int:
    if wants_terminal and not command:
        stdio.stderr.write(b"the virtual phone has no interactive shell: give adb shell a command\r\n")
        return 1
    shell = Shell(device.phone, device.commands, _adbd_uid(device), terminal=stdio.stdout)
    return await shell.run_text(command or "sh", stdio)


async def _shell_v1(command: str, pty: bool, farm: Farm, device: Device, stream: Stream) -> None:
    await _run(device, command, Stdio(Input(stream.read), stream, stream), wants_terminal=pty or not command)


async def _exec(command: str, farm: Farm, device: Device, stream: Stream) -> None:
    # `adb exec-out` sends nothing, and `adb exec-in` reads no reply.
    stream.peer_may_send = False
    await farm.captures.wait()
    await _shell_v1(command, False, farm, device, stream)


async def _shell_v2(command: str, pty: bool, farm: Farm, device: Device, stream: Stream) -> None:
    stdout = _PacketOutput(stream, _STDOUT)
    stderr = stdout if pty else _PacketOutput(stream, _STDERR)
    stdin = Input(partial(_read_stdin_packet, stream))
    status = await _run(device, command, Stdio(stdin, stdout, stderr), wants_terminal=pty)
    stream.write(_HEADER.pack(_EXIT, 1) + bytes([status & 0xFF]))


async def _sync(farm: Farm, device: Device, stream: Stream) -> None:
    await serve_sync(UserFiles(device.phone.system.files, _adbd_uid(device)), stream)


async def _restart_adbd(as_root: bool, farm: Farm, device: Device, stream: Stream) -> None:
    if as_root and device.phone.system.properties["ro.debuggable"] != "1":
        stream.write(b"adbd cannot run as root in production builds\n")
        return
    if (_adbd_uid(device) == ROOT_UID) == as_root:
        stream.write(b"adbd is already running as root\n" if as_root else b"adbd not running as root\n")
        return
    stream.write(b"restarting adbd as root\n" if as_root else b"restarting adbd as non root\n")
    device.phone.system.properties[_ROOT_PROPERTY] = str(int(as_root))
    device.streams.discard(stream)  # This one lives to deliver its answer.
    farm.reconnect(device)
