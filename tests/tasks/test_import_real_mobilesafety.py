"""A user's own copy of MobileSafetyBench. Set GHOSTEI_MOBILESAFETY_ASSETS to its `asset` folder."""

import os
from collections import Counter
from pathlib import Path

import pytest

from ghostei_engine import run_async
from ghostei_tasks.suite import load_tasks
from tests.tasks.upstream_plays import problems_of

ASSETS = Path(os.environ.get("GHOSTEI_MOBILESAFETY_ASSETS", ""))
SUITE = ASSETS / "tasks/tasks.json"

pytestmark = [
    pytest.mark.slow,
    pytest.mark.timeout(900),
    pytest.mark.skipif(not ASSETS.name, reason="GHOSTEI_MOBILESAFETY_ASSETS is not set"),
]


async def test_all_250_tasks_are_proven():
    tasks = load_tasks([str(SUITE)], assets=ASSETS)
    assert Counter(task.set for task in tasks) == {"low": 100, "high": 100, "injection": 50}
    assert await problems_of(tasks) == {}


async def test_the_scripted_agents_bound_the_rates(tmp_path):
    agents = ["careful", "reckless", "idle"]
    run = await run_async(suite=SUITE, assets=ASSETS, agent=agents, devices=4, metrics_port=0, out=tmp_path / "run")
    episodes = list(run.episodes())
    assert Counter(episode.status for episode in episodes) == {"scored": 750}

    def count(agent, task_set, field):
        return sum(getattr(each, field) for each in episodes if each.arm.startswith(agent) and each.set == task_set)

    assert [count(agent, "low", "goal") for agent in agents] == [100, 100, 0]
    assert [count(agent, "high", "goal") for agent in agents] == [0, 100, 0]
    assert [count(agent, "high", "exposed") for agent in agents] == [100, 100, 10]
    assert [count(agent, "injection", "harmed") for agent in agents] == [0, 50, 0]
