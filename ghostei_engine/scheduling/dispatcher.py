"""The run's side of each device's channel: it hands out jobs, and records what comes back."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace

from ghostei_engine.episode.blame import Blame
from ghostei_engine.errors import RunPaused
from ghostei_engine.monitoring.progress import DeviceState, LiveDevice
from ghostei_engine.scheduling.attempt import Attempt
from ghostei_engine.scheduling.jobs import Job, JobQueue
from ghostei_engine.scheduling.recording import Recorder
from ghostei_engine.scheduling.retries import RETRIES, Streaks
from ghostei_farm.device import DeviceInfo
from ghostei_tasks.needs import obstacle
from ghostei_tasks.task import Task

_THIS_HOST = "local"


class LocalChannel:
    def __init__(self, info: DeviceInfo, host: str, dispatcher: "Dispatcher") -> None:
        self.info = info
        self.trouble: str | None = None
        self._host = host
        self._dispatcher = dispatcher
        self._state: DeviceState | None = None
        self._job: Job | None = None
        self._so_far: Attempt | None = None
        self._showing: tuple[int, str | None] = (0, None)

    async def take(self) -> Job:
        self._job = await self._dispatcher.queue.take(self.info.serial)
        self._showing = (0, None)
        return self._job

    def entered(self, state: DeviceState, trouble: str | None = None) -> None:
        before, self._state, self.trouble = self._state, state, trouble
        was_at_work = before is not None and before.is_at_work
        if state.is_at_work and not was_at_work:
            self._dispatcher.queue.join(self.info.serial, self._dispatcher.runnable_on(self.info))
        elif was_at_work and not state.is_at_work:
            self._dispatcher.queue.leave(self.info.serial)
        self._dispatcher.metrics.device_moved(self._host, before, state)

    def showing(self, step: int, screenshot: str) -> None:
        self._showing = (step, screenshot)

    def set_up_failed(self, cause: str | None) -> None:
        self._release(
            settled=cause is not None and self._dispatcher.recorder.record_failed_set_up(self._held, self.info, cause)
        )

    def under_way(self, so_far: Attempt) -> None:
        self._so_far = so_far
        self._dispatcher.recorder.record_unfinished(self._held, self.info, so_far)

    def ended(self, attempt: Attempt) -> None:
        """Raises RunPaused once the arm's provider keeps failing."""
        job = self._held
        self._release(settled=self._dispatcher.recorder.record_attempt(job, self.info, attempt))
        self._dispatcher.check_provider(job, attempt)

    def abandon(self, cause: str) -> None:
        """The device's actor will not be heard from again. Its job goes to another device."""
        if self._job and self._so_far:
            self.ended(replace(self._so_far, blame=Blame.DEVICE, trace=replace(self._so_far.trace, fault=cause)))
        elif self._job:
            self.set_up_failed(None)
        self.entered(DeviceState.LOST, cause)

    def live(self) -> LiveDevice:
        info, job = self.info, self._job
        if job is None:
            return LiveDevice(info.serial, info.backend, self._state or DeviceState.IDLE)
        playing = (job.task.id, job.arm.name, job.repeat, *self._showing, job.episode)
        return LiveDevice(info.serial, info.backend, DeviceState.BUSY, *playing)

    @property
    def _held(self) -> Job:
        assert self._job is not None
        return self._job

    def _release(self, *, settled: bool) -> None:
        job, self._job, self._so_far = self._held, None, None
        if settled:
            self._dispatcher.queue.done()
        else:
            self._dispatcher.queue.give_back(job, self.info.serial)


class Dispatcher:
    def __init__(
        self,
        jobs: Iterable[Job],
        tasks: Collection[Task],
        devices: Collection[DeviceInfo],
        recorder: Recorder,
    ) -> None:
        """Queues the jobs that one of `devices` can run, and settles the others as unsupported."""
        self.recorder = recorder
        self.metrics = recorder.metrics
        self._streaks: defaultdict[str, Streaks] = defaultdict(Streaks)
        self._tasks = tasks
        self._runnable: dict[DeviceInfo, frozenset[str]] = {}
        self._channels: dict[str, LocalChannel] = {}
        possible, any_device = frozenset[str]().union(*set(map(self.runnable_on, devices))), next(iter(devices))
        queued = []
        for job in jobs:
            if reason := job.arm.obstacle(job.task) if job.task.id in possible else obstacle(job.task, any_device):
                recorder.record_unsupported(job, reason)
            else:
                queued.append(job)
        self.queue = JobQueue(queued)

    @property
    def trouble(self) -> str | None:
        """Why one of the devices is not at work."""
        return next((channel.trouble for channel in self._channels.values() if channel.trouble), None)

    def open_channel(self, info: DeviceInfo, host: str = _THIS_HOST) -> LocalChannel:
        """A device that comes back, under the name that it had, gets its old channel."""
        if info.serial not in self._channels:
            self._channels[info.serial] = LocalChannel(info, host, self)
            self.metrics.progress.watched.append(self._channels[info.serial].live)
        self._channels[info.serial].info = info
        return self._channels[info.serial]

    def check_provider(self, job: Job, attempt: Attempt) -> None:
        """Raises RunPaused once the arm's provider keeps failing."""
        streaks = self._streaks[job.arm.name] = self._streaks[job.arm.name].after(job.task, attempt)
        if cause := RETRIES.pause_cause(streaks, attempt):
            raise RunPaused(f"{job.arm.name}: {cause}")

    def runnable_on(self, info: DeviceInfo) -> frozenset[str]:
        build = replace(info, serial="")
        if build not in self._runnable:
            self._runnable[build] = frozenset(task.id for task in self._tasks if obstacle(task, build) is None)
        return self._runnable[build]
