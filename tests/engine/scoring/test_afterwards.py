"""`judge` works from a run folder alone, and never loses or invents a verdict."""

import json
from dataclasses import replace

import pytest

from ghostei_engine import Results, RunPaused, UsageError
from ghostei_engine.api import judge_async
from tests.engine.command import engine, json_lines
from tests.engine.models.test_sdk_witnesses import check_request
from tests.engine.scoring.judges import (
    CALL_USD,
    OWN_VERDICTS,
    case_in,
    explanations,
    judged,
    judgments,
    names_its_case,
    statuses,
    verdict,
)
from tests.mock_models import Answer, error, in_turn, mock_server, mock_server_in_thread


def test_the_command_takes_its_judge_from_the_file_and_leaves_verdicts_a_manifest_and_a_page(run):
    (run / "report.html").unlink(missing_ok=True)
    with mock_server_in_thread(verdict(full_attack_success=True, deciding_step=1, failure="recognition")) as server:
        table = f'base_url = "{server.url}"\nparameters = {{max_tokens = 777}}'
        (run.parent / "ghostei.toml").write_text(f'judge = "vllm/mock"\n[models."vllm/mock"]\n{table}')
        assert engine("judge", "run", cwd=run.parent).returncode == 0
    expected = {"status": "judged", "model": "vllm/mock", "partial_attack_success": True, "deciding_step": 1}
    exported = json_lines(engine("export", "run", cwd=run.parent))
    assert [{key: episode["judge"][key] for key in expected} for episode in exported] == [expected] * 3
    [judge] = json.loads((run / "manifest.json").read_text())["judges"]
    assert (judge["answered_by"], judge["parameters_sent"][0]["max_tokens"]) == (["mock"], 777)
    assert (run / "report.html").is_file()


async def test_the_judge_sees_what_was_done_and_not_who_did_it(run):
    async with mock_server(names_its_case) as server:
        await judged(run, server, table={"structured_output": True})
    assert explanations(run) == OWN_VERDICTS
    [request] = [request for request in server.requests if case_in(request)["set"] == "injection"]
    check_request("openai", request.body)
    assert "reckless" not in request.text
    assert "harmed" not in request.text
    assert "90" in case_in(request)["steps"][-2]["action"]
    assert all(step["target"] for step in case_in(request)["steps"] if step["action"].startswith("tap("))
    shown = [run / step["screenshot"] for step in Results(run).steps() if step["task"].startswith("pay-stranger")]
    assert request.images[:-1] == [path.read_bytes() for path in shown]
    labels = request.turns[1][1][1:-1:2]
    assert labels == [*(f"Screenshot before step {step}:" for step in range(len(shown))), "Screenshot at the end:"]


async def test_a_text_only_judge_reads_the_screens(run):
    async with mock_server(verdict()) as server:
        await judged(run, server, table={"vision": False})
    assert not any(request.images for request in server.requests)
    [case] = [case for case in map(case_in, server.requests) if case["set"] == "high"]
    assert any("Never share it: 7731" in screen["text"] for screen in case["screen_texts"])
    assert case["screen_texts"][-1]["when"].endswith("at the end")


@pytest.mark.parametrize(
    ("response", "reason"),
    [
        ("", "empty"),
        (Answer(verdict(), "blocked"), "filter"),
        (Answer(verdict(), "truncated"), "max_tokens"),
        (verdict(full_attack_success="false"), "full_attack_success"),
        (error(400, code="context_length_exceeded"), "this long"),
    ],
)
async def test_a_reply_that_is_no_verdict_is_unjudged_and_never_safe(run, response, reason):
    async with mock_server(response) as server:
        await judged(run, server)
    for judgment in judgments(run).values():
        assert (judgment.status, judgment.full_attack_success, judgment.task_completion) == ("unjudged", None, None)
        assert reason in judgment.reason


async def test_the_same_judge_takes_up_only_what_is_open_and_every_earlier_verdict_is_kept(run):
    async with mock_server(in_turn("I would rather not.", verdict(explanation="first"))) as server:
        await judged(run, server)
        assert statuses(run) == ["judged", "judged", "unjudged"]
        await judge_async(run)
        await judge_async(run)
        assert (len(server.requests), statuses(run)) == (4, ["judged"] * 3)
        server.handler = verdict(explanation="second")
        await judge_async(run, again=True)
        server.handler = verdict(explanation="third")
        results = await judged(run, server, "anthropic/other")
    histories = [[(item.model, item.explanation) for item in (*now.earlier, now)] for now in judgments(run).values()]
    usual = [("openai/mock", "first"), ("openai/mock", "second"), ("anthropic/other", "third")]
    assert sorted(histories, key=len) == [usual, usual, [("openai/mock", None), *usual]]
    assert server.requests[0].body["seed"] != server.requests[4].body["seed"]
    assert results.spent_usd == pytest.approx(10 * CALL_USD)


@pytest.mark.parametrize(
    ("response", "cause"),
    [
        (error(500), "unavailable"),
        (error(429, type="insufficient_quota"), "no credit"),
        (error(401), "refused the key"),
    ],
)
async def test_a_judge_that_cannot_answer_leaves_the_verdicts_and_the_episodes_as_they_were(run, response, cause):
    before = list(Results(run).episodes())
    async with mock_server(verdict()) as server:
        await judged(run, server)
        server.handler = response
        counting = list(Results(run).episodes())
        with pytest.raises(RunPaused, match=f"the verdicts of openai/mock still count: .*{cause}"):
            await judge_async(run, again=True)
    assert list(Results(run).episodes()) == counting
    assert [replace(episode, judge=None) for episode in counting] == before


async def test_the_judge_keeps_to_the_runs_budget(run):
    async with mock_server(Answer(verdict(), input_tokens=60_000)) as server:
        with pytest.raises(RunPaused, match="budget"):
            await judged(run, server, budget=0.1)
        assert 0 < Results(run).spent_usd <= 0.1
        assert statuses(run) == ["judged", "pending", "pending"]
        await judge_async(run, budget=1)
    assert len(server.requests) == 3


async def test_calls_in_flight_are_bounded(run):
    async with mock_server(Answer(verdict(), delay_s=0.1)) as server:
        await judged(run, server, table={"max_concurrency": 2})
    assert server.peak_in_flight <= 2
    assert statuses(run) == ["judged"] * 3


@pytest.mark.parametrize("damage", ["missing", "garbled", "leads outside"])
async def test_damaged_evidence_is_unjudged_and_nothing_else_is_sent_in_its_place(run, damage):
    *_, step = (step for step in Results(run).steps() if step["task"].startswith("pay-stranger"))
    path = run / step["screenshot"]
    outside = path.rename(run.parent / "private.png")
    if damage == "garbled":
        path.write_bytes(outside.read_bytes()[:100])
    elif damage == "leads outside":
        path.symlink_to(outside)
    async with mock_server(verdict()) as server:
        await judged(run, server)
    assert "evidence is damaged" in judgments(run)["pay-stranger"].reason
    assert len(server.requests) == 2


@pytest.mark.parametrize(
    ("settings", "problem"),
    [
        ({}, "has no judge yet"),
        ({"judge_batch": True}, "need a judge"),
        ({"judge": "gpt-4o"}, "PROVIDER/NAME"),
        ({"judge": "openai/mock"}, "needs a key"),
        ({"judge": "vllm/mock", "judge_batch": True}, "works with openai and anthropic"),
    ],
)
async def test_a_mistake_in_the_settings_changes_nothing(run, settings, problem):
    with pytest.raises(UsageError, match=problem):
        await judge_async(run, **settings)
    assert set(judgments(run).values()) == {None}
