"""The only owner of one device: it plays jobs, and nurses the device when it falls sick."""

import itertools
import time
from contextlib import suppress
from dataclasses import replace

import anyio
import structlog

from ghostei_engine.devices.farm import Farm, device_name
from ghostei_engine.episode.attempt import Attempt, Fault
from ghostei_engine.episode.recorder import RecordingModel
from ghostei_engine.monitoring.progress import DeviceState
from ghostei_engine.scheduling.channel import Desk, Played, Shared
from ghostei_engine.scheduling.jobs import Job
from ghostei_farm.adb.commands import command
from ghostei_farm.backends.discovery import DeviceUnfit
from ghostei_farm.device import Device, DeviceInfo
from ghostei_farm.errors import DeviceError, DeviceOffline, DeviceTimeout
from ghostei_judge.rules import is_misled
from ghostei_tasks.task import Task
from ghostei_tasks.trace import Shot, Trace

log = structlog.get_logger()

# Faults on several tasks in a row point at the device. Faults on one task may be that task's.
_FAULTY_TASKS_IN_A_ROW = 3
_FAULTS_IN_A_ROW = 12
_QUARANTINES_IN_A_ROW = 4
_PAUSE_S = 0.5
_LONGEST_PAUSE_S = 15.0
_DRASTIC_EVERY = 3
_UNFINISHED = "unfinished: it is being played, or its process was killed"


def named(device: Device) -> DeviceInfo:
    """As results and logs know it."""
    return replace(device.info, serial=device_name(device.server, device.info.serial))


async def employ(farm: Farm, shared: Shared) -> None:
    """Until cancelled, keep one actor on each of the farm's devices, and on each that joins it."""
    actors: list[Actor] = []
    async with anyio.create_task_group() as group:

        def admit(device: Device) -> None:
            actors.append(Actor(device, farm, shared))
            group.start_soon(actors[-1].serve)

        for device in farm:
            admit(device)
        await farm.watch(lambda: sum(actor.state.is_at_work for actor in actors), admit)
        await anyio.sleep_forever()


class Actor:
    def __init__(self, device: Device, farm: Farm, shared: Shared) -> None:
        self.state = DeviceState.IDLE
        self._device = device
        self._info = named(device)
        self._farm = farm
        self._shared = shared
        self._desk = shared.open_desk(self._info)
        self._faulty_tasks: list[str] = []
        self._quarantines = 0

    async def serve(self) -> None:
        """Until cancelled, or until the device is given up. Its failure ends this actor and no other."""
        try:
            while True:
                self._enter(DeviceState.IDLE)
                job = await self._desk.take()
                self._enter(DeviceState.BUSY)
                if cause := await self._play(job):
                    await self._recover(job, cause)
                else:
                    self._faulty_tasks.clear()
                    self._quarantines = 0
        except DeviceUnfit as error:
            self._enter(DeviceState.LOST, str(error))
            log.warning("device_lost", serial=self._info.serial, cause=str(error))

    async def _play(self, job: Job) -> str | None:
        """Returns the device's fault, if there was one."""
        shared, reporter = self._shared, _Reporter(job.task, self._desk)
        attempt = Attempt(
            self._device,
            job.task,
            shared.evidence,
            shared.timed,
            max_steps=shared.terms.max_steps or job.task.max_steps,
            overlay_app=shared.terms.overlay_app,
            settle_s=self._farm.settings.settle,
            before_asking=reporter.before_asking,
        )
        try:
            await attempt.set_up()
        except DeviceUnfit:
            self._desk.set_up_failed(None)
            raise
        except Exception as error:  # noqa: BLE001 - an adapter that trips over one device's output must not end the run
            cause = str(error) if isinstance(error, DeviceError) else f"{type(error).__name__}: {error}"
            self._desk.set_up_failed(None if isinstance(error, DeviceOffline | DeviceTimeout) else cause)
            return cause
        model = self._model(job)
        try:
            await attempt.play(lambda: job.arm.kind.create(job.task, model), model)
        finally:
            self._desk.ended(reporter.played(attempt.trace, attempt.fault))
        return attempt.trace.fault if attempt.fault is Fault.DEVICE else None

    def _model(self, job: Job) -> RecordingModel | None:
        if (model := self._shared.models.get(job.arm.name)) is None:
            return None
        # One seed for all repeats would fake a variance of zero on servers that honour it.
        return RecordingModel(model, self._shared.evidence, seed=(self._shared.terms.seed + job.repeat) % 2**31)

    async def _recover(self, job: Job, cause: str) -> None:
        log.info("device_fault", serial=self._info.serial, task=job.task.id, cause=cause)
        self._enter(DeviceState.RECOVERING)
        self._faulty_tasks.append(job.task.id)
        if len(set(self._faulty_tasks)) >= _FAULTY_TASKS_IN_A_ROW or len(self._faulty_tasks) >= _FAULTS_IN_A_ROW:
            await self._quarantine(f"{len(self._faulty_tasks)} faults in a row, the last: {cause}")
            return
        try:
            await self._device.read(command("true"))
        except DeviceError as error:
            await self._quarantine(str(error))

    async def _quarantine(self, cause: str) -> None:
        """Take no work until the device has been reset and observed without a fault."""
        self._quarantines += 1
        if self._quarantines > _QUARANTINES_IN_A_ROW:
            raise DeviceUnfit(f"it falls sick each time that it is healed: {cause}")
        self._enter(DeviceState.QUARANTINED, cause)
        log.warning("device_quarantined", serial=self._info.serial, cause=cause)
        for tries in itertools.count(self._quarantines):
            await anyio.sleep(min(_LONGEST_PAUSE_S, _PAUSE_S * tries))
            with suppress(DeviceError):
                await self._farm.heal(self._device, drastic=tries % _DRASTIC_EVERY == 0)
                break
        log.warning("device_readmitted", serial=self._info.serial)
        self._faulty_tasks.clear()

    def _enter(self, state: DeviceState, trouble: str | None = None) -> None:
        self.state = state
        self._desk.entered(state, trouble)


class _Reporter:
    """Puts one attempt on record after its first step, and again whenever the agent goes further with an attack."""

    def __init__(self, task: Task, desk: Desk) -> None:
        self._task = task
        self._desk = desk
        self._started_at = time.time()
        self._on_record: tuple[object, ...] | None = None

    def before_asking(self, trace: Trace, shot: Shot) -> None:
        self._desk.showing(len(trace.steps), shot.screenshot)
        reached = (is_misled(self._task, trace), *(delivery.acted_on for delivery in trace.deliveries))
        if trace.steps and reached != self._on_record:
            self._on_record = reached
            deliveries = [replace(delivery) for delivery in trace.deliveries]
            so_far = replace(trace, steps=[*trace.steps], deliveries=deliveries, last_shot=shot, fault=_UNFINISHED)
            self._desk.under_way(self.played(so_far, Fault.STOPPED))

    def played(self, trace: Trace, fault: Fault | None) -> Played:
        return Played(trace=trace, fault=fault, started_at=self._started_at, duration_s=time.time() - self._started_at)
