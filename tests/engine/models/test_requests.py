import asyncio
import base64
import json
import random
from types import MappingProxyType

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from structlog.testing import capture_logs

from ghostei_engine.models import Image, Message, ModelError, ModelRejected, open_models
from ghostei_engine.models.body import Base64, Body
from tests.engine.models.calls import FORMATS, HELLO, PRICE, ask, served
from tests.mock_models import Raw, error, mock_server

SCHEMA = {
    "type": "object",
    "properties": {"seed": {"const": None}},
    "required": ["seed"],
    "additionalProperties": False,
}


@pytest.mark.parametrize("model", FORMATS)
async def test_text_and_images_arrive_whole_and_in_order(model):
    large, small = random.Random(0).randbytes(300_001), b"\x00"
    text = 'Quotes ", \\, a NUL \x00, 你好 and 🙂'
    messages = [Message.system("Rules"), Message.user(text, Image(large), "between", Image(small))]
    _, [request] = await ask(model=model, messages=[*messages, Message.assistant("Seen"), Message.user("Next")])
    assert request.turns == [
        ("system", ["Rules"]),
        ("user", [text, large, "between", small]),
        ("assistant", ["Seen"]),
        ("user", ["Next"]),
    ]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.text() | st.binary()))
def test_a_body_is_the_json_of_its_payload_and_knows_its_size(parts):
    async def joined(body):
        return b"".join([chunk async for chunk in body])

    body = Body({"parts": [part if isinstance(part, str) else Base64(Image(part), '"') for part in parts]})
    content = asyncio.run(joined(body))
    expected = [part if isinstance(part, str) else '"' + base64.b64encode(part).decode() for part in parts]
    assert json.loads(content) == {"parts": expected}
    assert len(content) == body.size


async def test_a_large_image_is_never_encoded_all_at_once():
    assert max([len(chunk) async for chunk in Body({"image": Base64(Image(bytes(1_400_000)))})]) < 300_000


async def test_a_lone_surrogate_from_a_screen_does_not_fail_the_call():
    _, [request] = await ask(messages=[Message.user("cut \ud83d")])
    assert request.text == "cut ?"


async def test_an_image_outside_a_user_message_is_refused_not_dropped():
    with pytest.raises(ModelError, match="only a user message"):
        await ask(messages=[Message.system(Image(b"x")), *HELLO])


async def test_anthropics_system_prompt_is_marked_for_caching_and_empty_turns_are_left_out():
    messages = [Message.system("One", "Two"), *HELLO, Message.assistant(""), *HELLO]
    _, [request] = await ask(model="anthropic/mock", messages=messages)
    assert [block.get("cache_control") for block in request.body["system"]] == [None, {"type": "ephemeral"}]
    assert [role for role, _ in request.turns] == ["system", "user", "user"]


PAPER = {"temperature": 0, "top_p": 1, "seed": 5}


@pytest.mark.parametrize(
    ("model", "options", "expected"),
    [
        ("openai/gpt-4o", {}, PAPER | {"max_completion_tokens": 16384}),
        ("openai/o3", {}, {"seed": 5, "max_completion_tokens": 16384}),
        ("openai/gpt-6-luna", {}, {"seed": 5, "max_completion_tokens": 16384}),
        ("openai/Qwen/Qwen3-VL", {}, PAPER | {"max_tokens": 16384}),
        ("ollama/llava", {}, PAPER | {"max_tokens": 16384}),
        ("openrouter/openai/gpt-5.5", {}, {"seed": 5, "max_tokens": 16384}),
        ("vllm/m", {"omit": ["top_p", "seed"]}, {"temperature": 0, "max_tokens": 16384}),
        ("vllm/m", {"parameters": {"seed": 42, "top_k": 3}}, PAPER | {"seed": 42, "top_k": 3, "max_tokens": 16384}),
        ("anthropic/claude-sonnet-5", {}, {"max_tokens": 16384}),
        ("anthropic/claude-haiku-4-5", {"api_version": "2023-06-01"}, {"max_tokens": 16384, "temperature": 0}),
    ],
)
async def test_the_papers_defaults_are_sent_where_the_model_takes_them(model, options, expected):
    reply, [request] = await ask(model=model, seed=2**31 + 5, **options)
    assert reply.parameters == {"model": model.partition("/")[2], **expected}
    assert request.body == {**reply.parameters, "messages": request.body["messages"]}


@pytest.mark.parametrize(
    ("name", "samples"),
    [("2.5-pro", True), ("3.5-flash", True), ("3.5-flash-lite", False), ("3.6-flash", False), ("4-pro", False)],
)
async def test_gemini_gets_its_filters_off_and_sampling_only_where_it_counts(name, samples):
    passed = {"generationConfig": {"mediaResolution": "MEDIA_RESOLUTION_LOW"}}
    _, [request] = await ask(model=f"gemini/gemini-{name}", parameters=passed)
    sampling = {"temperature": 0, "topP": 1} if samples else {}
    assert request.body["generationConfig"] == {"maxOutputTokens": 16384, **sampling, **passed["generationConfig"]}
    assert [setting["threshold"] for setting in request.body["safetySettings"]] == ["BLOCK_NONE"] * 4


@pytest.mark.parametrize(
    ("model", "suffix", "path"),
    [
        ("ollama/m", "", "/v1/chat/completions"),
        ("openai/m", "/api/", "/api/chat/completions"),
        ("azure/m", "", "/openai/v1/chat/completions"),
        ("azure/m", "/openai/v1/", "/openai/v1/chat/completions"),
        ("anthropic/m", "", "/v1/messages"),
        ("gemini/models/gemini-flash-latest", "", "/v1beta/models/gemini-flash-latest:generateContent"),
    ],
)
async def test_a_base_url_works_with_or_without_its_version(model, suffix, path):
    async with mock_server() as server, open_models() as pool:
        await pool.model(server.settings(model, base_url=server.origin + suffix, price=PRICE)).generate(HELLO)
    assert server.requests[0].path == path


@pytest.mark.parametrize("model", FORMATS)
async def test_a_schema_is_sent_untouched_and_only_when_turned_on(model):
    _, [off] = await ask(model=model, schema=SCHEMA)
    _, [on] = await ask(model=model, schema=MappingProxyType(SCHEMA), structured_output=True, omit=["seed"])
    assert "properties" not in str(off.body)
    assert str(SCHEMA) in str(on.body)


@pytest.mark.parametrize(("schema", "strict"), [(SCHEMA, True), ({"items": {**SCHEMA, "required": []}}, False)])
async def test_strict_mode_is_asked_for_only_where_the_schema_allows_it(schema, strict):
    _, [request] = await ask(schema=schema, structured_output=True)
    assert request.body["response_format"]["json_schema"]["strict"] is strict


async def test_dropping_a_parameter_that_the_user_set_is_warned_of():
    with capture_logs() as logs:
        await ask(model="anthropic/claude-sonnet-5", seed=1)
        assert logs == []
        reply, _ = await ask(model="anthropic/claude-sonnet-5", parameters={"temperature": 0.7})
    assert "temperature" not in reply.parameters
    assert [(log["log_level"], log["parameter"]) for log in logs] == [("warning", "temperature")]


@pytest.mark.parametrize(
    ("model", "name", "refusal"),
    [
        ("openai/m", "temperature", error(400, "Not 0", code="unsupported_value", param="temperature")),
        ("openai/m", "top_p", error(400, "Unrecognized request argument supplied: top_p")),
        ("openai/m", "seed", Raw(422, {"detail": [{"type": "extra_forbidden", "loc": ["body", "seed"]}]})),
        ("anthropic/m", "effort", error(400, "This model does not support the effort parameter.")),
        ("gemini/m", "topP", error(400, "top_p is not supported for this model", status="INVALID_ARGUMENT")),
        ("gemini/m", "thinkingLevel", error(400, "Thinking level is not supported for this model.")),
    ],
)
async def test_a_refused_parameter_is_dropped_once_for_all_callers(model, name, refusal):
    def handler(request):
        return refusal if f"'{name}'" in str(request.body) else "ok"

    with capture_logs() as logs:
        async with served(handler, model, parameters={"reasoning_effort": "low"}) as (client, _):
            first = await asyncio.gather(*(client.generate(HELLO, seed=1) for _ in range(4)))
            later = await client.generate(HELLO, seed=1)
    assert [reply.retries for reply in [*first, later]] == [1, 1, 1, 1, 0]
    assert name not in str(later.parameters)
    assert [log["parameter"] for log in logs if log["log_level"] == "warning"] == [name]


def refusing(*names):
    def handler(request):
        name = next((name for name in names if name in request.body), None)
        both = f"Unsupported parameter: '{name}'. Use 'max_completion_tokens' or 'max_tokens' instead."
        return "ok" if name is None else error(400, both)

    return handler


async def test_the_token_cap_is_renamed_and_never_dropped():
    reply, _ = await ask(refusing("max_tokens"))
    assert reply.parameters["max_completion_tokens"] == 16384
    async with served(refusing("max_tokens", "max_completion_tokens")) as (client, server):
        with pytest.raises(ModelRejected, match="Unsupported parameter"):
            await client.generate(HELLO)
    assert len(server.requests) == 2


@pytest.mark.parametrize(
    ("message", "kind"), [("Unsupported image format", ModelError), ("temperature must be below 1", ModelRejected)]
)
async def test_other_complaints_drop_nothing(message, kind):
    options = {"structured_output": True, "api_version": "2023-06-01"}
    async with served(error(400, message), "anthropic/m", **options) as (client, server):
        with pytest.raises(kind, match=message):
            await client.generate(HELLO, schema=SCHEMA)
    assert len(server.requests) == 1
