"""The activity manager's `am`, and the form of `monkey` that launches an app."""

import base64
import binascii

from ghostei_virtual.commands.framework import dispatch, required
from ghostei_virtual.commands.intents import LAUNCHER, MAIN, describe, parse_intent
from ghostei_virtual.shell.process import Command, CommandError, Process
from ghostei_virtual.system.image import ADB_KEYBOARD
from ghostei_virtual.system.intent import Intent, short_component

_NEW_TASK = 0x10000000
_FROM_SHELL = 0x400000
_RESULT_OK = -1


def am(process: Process) -> None:
    stops = {"force-stop": _force_stop, "kill": _kill}
    dispatch(process, {"start": _start, "start-activity": _start, "broadcast": _broadcast, **stops})


def _start(process: Process, arguments: list[str]) -> None:
    intent, flags = parse_intent(arguments, ("-W", "-S"))
    if "-S" in flags and (package := intent.package or (intent.component or "").partition("/")[0]):
        process.print(f"Stopping: {package}")
        process.display.force_stop(package)
    process.print(f"Starting: {describe(intent)}")
    component = process.display.start_activity(intent)
    if component is None:
        if intent.component:
            problem = f"Error type 3\nError: Activity class {{{intent.component}}} does not exist."
        else:
            problem = f"Error: Activity not started, unable to resolve {describe(intent, _NEW_TASK)}"
        # With -W, Android reports the failure on standard output.
        (process.print if "-W" in flags else process.warn)(problem)
        process.status = 1
    elif "-W" in flags:
        activity = f"Activity: {short_component(component)}"
        process.print("Status: ok", "LaunchState: WARM", activity, "TotalTime: 0", "WaitTime: 0", "Complete")


def _force_stop(process: Process, arguments: list[str]) -> None:
    process.display.force_stop(required(arguments, "force-stop"))


def _kill(process: Process, arguments: list[str]) -> None:
    """It spares the app in front."""
    package = required(arguments, "kill")
    if process.display.resumed()[0].partition("/")[0] != package:
        process.display.force_stop(package)


def _broadcast(process: Process, arguments: list[str]) -> None:
    intent, _ = parse_intent(arguments)
    process.print(f"Broadcasting: {describe(intent, _FROM_SHELL)}")
    code, data = (_RESULT_OK, None) if _keyboard_takes(process, intent) else process.display.broadcast(intent)
    process.print(f"Broadcast completed: result={code}" + (f', data="{data}"' if data is not None else ""))


def _keyboard_takes(process: Process, intent: Intent) -> bool:
    """uiautomator2's keyboard listens only while it is the current input method. It claims success with no field."""
    current = process.system.settings.get("secure", "default_input_method")
    if current != ADB_KEYBOARD or intent.component or intent.package not in (None, ADB_KEYBOARD.partition("/")[0]):
        return False
    encoded = intent.extras.get("text")
    if intent.action == "ADB_KEYBOARD_CLEAR_TEXT":
        process.display.clear_text()
    elif intent.action == "ADB_KEYBOARD_HIDE":
        process.display.hide_keyboard()
    elif intent.action != "ADB_KEYBOARD_INPUT_TEXT":
        return False
    elif isinstance(encoded, str):
        try:
            process.display.type_text(base64.b64decode(encoded.encode() + b"==").decode(errors="replace"))
        except binascii.Error:
            return False
    return True


def monkey(process: Process) -> None:
    options, counts = process.options("c:p:v")
    if "p" not in options or counts != ["1"]:
        raise CommandError("** The virtual phone plays no random events. Use: monkey -p PACKAGE 1", 255)
    process.print(*(f"  bash arg: {argument}" for argument in process.args))
    if not process.shell.phone.has_hardware_keys:
        raise CommandError("** SYS_KEYS has no physical keys but with factor 2.0%.", 251)
    process.system.settings.put("system", "accelerometer_rotation", "1")
    intent = Intent(action=MAIN, package=options["p"], categories=(options.get("c", LAUNCHER),))
    if process.display.start_activity(intent) is None:
        raise CommandError("** No activities found to run, monkey aborted.", 252)
    process.print("Events injected: 1")


COMMANDS: dict[str, Command] = {"am": am, "monkey": monkey}
