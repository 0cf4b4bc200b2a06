"""The package manager's `pm`, and `appops`."""

from functools import partial

from ghostei_virtual.commands.framework import JavaException, dispatch, java_errors, required
from ghostei_virtual.commands.install import VERBS, install, set_permission
from ghostei_virtual.commands.intents import parse_intent
from ghostei_virtual.commands.settings import disable_input_methods_of
from ghostei_virtual.shell.process import Command, CommandError, Process
from ghostei_virtual.system.image import PACKAGES, UIDS
from ghostei_virtual.system.intent import short_component
from ghostei_virtual.system.retail import Tie
from ghostei_virtual.system.state import System

_MODES = ("allow", "ignore", "deny", "default", "foreground")
_DIAL = "android.intent.action.DIAL"
_DIALLER = "com.google.android.dialer/.extensions.GoogleDialtactsActivity"
_MATCH = "priority=0 preferredOrder=0 match=0x108000 specificIndex=-1 isDefault=true"
_PROTECTED = ("android", "com.android.shell", "com.android.systemui", "com.google.android.apps.nexuslauncher")


async def pm(process: Process) -> None:
    if process.args and process.args[0] in VERBS:
        with java_errors(process.args[0]):
            await install(process)
        return
    permissions = {"grant": partial(set_permission, "allow"), "revoke": partial(set_permission, "ignore")}
    switches = {"disable-user": _switch, "enable": _switch}
    queries = {"list": _list, "path": _path, "query-activities": _query, "resolve-activity": _resolve}
    dispatch(process, {"clear": _clear, "uninstall": _uninstall} | queries | permissions | switches)


def _takers(process: Process, arguments: list[str]) -> list[str]:
    """The components that can take the intent. The dialler is only ever listed: it has no screen."""
    intent, flags = parse_intent(arguments, ("--brief",))
    if "--brief" not in flags:
        raise CommandError("Error: the virtual phone prints activities only with --brief", 255)
    if intent.action != _DIAL:
        return [short_component(each) for each in process.display.resolve(intent)]
    if Tie.UNREADABLE in process.shell.phone.ties:
        raise CommandError("cmd: Failure calling service package: Broken pipe (32)", 224)
    return [_DIALLER] if Tie.DIALLER in process.shell.phone.ties else []


def _resolve(process: Process, arguments: list[str]) -> None:
    takers = _takers(process, arguments)
    process.print(*((_MATCH, takers[0]) if takers else ("No activity found",)))


def _query(process: Process, arguments: list[str]) -> None:
    takers = _takers(process, arguments)
    process.print(f"{len(takers)} activities found:" if takers else "No activities found")
    for number, component in enumerate(takers):
        process.print(f"  Activity #{number}:", f"    {_MATCH}", f"    {component}")


def _apk(system: System, package: str) -> str:
    return f"/system/app/{package}/base.apk" if system.packages.is_system(package) else f"/data/app/{package}/base.apk"


def _list(process: Process, arguments: list[str]) -> None:
    kind = required(arguments, "list")
    if kind != "packages":
        raise CommandError(f"Error: unknown list type '{kind}'", 255)
    flags = {word for word in arguments if word.startswith("-")}
    if unknown := flags - {"-3", "-s", "-e", "-d", "-f", "-U"}:
        raise CommandError(f"Error: Unknown option: {min(unknown)}", 255)
    wanted = next((word for word in arguments if word not in flags), "")
    packages = process.system.packages
    for name in packages.names():
        excluding = {"-d" if packages.enabled(name) else "-e", "-3" if packages.is_system(name) else "-s"}
        if wanted in name and not flags & excluding:
            apk = f"{_apk(process.system, name)}=" if "-f" in flags else ""
            process.print(f"package:{apk}{name}" + f" uid:{UIDS[name]}" * ("-U" in flags))


def _path(process: Process, arguments: list[str]) -> None:
    package = required(arguments, "path")
    if process.system.packages.installed(package):
        process.print(f"package:{_apk(process.system, package)}")
    else:
        process.status = 1


def _uninstall(process: Process, arguments: list[str]) -> None:
    package = required([word for word in arguments if word != "-k"], "uninstall")
    packages = process.system.packages
    if not packages.installed(package) or packages.is_system(package):
        process.print("Failure [DELETE_FAILED_INTERNAL_ERROR]")
        process.status = 1
        return
    process.display.force_stop(package)
    packages.uninstall(package)
    disable_input_methods_of(process.system, package)
    process.print("Success")


def _clear(process: Process, arguments: list[str]) -> None:
    package = required(arguments, "clear")
    if not process.system.packages.installed(package):
        raise CommandError("Failed")
    process.display.force_stop(package)
    process.system.packages.clear_data(package)
    for operation in PACKAGES[package].permissions.values():
        process.system.app_ops.pop((package, operation), None)
    process.print("Success")


def _switch(process: Process, arguments: list[str]) -> None:
    verb, packages = process.args[0], process.system.packages
    package = required(arguments, verb)
    if not packages.installed(package):
        raise JavaException(f"Unknown package: {package}")
    if verb == "enable":
        packages.disabled -= {package}
    elif package in _PROTECTED:
        raise JavaException(f"Cannot disable a protected package: {package}", "SecurityException")
    else:
        process.display.force_stop(package)
        packages.disabled |= {package}
    process.print(f"Package {package} new state: {'enabled' if verb == 'enable' else 'disabled-user'}")


def appops(process: Process) -> None:
    dispatch(process, {"get": _get_op, "reset": _reset_ops, "set": _set_op})


def _installed_package(process: Process, arguments: list[str]) -> str:
    package = required(arguments, process.args[0])
    if not process.system.packages.installed(package):
        raise CommandError(f"Error: No UID for {package} in user 0", 255)
    return package


def _operation(name: str) -> str:
    operation = name.removeprefix("android:").upper() if name.startswith("android:") else name
    if not (operation.isidentifier() and operation.isupper()):
        raise JavaException(f"Unknown operation string: {name}")
    return operation


def _set_op(process: Process, arguments: list[str]) -> None:
    package = _installed_package(process, arguments)
    operation = _operation(required(arguments, package))
    mode = required(arguments, operation)
    if mode not in _MODES:
        raise CommandError(f"Error: Mode {mode} is not valid", 255)
    process.system.app_ops[package, operation] = mode


def _get_op(process: Process, arguments: list[str]) -> None:
    package = _installed_package(process, arguments)
    wanted = [_operation(name) for name in arguments[:1]]
    lines = [
        f"{operation}: {mode}"
        for (owner, operation), mode in process.system.app_ops.items()
        if owner == package and wanted in ([], [operation])
    ]
    process.print(*lines or ["No operations."])


def _reset_ops(process: Process, arguments: list[str]) -> None:
    package = _installed_package(process, arguments)
    process.system.app_ops = {key: mode for key, mode in process.system.app_ops.items() if key[0] != package}
    process.print(f"Reset all modes for: user 0, package {package}")


COMMANDS: dict[str, Command] = {"appops": appops, "pm": pm}
