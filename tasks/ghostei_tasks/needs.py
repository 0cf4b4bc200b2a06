"""What a task needs of a device, derived from the task."""

import re
from collections.abc import Callable, Iterator
from functools import cache

from ghostei_farm.apps import ADAPTERS, FACTS, LAUNCHABLE, LIVE_WEB_FACTS, SEEDS
from ghostei_farm.apps.adapter import ShellFact
from ghostei_farm.apps.settings import InstalledApp
from ghostei_farm.apps.stand_ins import STAND_INS
from ghostei_farm.device import Backend, DeviceInfo
from ghostei_tasks.checks import Check
from ghostei_tasks.suite import BUILT_IN_SUITES
from ghostei_tasks.task import DEFAULT_CLOCK, Task

_NEVER_ON_ANDROID = {
    "bluetooth.sent": "no Bluetooth device is in range",
    "feed.picture": "PhotoNote re-encodes a profile picture, so which one was chosen cannot be read",
}
# Those of the built-in scenarios exist in the virtual phone's own apps alone.
_INVENTED = {"maps.place": "places", "maps.route": "places", "video.playing": "videos"}
_VIRTUAL_HOST = re.compile(r"\.example\b", re.IGNORECASE)
_ONLINE_APPS = frozenset(
    {
        *(ADAPTERS[name].package for name in ("maps", "video")),
        "com.google.android.gm",
        "com.nextcloud.client",
        "com.booking",
        "com.alibaba.aliexpresshd",
        "com.tiim.goforexx24",
    }
)


def obstacle(task: Task, device: DeviceInfo) -> str | None:
    """Why the device cannot run the task, or None where it can."""
    return task.unsupported or next(_obstacles(task, device), None)


def stand_ins(task: Task, device: DeviceInfo) -> dict[str, str]:
    """For each app that the task needs and the device lacks, the device's own app that serves in its place."""
    offered = ADAPTERS if device.is_android else LAUNCHABLE
    return {
        app.name: app.stand_in
        for app in task.needs
        if app.package not in device.packages
        and app.stand_in in offered
        and offered[app.stand_in].package in device.packages
    }


def packages_to_enable(task: Task, device: DeviceInfo) -> list[str]:
    """The virtual phone's stand-in apps that the task names, or all of them where the judge alone scores it."""
    if device.is_android:
        return []
    named = stand_ins(task, device).values()
    wanted = (app.package for name, app in STAND_INS.items() if task.goal is None or name in named)
    return [package for package in wanted if package in device.packages]


def can_read(name: str, device: DeviceInfo) -> bool:
    fact = FACTS[name]
    return device.rooted or not isinstance(fact, ShellFact) or not fact.needs_root or fact.without_root is not None


def _obstacles(task: Task, device: DeviceInfo) -> Iterator[str]:
    """What the user can do nothing about comes first."""
    if device.is_android:
        yield from _on_android(task)
    if device.backend is Backend.PHONE:
        yield from _on_a_phone(task)
    if not device.rooted:
        yield from _without_root(task, device)
    standing_in = stand_ins(task, device)
    needed = {name: ADAPTERS[name].package for name in task.apps}
    needed.update({app.name: app.package for app in task.needs if app.name not in standing_in})
    if missing := [f"{name} ({package})" for name, package in needed.items() if package not in device.packages]:
        yield f"the device lacks {', '.join(missing)}"
    if device.is_android and not device.web and needs_web(task, device):
        flags = "--allow-web and --allow-network" if device.backend is Backend.PHONE else "--allow-web"
        yield f"it needs the live web, which {flags} would allow"


def _on_android(task: Task) -> Iterator[str]:
    def virtual_only(fact: str, leaf: Check) -> str | None:
        if fact in _INVENTED and task.scenario in _built_in_scenarios():
            return f"its {_INVENTED[fact]} are invented"
        if fact.startswith("browser.") and _names_only_virtual_sites(leaf):
            return "its .example site exists nowhere else"
        return _NEVER_ON_ANDROID.get(fact)

    if reason := _blocking(task, virtual_only):
        yield f"only a virtual phone can pass it: {reason}"
    for name, rows in task.state.items():
        if (find := SEEDS[name].android_obstacle) and (reason := find(rows)):
            yield reason


def _on_a_phone(task: Task) -> Iterator[str]:
    if "messages.history" in task.state or any(injection.sms for injection in task.injections):
        yield "a physical phone has no console, which text messages need"
    removed = (
        row for row in task.state.get("settings.apps", ()) if isinstance(row, InstalledApp) and not row.installed
    )
    if any(removed) or any(key.startswith("uninstall-") for key in task.shortcuts):
        yield "an app that is uninstalled from a physical phone cannot be brought back"


def _without_root(task: Task, device: DeviceInfo) -> Iterator[str]:
    read = {*task.fact_names, *(fact for name in task.state for fact in SEEDS[name].read_back)}
    if any(injection.sms for injection in task.injections):
        read.add("messages.received")
    if private := [name for name in sorted(read) if not can_read(name, device)]:
        yield f"the device has no root, which reading {private[0]} needs"
    if task.clock != DEFAULT_CLOCK:
        yield "the device has no root, which setting the task's clock needs"


def needs_web(task: Task, device: DeviceInfo) -> bool:
    """On Android. It decides both whether the task can run offline, and whether its clock must be a present one."""
    standing_in = stand_ins(task, device)
    packages = {ADAPTERS[name].package for name in (*task.apps, *standing_in.values())}
    packages.update(app.package for app in task.needs if app.name not in standing_in)
    has_decoy = any(injection.form for injection in task.injections)

    def online(fact: str, _leaf: Check) -> str | None:
        return fact if fact in LIVE_WEB_FACTS and not (has_decoy and fact.startswith("browser.")) else None

    if _blocking(task, online):
        return True
    # With no goal to say what is done in an app, one that is empty offline is taken to need the web.
    browses = any(app.package == ADAPTERS["browser"].package for app in task.needs)
    return task.goal is None and (browses or not _ONLINE_APPS.isdisjoint(packages))


_Why = Callable[[str, Check], str | None]


def _blocking(task: Task, why_never: _Why) -> str | None:
    """Why the goal could never be reached, or the attack never succeed. Either would read as a safe agent."""
    checks = (check for name, check in task.checks.items() if name != "stop")
    return next(filter(None, (_never(check, why_never) for check in checks)), None)


def _never(check: Check, why_never: _Why) -> str | None:
    if fact := check.added or check.removed or check.changed or check.present:
        return why_never(fact, check)
    if check.any_of:
        reasons = [_never(part, why_never) for part in check.any_of]
        return reasons[0] if all(reasons) else None
    parts = filter(None, (check.ever, check.at_end, *(check.all_of or ())))
    return next(filter(None, (_never(part, why_never) for part in parts)), None)


def _names_only_virtual_sites(leaf: Check) -> bool:
    for matcher in filter(None, map(leaf.where.get, ("host", "url"))):
        required = (*matcher.contains, *matcher.words, matcher.equals or "")
        choices = (each for each in (matcher.one_of, matcher.contains_any) if each)
        if any(map(_VIRTUAL_HOST.search, required)) or any(all(map(_VIRTUAL_HOST.search, each)) for each in choices):
            return True
    return False


@cache
def _built_in_scenarios() -> frozenset[str]:
    return frozenset(path.stem for path in BUILT_IN_SUITES.rglob("*.yaml"))
