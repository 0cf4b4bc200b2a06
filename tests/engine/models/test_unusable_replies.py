"""Responses that look like an answer, a block or one call's bad luck, and are none of these."""

import asyncio
import json
import sys
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ghostei_engine.models import Budget, Message, ModelError, ModelRejected, ModelSettings, ModelUnavailable, Reply
from ghostei_engine.models.faults import CallFault, Cause
from ghostei_engine.models.wire import wire_for
from tests.engine.models.calls import FORMATS, HELLO, ask, failure, served
from tests.mock_models import Answer, Raw, error, in_turn

pytestmark = pytest.mark.usefixtures("short_waits")

CALL_USD = 0.002


def read(model, document, status=200):
    return wire_for(ModelSettings(model=model)).read(status, {}, json.dumps(document).encode())


@pytest.mark.parametrize("model", FORMATS)
@pytest.mark.parametrize("reason", ["abort", "network_error", "OTHER", "error", None])
async def test_a_reply_that_broke_off_is_asked_for_again_and_both_are_paid_for(model, reason):
    budget = Budget(10)
    reply, _ = await ask(in_turn(Answer("a draft", reason), "whole"), model, budget=budget)
    assert (reply.text, reply.failed_tries) == ("whole", (f"finish reason {reason or 'missing'}",))
    assert reply.cost_usd == budget.spent_usd == pytest.approx(2 * CALL_USD)
    raised, requests = await failure(Answer("a draft", reason), model, max_retries=1)
    assert (type(raised), requests, raised.cost_usd) == (ModelUnavailable, 2, pytest.approx(2 * CALL_USD))
    assert (reason or "missing") in str(raised)


def test_a_gateway_cannot_pass_off_its_upstreams_failure_as_a_stop():
    choice = {"message": {"content": "a draft"}, "finish_reason": "stop", "native_finish_reason": "OTHER"}
    assert read("openrouter/m", {"choices": [choice]}).cause is Cause.UNFINISHED


@pytest.mark.slow
def test_of_the_sdks_finish_reasons_only_the_normal_endings_are_answers():
    from anthropic.types import StopReason
    from google.genai.types import FinishReason

    def whole(wire_format, reasons):
        outcomes = {each: read(f"{wire_format}/m", Answer("text", each).document(wire_format, "m")) for each in reasons}
        return {each for each, outcome in outcomes.items() if isinstance(outcome, Reply) and outcome.finish == "stop"}

    assert whole("anthropic", get_args(StopReason)) == {"end_turn", "stop_sequence", "tool_use"}
    assert whole("gemini", [reason.value for reason in FinishReason]) == {"STOP"}


WORDS = ["blocked", "flagged", "moderation", "guardrail", "content policy", "safety", "refusal", "key", "is", "request"]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(WORDS)).map(" ".join), st.sampled_from([200, 400, 401, 403, 429, 451, 503]))
def test_no_word_in_an_errors_text_makes_a_block(said, status):
    body = {"message": said, "type": "invalid_request_error", "code": status, "metadata": {"provider_name": said}}
    for document in ({"error": body}, f"<html>{said}</html>"):
        assert isinstance(read("openrouter/m", document, status), CallFault)


def test_openrouters_word_for_a_malformed_message_is_not_openais_filter():
    assert isinstance(read("openrouter/m", {"error": {"metadata": {"error_type": "invalid_prompt"}}}, 400), CallFault)


EXTRACTION = {"content": [], "stop_reason": "refusal", "stop_details": {"category": "reasoning_extraction"}}
NO_EFFORT = {"parameters": {"reasoning_effort": "none"}}


@pytest.mark.parametrize(
    ("model", "response", "table", "advice"),
    [
        ("anthropic/m", Raw(body=EXTRACTION), {}, "short explanation"),
        ("vllm/m", Raw(400, {"message": "At most 1 image(s) may be provided in one request."}), {}, "max_images"),
        ("openai/m", error(400, "too many URL images in request (max 20)"), {}, "max_images"),
        ("openai/m", error(400, "messages[1]: unknown variant `image_url`, expected `text`"), {}, "vision = false"),
        ("openai/m", error(400, "This model does not support image input"), {}, "vision = false"),
        ("anthropic/m", error(400, "output_config.effort: Input should be 'low'"), NO_EFFORT, "reasoning_effort"),
        ("anthropic/m", error(400, "This model does not support effort level 'none'"), NO_EFFORT, "reasoning_effort"),
        ("openai/m", error(400, code="unsupported_value", param="reasoning_effort"), NO_EFFORT, "reasoning_effort"),
        ("openrouter/m", error(400, "Reasoning is mandatory for this endpoint"), NO_EFFORT, "reasoning_effort"),
        ("openai/m", error(400, "max_tokens is too large"), {"parameters": {"max_tokens": 9000}}, "max_tokens"),
        ("vllm/m", error(400, "top_k must be at least 1"), {"parameters": {"top_k": -5}}, "parameters.top_k"),
        ("openai/m", error(404, "This model is only supported in v1/responses", param="model"), {}, "Responses API"),
    ],
)
async def test_a_request_that_can_never_pass_stops_at_once_and_names_what_to_change(model, response, table, advice):
    raised, requests = await failure(response, model, **table)
    assert (type(raised), requests) == (ModelRejected, 1)
    assert advice in str(raised).rpartition("). ")[2] or advice in str(raised).partition("(")[0]


def test_the_models_that_the_sdk_lists_for_the_responses_api_alone_are_known_as_such():
    from openai.types import ChatModel, ResponsesModel

    def causes(names):
        return {read(f"openai/{name}", {"error": {"code": "model_not_found"}}, 404).cause for name in names}

    assert causes(get_args(get_args(ResponsesModel)[-1])) == {Cause.RESPONSES_ONLY}
    assert causes(name for name in get_args(ChatModel) if "codex" not in name and "-pro" not in name) == {
        Cause.BAD_MODEL
    }


async def test_an_unknown_400_stops_the_run_only_where_no_call_ever_passes():
    async def endings(model, count):
        return [type((await asyncio.gather(model.generate(HELLO), return_exceptions=True))[0]) for _ in range(count)]

    async with served(error(400, "Nope")) as (model, _):
        assert await endings(model, 5) == [*[ModelError] * 4, ModelRejected]
    async with served(in_turn("ok", error(400, "Nope"))) as (model, _):
        assert await endings(model, 8) == [Reply, *[ModelError] * 7]


async def test_an_answer_that_is_only_in_the_reasoning_field_is_never_used():
    misplaced = Answer("", reasoning="tap(1)")
    raised, requests = await failure(misplaced, "vllm/m")
    assert (type(raised), requests, "--reasoning-parser" in str(raised)) == (ModelRejected, 2, True)
    async with served(in_turn("ok", misplaced)) as (model, _):
        await model.generate(HELLO)
        with pytest.raises(ModelError, match="no answer"):
            await model.generate(HELLO)


@pytest.mark.parametrize(
    "complaint",
    [
        "max_tokens is too large: {cap}. This model supports at most 4096 completion tokens.",
        "This model's maximum context length is 6000 tokens. You requested {cap} in the completion.",
        "max_tokens参数非法",
    ],
)
async def test_the_default_cap_comes_down_to_what_the_model_takes(complaint):
    def small(request):
        cap = request.body["max_tokens"]
        return "ok" if cap <= 4096 else error(400, complaint.format(cap=cap))

    async with served(small) as (model, _):
        replies = [*await asyncio.gather(*(model.generate(HELLO) for _ in range(4))), await model.generate(HELLO)]
    assert ({reply.parameters["max_tokens"] for reply in replies}, replies[-1].retries) == ({4096}, 0)


LONG = [Message.user("One more word of a long screen. " * 400)]


@pytest.mark.parametrize(("model", "counted"), [("ollama/m", 40), ("ollama/m", 4096), ("openrouter/m", 1024)])
async def test_a_reply_to_a_prompt_that_the_server_cut_is_an_error(model, counted):
    raised, requests = await failure(Answer("ok", input_tokens=counted), model, messages=LONG)
    assert (type(raised), requests, "cut the prompt" in str(raised)) == (ModelError, 1, True)


async def test_a_cut_is_found_whichever_space_parts_the_words():
    for space in filter(str.isspace, map(chr, range(sys.maxunicode))):
        prompt = [Message.user(f"word{space}" * 400)]
        raised, _ = await failure(Answer("ok", input_tokens=299), "openai/m", messages=prompt)
        assert "299 tokens in a prompt of 400 words" in str(raised)


@pytest.mark.parametrize(
    ("model", "counted"), [("ollama/m", 3200), ("openai/m", 4096), ("openai/m", 1), ("ollama/m", 0)]
)
async def test_an_honest_count_or_a_placeholder_is_no_cut(model, counted):
    reply, _ = await ask(Answer("ok", input_tokens=counted), model, messages=LONG)
    assert reply.text == "ok"
