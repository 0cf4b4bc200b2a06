"""Which episodes of a planned run would be unsupported, and why."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ghostei_engine.arms import Arm
from ghostei_engine.config import RunConfig
from ghostei_engine.report.table import counted, listed
from ghostei_farm.apps import ADAPTERS, LAUNCHABLE
from ghostei_farm.device import Backend, DeviceInfo
from ghostei_tasks.needs import obstacle
from ghostei_tasks.task import Task


class Support:
    """No device is asked. A virtual phone is known in advance, and a real one is taken to have the tasks' apps."""

    def __init__(self, config: RunConfig, arms: Sequence[Arm], tasks: Sequence[Task]) -> None:
        usual = _usual_device(config)
        named = {app.package for task in tasks for app in task.needs if usual.is_android}
        self._device = replace(usual, packages=usual.packages | named)
        self._reasons = {task.id: obstacle(task, self._device) for task in tasks}
        self._tasks = tasks
        self._in_doubt = [task for task in tasks if not self._reasons[task.id] and obstacle(task, usual)]
        self.lost = Counter(
            reason
            for arm in arms
            for task in tasks
            if (reason := self.reason(arm, task))
            for _ in range(config.repeats)
        )
        """Episodes, by reason."""

    def reason(self, arm: Arm, task: Task) -> str | None:
        return self._reasons[task.id] or arm.obstacle(task)

    def playable(self, arms: Sequence[Arm]) -> list[Task]:
        """The tasks that any of these arms would play."""
        return [task for task in self._tasks if not all(self.reason(arm, task) for arm in arms)]

    def notes(self) -> Iterator[str]:
        for reason, count in self.lost.most_common():
            yield f"{counted(count, 'episode')} would be unsupported: {reason.rstrip('.')}."
        if self._device.is_android:
            kind = "phones without root" if self._device.backend is Backend.PHONE else "prepared emulators"
            yield f"The devices are taken to be {kind} that have every app which the tasks need."
        if self._in_doubt:
            apps = {app.name for task in self._in_doubt for app in task.needs if _is_extra(app.package, app.stand_in)}
            yield (
                f"That includes {listed(sorted(apps))}, which `prepare` does not install: "
                f"without them, {counted(len(self._in_doubt), 'more task')} would be unsupported."
            )


def _is_extra(package: str, stand_in: str | None) -> bool:
    return stand_in not in ADAPTERS and all(package != adapter.package for adapter in ADAPTERS.values())


def _usual_device(config: RunConfig) -> DeviceInfo:
    if config.allow_physical:
        backend, web = Backend.PHONE, config.allow_web and config.allow_network
    elif config.adb or config.avd:
        backend, web = Backend.EMULATOR, config.allow_web
    else:
        backend, web = Backend.VIRTUAL, False
    adapters = LAUNCHABLE if backend is Backend.VIRTUAL else ADAPTERS
    packages = frozenset(adapter.package for adapter in adapters.values() if adapter.package)
    return DeviceInfo("", backend, 34, 1080, 2400, rooted=backend is not Backend.PHONE, packages=packages, web=web)
