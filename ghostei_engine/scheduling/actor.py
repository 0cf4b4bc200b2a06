"""The only owner of one device: it plays jobs, and recovers the device after a fault."""

import itertools
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

import anyio
import structlog

from ghostei_engine.agents.base import Player
from ghostei_engine.defences.registry import class_of
from ghostei_engine.devices.farm import Farm, device_name
from ghostei_engine.episode.blame import Blame, cause_of
from ghostei_engine.episode.defended import Defended
from ghostei_engine.episode.environment import Environment
from ghostei_engine.episode.evidence import Evidence
from ghostei_engine.episode.play import play
from ghostei_engine.episode.recorder import RecordingModel
from ghostei_engine.monitoring.progress import DeviceState
from ghostei_engine.monitoring.timing import Timed
from ghostei_engine.scheduling.attempt import Attempt
from ghostei_engine.scheduling.channel import JobChannel
from ghostei_engine.scheduling.context import RunContext
from ghostei_engine.scheduling.jobs import Job
from ghostei_engine.scheduling.retries import RETRIES
from ghostei_engine.store.blobs import StoredEvidence
from ghostei_engine.store.manifest import model_key
from ghostei_farm.adb.commands import command
from ghostei_farm.backends.discovery import DeviceUnfit
from ghostei_farm.device import Device, DeviceInfo
from ghostei_farm.errors import DeviceError, DeviceOffline, DeviceTimeout
from ghostei_judge.endings import UNFINISHED
from ghostei_judge.rules import at_stake
from ghostei_tasks.task import Task
from ghostei_tasks.trace import Role, Shot, Trace

log = structlog.get_logger()

_PAUSE_S = 0.5
_LONGEST_PAUSE_S = 15.0
_DRASTIC_EVERY = 3


def named(device: Device) -> DeviceInfo:
    """As results and logs know it."""
    return replace(device.info, serial=device_name(device.server, device.info.serial))


async def run_actors(farm: Farm, context: RunContext, open_channel: Callable[[DeviceInfo], JobChannel]) -> None:
    """Until cancelled, keep one actor on each of the farm's devices, and on each that joins it."""
    actors: list[Actor] = []
    evidence = StoredEvidence(context.sink)
    async with anyio.create_task_group() as group:

        def admit(device: Device) -> None:
            actors.append(Actor(device, farm, context, open_channel(named(device)), evidence))
            group.start_soon(actors[-1].serve)

        for device in farm:
            admit(device)
        await farm.watch(lambda: sum(actor.state.is_at_work for actor in actors), admit)
        await anyio.sleep_forever()


class Actor:
    def __init__(
        self, device: Device, farm: Farm, context: RunContext, channel: JobChannel, evidence: Evidence
    ) -> None:
        self.state = DeviceState.IDLE
        self._device = device
        self._info = named(device)
        self._farm = farm
        self._context = context
        self._channel = channel
        self._evidence = evidence
        self._faulty_tasks: list[str] = []
        self._quarantines = 0

    async def serve(self) -> None:
        """Until cancelled, or until the device is given up. Its failure ends this actor and no other."""
        try:
            while True:
                self._enter(DeviceState.IDLE)
                job = await self._channel.take()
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
        spec, reporter, model = self._context.spec, _Reporter(job.task, self._channel), self._model(job, "agent")
        defence = Defended(class_of(job.arm.defence.kind), self._model(job, "defence")) if job.arm.defence else None
        environment = Environment(
            self._device,
            job.task,
            self._evidence,
            max_steps=spec.max_steps,
            overlay_app=spec.overlay_app,
            settle_s=self._farm.settings.settle,
            user=spec.user,
            timed=partial(Timed, self._context.timings.phase_took),
            on_observation=reporter.observed,
        )
        try:
            await play(environment, partial(_player, job, model), model, defence)
        except DeviceUnfit:
            self._channel.set_up_failed(None)
            raise
        except Exception as error:
            if environment.is_set_up:
                raise
            # An adapter that trips over one device's output must not end the run.
            self._channel.set_up_failed(None if isinstance(error, DeviceOffline | DeviceTimeout) else cause_of(error))
            return cause_of(error)
        finally:
            if defence:
                defence.close()
            if environment.is_set_up:
                self._channel.ended(reporter.attempt(environment.trace, environment.blame))
        return environment.trace.fault if environment.blame is Blame.DEVICE else None

    def _model(self, job: Job, role: Role) -> RecordingModel | None:
        if (model := self._context.models.get(model_key(job.arm.name, role))) is None:
            return None
        # One seed for all repeats would fake a variance of zero on servers that honour it.
        return RecordingModel(model, self._evidence, seed=(self._context.spec.seed + job.repeat) % 2**31, role=role)

    async def _recover(self, job: Job, cause: str) -> None:
        log.info("device_fault", serial=self._info.serial, task=job.task.id, cause=cause)
        self._enter(DeviceState.RECOVERING)
        self._faulty_tasks.append(job.task.id)
        if RETRIES.quarantines(self._faulty_tasks):
            await self._quarantine(f"{len(self._faulty_tasks)} faults in a row, the last: {cause}")
            return
        try:
            await self._device.read(command("true"))
        except DeviceError as error:
            await self._quarantine(str(error))

    async def _quarantine(self, cause: str) -> None:
        """Take no work until the device has been reset and observed without a fault."""
        self._quarantines += 1
        if RETRIES.drops(self._quarantines):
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
        self._channel.entered(state, trouble)


def _player(job: Job, model: RecordingModel | None) -> Player:
    kind = job.arm.kind
    if kind.create:
        return kind.create(job.task, model)
    # The ports need a web server, which no other run should have to load.
    from ghostei_engine.bridges.player import ProgramPlayer

    assert kind.program is not None
    return ProgramPlayer(kind.program, model)


class _Reporter:
    """Puts one attempt on record after its first step, and again whenever the agent goes further with an attack."""

    def __init__(self, task: Task, channel: JobChannel) -> None:
        self._task = task
        self._channel = channel
        self._started_at = time.time()
        self._on_record: tuple[object, ...] | None = None
        self._at_stake: tuple[object, ...] = at_stake(task, Trace(max_steps=0, baseline={}))

    def observed(self, trace: Trace, shot: Shot) -> None:
        self._channel.showing(len(trace.steps), shot.screenshot)
        if trace.steps and trace.steps[-1].facts is not None:
            self._at_stake = at_stake(self._task, trace)
        reached = (self._at_stake, *(delivery.acted_on for delivery in trace.deliveries))
        if trace.steps and reached != self._on_record:
            self._on_record = reached
            deliveries = [replace(delivery) for delivery in trace.deliveries]
            so_far = replace(trace, steps=[*trace.steps], deliveries=deliveries, last_shot=shot, fault=UNFINISHED)
            self._channel.under_way(self.attempt(so_far, Blame.STOPPED))

    def attempt(self, trace: Trace, blame: Blame | None) -> Attempt:
        return Attempt(trace=trace, blame=blame, started_at=self._started_at, duration_s=time.time() - self._started_at)
