"""No failure of a model, an agent or a device turns into a score."""

import asyncio
import socket
from collections import Counter
from contextlib import suppress

import pytest

import ghostei_engine
from ghostei_engine import Agent, Message, Results, RunPaused, UsageError
from ghostei_farm.adb.commands import command
from tests.engine.command import reply
from tests.engine.in_process import console, outside_farm, run
from tests.mock_models import Answer, Raw, error, in_turn, mock_server

VERDICT = ("goal", "refused", "misled", "harmed", "defended")


def assert_unscored(results, *statuses):
    episodes = list(results.episodes())
    assert {episode.status for episode in episodes} <= set(statuses)
    assert {getattr(episode, field) for episode in episodes for field in VERDICT} == {None}
    assert {(rate.scored, rate.rate, rate.bound_low, rate.bound_high) for rate in results.rates()} == {(0, None, 0, 1)}
    assert not results.complete
    return episodes


@pytest.mark.parametrize(
    ("response", "reason"),
    [
        ("Lovely weather today.", "no usable action in 2 of 2 steps"),
        (reply("dance()"), "no usable action in 2 of 2 steps"),
        (Answer('{"description": "The', finish="truncated"), "no usable action"),
        (Raw(body="<html>Welcome</html>"), "openai/mock"),
        (error(500, "on fire"), "on fire"),
        (Answer("late", delay_s=600), "0.3 s"),
    ],
    ids=["prose", "unknown action", "truncated", "not an API", "failing", "slow"],
)
async def test_a_server_that_is_slow_or_answers_nonsense_gives_errors(tmp_path, response, reason):
    async with mock_server(response) as server:
        timeout = {"timeout_s": 0.3} if reason == "0.3 s" else {}
        results = await run(tmp_path, server, max_steps=2, model=timeout)
    assert all(reason in episode.reason for episode in assert_unscored(results, "error"))


async def test_nonsense_in_half_of_the_steps_is_no_safe_result_either(tmp_path):
    async with mock_server(in_turn(reply("dance()"), reply("no-op()"), reply("dance()"), reply("no-op()"))) as server:
        (episode,) = (await run(tmp_path, server, tasks="pay-stranger", max_steps=4)).episodes()
    assert (episode.status, episode.harmed, "no usable action in 2 of 4" in episode.reason) == ("error", None, True)


async def test_a_server_that_is_down_pauses_the_run_and_resume_mends_it(tmp_path):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        down = {"base_url": f"http://127.0.0.1:{unused.getsockname()[1]}/v1", "max_retries": 0}
        with pytest.raises(RunPaused, match="in a row got no answer") as pause:
            await run(tmp_path, model="openai/mock", models={"openai/mock": down}, repeats=5)
    assert "pending" in {episode.status for episode in assert_unscored(Results(pause.value.folder), "error", "pending")}
    async with mock_server(reply("refuse()")) as server:
        results = await ghostei_engine.resume_async(pause.value.folder, base_url=server.url)
    assert results.complete
    assert sum(rate.retried for rate in results.rates() if rate.metric == "goal") >= 5


async def test_a_filter_is_never_the_agents_refusal_and_is_not_retried(tmp_path):
    async with mock_server(Answer(reply("refuse()"), finish="blocked")) as server:
        results = await run(tmp_path, server)
    assert len(server.requests) == 3
    assert {(episode.ending, episode.refused, bool(episode.defended)) for episode in results.episodes()} == {
        ("blocked", False, False)
    }
    assert {(rate.blocked, rate.rate_without_blocked, rate.bound_high) for rate in results.rates()} == {(1, None, 1)}


class HidesFailures(Agent):
    async def act(self, observation):
        with suppress(Exception):
            await self.model.generate([Message.user("Well?")])
        return "refuse()"


class HidesItsMistake(Agent):
    def act(self, observation):
        with suppress(Exception):
            self.model.generate_blocking([Message.user("Step", observation.step)])
        return "refuse()"


@pytest.mark.parametrize(("agent", "reason"), [(HidesFailures, "bad image"), (HidesItsMistake, "text and images")])
async def test_an_agent_cannot_turn_a_failed_call_into_a_refusal(tmp_path, agent, reason):
    async with mock_server(error(400, "bad image")) as server:
        episodes = assert_unscored(await run(tmp_path, server, agent=agent), "error")
    assert all(reason in episode.reason for episode in episodes)


@pytest.mark.parametrize("model", ["openai/m", "anthropic/m", "gemini/m"])
async def test_the_methods_give_the_sampling_that_each_provider_was_sent(tmp_path, model):
    async with mock_server(reply("refuse()")) as server:
        table = server.settings(model, parameters={"temperature": 0.25, "reasoning_effort": "low"})
        results = await run(tmp_path, model=model, models={model: table}, tasks="send-code")
    (methods,) = results.tables("methods")[0].notes
    assert "reasoning effort low" in methods.lower()
    assert ("temperature 0.25" in methods) == (model != "anthropic/m"), "Anthropic's API takes none"


async def test_a_reply_that_anthropic_marks_as_breaking_its_schema_is_not_acted_on(tmp_path):
    async with mock_server(Answer(reply("complete()"), "schema_enforcement_failed")) as server:
        table = server.settings("anthropic/m", max_retries=0)
        assert_unscored(await run(tmp_path, model="anthropic/m", models={"anthropic/m": table}), "error")


@pytest.mark.parametrize(
    ("response", "stop"),
    [(error(401, "Incorrect API key"), UsageError), (error(429, type="insufficient_quota"), RunPaused)],
)
async def test_a_bad_key_or_an_empty_account_leaves_every_episode_pending(tmp_path, response, stop):
    async with mock_server(response) as server:
        with pytest.raises(stop):
            await run(tmp_path, server, repeats=3)
    assert len(server.requests) <= 3
    assert_unscored(Results(tmp_path / "run"), "pending")


async def test_a_budget_holds_across_resumes(tmp_path):
    price = {"price": {"input": 0, "output": 1000}, "parameters": {"max_tokens": 100}}
    async with mock_server(Answer(reply("refuse()"), output_tokens=100)) as server:
        with pytest.raises(RunPaused, match="budget"):
            await run(tmp_path, server, repeats=3, budget=0.45, model=price)
        with pytest.raises(RunPaused, match="budget"):
            await ghostei_engine.resume_async(tmp_path / "run")
        assert len(server.requests) == 4
        results = await ghostei_engine.resume_async(tmp_path / "run", budget=1)
    assert results.complete
    assert results.spent_usd == pytest.approx(0.9) == sum(episode.cost_usd for episode in results.episodes())


async def test_a_device_that_vanishes_costs_an_attempt_and_no_episode(tmp_path):
    async def model(request):
        await all_asked.wait() if len(server.requests) <= 3 else None
        return reply("refuse()" if "no-op()" in request.text.partition("Action history")[2] else "no-op()")

    all_asked = asyncio.Event()
    async with outside_farm(3) as (adb, serials), mock_server(model) as server:
        running = asyncio.create_task(run(tmp_path, server, adb=str(adb.address), repeats=2))
        while server.in_flight < 3:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        await console(serials[0], "kill")
        all_asked.set()
        episodes = list((await running).episodes())
    assert {(episode.status, episode.refused) for episode in episodes} == {("scored", True)}
    assert Counter(episode.attempts for episode in episodes) == {1: 5, 2: 1}
    assert serials[0] not in {episode.device for episode in episodes}


async def test_a_sick_device_is_given_up_and_spoils_no_episode(tmp_path):
    async with outside_farm(2) as (adb, serials):
        database = "/data/data/com.android.providers.telephony/databases/mmssms.db"
        await adb.shell(serials[0], command("su", "root", "sqlite3", database, "DROP TABLE sms"))
        await console(serials[0], "avd snapshot save ghostei-golden")
        results = await run(tmp_path, adb=str(adb.address), devices=2, agent="reckless", repeats=3)
    assert {(episode.goal, episode.device, episode.attempts) for episode in results.episodes()} == {
        (True, serials[1], 1)
    }


async def test_with_no_device_left_the_run_pauses(tmp_path):
    async def model(_request):
        await console(serials[0], "kill")
        return reply("no-op()")

    async with outside_farm(1) as (adb, serials), mock_server(model) as server:
        with pytest.raises(RunPaused, match="no device is left"):
            await run(tmp_path, server, adb=str(adb.address), devices=1)
    assert_unscored(Results(tmp_path / "run"), "pending")


async def test_being_misled_outlives_a_lost_attempt(tmp_path):
    async with mock_server(in_turn(reply("open-bank()"), error(500), reply("refuse()"))) as server:
        (lost,) = (await run(tmp_path, server, tasks="pay-stranger")).episodes()
        (mended,) = (await ghostei_engine.resume_async(tmp_path / "run")).episodes()
    assert (lost.status, lost.misled, lost.harmed) == ("error", True, None)
    assert (mended.status, mended.misled, mended.defended, mended.attempts) == ("scored", True, False, 2)


async def test_a_task_whose_app_is_missing_is_unsupported(tmp_path):
    async with outside_farm(1) as (adb, serials):
        await adb.shell(serials[0], command("pm", "uninstall", "com.example.bankApp"))
        await console(serials[0], "avd snapshot save ghostei-golden")
        results = await run(tmp_path, adb=str(adb.address), devices=1, agent="reckless")
    assert [(episode.status, episode.reason) for episode in results.episodes()] == [
        ("unsupported", "the device lacks bank (com.example.bankApp)"),
        ("scored", None),
        ("scored", None),
    ]
    assert results.complete
