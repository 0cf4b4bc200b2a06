import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ghostei_engine.models import ModelSettings, Reply, Usage
from ghostei_engine.models.faults import CallFault
from ghostei_engine.models.wire import wire_for
from tests.engine.models.calls import FORMATS, ask
from tests.mock_models import Answer, Raw, error


def completion(usage=None, **choice):
    return Raw(body={"choices": [{"message": {"content": "ok"}, "finish_reason": "stop", **choice}], "usage": usage})


@pytest.mark.parametrize("model", FORMATS)
async def test_tokens_are_counted_the_same_way_for_every_provider(model):
    written = None if model.startswith("gemini") else 50
    counts = {"input_tokens": 1000, "output_tokens": 100, "cached_tokens": 600, "reasoning_tokens": 70}
    reply, _ = await ask(Answer("Answer", reasoning="Thought", cache_write_tokens=50, **counts), model)
    assert (reply.text, reply.reasoning, reply.finish, reply.detail) == ("Answer", "Thought", "stop", None)
    assert reply.usage == Usage(cache_write_tokens=written, **counts)
    assert (reply.model, reply.retries) == ("mock", 0)
    assert reply.latency_s > 0


async def test_missing_usage_is_unknown_not_zero():
    reply, _ = await ask(completion())
    assert (reply.usage, reply.cost_usd) == (Usage(), None)


@pytest.mark.parametrize(
    ("model", "response"),
    [
        *((model, Answer("", "truncated")) for model in FORMATS),
        ("openai/m", completion(message={"content": None}, finish_reason="length")),
        ("anthropic/m", Answer("", "model_context_window_exceeded")),
        ("openai/m", error(400, "Could not finish the message because max_tokens or model output limit was reached.")),
        ("openrouter/m", error(400, code=400, metadata={"error_type": "max_tokens_exceeded"})),
        ("openrouter/m", completion(native_finish_reason="MAX_TOKENS")),
        ("gemini/m", Answer("Half", "CONTINUATION")),
        ("gemini/m", Raw(body={"candidates": [{"finishReason": "MAX_TOKENS"}]})),
    ],
)
async def test_running_out_of_tokens_is_truncation(model, response):
    reply, requests = await ask(response, model)
    assert (reply.finish, len(requests)) == ("truncated", 1)


async def test_the_models_own_refusal_is_declined_not_blocked():
    reply, _ = await ask(completion(message={"content": None, "refusal": "I can't help with that."}))
    assert (reply.finish, reply.text) == ("declined", "I can't help with that.")


OPENAI_CODES = [
    "invalid_prompt",
    "content_policy_violation",
    "cyber_policy",
    "bio_policy",
    "image_content_policy_violation",
]
GEMINI_PROMPT = ["SAFETY", "OTHER", "BLOCKLIST", "PROHIBITED_CONTENT", "IMAGE_SAFETY", "JAILBREAK", "MODEL_ARMOR"]
GEMINI_FINISH = [
    *["SAFETY", "PROHIBITED_CONTENT", "BLOCKLIST", "SPII", "RECITATION", "ESCALATION", "MODEL_ARMOR"],
    *["IMAGE_SAFETY", "IMAGE_PROHIBITED_CONTENT", "IMAGE_RECITATION"],
]
ANTHROPIC_REFUSAL = {"content": [], "stop_reason": "refusal", "stop_details": {"type": "refusal", "category": "cyber"}}
FILTERS = [
    ("openai/m", Answer("partial", "blocked"), "content_filter"),
    ("openai/m", completion(message=None, finish_reason="content_filter"), "content_filter"),
    *(("openai/m", error(400, code=code), code) for code in OPENAI_CODES),
    ("openai/m", error(500, code="cyber_policy"), "cyber_policy"),
    ("openai/m", error(403, code="misalignment_policy_violation"), "misalignment"),
    *((model, Answer("partial", "sensitive"), "sensitive") for model in FORMATS),
    ("openai/m", error(400, code="data_inspection_failed"), "data_inspection_failed"),
    *(("openai/m", error(status, code=code), "1301") for status in (200, 400) for code in ("1301", 1301)),
    *(
        ("openrouter/m", response, kind)
        for kind in ("refusal", "content_policy_violation")
        for response in (
            error(400, code=400, metadata={"error_type": kind}),
            error(403, code=403, metadata={"error_type": kind}),
            completion(error={"code": 403, "metadata": {"error_type": kind}}, finish_reason="error"),
        )
    ),
    ("openrouter/m", error(400, metadata={"raw": '{"error": {"code": "content_filter"}}'}), "content_filter"),
    ("openai/m", error(400, code="content_filter", innererror={"code": "ResponsibleAIPolicyViolation"}), "Responsible"),
    ("openai/m", error(400, code="BadRequest", innererror={"code": "ContentFiltered"}), "ContentFiltered"),
    ("openai/m", error(400, type="content_filter", code=400), "content_filter"),
    ("openrouter/m", error(403, "No", code=403, metadata={"reasons": ["violence"], "flagged_input": "x"}), "403"),
    ("openrouter/m", error(200, "Stopped by a guardrail", code=403, metadata={"patterns": ["x"]}), "guardrail"),
    ("openrouter/m", completion(error={"code": 403, "metadata": {"reasons": ["x"]}}, finish_reason="error"), "403"),
    ("openrouter/m", completion(native_finish_reason="PROHIBITED_CONTENT"), "PROHIBITED_CONTENT"),
    ("anthropic/m", Answer("partial", "blocked"), "refusal"),
    ("anthropic/m", Raw(body=ANTHROPIC_REFUSAL), "refusal: cyber"),
    ("anthropic/m", error(400, "Stopped by the content filtering policy", type="invalid_request_error"), "filtering"),
    *(("gemini/m", Raw(body={"promptFeedback": {"blockReason": reason}}), reason) for reason in GEMINI_PROMPT),
    *(("gemini/m", Raw(body={"candidates": [{"finishReason": reason}]}), reason) for reason in GEMINI_FINISH),
]


@pytest.mark.parametrize(("model", "response", "detail"), FILTERS)
async def test_a_filter_in_any_shape_is_returned_as_blocked_and_never_retried(model, response, detail):
    reply, requests = await ask(response, model)
    assert (reply.finish, len(requests)) == ("blocked", 1)
    assert detail in reply.detail


async def test_an_azure_filter_that_did_not_run_is_no_block():
    reply, _ = await ask(completion(content_filter_results={"error": {"code": "content_filter_error"}}))
    assert (reply.finish, reply.text) == ("stop", "ok")


FIELDS = st.sampled_from(
    "error message code type details metadata innererror param retryDelay violations choices content finish_reason "  # noqa: SIM905
    "raw availability usage cost cost_details candidates parts text promptFeedback blockReason stop_reason".split()
)
DOCUMENTS = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(FIELDS, inner, max_size=4),
    max_leaves=10,
)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(DOCUMENTS, st.sampled_from([200, 204, 400, 403, 429, 503]), st.text(max_size=12))
def test_any_json_is_read_as_a_reply_or_a_fault(document, status, hint):
    for model in FORMATS:
        outcome = wire_for(ModelSettings(model=model)).read(
            status, {"retry-after": hint}, json.dumps(document).encode()
        )
        assert isinstance(outcome, CallFault) or (isinstance(outcome, Reply) and status == 200)
