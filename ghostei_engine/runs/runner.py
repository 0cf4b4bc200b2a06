"""Start, resume or judge a run: gather what it needs, then do what is open."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

import anyio
import structlog
from anyio.abc import TaskStatus

from ghostei_engine.arms import Arm, arms_of
from ghostei_engine.cluster import open_cluster
from ghostei_engine.config import NO_CLUSTER, JudgeConfig, Resources, ResumeConfig, RunConfig
from ghostei_engine.config.suites import read_tasks
from ghostei_engine.devices.sources import open_devices
from ghostei_engine.errors import UsageError, ungrouped
from ghostei_engine.event_loop import rare_collections
from ghostei_engine.models import ModelSettings
from ghostei_engine.models.pinned import PinnedModel
from ghostei_engine.runs.manifest import (
    describe_run,
    first_model,
    restored_arms,
    restored_resources,
    resumed,
    stored_resources,
)
from ghostei_engine.runs.open_run import Session, Watcher, leaving_a_report, open_run, open_session
from ghostei_engine.runs.stored_tasks import restored_tasks
from ghostei_engine.scheduling.context import RunContext, RunSpec
from ghostei_engine.scheduling.dispatcher import Dispatcher
from ghostei_engine.scheduling.jobs import Job
from ghostei_engine.scheduling.recording import Recorder
from ghostei_engine.scheduling.scheduler import DevicePool, LocalPool, play_all
from ghostei_engine.scoring.rescoring import under_todays_rules
from ghostei_engine.scoring.rounds import JudgeWork, first_work, next_work
from ghostei_engine.scoring.settling import ReadingWork, reading_work
from ghostei_engine.store.creation import created, extend_plan
from ghostei_engine.store.folder import default_folder, locked, refuse_if_taken
from ghostei_engine.store.manifest import Manifest
from ghostei_engine.store.order import episode_order
from ghostei_engine.store.played import read_trace
from ghostei_engine.store.reader import RunReader
from ghostei_engine.store.summaries import answering_models
from ghostei_judge.rules import RULE_VERSION
from ghostei_tasks.suite import pinned
from ghostei_tasks.task import Task

log = structlog.get_logger()


async def start_run(config: RunConfig, watcher: Watcher | None = None) -> Path:
    """Returns the run folder. It is made last, so that a mistake in the settings leaves nothing behind."""
    # An agent may change the working directory as it is imported.
    config = config.model_copy(
        update={"suite": tuple(map(pinned, config.suite)), "assets": config.assets and config.assets.absolute()}
    )
    folder, started_in, tasks = config.out or default_folder(), Path.cwd(), read_tasks(config)
    arms, judging = arms_of(config), first_work(config)
    folder = folder if Path.cwd() == started_in else started_in / folder
    for arm in arms:
        if all(map(arm.obstacle, tasks)):
            raise UsageError(
                f"the scripted agent {arm.kind.name} follows a task's solution, and these tasks have none; "
                "use --agent idle, --agent refuser or a --model"
            )
    refuse_if_taken(folder)
    keys = episode_order(
        [arm.name for arm in arms], [task.id for task in tasks], repeats=config.repeats, seed=config.seed
    )
    manifest = judging.recorded_in(describe_run(config, folder, tasks, arms))
    spec = _spec(manifest, arms, tasks)
    reader = _reader_settings(judging, arms)
    async with (
        open_session(config, arms, judging, ReadingWork(reader) if reader else None, spent_usd=0.0) as session,
        _held_devices(config, spec) as devices,
    ):
        with created(folder, manifest, tasks, keys):
            run = RunReader(folder)
            async with leaving_a_report(run):
                await _play(run, manifest, spec, session, devices, watcher)
    return run.folder


async def resume_run(
    folder: Path, changes: ResumeConfig, watcher: Watcher | None = None, *, agents: Sequence[type] = ()
) -> Path:
    """Play each open episode, and judge each that waits. `agents` are classes that no file holds."""
    with locked(folder):
        run = RunReader(folder)
        before, resources = run.manifest, restored_resources(run.manifest, changes)
        repeats = changes.repeats or before.repeats
        if repeats < before.repeats:
            raise UsageError(f"--repeats: the run has {before.repeats} repeats already, and none can be taken away")
        arms, tasks = restored_arms(run, resources, changes, agents), restored_tasks(run)
        manifest = resumed(run, arms, tasks).model_copy(
            update={"resources": stored_resources(resources), "repeats": repeats, "rule_version": RULE_VERSION}
        )
        next_work(run, changes)
        under_todays_rules(run)
        judging = next_work(run, changes)
        manifest = judging.recorded_in(manifest)
        playing = repeats > before.repeats or bool(run.open_episodes(failed_too=changes.replay_failed))
        reading = reading_work(run, reader, playing=playing) if (reader := _reader_settings(judging, arms)) else None
        async with leaving_a_report(run):
            if not playing:
                await _judge(run, manifest, resources, (judging, reading), watcher)
                return run.folder
            keys = episode_order(
                [arm.name for arm in arms], [task.id for task in tasks], repeats=repeats, seed=manifest.seed
            )
            spec = _spec(manifest, arms, tasks)
            async with (
                open_session(resources, arms, judging, reading, spent_usd=run.spent_usd()) as session,
                _held_devices(resources, spec) as devices,
            ):
                extend_plan(run.files, manifest, tasks, keys)
                session.metrics.progress.replays_failed = changes.replay_failed
                await _play(run, manifest, spec, session, devices, watcher)
    return run.folder


async def judge_run(folder: Path, config: JudgeConfig, watcher: Watcher | None = None) -> Path:
    """Judge the scored episodes from the folder alone: it needs no device, no agent and no suite."""
    with locked(folder):
        run = RunReader(folder)
        resources = restored_resources(run.manifest, config)
        judging = next_work(run, config, unjudged_too=True, again=config.again, abandon=config.abandon_batches)
        reader = _reader_settings(judging, ()) or first_model(run.manifest, config)
        if reader is None:
            raise UsageError(f"{folder} has no judge yet: add --judge PROVIDER/NAME")
        run = under_todays_rules(run)
        judging = next_work(run, config, unjudged_too=True, again=config.again, abandon=config.abandon_batches)
        reading = reading_work(run, reader, playing=False, again=True)
        if not (judging.rounds or reading.waiting):
            raise UsageError(
                f"{folder} has no judge yet, and {reader.model} has nothing to read: add --judge PROVIDER/NAME"
            )
        manifest = judging.recorded_in(run.manifest.model_copy(update={"resources": stored_resources(resources)}))
        async with leaving_a_report(run):
            await _judge(run, manifest, resources, (judging, reading), watcher)
    return run.folder


async def _judge(
    run: RunReader,
    manifest: Manifest,
    resources: Resources,
    work: tuple[JudgeWork, ReadingWork | None],
    watcher: Watcher | None,
) -> None:
    judging, reading = work
    if judging.has_work or (reading and reading.waiting) or judging.recorded_in(run.manifest) != run.manifest:
        async with (
            open_session(resources, (), judging, reading, spent_usd=run.spent_usd()) as session,
            open_run(run, manifest, session, watcher),
        ):
            log.info("judging_started", folder=str(run.folder), episodes=len(judging.waiting))


def _reader_settings(judging: JudgeWork, arms: Sequence[Arm]) -> ModelSettings | None:
    """The judge reads the unsure texts, or else the run's first model."""
    if judging.rounds:
        return ModelSettings.model_validate(judging.rounds[judging.number].settings)
    return next((settings for arm in arms for settings in arm.models.values()), None)


def _spec(manifest: Manifest, arms: Sequence[Arm], tasks: Sequence[Task]) -> RunSpec:
    by_id = {task.id: task for task in tasks}
    return RunSpec(
        arms=arms,
        tasks=by_id,
        seed=manifest.seed,
        max_steps=manifest.max_steps,
        overlay_app=manifest.overlay_app,
        user=manifest.user,
    )


@asynccontextmanager
async def _open_pool(resources: Resources, spec: RunSpec) -> AsyncIterator[DevicePool]:
    if resources.ray == NO_CLUSTER:
        async with open_devices(resources) as farm:
            yield LocalPool(farm)
    else:
        async with open_cluster(resources.ray, resources, spec) as cluster:
            yield cluster


@asynccontextmanager
async def _held_devices(resources: Resources, spec: RunSpec) -> AsyncIterator[tuple[DevicePool, anyio.Event]]:
    """The devices, and the event that lets them go early."""
    released = anyio.Event()

    # In a task of their own, so that the devices can go while the judge, which began after them, works on.
    async def hold_devices(task_status: TaskStatus[DevicePool]) -> None:
        with anyio.CancelScope() as scope:
            async with _open_pool(resources, spec) as pool:
                task_status.started(pool)
                # A run that is stopping still reads from its devices what the last actions did.
                scope.shield = True
                await released.wait()
                scope.shield = False
                await anyio.lowlevel.checkpoint()

    with ungrouped():
        async with anyio.create_task_group() as holder:
            try:
                yield await holder.start(hold_devices), released
            finally:
                released.set()


async def _play(
    run: RunReader,
    manifest: Manifest,
    spec: RunSpec,
    session: Session,
    devices: tuple[DevicePool, anyio.Event],
    watcher: Watcher | None,
) -> None:
    (pool, released), metrics = devices, session.metrics
    jobs, answered = _open_jobs(run, spec, failed_too=metrics.progress.replays_failed), answering_models(run)
    metrics.progress.backends = tuple(device.backend for device in pool.devices)
    async with open_run(run, manifest, session, watcher) as writer:
        log.info("run_started", folder=str(run.folder), open_episodes=len(jobs), devices=len(pool.devices))
        dispatcher = Dispatcher(jobs, spec.tasks.values(), pool.devices, Recorder(writer, metrics))
        models = {
            arm: PinnedModel(model, (row["model"] for row in answered if row["arm"] == arm), writer.count_spending)
            for arm, model in session.models.items()
        }
        with rare_collections():
            await play_all(pool, dispatcher, RunContext(spec=spec, models=models, sink=writer, timings=metrics))
        released.set()


def _open_jobs(run: RunReader, spec: RunSpec, *, failed_too: bool) -> list[Job]:
    arms = {arm.name: arm for arm in spec.arms}
    jobs = []
    for item in run.open_episodes(failed_too=failed_too):
        earlier = tuple(read_trace(run, item.episode, number) for number in range(item.attempts))
        jobs.append(Job(item.episode, arms[item.arm], spec.tasks[item.task], item.repeat, item.attempts, earlier))
    return jobs
