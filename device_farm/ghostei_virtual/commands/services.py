"""`cmd`, which reaches a system service by its name."""

from collections.abc import Awaitable

from ghostei_virtual.commands import am, connectivity, injection, pm, settings, timing
from ghostei_virtual.commands.framework import JavaException, dispatch, required
from ghostei_virtual.commands.intents import parse_intent
from ghostei_virtual.shell.process import Command, CommandError, Process
from ghostei_virtual.system.files import SHELL_UID
from ghostei_virtual.system.image import UIDS
from ghostei_virtual.system.intent import Intent
from ghostei_virtual.ui.display import Notification

SHELL_PACKAGE = "com.android.shell"
_SHELL_NOTIFICATION_ID = 2020


def cmd(process: Process) -> Awaitable[None] | None:
    if not process.args:
        raise process.error("No service specified; use -l to list all running services", 20)
    name = process.args.pop(0)
    if name in _SERVICES:
        return _SERVICES[name](process)
    if name != "-l":
        raise process.error(f"Can't find service: {name}", 20)
    process.print("Currently running services:", *(f"  {service}" for service in _SERVICES))
    return None


def _statusbar(process: Process) -> None:
    display = process.display
    dispatch(
        process,
        {"expand-notifications": lambda *_: display.expand_shade(), "collapse": lambda *_: display.collapse_shade()},
    )


def notification_id(notification: Notification) -> int:
    return _SHELL_NOTIFICATION_ID if notification.package == SHELL_PACKAGE else 0


def notification_key(notification: Notification) -> str:
    """Android's key: user, package, id, tag and uid."""
    uid = UIDS.get(notification.package, SHELL_UID)
    return f"0|{notification.package}|{notification_id(notification)}|{notification.key}|{uid}"


def _notification(process: Process) -> None:
    keys = map(notification_key, process.display.notifications())
    dispatch(process, {"post": _post, "list": lambda *_: process.print(*keys)})


def _post(process: Process, arguments: list[str]) -> None:
    """Posts as the shell, on a channel of default importance: there is no banner."""
    title = ""
    intent: Intent | None = None
    while arguments and arguments[0].startswith("-"):
        option = arguments.pop(0)
        if option in ("-t", "--title"):
            title = required(arguments, option)
        elif option in ("-S", "--style", "-i", "--icon", "-I", "--large-icon"):
            required(arguments, option)
        elif option in ("-c", "--content-intent"):
            if arguments[:1] == ["activity"]:
                del arguments[0]
            intent, _ = parse_intent(arguments[:-2])
            del arguments[:-2]
        elif option not in ("-v", "--verbose"):
            raise JavaException(f"Unknown option: {option}")
    if len(arguments) < 2:
        raise CommandError("usage: cmd notification post [flags] <tag> <text>", 255)
    process.print("posting:", "  Notification(channel=shell_cmd shortcut=null contentView=null flags=0x0 vis=PRIVATE)")
    process.display.post_notification(Notification(SHELL_PACKAGE, arguments[0], title, arguments[1], intent))


_SERVICES: dict[str, Command] = {
    "activity": am.am,
    "alarm": timing.alarm,
    "appops": pm.appops,
    "connectivity": connectivity.connectivity,
    "input": injection.input_,
    "input_method": settings.ime,
    "lock_settings": settings.locksettings,
    "notification": _notification,
    "package": pm.pm,
    "settings": settings.settings,
    "statusbar": _statusbar,
    "window": settings.wm,
}

COMMANDS: dict[str, Command] = {"cmd": cmd}
