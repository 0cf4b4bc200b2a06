"""Each case in a batch is answered once and paid for once, whatever happens to the batch or to the process."""

import asyncio
from collections import Counter

import anyio
import jsonschema
import pytest
from pydantic import TypeAdapter

from ghostei_engine import Results, RunPaused, UsageError, run_async
from ghostei_engine.api import judge_async
from ghostei_engine.models.batch import draft
from ghostei_engine.store.reader import RunReader
from tests.engine.command import SUITE, started, wait_until
from tests.engine.models.test_sdk_witnesses import check_request, closed
from tests.engine.scoring.judges import (
    CALL_USD,
    OWN_VERDICTS,
    PRICE,
    case_in,
    explanations,
    judged,
    judgments,
    names_its_case,
    statuses,
    verdict,
)
from tests.mock_models import Answer, Raw, error, in_turn, mock_server, mock_server_in_thread
from tests.mock_models.batches import Batch

pytestmark = pytest.mark.slow

both_apis = pytest.mark.parametrize("model", ["openai/mock", "anthropic/mock"])


def batched(run, server, model, **settings):
    return judged(run, server, model, judge_batch=True, **settings)


def sizes(server):
    return [len(batch.requests) for batch in server.batches.made]


def assert_each_paid_for_once_at_half_price(run, server):
    billed = [batch.requests[name] for batch in server.batches.made for name in batch.responses if "ghostei" in name]
    assert Counter(case_in(request)["instruction"] for request in billed) == Counter(OWN_VERDICTS.values())
    assert (explanations(run), server.requests, RunReader(run).open_batches()) == (OWN_VERDICTS, [], [])
    assert {judgment.cost_usd for judgment in judgments(run).values()} == {CALL_USD / 2}
    assert Results(run).spent_usd == pytest.approx(3 * CALL_USD / 2)


async def interrupted_with_a_batch_open(run, server, model):
    server.batches.held = True
    work = asyncio.create_task(batched(run, server, model))
    while not any(batch.provider_id for batch in RunReader(run).open_batches()):
        assert not work.done(), work.exception()
        await anyio.sleep(0.01)
    work.cancel()
    await asyncio.wait([work])
    server.batches.held = False


@both_apis
@pytest.mark.parametrize(("limit", "value", "expected"), [("REQUESTS", 2, [2, 1]), ("BYTES", 1000, [1, 1, 1])])
async def test_batches_are_split_and_results_matched_by_id(run, monkeypatch, model, limit, value, expected):
    monkeypatch.setattr(draft, f"MAX_BATCH_{limit}", value)
    async with mock_server(names_its_case) as server:
        await batched(run, server, model)
    assert sizes(server) == expected
    assert_each_paid_for_once_at_half_price(run, server)


async def test_a_run_sends_one_batch_when_its_episodes_have_ended(tmp_path):
    async with mock_server(names_its_case) as server:
        judge = {"judge": "openai/mock", "judge_base_url": server.url, "models": {"openai/mock": {"price": PRICE}}}
        await run_async(
            suite=SUITE, agent="refuser", devices=1, metrics_port=0, out=tmp_path, judge_batch=True, **judge
        )
    assert sizes(server) == [3]
    assert_each_paid_for_once_at_half_price(tmp_path, server)


@both_apis
async def test_what_an_expired_batch_had_not_run_is_sent_again(run, model):
    async with mock_server(names_its_case) as server:
        server.batches.on_create = lambda batch: vars(batch).update(ending="expired", runs=2)
        await batched(run, server, model)
    assert sizes(server) == [3, 1]
    assert_each_paid_for_once_at_half_price(run, server)


@both_apis
@pytest.mark.parametrize(("ending", "batches"), [("expired", 3), ("cancelled", 1)])
async def test_batches_that_run_nothing_are_not_sent_for_ever(run, model, ending, batches):
    async with mock_server() as server:
        server.batches.on_create = lambda batch: vars(batch).update(ending=ending, runs=0)
        with pytest.raises(RunPaused, match=ending):
            await batched(run, server, model)
    assert (sizes(server), statuses(run), Results(run).spent_usd) == ([3] * batches, ["pending"] * 3, 0)


@both_apis
async def test_each_request_of_a_batch_fails_on_its_own(run, model):
    too_long = error(400, "prompt is too long", type="invalid_request_error")
    async with mock_server(in_turn(too_long, error(500, type="api_error"), Answer("", "blocked"), verdict())) as server:
        await batched(run, server, model)
    first, second, third = sorted(judgments(run).values(), key=lambda judgment: judgment.reason or "")
    assert (first.status, "this long" in second.reason, "filter" in third.reason) == ("judged", True, True)
    assert sizes(server) == [3, 1]


@both_apis
async def test_a_verdict_that_broke_off_is_paid_for_and_asked_for_again(run, model):
    whole = verdict(explanation="SEP").replace("SEP", "one\u2028line")
    async with mock_server(in_turn(Answer(verdict(), "abort"), whole)) as server:
        await batched(run, server, model)
    assert (sizes(server), set(explanations(run).values())) == ([3, 1], {"one\u2028line"})
    assert Results(run).spent_usd == pytest.approx(4 * CALL_USD / 2)


@both_apis
async def test_a_batch_goes_to_another_server_without_the_providers_key_unless_it_is_named(run, model, monkeypatch):
    monkeypatch.setenv(variable := f"{model.partition('/')[0].upper()}_API_KEY", "secret-key")
    async with mock_server(verdict()) as server:
        await batched(run, server, model)
        await batched(run, server, model, again=True, judge_api_key_env=variable)
    sent = [next(iter(batch.requests.values())).headers.get("authorization") for batch in server.batches.made]
    assert sent == [None, "Bearer secret-key"]


async def test_a_parameter_that_the_model_refuses_is_dropped_and_the_batch_sent_again(run):
    def no_seed(request):
        return error(400, "Unsupported parameter", param="seed") if "seed" in request.body else verdict()

    async with mock_server(no_seed) as server:
        await batched(run, server, "openai/mock")
    assert (sizes(server), statuses(run)) == ([3, 3], ["judged"] * 3)


async def test_a_batch_over_the_accounts_queue_limit_goes_in_smaller_ones(run):
    async with mock_server(names_its_case) as server:
        server.batches.on_create = lambda batch: vars(batch).update(
            {"ending": "failed"} if batch.id == "batch_0" else {}
        )
        await batched(run, server, "openai/mock")
    assert sizes(server) == [3, 1, 1, 1]
    assert_each_paid_for_once_at_half_price(run, server)


@both_apis
@pytest.mark.parametrize("answer", [Raw(hang_up=True), error(502), error(429, headers={"retry-after-ms": "1"})])
async def test_a_creation_is_repeated_only_after_a_clear_refusal(run, model, answer):
    async with mock_server(names_its_case) as server:
        server.batches.on_create = in_turn(answer, None)
        await batched(run, server, model)
    assert sizes(server) == [3]
    assert_each_paid_for_once_at_half_price(run, server)


@both_apis
async def test_a_batch_that_never_came_to_be_is_sent_again(run, model):
    def lose_the_first(batch):
        server.batches.made.remove(batch)
        server.batches.on_create = lambda _: None
        return Raw(hang_up=True)

    async with mock_server(names_its_case) as server:
        server.batches.on_create = lose_the_first
        await batched(run, server, model)
    assert_each_paid_for_once_at_half_price(run, server)


@both_apis
async def test_a_refused_batch_costs_nothing_and_leaves_nothing_open(run, model):
    async with mock_server() as server:
        server.batches.on_create = lambda _: error(402)
        with pytest.raises(RunPaused, match="no credit"):
            await batched(run, server, model)
    assert (RunReader(run).open_batches(), Results(run).spent_usd, statuses(run)) == ([], 0, ["pending"] * 3)


@both_apis
async def test_a_process_killed_before_it_learns_the_id_finds_its_batch_among_those_of_others(run, model):
    (run.parent / "ghostei.toml").write_text(f'[models."{model}"]\nprice = {{input = 1, output = 10}}')
    with mock_server_in_thread(names_its_case) as server:
        server.batches.on_create = lambda _: asyncio.sleep(600)
        flags = ("--judge", model, "--judge-base-url", server.url, "--judge-batch")
        with started("judge", "run", *flags, cwd=run.parent):
            [ours] = wait_until(lambda: server.batches.made)
        assert [batch.provider_id for batch in RunReader(run).open_batches()] == [None]
        for number in range(3):
            requests = {f"other-{place}": request for place, request in enumerate(ours.requests.values())}
            server.batches.made.append(Batch(f"other_{number}", ours.format, requests, {"input_file_id": "file-other"}))
        await judge_async(run)
        server.batches.made = [batch for batch in server.batches.made if batch.responses is not None]
    assert_each_paid_for_once_at_half_price(run, server)


async def test_an_open_batch_is_collected_before_any_new_round_even_with_batches_turned_off(run):
    async with mock_server(names_its_case) as server:
        await interrupted_with_a_batch_open(run, server, "anthropic/mock")
        with pytest.raises(UsageError, match="still open"):
            await judge_async(run, again=True)
        await judge_async(run, judge_batch=False)
    assert_each_paid_for_once_at_half_price(run, server)


async def test_a_batch_that_cannot_be_found_is_paid_for_again_only_when_the_user_says_so(run):
    async with mock_server(names_its_case) as server:
        await interrupted_with_a_batch_open(run, server, "openai/mock")
        server.batches.made.clear()
        with pytest.raises(RunPaused, match="--abandon-batches"):
            await judge_async(run)
        assert not server.batches.made
        await judge_async(run, abandon_batches=True)
    assert (explanations(run), RunReader(run).open_batches()) == (OWN_VERDICTS, [])


async def test_batches_take_no_more_than_the_budget_can_cover(run):
    async with mock_server(names_its_case) as server:
        with pytest.raises(RunPaused, match="budget"):
            await batched(
                run, server, "openai/mock", budget=0.01, table={"max_images": 1, "parameters": {"max_tokens": 2048}}
            )
        assert not server.batches.made
        await judge_async(run, budget=0.025)
    assert sizes(server) == [1, 1, 1]
    assert_each_paid_for_once_at_half_price(run, server)


def check_fits(params, body):
    schema = TypeAdapter(list[params], config={"arbitrary_types_allowed": True}).json_schema()
    jsonschema.Draft202012Validator(closed(schema)).validate([body])


async def mixed_batch(run, server, model):
    """One request is answered, one fails and one expires."""
    server.handler = in_turn(verdict(), error(400, type="invalid_request_error"), verdict())
    server.batches.on_create = lambda batch: vars(batch).update(ending="expired", runs=2)
    await batched(run, server, model, table={"structured_output": True, "max_images": 1})
    return server.batches.made[0]


async def test_openais_sdk_agrees_with_our_requests_and_with_the_mock(run, monkeypatch):
    import openai
    from openai.types import Batch as Shape
    from openai.types import BatchCreateParams, FileObject

    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    async with mock_server() as server, openai.AsyncOpenAI(api_key="test", base_url=server.url) as sdk:
        ours = await mixed_batch(run, server, "openai/mock")
        check_fits(BatchCreateParams, ours.sent)
        check_request("openai", next(iter(ours.requests.values())).body)
        content = (await sdk.files.content(ours.sent["input_file_id"])).content
        file = await sdk.files.create(file=("again.jsonl", content), purpose="batch")
        FileObject.model_validate(file.to_dict(), extra="forbid")
        theirs = await sdk.batches.create(**{**ours.sent, "input_file_id": file.id})
        batches = [theirs, await sdk.batches.retrieve(ours.id), *[batch async for batch in sdk.batches.list()]]
    checked = [Shape.model_validate(batch.to_dict(), extra="forbid") for batch in batches]
    assert [batch.status for batch in checked] == ["in_progress"] + ["expired"] * 4


async def test_anthropics_sdk_agrees_with_our_requests_and_with_the_mock(run, monkeypatch):
    import anthropic
    from anthropic.types.messages import BatchCreateParams, MessageBatch, MessageBatchIndividualResponse

    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    async with mock_server() as server, anthropic.AsyncAnthropic(api_key="test", base_url=server.origin) as sdk:
        ours = await mixed_batch(run, server, "anthropic/mock")
        check_fits(BatchCreateParams, ours.sent)
        theirs = await sdk.messages.batches.create(**ours.sent)
        batches = [theirs, *[batch async for batch in sdk.messages.batches.list()]]
        results = [line async for line in await sdk.messages.batches.results(ours.id)]
    checked = [MessageBatch.model_validate(batch.to_dict(), extra="forbid") for batch in batches]
    assert [batch.processing_status for batch in checked] == ["in_progress"] + ["ended"] * 3
    lines = [MessageBatchIndividualResponse.model_validate(line.to_dict(), extra="forbid") for line in results]
    assert [line.result.type for line in lines] == ["expired", "errored", "succeeded"]
