"""Score a run's stored traces by today's rules."""

from collections.abc import Mapping

import anyio.lowlevel
import structlog

from ghostei_engine.store.played import read_trace
from ghostei_engine.store.reader import RunReader
from ghostei_engine.store.records import EpisodeUpdate, Status
from ghostei_engine.store.rescoring import replace_verdicts, settled_episodes
from ghostei_judge.endings import Ending
from ghostei_judge.rules import RULE_VERSION, score
from ghostei_tasks.task import Task

log = structlog.get_logger()


async def rescore(run: RunReader, tasks: Mapping[str, Task]) -> None:
    """The caller holds the lock, and `run.manifest` is out of date afterwards."""
    updates = []
    for episode, task, count in settled_episodes(run):
        await anyio.lowlevel.checkpoint()
        attempts = [read_trace(run, episode, number) for number in range(count)]
        verdict = score(tasks[task], attempts)
        failed = verdict.ending is Ending.ERROR
        updates.append(
            EpisodeUpdate(
                episode=episode,
                status=Status.ERROR if failed else Status.SCORED,
                reason=verdict.reason,
                verdict=verdict,
                agent_failed=failed and attempts[-1].fault is None,
            )
        )
    replace_verdicts(run, updates, RULE_VERSION)
    log.warning("run_rescored", episodes=len(updates), rules_before=run.manifest.rule_version, rules=RULE_VERSION)
