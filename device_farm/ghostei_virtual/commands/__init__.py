"""The closed list of commands. To add one, give its module a `COMMANDS` table and name the module here."""

from importlib import import_module

from ghostei_virtual.shell.process import Command

_GENERAL = (
    "conditions",
    "connectivity",
    "files",
    "filters",
    "grep",
    "identity",
    "listing",
    "scripting",
    "sqlite",
    "timing",
)
_ANDROID = ("am", "content", "dumpsys", "injection", "logcat", "pm", "processes", "screen", "services", "settings")

COMMANDS: dict[str, Command] = {
    name: command
    for module in (*_GENERAL, *_ANDROID)
    for name, command in import_module(f"{__name__}.{module}").COMMANDS.items()
}
RETAIL_COMMANDS = {name: command for name, command in COMMANDS.items() if name not in ("nc", "sqlite3", "su")}
