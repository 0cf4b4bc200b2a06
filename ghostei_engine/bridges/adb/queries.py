"""The few questions that the device itself answers. Each command is built here, and its answer is cut to what is safe.

None may show what is on the screen, since that would be a read which nobody counts and no defence filters.
"""

import re

from ghostei_engine.bridges.adb.input_methods import KEYBOARDS
from ghostei_engine.bridges.adb.results import Refused, Result
from ghostei_engine.bridges.controls import Controls
from ghostei_farm.adb.commands import command

PACKAGE = re.compile(r"[A-Za-z]\w{0,60}(\.[A-Za-z]\w{0,60}){1,12}", re.ASCII)

_LAUNCHER = ("-a", "android.intent.action.MAIN", "-c", "android.intent.category.LAUNCHER")
_OUR_OWN = re.compile("ghostei", re.IGNORECASE)
_PROPERTY = re.compile(
    r"ro\.(build|product|sf|hardware)[\w.]{0,60}|sys\.boot_completed|persist\.sys\.(locale|timezone)"
)
_DATE_FORMAT = re.compile(r"\+[%\w:./ -]{1,40}", re.ASCII)
_LIST_FLAGS = ("-3", "-s", "-e", "-d")
_DUMPS = {
    "window": (("window",), r"mCurrentFocus=|mFocusedApp=|^\s*init=\d|mRotation=\d"),
    "activity": (("activity", "activities"), "ResumedActivity"),
    "display": (("display",), "DisplayViewport|DisplayDeviceInfo|DisplayInfo|mScreenState="),
    "SurfaceFlinger": (("SurfaceFlinger", "--display-id"), "^Display "),
    "input": (("input",), "SurfaceOrientation|Viewport INTERNAL"),
    "input_method": (("input_method",), "mInputShown="),
    "power": (("power",), "mWakefulness=|mHoldingDisplaySuspendBlocker="),
    "battery": (("battery",), ""),
}
_READING_VERBS = ("list", "path", "dump", "resolve-activity", "query-activities")


class Queries:
    def __init__(self, controls: Controls) -> None:
        self._controls = controls

    async def date(self, arguments: list[str]) -> Result:
        if len(arguments) > 1 or not all(map(_DATE_FORMAT.fullmatch, arguments)):
            raise Refused
        return await self._ask("date", *arguments)

    async def dumpsys(self, arguments: list[str]) -> Result:
        match arguments:
            case ["activity", "top"]:
                return await self._ask("dumpsys", "activity", "top", keeping=r"^\s*ACTIVITY [\w.]+/")
            case ["battery", _, *_]:
                raise Refused
            case [service, *_] if service in _DUMPS:
                words, keeping = _DUMPS[service]
                return await self._ask("dumpsys", *words, keeping=keeping)
        raise Refused(only_reads=len(arguments) <= 1 or arguments[0] in ("package", "notification"))

    async def getprop(self, arguments: list[str]) -> Result:
        if not arguments:
            return await self._ask("getprop", keeping=rf"^\[({_PROPERTY.pattern})\]")
        return await self._ask("getprop", arguments[0]) if _PROPERTY.fullmatch(arguments[0]) else Result.printed("")

    async def wm(self, arguments: list[str]) -> Result:
        if arguments not in (["size"], ["density"]):
            raise Refused
        return await self._ask("wm", *arguments)

    async def pm(self, arguments: list[str]) -> Result:
        match arguments:
            case ["list", "packages", *rest]:
                return await self._packages(rest)
            case ["list", "features"]:
                return await self._ask("pm", "list", "features")
            case ["resolve-activity", *_, package] if PACKAGE.fullmatch(package):
                activity = await self.launcher_activity(package)
                return (
                    Result.printed("priority=0", f"{package}/{activity}")
                    if activity
                    else Result.printed("No activity found")
                )
            case ["query-activities", *rest] if _LAUNCHER[-1] in rest:
                return await self._ask("cmd", "package", "query-activities", *_LAUNCHER)
        raise Refused(only_reads=bool(arguments) and arguments[0] in _READING_VERBS)

    async def launcher_activity(self, package: str) -> str | None:
        """None for a package that is not installed, or has no icon."""
        if not PACKAGE.fullmatch(package):
            return None
        answer = await self._ask("cmd", "package", "resolve-activity", "--brief", *_LAUNCHER, package)
        found = re.search(rf"^\s*{re.escape(package)}/(\S+)", answer.stdout.decode(), re.MULTILINE)
        return found[1] if found else None

    async def _packages(self, arguments: list[str]) -> Result:
        flags = [flag for flag in _LIST_FLAGS if flag in arguments]
        listed = (await self._ask("pm", "list", "packages", *flags)).stdout.decode().split()
        keyboards = [] if {"-s", "-d"} & {*flags} else [f"package:{name.partition('/')[0]}" for name in KEYBOARDS[1:]]
        wanted = next((word for word in arguments if not word.startswith("-") and not word.isdigit()), "")
        return Result.printed(*(line for line in dict.fromkeys((*listed, *keyboards)) if wanted in line))

    async def _ask(self, *words: str, keeping: str = "") -> Result:
        output, status = await self._controls.ask_device(command(*words))
        lines = output.decode(errors="replace").splitlines()
        kept = (line for line in lines if re.search(keeping, line) and not _OUR_OWN.search(line))
        return Result.printed(*kept)._replace(status=status)
