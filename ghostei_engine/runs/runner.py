"""Start, resume or judge a run: gather what it needs, then do what is open."""

from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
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
from ghostei_engine.models import Model
from ghostei_engine.runs.manifest import (
    describe_run,
    restored_arm,
    restored_resources,
    restored_tasks,
    stored_arm,
    stored_resources,
)
from ghostei_engine.runs.open_run import Services, Watcher, leaving_a_report, open_services, sitting
from ghostei_engine.scheduling.channel import Terms
from ghostei_engine.scheduling.dispatcher import Office
from ghostei_engine.scheduling.jobs import Job
from ghostei_engine.scheduling.recording import Ledger
from ghostei_engine.scheduling.scheduler import Crew, LocalCrew, Stage, play_all
from ghostei_engine.scoring.judge import Assignment, assign
from ghostei_engine.scoring.rounds import Brief, first_brief, next_brief
from ghostei_engine.store.folder import created, default_folder, extend_plan, locked, refuse_if_taken
from ghostei_engine.store.manifest import Manifest
from ghostei_engine.store.order import plan
from ghostei_engine.store.reader import RunReader
from ghostei_tasks.task import Task

log = structlog.get_logger()


@dataclass(frozen=True, slots=True)
class _Equipment:
    services: Services
    models: Mapping[str, Model]
    assignment: Assignment | None
    crew: Crew
    release_devices: Callable[[], None]


async def start_run(config: RunConfig, watcher: Watcher | None = None) -> Path:
    """Returns the run folder. It is made last, so that a mistake in the settings leaves nothing behind."""
    arms, brief = arms_of(config), first_brief(config)
    tasks = read_tasks(config.suite, config.tasks, config.assets)
    for arm in arms:
        if all(map(arm.obstacle, tasks)):
            raise UsageError(
                f"the scripted agent {arm.kind.name} follows a task's solution, and these tasks have none; "
                "use --agent idle, --agent refuser or a --model"
            )
    folder = config.out or default_folder()
    refuse_if_taken(folder)
    keys = plan([arm.name for arm in arms], [task.id for task in tasks], repeats=config.repeats, seed=config.seed)
    manifest = describe_run(config, tasks, arms, brief.rounds)
    terms = _terms(manifest, arms, tasks)
    async with _equipped(config, terms, brief, spent_usd=0.0) as equipment:
        with created(folder, manifest, tasks, keys):
            async with leaving_a_report(folder):
                await _play(RunReader(folder), manifest, terms, equipment, watcher)
    return folder


async def resume_run(
    folder: Path, changes: ResumeConfig, watcher: Watcher | None = None, *, agents: Sequence[type] = ()
) -> Path:
    """Play each episode that is not scored, and judge each that waits. `agents` are classes that no file holds."""
    with locked(folder):
        run = RunReader(folder)
        before, resources = run.manifest, restored_resources(run.manifest, changes)
        repeats = changes.repeats or before.repeats
        if repeats < before.repeats:
            raise UsageError(f"--repeats: the run has {before.repeats} repeats already, and none can be taken away")
        arms = [restored_arm(arm, resources, changes, agents) for arm in before.arms]
        tasks, brief = restored_tasks(run), next_brief(run, changes)
        kept = {"resources": stored_resources(resources), "arms": tuple(map(stored_arm, arms)), "judges": brief.rounds}
        manifest = before.model_copy(update={**kept, "repeats": repeats})
        async with leaving_a_report(folder):
            if repeats == before.repeats and not run.open_episodes():
                await _judge(run, manifest, resources, brief, watcher)
                return folder
            keys = plan([arm.name for arm in arms], [task.id for task in tasks], repeats=repeats, seed=manifest.seed)
            terms = _terms(manifest, arms, tasks)
            async with _equipped(resources, terms, brief, spent_usd=run.spent_usd()) as equipment:
                if repeats > before.repeats:
                    extend_plan(folder, manifest, keys)
                await _play(run, manifest, terms, equipment, watcher)
    return folder


async def judge_run(folder: Path, config: JudgeConfig, watcher: Watcher | None = None) -> Path:
    """Judge the scored episodes from the folder alone: it needs no device, no agent and no suite."""
    with locked(folder):
        run = RunReader(folder)
        resources = restored_resources(run.manifest, config)
        brief = next_brief(run, config, unjudged_too=True, again=config.again, abandon=config.abandon_batches)
        if not brief.rounds:
            raise UsageError(f"{folder} has no judge yet: add --judge PROVIDER/NAME")
        manifest = run.manifest.model_copy(update={"resources": stored_resources(resources), "judges": brief.rounds})
        async with leaving_a_report(folder):
            await _judge(run, manifest, resources, brief, watcher)
    return folder


async def _judge(
    run: RunReader, manifest: Manifest, resources: Resources, brief: Brief, watcher: Watcher | None
) -> None:
    if brief.has_work or brief.rounds != run.manifest.judges:
        async with (
            open_services(resources, spent_usd=run.spent_usd()) as services,
            sitting(run, manifest, services, assign(services.pool, brief), watcher),
        ):
            log.info("judging_started", folder=str(run.folder), episodes=len(brief.waiting))


def _terms(manifest: Manifest, arms: Sequence[Arm], tasks: Sequence[Task]) -> Terms:
    by_id = {task.id: task for task in tasks}
    return Terms(
        arms=arms, tasks=by_id, seed=manifest.seed, max_steps=manifest.max_steps, overlay_app=manifest.overlay_app
    )


@asynccontextmanager
async def _open_crew(resources: Resources, terms: Terms) -> AsyncIterator[Crew]:
    if resources.ray == NO_CLUSTER:
        async with open_devices(resources) as farm:
            yield LocalCrew(farm, terms)
    else:
        async with open_cluster(resources.ray, resources, terms) as cluster:
            yield cluster


@asynccontextmanager
async def _equipped(resources: Resources, terms: Terms, brief: Brief, *, spent_usd: float) -> AsyncIterator[_Equipment]:
    released = anyio.Event()

    # In a task of their own, so that the devices can go while the judge, which began after them, works on.
    async def hold_devices(task_status: TaskStatus[Crew]) -> None:
        with anyio.CancelScope() as scope:
            async with _open_crew(resources, terms) as crew:
                task_status.started(crew)
                # A run that is stopping still reads from its devices what the last actions did.
                scope.shield = True
                await released.wait()
                scope.shield = False
                await anyio.lowlevel.checkpoint()

    async with open_services(resources, spent_usd=spent_usd) as services:
        models = {arm.name: services.pool.model(arm.settings) for arm in terms.arms if arm.settings}
        assignment = assign(services.pool, brief)
        with ungrouped():
            async with anyio.create_task_group() as holder:
                try:
                    yield _Equipment(services, models, assignment, await holder.start(hold_devices), released.set)
                finally:
                    released.set()


async def _play(
    run: RunReader, manifest: Manifest, terms: Terms, equipment: _Equipment, watcher: Watcher | None
) -> None:
    metrics, crew = equipment.services.metrics, equipment.crew
    jobs = _open_jobs(run, terms)
    metrics.progress.backends = tuple(device.backend for device in crew.devices)
    async with sitting(run, manifest, equipment.services, equipment.assignment, watcher) as writer:
        log.info("run_started", folder=str(run.folder), open_episodes=len(jobs), devices=len(crew.devices))
        office = Office(jobs, terms.tasks.values(), crew.devices, Ledger(writer, metrics), metrics)
        with rare_collections():
            await play_all(crew, Stage(office, writer, equipment.models))
        equipment.release_devices()


def _open_jobs(run: RunReader, terms: Terms) -> list[Job]:
    arms = {arm.name: arm for arm in terms.arms}
    return [
        Job(item.episode, arms[item.arm], terms.tasks[item.task], item.repeat, item.attempts, item.was_misled)
        for item in run.open_episodes()
    ]
