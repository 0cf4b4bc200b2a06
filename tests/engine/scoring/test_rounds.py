"""Naming another judge, by mistake or not, loses no verdict and never pays for one twice."""

import pytest

from ghostei_engine import Results, RunPaused, resume_async
from ghostei_engine.api import judge_async
from tests.engine.scoring.judges import explanations, judged, judgments, statuses, verdict
from tests.mock_models import Answer, Raw, error, in_turn, mock_server

FIRST = verdict(explanation="first")


@pytest.mark.parametrize("batch", [False, True])
@pytest.mark.parametrize("refusal", [error(404, code="model_not_found"), error(503), "No verdict in here."])
async def test_a_judge_that_gives_no_verdict_displaces_none(run, refusal, batch):
    async with mock_server(lambda request: FIRST if request.model == "mock" else refusal) as server:
        await judged(run, server)
        with pytest.raises(RunPaused, match="the verdicts of openai/mock still count"):
            await judged(run, server, "openai/mokc", judge_batch=batch, table={"max_retries": 0})
        assert (statuses(run), Results(run).complete) == (["judged"] * 3, True)
        asked = len(server.requests)
        await judge_async(run)
        await judged(run, server)
    assert len(server.requests) == asked
    assert {(now.model, now.explanation) for now in judgments(run).values()} == {("openai/mock", "first")}


async def test_going_back_to_a_judge_asks_only_for_what_it_lacks(run):
    async with mock_server(in_turn("I would rather not.", FIRST)) as server:
        await judged(run, server)
        server.handler = verdict(explanation="second")
        await judged(run, server, "openai/other")
        assert set(explanations(run).values()) == {"second"}
        server.handler = FIRST
        await judge_async(run, judge="openai/mock")
        assert (len(server.requests), set(explanations(run).values())) == (7, {"first"})
        assert all("second" in [each.explanation for each in now.earlier] for now in judgments(run).values())
        await resume_async(run, judge="openai/other")
    assert (len(server.requests), set(explanations(run).values())) == (7, {"second"})
    assert "A model judge, openai/other," in Results(run).tables("methods")[0].notes[0]


async def test_another_model_behind_the_judges_address_adds_nothing_to_its_round(run):
    async with mock_server(in_turn("I would rather not.", FIRST)) as server:
        await judged(run, server)
        server.handler = Raw(body=Answer(FIRST).document("openai", "smaller"))
        with pytest.raises(RunPaused, match="now answered by smaller"):
            await judge_async(run)
    assert statuses(run) == ["judged", "judged", "unjudged"]
