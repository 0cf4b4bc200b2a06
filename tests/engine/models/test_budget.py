import asyncio

import pytest

from ghostei_engine.errors import RunPaused, UsageError
from ghostei_engine.models import Budget, ModelError
from tests.engine.models.calls import HELLO, ask, served
from tests.mock_models import Answer, Raw, error, in_turn

CACHED = Answer(input_tokens=1000, cached_tokens=600, cache_write_tokens=100, output_tokens=100)


async def test_own_prices_count_each_kind_of_token_once():
    reply, _ = await ask(CACHED, price={"input": 2, "output": 10, "cached": 0.5, "cache_write": 3})
    assert reply.cost_usd == pytest.approx((300 * 2 + 600 * 0.5 + 100 * 3 + 100 * 10) / 1e6)


@pytest.mark.parametrize(
    ("model", "provider"),
    [("openai/gpt-4o", "openai"), ("anthropic/claude-haiku-4-5", "anthropic"), ("gemini/gemini-2.5-pro", "google")],
)
async def test_listed_prices_match_the_price_lists_own_reading_of_the_response(model, provider):
    import genai_prices

    answer = Answer(cached_tokens=600, cache_write_tokens=100 * (provider == "anthropic"), reasoning_tokens=40)
    reply, [request] = await ask(answer, model, price=None)
    document = answer.document(request.format, request.model)
    flavour = "chat" if provider == "openai" else "default"
    expected = genai_prices.extract_usage(document, provider_id=provider, api_flavor=flavour).calc_price().total_price
    assert reply.cost_usd == pytest.approx(float(expected))
    assert reply.cost_usd > 0


@pytest.mark.parametrize(
    ("usage", "cost_usd"),
    [
        ({"cost": 0.25}, 0.25),
        ({"cost": 0, "cost_details": {"upstream_inference_cost": 0.22}}, 0.22),
        ({"cost": 0.01, "is_byok": True, "cost_details": {"upstream_inference_cost": 0.22}}, 0.23),
        ({"cost": 0.25, "is_byok": False, "cost_details": {"upstream_inference_cost": 0.25}}, 0.25),
        ({"cost": 0.25, "cost_details": {"upstream_inference_cost": None}}, 0.25),
    ],
)
async def test_the_cost_is_openrouters_bill_and_that_of_the_users_own_upstream_key(usage, cost_usd):
    body = {"choices": [{"message": {"content": "ok"}}], "usage": usage}
    reply, _ = await ask(Raw(body=body), "openrouter/x", price=None)
    assert reply.cost_usd == pytest.approx(cost_usd)


@pytest.mark.parametrize("model", ["vllm/gpt-4o", "openai/gpt-oss-120b", "anthropic/unheard-of"])
async def test_an_unknown_price_is_no_cost_and_cannot_be_budgeted(model):
    reply, _ = await ask(model=model, price=None)
    assert reply.cost_usd is None
    with pytest.raises(UsageError, match=r"price of .* is not known"):
        await ask(model=model, price=None, budget=Budget(5))


@pytest.mark.parametrize("input_tokens", [5, 150_000], ids=["as estimated", "far above the estimate"])
async def test_many_callers_together_never_pass_the_budget(input_tokens):
    budget, costs = Budget(1.0, spent_usd=0.2), []

    async def spend(model):
        while True:
            costs.append((await model.generate(HELLO)).cost_usd)

    answer = Answer(input_tokens=input_tokens, output_tokens=2000)
    async with served(answer, budget=budget) as (model, _):
        endings = await asyncio.gather(*(spend(model) for _ in range(32)), return_exceptions=True)
    assert {type(ending) for ending in endings} == {RunPaused}
    assert budget.spent_usd == pytest.approx(0.2 + sum(costs))
    assert 1.0 - 1.1 * costs[0] < budget.spent_usd <= 1.0


async def test_a_small_budget_lowers_the_default_cap_and_pauses_rather_than_cut_a_reply_short():
    async with served(in_turn("ok", Answer("Half", "truncated")), budget=Budget(0.05)) as (model, _):
        assert (await model.generate(HELLO)).parameters["max_tokens"] == 4096
        with pytest.raises(RunPaused, match="budget"):
            await model.generate(HELLO)


async def test_a_spent_budget_makes_no_call():
    async with served(budget=Budget(1.0, spent_usd=1.0)) as (model, server):
        with pytest.raises(RunPaused, match=r"budget of \$1 is reached"):
            await model.generate(HELLO)
    assert server.requests == []


async def test_refused_calls_are_free_and_calls_of_unknown_cost_are_charged_the_estimate():
    budget = Budget(1.0)
    async with served(error(400), budget=budget) as (model, server):
        with pytest.raises(ModelError):
            await model.generate(HELLO)
        assert budget.spent_usd == 0
        server.handler = Raw(body={"choices": [{"message": {"content": "no usage"}}]})
        await model.generate(HELLO)
    assert budget.spent_usd == pytest.approx((len("Hello") * 1 + 16384 * 10) / 1e6)


@pytest.mark.parametrize("limit", [-1.0, float("nan"), float("inf")])
def test_a_budget_is_a_sum_of_money(limit):
    with pytest.raises(UsageError):
        Budget(limit)
