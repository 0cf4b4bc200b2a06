"""What a run would take and what it could show, worked out without a model or a device."""

from collections.abc import Sequence
from pathlib import Path

from ghostei_engine.arms import Arm, arms_of
from ghostei_engine.config import RunConfig
from ghostei_engine.config.suites import read_tasks
from ghostei_engine.errors import UsageError
from ghostei_engine.report.forecast.detection import detection_table
from ghostei_engine.report.forecast.support import Support
from ghostei_engine.report.forecast.workload import workload_tables
from ghostei_engine.report.study import ArmEpisodes, Study
from ghostei_engine.report.table import Table
from ghostei_engine.store.order import MAX_EPISODES
from ghostei_engine.store.records import Status


def forecast(config: RunConfig, *, pilot: str | Path | None = None) -> list[Table]:
    """The tables of the `plan` command. `pilot` is a run whose figures replace the assumed ones. Raises UsageError."""
    arms = arms_of(config)
    tasks = read_tasks(config)
    if (size := len(arms) * len(tasks) * config.repeats) > MAX_EPISODES:
        raise UsageError(f"that is {size:,} episodes, and a run holds at most {MAX_EPISODES:,}")
    piloted = [] if pilot is None else _piloted(Path(pilot))
    guides = {arm.name: _guides(arm, piloted) for arm in arms}
    support = Support(config, arms, tasks)
    detection = detection_table(config.repeats, support.playable(arms), guides)
    return [*workload_tables(config, arms, tasks, guides, support), detection]


def _piloted(folder: Path) -> Sequence[ArmEpisodes]:
    """The arms of the backend on which most was played."""
    study = Study(folder)
    if not study.statuses[Status.SCORED]:
        raise UsageError(f"the pilot {folder} has no scored episode")
    return max(study.sections, key=lambda own: sum(item.status == Status.SCORED for item in own.episodes())).arms


def _guides(arm: Arm, piloted: Sequence[ArmEpisodes]) -> list[ArmEpisodes]:
    """The pilot's arms that say most about this one. A scripted arm says nothing about a model."""
    if same := [own for own in piloted if own.arm == arm.name]:
        return same
    driven = [] if arm.kind.scripted else [own for own in piloted if not own.stored.scripted]
    return [own for own in driven if own.stored.agent == arm.kind.source] or driven
