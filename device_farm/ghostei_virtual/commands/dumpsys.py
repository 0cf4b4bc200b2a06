"""`dumpsys`: the lines that tools look for, laid out as Android 14 lays them out."""

from collections.abc import Callable, Iterable, Iterator

from ghostei_virtual.commands.connectivity import dump_accounts, dump_connectivity
from ghostei_virtual.commands.framework import identity_hash
from ghostei_virtual.commands.screen import DISPLAY_ID
from ghostei_virtual.commands.services import notification_id, notification_key
from ghostei_virtual.shell.process import Command, Process
from ghostei_virtual.system.image import DENSITY, HEIGHT, UIDS, WIDTH
from ghostei_virtual.system.intent import short_component
from ghostei_virtual.ui.display import WindowInfo
from ghostei_virtual.ui.theme import BAR_PX

_SYSTEM_UID = 1000
_BATTERY = """Current Battery Service state:
  AC powered: false
  USB powered: false
  Wireless powered: false
  Dock powered: false
  Max charging current: 0
  Max charging voltage: 0
  Charge counter: 10000
  status: 4
  health: 2
  present: true
  level: 100
  scale: 100
  voltage: 5000
  temperature: 250
  technology: Li-ion"""
_POWER = """POWER MANAGER (dumpsys power)

Power Manager State:
  mWakefulness=Awake
  mHoldingDisplaySuspendBlocker=true"""
_DISPLAY = f"""DISPLAY MANAGER (dumpsys display)
  mViewports=[DisplayViewport{{type=INTERNAL, valid=true, isActive=true, displayId=0, uniqueId='local:{DISPLAY_ID}', \
orientation=0, logicalFrame=Rect(0, 0 - {WIDTH}, {HEIGHT}), deviceWidth={WIDTH}, deviceHeight={HEIGHT}}}]
  mScreenState=ON"""
_SURFACE_FLINGER = f'Display {DISPLAY_ID} (HWC display 0): port=0 pnpId=GGL displayName="EMU_display_0"'


def dumpsys(process: Process) -> None:
    if process.args in ([], ["-l"]):
        process.print("Currently running services:", *(f"  {name}" for name in _SERVICES))
    elif process.args[0] in _SERVICES:
        process.print(*_SERVICES[process.args[0]](process))
    else:
        process.warn(f"Can't find service: {process.args[0]}")


def _section(process: Process) -> str | None:
    return next((word for word in process.args[1:] if not word.startswith("-")), None)


def _uid(package: str) -> int:
    return UIDS.get(package, _SYSTEM_UID)


def _record(process: Process) -> str:
    component, task = process.display.resumed()
    return f"ActivityRecord{{{identity_hash(f'{component} {task}')} u0 {short_component(component)} t{task}}}"


def _window_name(window: WindowInfo) -> str:
    return f"Window{{{identity_hash(window.title)} u0 {window.title}}}"


def _window(process: Process) -> Iterator[str]:
    section = _section(process)
    if section not in (None, "displays", "windows"):
        yield from (f"Bad window command, or no windows match: {section}", "Use -h for help.")
    if section in (None, "displays"):
        yield from _displays(process)
    if section in (None, "windows"):
        yield from _windows(process)


def _displays(process: Process) -> Iterator[str]:
    focus = next((_window_name(window) for window in process.display.windows() if window.focused), "null")
    yield "WINDOW MANAGER DISPLAY CONTENTS (dumpsys window displays)"
    yield "  Display: mDisplayId=0 (organized)"
    yield f"    init={WIDTH}x{HEIGHT} {DENSITY}dpi cur={WIDTH}x{HEIGHT} app={WIDTH}x{HEIGHT}\n"
    yield f"  mCurrentFocus={focus}"
    yield f"  mFocusedApp={_record(process)}\n"


def _windows(process: Process) -> Iterator[str]:
    """Since Android 10 this section does not say which window has the focus."""
    yield "WINDOW MANAGER WINDOWS (dumpsys window windows)"
    for index, window in enumerate(process.display.windows()):
        left, top, right, bottom = window.bounds
        screen, visible = f"[0,0][{WIDTH},{HEIGHT}]", str(window.visible).lower()
        yield f"  Window #{index} {_window_name(window)}:"
        yield "    mDisplayId=0 rootTaskId=1"
        yield f"    mOwnerUid={_uid(window.package)} showForAllUsers=false package={window.package} appop=NONE"
        yield f"    mAttrs={{(0,0)(fillxfill) sim={{adjust=pan}} ty={window.type} fmt=TRANSLUCENT"
        yield f"      fl={'' if window.focused else 'NOT_FOCUSABLE '}LAYOUT_IN_SCREEN HARDWARE_ACCELERATED"
        yield "      bhv=DEFAULT}"
        yield f"    Requested w={right - left} h={bottom - top}"
        if window.type == "NOTIFICATION_SHADE" and not window.focused:
            yield f"    touchable region=SkRegion((0,0,{WIDTH},{BAR_PX})({left},{top},{right},{bottom}))"
        yield f"    mHasSurface={visible} isReadyForDisplay()={visible} mWindowRemovalAllowed=false"
        yield f"    Frames: parent={screen} display={screen} frame=[{left},{top}][{right},{bottom}]"
        yield f"    isVisible={visible}"
    yield "\n  mTopFocusedDisplayId=0\n  mSystemBooted=true mDisplayEnabled=true\n  mRotation=0"


def _activity(process: Process) -> Iterator[str]:
    section, record = _section(process), _record(process)
    component, task = process.display.resumed()
    package = component.partition("/")[0]
    if section == "top":
        yield f"TASK {_uid(package)}:{package} id={task} userId=0"
        yield f"  ACTIVITY {short_component(component)} {identity_hash(f'{component} {task}')} pid={1000 + task}"
    elif section in (None, "activities"):
        yield "ACTIVITY MANAGER ACTIVITIES (dumpsys activity activities)"
        yield "Display #0 (activities from top to bottom):"
        yield f"  * Task{{{identity_hash(str(task))} #{task} type=standard A={package} U=0 visible=true}}"
        yield f"    topResumedActivity={record}\n    * Hist  #0: {record}\n"
        yield f"  ResumedActivity: {record}\n\nActivityTaskSupervisor state:\n  mFocusedApp={record}"
    else:
        yield from (f"Bad activity command, or no activities match: {section}", "Use -h for help.")


def _input_method(process: Process) -> Iterator[str]:
    shown = any(window.type == "INPUT_METHOD" and window.visible for window in process.display.windows())
    yield "Current Input Method Manager state:"
    yield f"  mCurMethodId={process.system.settings.get('secure', 'default_input_method')}"
    yield f"  mInputShown={str(shown).lower()}"


def _notification(process: Process) -> Iterator[str]:
    def shown(text: str) -> str:
        return f"String ({text})" if "--noredact" in process.args else f"String [length={len(text)}]"

    yield "Current Notification Manager state:\n  Notification List:"
    for posted in process.display.notifications():
        key = notification_key(posted)
        yield (
            f"    NotificationRecord(0x0{identity_hash(key)}: pkg={posted.package} user=UserHandle{{0}} "
            f"id={notification_id(posted)} tag={posted.key} importance={4 if posted.heads_up else 3} key={key})"
        )
        yield f"      extras={{\n        android.title={shown(posted.title)}"
        yield f"        android.text={shown(posted.text)}\n      }}"


def _lock_settings(process: Process) -> Iterator[str]:
    yield "Current lock settings service state:\n\nUser State:\n  User 0"
    yield f"    LSKF-based SP protector ID: {identity_hash(f'protector {process.system.lock.changes}'):0>16}"
    yield f"    CredentialType: {process.system.lock.kind}"


_SERVICES: dict[str, Callable[[Process], Iterable[str]]] = {
    "SurfaceFlinger": lambda _: [_SURFACE_FLINGER],
    "account": dump_accounts,
    "activity": _activity,
    "battery": lambda _: [_BATTERY],
    "connectivity": dump_connectivity,
    "display": lambda _: [_DISPLAY],
    "input_method": _input_method,
    "lock_settings": _lock_settings,
    "notification": _notification,
    "power": lambda _: [_POWER],
    "window": _window,
}

COMMANDS: dict[str, Command] = {"dumpsys": dumpsys}
