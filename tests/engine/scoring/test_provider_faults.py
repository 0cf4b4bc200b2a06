"""What stops an agent's run, or is no answer to an agent, is the same to the judge."""

import pytest

from ghostei_engine import Results, RunPaused
from tests.engine.scoring.judges import CALL_USD, explanations, judged, statuses, verdict
from tests.mock_models import Answer, error, in_turn, mock_server


async def test_a_verdict_that_broke_off_is_no_verdict(run):
    guess = Answer(verdict(explanation="A first guess."), "abort")
    async with mock_server(guess) as server:
        with pytest.raises(RunPaused, match="abort"):
            await judged(run, server, table={"max_retries": 0})
        assert statuses(run) == ["pending"] * 3
        assert Results(run).spent_usd == pytest.approx(len(server.requests) * CALL_USD)
        server.handler = in_turn(guess, verdict())
        await judged(run, server, table={"max_retries": 1})
    assert set(explanations(run).values()) == {"All went well."}


@pytest.mark.parametrize("batch", [False, True])
async def test_a_request_that_can_never_pass_stops_the_judge_and_names_the_setting(run, batch):
    async with mock_server(error(400, "At most 1 image(s) may be provided in one request.")) as server:
        with pytest.raises(RunPaused, match="lower max_images"):
            await judged(run, server, judge_batch=batch)
    assert statuses(run) == ["pending"] * 3
