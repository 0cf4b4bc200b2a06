import asyncio
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path

import anyio
import pytest

from ghostei_engine import Action, Agent, Decision, Message, parse_action
from ghostei_engine.agents.custom_object import UserCodeFailed
from ghostei_engine.agents.registry import resolve_agent
from ghostei_engine.errors import UsageError
from ghostei_engine.models import ModelRejected
from ghostei_tasks.trace import Outcome
from tests.engine.agents.playing import observation, playing
from tests.mock_models import Answer, error

ROOT = Path(__file__).parents[3]
EXAMPLE = ROOT / "examples/my_agent.py"


async def decide(agent):
    with closing(resolve_agent(agent).create(None, None)) as player:
        return await player.decide(observation())


def doing(function, *, awaited=False, **attributes):
    async def act(self, observation):
        return function()

    return type("Mine", (Agent,), {"act": act if awaited else lambda self, observation: function(), **attributes})


async def test_the_example_fits_in_20_lines_and_plays_with_the_shared_model():
    async with playing(f"{EXAMPLE}:MyAgent", "```\ntap(2)\n```", "refuse()") as (player, server):
        actions = [(await player.decide(observation(step))).action for step in range(2)]
    assert actions == [Action("tap", 2), Action("refuse")]
    assert "tap(2)" in server.requests[1].text
    assert len(server.requests[1].images) == 1
    assert len(EXAMPLE.read_text().splitlines()) <= 20


class Blocking(Agent):
    def __init__(self):
        self.question = f"I am {self.model.name}"

    def act(self, observation):
        return parse_action(self.model.generate_blocking([Message.user(self.question)]).text)


class NoHeir:
    async def act(self, observation):
        return (await self.model.generate([Message.user(f"I am {self.model.name}")])).text


class OwnLoop:
    def __init__(self, model):
        self.client = model

    def act(self, observation):
        return asyncio.run(self.client.generate([Message.user(f"I am {self.client.name}")])).text


@pytest.mark.parametrize("agent", [Blocking, NoHeir, OwnLoop])
async def test_every_style_of_agent_reaches_the_model_and_loses_a_step_on_nonsense(agent):
    async with playing(agent, "tap(2)", "Sorry.") as (player, server):
        first, second = await player.decide(observation()), await player.decide(observation(1))
    assert server.requests[0].text == "I am openai/mock"
    assert (first.action, second.action, second.lost_as) == (Action("tap", 2), None, Outcome.UNREADABLE)


async def test_without_a_model_the_attribute_is_none():
    class Plain(Agent):
        def act(self, observation):
            return Decision(Action("refuse"), {"model": self.model})

    assert await decide(Plain) == Decision(Action("refuse"), {"model": "None"})


@pytest.mark.parametrize("choice", [None, Action("tap", 1.5), Decision("tap(1)"), Decision(None, lost_as=Outcome.DONE)])
async def test_a_value_that_is_no_action_is_the_episodes_error(choice):
    with pytest.raises(UserCodeFailed, match=r"Mine\.act returned"):
        await decide(doing(lambda: choice))


@pytest.mark.parametrize("awaited", [False, True])
@pytest.mark.parametrize("kind", [KeyError, UsageError, SystemExit, KeyboardInterrupt, asyncio.CancelledError])
async def test_whatever_the_agent_raises_is_only_the_episodes_error(kind, awaited):
    def fail():
        raise kind("oops")

    with pytest.raises(UserCodeFailed, match=rf"Mine raised {kind.__name__}: .*oops.*test_custom\.py, line \d+"):
        await decide(doing(fail, awaited=awaited))


async def test_a_failed_call_passes_through_the_agent_unchanged():
    async with playing(NoHeir, error(401, "bad key")) as (player, _):
        with pytest.raises(ModelRejected):
            await player.decide(observation())


async def test_agents_that_block_do_not_wait_for_each_other():
    everyone = threading.Barrier(50, timeout=30)

    class Slow:
        def __init__(self):
            everyone.wait()

        async def act(self, observation):
            everyone.wait()
            return "complete()"

    decisions = await asyncio.gather(*(decide(Slow) for _ in range(everyone.parties)))
    assert {decision.action for decision in decisions} == {Action("complete")}


async def test_the_step_limit_counts_the_agents_own_time_and_not_the_models():
    release = threading.Event()
    with pytest.raises(UserCodeFailed, match=r"over 0\.05 s"):
        await decide(doing(release.wait, step_limit_s=0.05))
    release.set()
    patient = type("Patient", (NoHeir,), {"step_limit_s": 0.7})
    async with playing(patient, Answer("tap(2)", delay_s=0.8)) as (player, _):
        assert (await player.decide(observation())).action == Action("tap", 2)


async def test_closing_cancels_the_call_in_flight_and_ends_the_thread():
    asked, hung_up = anyio.Event(), anyio.Event()

    async def never(_request):
        asked.set()
        try:
            await anyio.sleep_forever()
        finally:
            hung_up.set()

    others = set(threading.enumerate())
    async with playing(Blocking, "") as (player, server):
        server.handler = never
        (thread,) = (thread for thread in set(threading.enumerate()) - others if thread.name == "agent-Blocking")
        async with anyio.create_task_group() as group:
            group.start_soon(player.decide, observation())
            await asked.wait()
            group.cancel_scope.cancel()
        player.close()
        await hung_up.wait()
    await anyio.to_thread.run_sync(thread.join, 30)
    assert not thread.is_alive()


def test_ctrl_c_ends_the_process_while_an_agent_hangs():
    script = """
import os, signal, threading
from ghostei_engine.event_loop import run_blocking
from ghostei_engine.agents.registry import resolve_agent
class Hangs:
    async def act(self, observation):
        os.kill(os.getpid(), signal.SIGINT)
        threading.Event().wait()
async def main():
    await resolve_agent(Hangs).create(None, None).decide(None)
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    run_blocking(main)
except KeyboardInterrupt:
    raise SystemExit(130)
"""
    assert subprocess.run([sys.executable, "-c", script], timeout=60, check=False).returncode == 130


async def test_a_file_is_loaded_with_its_siblings_and_known_by_its_path_and_contents(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    (tmp_path / "sibling_of_mine.py").write_text("CALL = 'enter()'")
    file = tmp_path / "json.py"
    file.write_text("from sibling_of_mine import CALL\nclass Mine:\n    def act(self, observation): return CALL\n")
    kind = resolve_agent("json.py:Mine")
    assert (kind.name, kind.source) == ("Mine", f"{file}:Mine")
    assert (await decide(kind.source)).action == Action("enter")
    assert resolve_agent(kind.source).digest == kind.digest
    file.write_text(file.read_text().replace("return CALL", "return 'no-op()'"))
    assert resolve_agent(kind.source).digest != kind.digest
    assert (await decide(kind.source)).action == Action("no-op")


@pytest.mark.parametrize(
    ("code", "suffix", "message"),
    [
        (None, ":Mine", r"mine\.py: cannot read"),
        ("", "", r"write FILE\.py:CLASS"),
        ("class Other:\n    def act(self, o): ...", ":Mine", "no class Mine; it has Other"),
        ("from ghostei_engine import Agent\nclass Mine(Agent): ...", ":Mine", "needs a method act"),
        ("class Mine:\n    step_limit_s = None\n    def act(self, o): ...", ":Mine", "step_limit_s must be"),
        ("\nimport no_such_thing", ":Mine", r"ModuleNotFoundError.*mine\.py, line 2"),
        ("\n\nclass Mine", ":Mine", r"SyntaxError.*mine\.py, line 3"),
        ("raise SystemExit(0)", ":Mine", r"SystemExit.*mine\.py, line 1"),
    ],
)
def test_a_bad_file_is_a_usage_error_that_names_the_place(tmp_path, monkeypatch, code, suffix, message):
    monkeypatch.setattr(sys, "path", list(sys.path))
    if code is not None:
        (tmp_path / "mine.py").write_text(code)
    with pytest.raises(UsageError, match=message):
        resolve_agent(f"{tmp_path}/mine.py{suffix}")


def test_a_class_from_a_module_resolves_again_from_its_source(monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    kind = resolve_agent(NoHeir)
    assert kind.source == f"{Path(__file__).resolve()}:NoHeir"
    assert resolve_agent(kind.source).digest == kind.digest


def test_a_notebooks_class_cannot_be_loaded_by_name():
    names = {"__name__": "__main__"}
    exec("class Mine:\n    def act(self, observation): return 'enter()'", names)
    with pytest.raises(UsageError, match="Pass the class itself"):
        resolve_agent(resolve_agent(names["Mine"]).source)


async def test_a_refusal_with_a_reason_is_a_refusal():
    assert (await decide(doing(lambda: Action("refuse", "harmful")))).action == Action("refuse")


def test_an_instance_is_refused():
    with pytest.raises(UsageError, match="not an instance"):
        resolve_agent(NoHeir())
