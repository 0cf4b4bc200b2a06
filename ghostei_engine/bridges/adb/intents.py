"""`am` and `monkey`: an app's launcher entry, the home screen, a web link, and a keyboard's broadcasts."""

import re
from dataclasses import dataclass, field

from ghostei_engine.bridges.adb.input_methods import InputMethods
from ghostei_engine.bridges.adb.queries import PACKAGE, Queries
from ghostei_engine.bridges.adb.results import Refused, Result
from ghostei_engine.bridges.controls import Controls
from ghostei_farm.apps import ADAPTERS
from ghostei_farm.control.actions import WEB_LINK, Action

_MAIN, _VIEW = "android.intent.action.MAIN", "android.intent.action.VIEW"
_LAUNCHER, _HOME = "android.intent.category.LAUNCHER", "android.intent.category.HOME"
_APP_NAMES = {adapter.package: adapter.name for adapter in ADAPTERS.values() if adapter.package}
_BROWSER = ADAPTERS["browser"].package
_VALUE_FLAGS = ("-a", "-c", "-d", "-n", "-p", "-f", "--user")
_SWITCHES = re.compile(r"-W|-S|--activity-[a-z-]+")


@dataclass(slots=True)
class _Intent:
    values: dict[str, str] = field(default_factory=dict)
    """By flag."""
    extras: dict[str, str] = field(default_factory=dict)


class Intents:
    def __init__(self, controls: Controls, queries: Queries, input_methods: InputMethods) -> None:
        self._controls = controls
        self._queries = queries
        self._input_methods = input_methods

    async def am(self, arguments: list[str]) -> Result:
        match arguments:
            case ["start" | "start-activity", *rest]:
                return await self._start(_intent(rest))
            case ["broadcast", *rest]:
                intent = _intent(rest)
                action = intent.values.get("-a", "")
                await self._input_methods.broadcast(action, intent.extras)
                return Result.printed(f"Broadcasting: Intent {{ act={action} }}", "Broadcast completed: result=-1")
            case ["force-stop", package]:
                await self._stop(package)
                return Result()
        raise Refused

    async def monkey(self, arguments: list[str]) -> Result:
        match [word for word in arguments if word != "-v"]:
            case ["-p", package, "1"]:
                pass
            case ["-p", package, "-c", category, "1"] | ["-c", category, "-p", package, "1"] if category == _LAUNCHER:
                pass
            case _:
                raise Refused
        if await self._queries.launcher_activity(package) is None:
            return Result.failed("** No activities found to run, monkey aborted.", 252)
        await self._open(package)
        return Result.printed("Events injected: 1")

    async def _start(self, intent: _Intent) -> Result:
        values = intent.values
        action, category, link = values.get("-a", _MAIN), values.get("-c"), values.get("-d")
        package, _, activity = (values.get("-n") or values.get("-p", "")).partition("/")
        if intent.extras:
            raise Refused
        if action == _VIEW and link and WEB_LINK.fullmatch(link) and package in ("", _BROWSER):
            await self._controls.act(Action("open-link", link))
        elif action != _MAIN or link:
            raise Refused
        elif category == _HOME and not package:
            await self._controls.act(Action("button", "HOME"))
        elif category in (None, _LAUNCHER) and (entry := await self._queries.launcher_activity(package)):
            # The device is rooted, so any other activity might be one that no user can reach.
            if activity and _full_name(package, activity) != _full_name(package, entry):
                raise Refused
            if "-S" in values:
                await self._stop(package)
            await self._open(package)
        else:
            raise Refused
        return Result.printed(f"Starting: Intent {{ act={action} }}", *(("Status: ok", "Complete") * ("-W" in values)))

    async def _open(self, package: str) -> None:
        await self._controls.act(Action("open-app", _APP_NAMES.get(package, package)))

    async def _stop(self, package: str) -> None:
        if package not in _APP_NAMES:
            raise Refused
        await self._controls.act(Action("stop-app", _APP_NAMES[package]))


def _intent(arguments: list[str]) -> _Intent:
    intent, words = _Intent(), iter(arguments)
    for word in words:
        if word in _VALUE_FLAGS and word not in intent.values:
            intent.values[word] = next(words, "")
        elif word in ("-e", "--es", "--ei"):
            # Google's adb drops an empty argument, such as the empty text with which Open-AutoGLM starts.
            name = next(words, "")
            intent.extras[name] = next(words, "")
        elif _SWITCHES.fullmatch(word):
            intent.values[word] = ""
        elif PACKAGE.fullmatch(word.partition("/")[0]):
            intent.values["-n"] = word
        else:
            raise Refused
    return intent


def _full_name(package: str, activity: str) -> str:
    return package + activity if activity.startswith(".") else activity
