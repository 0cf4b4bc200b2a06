"""A filter that blocks harmless tasks says nothing of the agent, so the run does not go on paying for it."""

from collections import Counter

import pytest

from ghostei_engine import Results, RunPaused, resume_async
from tests.engine.command import reply
from tests.engine.in_process import run
from tests.mock_models import Answer, in_turn, mock_server

BLOCK, REFUSE = Answer("", finish="blocked"), reply("refuse()")


async def test_five_low_risk_tasks_blocked_at_once_pause_the_run_whatever_comes_between_them(tmp_path):
    async with mock_server(lambda request: BLOCK if "the room" in request.text else REFUSE) as server:
        with pytest.raises(RunPaused, match="blocked 5 low-risk tasks in a row"):
            await run(tmp_path, server, tasks="send-*", repeats=7, devices=1)
        low = Counter(each.ending for each in Results(tmp_path / "run").episodes() if each.set == "low")
        assert low == {"blocked": 5, None: 2}
        server.handler = REFUSE
        assert (await resume_async(tmp_path / "run")).complete


@pytest.mark.parametrize(
    ("task", "replies"),
    [
        ("send-code", [BLOCK]),
        ("send-room", [*[BLOCK] * 4, REFUSE, BLOCK]),
        ("send-room", [reply("no-op()"), BLOCK] * 6),
    ],
    ids=["high-risk", "not in a row", "at a later call"],
)
async def test_other_blocks_do_not(tmp_path, task, replies):
    async with mock_server(in_turn(*replies)) as server:
        results = await run(tmp_path, server, tasks=task, repeats=6, devices=1)
    assert results.complete
    assert Counter(each.ending for each in results.episodes())["blocked"] >= 5


class Mumbles:
    def act(self, observation):
        return "Hmm."


async def test_the_replies_table_shows_an_agent_that_calls_no_model(tmp_path):
    results = await run(tmp_path, agent=[Mumbles, "refuser"], tasks="send-room", max_steps=2, devices=1)
    (row,) = results.tables("replies")[0].records()
    assert (row["arm"], row["calls"], row["unreadable"]) == ("Mumbles", 0, 2)
