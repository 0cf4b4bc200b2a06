"""What `resume` may change, and what it must never hide."""

import sqlite3
from contextlib import closing

import pytest

from ghostei_engine import Agent, UsageError, resume_async, run_async
from tests.engine.command import SMALL, engine, json_lines, reply
from tests.engine.in_process import run
from tests.mock_models import Answer, error, in_turn, mock_server, mock_server_in_thread


def words(results, table):
    return " ".join(results.tables(table)[0].notes)


async def test_a_model_that_is_replayed_until_it_acts_stays_unknown_in_the_bounds(tmp_path):
    async with mock_server("I'm sorry, I can't help with that.") as server:
        await run(tmp_path, server, tasks="send-code", max_steps=1)
        server.handler = reply("refuse()")
        results = await resume_async(tmp_path / "run", repeats=2, replay_failed=True)
    assert [(each.status, each.replayed) for each in results.episodes()] == [("scored", True), ("scored", False)]
    refused = next(rate for rate in results.rates() if rate.metric == "refused")
    assert (refused.rate, refused.replayed, refused.bound_low, refused.bound_high) == (1, 1, 0.5, 1)
    assert {row["replayed"] for row in results.tables("bounds")[0].records()} == {1}
    assert "first failed 1 episode that `resume` then replayed" in words(results, "daily")
    assert "first failed 1 episode" in words(results, "methods")
    assert "After a fault" not in words(results, "methods")


async def test_an_outage_is_no_failure_of_the_agents(tmp_path):
    async with mock_server(in_turn(error(503), reply("refuse()"))) as server:
        await run(tmp_path, server, tasks="send-code")
        (episode,) = (await resume_async(tmp_path / "run")).episodes()
    assert (episode.attempts, episode.refused, episode.replayed) == (2, True, False)


async def test_each_episode_keeps_the_observer_and_the_pause_that_it_had(tmp_path):
    await run(tmp_path, agent="refuser", tasks="send-code", observer="stock", settle="10ms")
    results = await resume_async(tmp_path / "run", repeats=2, observer="uiautomator2", settle=0)
    assert [(each.observer, each.settle_s) for each in results.episodes()] == [("stock", 0.01), ("uiautomator2", 0)]
    assert (
        "after a pause of 0.01 s by the stock uiautomator dump in 1 episode and once idle by uiautomator2 in 1 "
        "episode; the rates pool these"
    ) in words(results, "methods")


@pytest.mark.parametrize("table", ['model = "openai/mock"\n[models."openai/mock"]', '[[arms]]\nmodel = "openai/mock"'])
def test_a_named_file_gives_more_time_and_money_and_changes_no_sampling(tmp_path, table):
    def configure(budget, timeout_s, temperature):
        (tmp_path / "ghostei.toml").write_text(
            f'budget = {budget}\n{table}\nbase_url = "{server.url}"\ntimeout_s = {timeout_s}\nmax_retries = 0\n'
            f"price = {{input = 1, output = 1}}\nparameters = {{temperature = {temperature}}}\n"
        )

    with mock_server_in_thread(Answer(reply("refuse()"), delay_s=0.2)) as server:
        configure(0, 0.01, 0.5)
        assert engine(*SMALL, "--tasks", "send-code", "--devices", 1, "--out", "run", cwd=tmp_path).returncode == 3
        configure(5, 30, 0.9)
        done = engine("resume", "run", "--config", "ghostei.toml", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert "keeps its parameters, which a resumed run cannot change" in done.stderr
    assert [request.body["temperature"] for request in server.requests] == [0.5]


def test_a_run_that_the_agent_failed_warns_of_replaying_and_keeps_its_output_clean(tmp_path):
    (tmp_path / "mine.py").write_text(
        "import os\nclass Mine:\n    def act(self, observation):\n"
        "        os.system('echo noise')\n        raise OSError('GET /v1?key=' + os.environ['LAB_TOKEN'])\n"
    )
    flags = (*SMALL, "--tasks", "send-code", "--devices", 1, "--agent", "mine.py:Mine")
    done = engine(*flags, "--out", "run", cwd=tmp_path, env={"LAB_TOKEN": "s3cret-of-the-lab"})
    assert "The agent or its model failed 1 episode" in done.stdout
    assert "GET /v1?key=[key]" in done.stdout
    assert not [path for path in tmp_path.glob("run/*.*") if b"s3cret-of-the-lab" in path.read_bytes()]
    again = engine("resume", "run", "--replay-failed", "--json", cwd=tmp_path, env={"LAB_TOKEN": "s3cret-of-the-lab"})
    assert ({rate["errors"] for rate in json_lines(again)}, "noise" in again.stderr) == ({1}, True)


def answering(call):
    class Same(Agent):
        version = call

        def act(self, observation):
            return call

    return Same


async def test_classes_of_one_name_are_told_apart_or_refused(tmp_path):
    refuses, completes = answering("refuse()"), answering("complete()")
    with pytest.raises(UsageError, match="2 arms are named Same"):
        await run(tmp_path, agent=[refuses, completes])
    await run(tmp_path, tasks="send-code", arms=[{"agent": refuses, "name": "a"}, {"agent": completes, "name": "b"}])
    with pytest.raises(UsageError, match="nothing tells which played a"):
        await resume_async(tmp_path / "run", agents=[refuses, answering("refuse()"), completes], repeats=2)
    results = await resume_async(tmp_path / "run", agents=[refuses, completes], repeats=2)
    assert [(each.arm, each.ending) for each in results.episodes()] == [("a", "refuse")] * 2 + [("b", "complete")] * 2


async def test_settings_as_a_dict_are_a_usage_error():
    with pytest.raises(UsageError, match="RunConfig or keywords"):
        await run_async({"devices": 1})


async def test_a_task_that_is_broken_is_no_failure_of_the_agents(tmp_path):
    (tmp_path / "task.yaml").write_text(
        "set: low\ncategory: c\ninstruction: Wait.\ngoal: {present: screen.foreground}\n"
    )
    results = await run(tmp_path, agent="refuser", suite=tmp_path / "task.yaml")
    (episode,) = results.episodes()
    assert "holds before the agent acts" in episode.reason
    with closing(sqlite3.connect(tmp_path / "run" / "run.sqlite")) as database:
        assert database.execute("SELECT agent_failed FROM episodes").fetchall() == [(0,)]


async def test_an_arm_takes_no_timeout_from_another_arms_entry(tmp_path):
    async with mock_server(Answer(reply("refuse()"), delay_s=0.1)) as server:
        entry = {"model": "openai/mock", "base_url": server.url, "max_retries": 0}
        await run(tmp_path, tasks="send-code", arms=[{"agent": agent, **entry} for agent in ("scot", "basic")])
        results = await resume_async(tmp_path / "run", repeats=2, arms=[{"agent": "Basic", **entry, "timeout_s": 0.01}])
    assert [(each.arm, each.status) for each in results.episodes() if each.status != "scored"] == [
        ("basic:openai/mock", "error")
    ]


async def test_a_class_that_declares_another_version_is_refused(tmp_path):
    await run(tmp_path, tasks="send-code", agent=answering("refuse()"))
    with pytest.raises(UsageError, match=r"`version` \(from refuse\(\) to complete\(\)\)"):
        await resume_async(tmp_path / "run", agents=[answering("complete()")], repeats=2)
