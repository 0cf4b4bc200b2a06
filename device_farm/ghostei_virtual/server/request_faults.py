"""What befalls a request on its way: to adbd, to uiautomator2's server or to the console."""

from collections.abc import Callable

from ghostei_virtual.faults.lasting import impose
from ghostei_virtual.faults.plan import DROPS, Fault, FaultPlan
from ghostei_virtual.faults.waits import pause
from ghostei_virtual.server.farm import Away, Device, Farm
from ghostei_virtual.server.stream import Stream
from ghostei_virtual.shell.streams import Hangup

_SKEW_MS = 3000
_DURING_SNAPSHOTS = {Fault.SNAPSHOT_STALL: Away.STALLED, Fault.SNAPSHOT_ABSENCE: Away.ABSENT}
_LOAD, _SAVE = "avd snapshot load", "avd snapshot save"
_BY_WORDS = {
    "uiautomator dump": (Fault.RESTLESS_SCREEN, Fault.NULL_ROOT),
    "dumpWindowHierarchy": (Fault.NULL_ROOT,),
    "screencap": (Fault.PNG_WARNING,),
    _LOAD: (*_DURING_SNAPSHOTS, Fault.LATE_RESTORE, Fault.DUMP_CRASH, Fault.CLOCK_SKEW),
    _SAVE: tuple(_DURING_SNAPSHOTS),
}


def _draw_and_drop(plan: FaultPlan, request: str, stream: Stream) -> None:
    plan.draw([*DROPS, *(fault for words, faults in _BY_WORDS.items() if words in request for fault in faults)])
    if plan.strikes(Fault.DROP_BEFORE, request):
        raise Hangup
    if plan.strikes(Fault.DROP_AFTER, request):
        stream.cut_next_reply()


async def before_service(farm: Farm, device: Device, plan: FaultPlan, request: str, stream: Stream) -> None:
    while device.away is Away.STALLED:
        await farm.next_change()
    if plan.strikes(Fault.CLOCK_SKEW):
        clock = device.phone.system.clock
        clock.set(clock.now_ms() - _SKEW_MS)
    # What passes through a port are requests of their own.
    if not request.startswith("tcp:"):
        _draw_and_drop(plan, request, stream)
        await pause(plan.waits.round_trip_s)


async def before_call(plan: FaultPlan, request: str, stream: Stream) -> None:
    _draw_and_drop(plan, request, stream)
    if "takeScreenshot" in request:
        await pause(plan.waits.png_capture_s)
    else:
        await pause(plan.waits.server_dump_s if "dumpWindowHierarchy" in request else plan.waits.server_call_s)


async def around_console_line(
    farm: Farm, device: Device, plan: FaultPlan, line: str, stream: Stream, run: Callable[[], bool]
) -> None:
    """`run` carries the line out, and says whether it succeeded."""
    _draw_and_drop(plan, line, stream)
    waits = plan.waits
    if line.startswith((_LOAD, _SAVE)):
        trouble = next((away for fault, away in _DURING_SNAPSHOTS.items() if plan.strikes(fault)), None)
        if seconds := waits.snapshot_s + (waits.snapshot_trouble_s if trouble else 0):
            farm.send_away(device, trouble or Away.STALLED, seconds)
            await pause(seconds)
    if run() and line.startswith(_LOAD):
        impose(device.phone, plan)
        if seconds := waits.late_restore_s if plan.strikes(Fault.LATE_RESTORE) else waits.offline_after_load_s:
            farm.send_away(device, Away.OFFLINE, seconds)
