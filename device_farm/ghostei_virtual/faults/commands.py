"""Commands as a faulty or slow phone runs them. Any other phone has the plain ones, and pays nothing for these."""

import re
from collections.abc import Awaitable, Callable, Mapping
from functools import partial

from ghostei_virtual.commands.intents import LAUNCHER as LAUNCHER_CATEGORY
from ghostei_virtual.commands.screen import DISPLAY_ID
from ghostei_virtual.commands.sqlite import COPYING
from ghostei_virtual.faults.plan import Fault, FaultPlan
from ghostei_virtual.faults.waits import pause
from ghostei_virtual.render.canvas import Canvas
from ghostei_virtual.shell.process import Command, CommandError, Process
from ghostei_virtual.shell.streams import Capture
from ghostei_virtual.system.image import HEIGHT, WIDTH
from ghostei_virtual.ui.launcher import LAUNCHER

_DARK_DISPLAY_ID = "4619827551948147201"
_DARK_DISPLAY = f'Display {_DARK_DISPLAY_ID} (HWC display 1): port=1 pnpId=GGL displayName="EMU_display_1"'
_WARNING = (
    "[Warning] Multiple displays were found, but no display id was specified! Defaulting to the first display found, "
    "however this default is not guaranteed to be consistent across captures. A display id should be specified."
)
_FOCUS_LINE = re.compile(rb"^ *(mCurrentFocus|mFocusedApp)=.*\n", re.MULTILINE)
_NAVIGATION_BAR = re.compile(rb"NavigationBar\w*(\}:\n.*\n.* package=)\S+")


def disturbed(commands: Mapping[str, Command], plan: FaultPlan) -> dict[str, Command]:
    return {
        name: partial(_WRAPPERS[name], plan, command) if name in _WRAPPERS else command
        for name, command in commands.items()
    }


async def _run(command: Command, process: Process, after_s: float = 0) -> None:
    await pause(after_s)
    if waiting := command(process):
        await waiting


async def _uiautomator(plan: FaultPlan, command: Command, process: Process) -> None:
    """Two of its failures exit 0, and leave the last dump's file in place."""
    if process.args[:1] != ["dump"] or process.shell.phone.processes.automation:
        await _run(command, process, plan.waits.java_start_s)
    elif plan.strikes(Fault.DUMP_CRASH):
        await pause(plan.waits.java_start_s)
        process.status = 137
    elif plan.strikes(Fault.RESTLESS_SCREEN):
        await pause(plan.waits.idle_timeout_s)
        process.warn("ERROR: could not get idle state.")
    elif plan.strikes(Fault.NULL_ROOT):
        await pause(plan.waits.stock_dump_s)
        process.warn("ERROR: null root node returned by UiTestAutomationBridge.")
    else:
        await _run(command, process, plan.waits.stock_dump_s)


async def _screencap(plan: FaultPlan, command: Command, process: Process) -> None:
    options, paths = process.options("d:p")
    await pause(plan.waits.png_capture_s if "p" in options else plan.waits.raw_capture_s)
    has_two = plan.holds(Fault.SECOND_DISPLAY)
    if "d" not in options and (has_two or plan.strikes(Fault.PNG_WARNING)):
        process.warn(_WARNING)
    if has_two and options.get("d", _DARK_DISPLAY_ID) == _DARK_DISPLAY_ID:
        if "p" not in options or paths:
            raise CommandError("the virtual phone's second display gives only a PNG, on standard output")
        dark = Canvas(WIDTH, HEIGHT)
        dark.rect(0, 0, dark.width, dark.height, 0)
        process.write(dark.png())
    else:
        await _run(command, process)


async def _dumpsys(plan: FaultPlan, command: Command, process: Process) -> None:
    stdout, dump = process.stdio.stdout, Capture()
    process.stdio = process.stdio._replace(stdout=dump)
    await _run(command, process)
    text = bytes(dump.data)
    if process.args[:1] == ["window"] and plan.holds(Fault.NO_FOCUS_LINES):
        text = _FOCUS_LINE.sub(b"", text)
    if process.args[:1] == ["window"] and plan.holds(Fault.TASKBAR):
        text = _NAVIGATION_BAR.sub(rb"Taskbar\1" + LAUNCHER.package.encode(), text)
    if text.startswith(f"Display {DISPLAY_ID}".encode()) and plan.holds(Fault.SECOND_DISPLAY):
        text = f"{_DARK_DISPLAY}\n".encode() + text
    stdout.write(text)


def _starts_java(plan: FaultPlan, command: Command, process: Process) -> Awaitable[None]:
    return _run(command, process, plan.waits.java_start_s)


def _am(plan: FaultPlan, command: Command, process: Process) -> Awaitable[None]:
    """Launching an app takes as long by `am start` as by `monkey`."""
    return _run(command, process, plan.waits.java_start_s if LAUNCHER_CATEGORY in process.args else 0)


def _sqlite(plan: FaultPlan, command: Command, process: Process) -> Awaitable[None]:
    """A copy costs as much as `content` does. That is ample: simolus3/sqlite3.dart#199 copies 21 MB in 0.62 s."""
    copies = any(argument.startswith(COPYING) for argument in process.args)
    return _run(command, process, plan.waits.java_start_s if copies else 0)


_WRAPPERS: dict[str, Callable[[FaultPlan, Command, Process], Awaitable[None]]] = {
    "am": _am,
    "app_process": _starts_java,
    "content": _starts_java,
    "dumpsys": _dumpsys,
    "input": lambda plan, command, process: _run(command, process, plan.waits.input_s),
    "monkey": _starts_java,
    "screencap": _screencap,
    "sqlite3": _sqlite,
    "uiautomator": _uiautomator,
}
