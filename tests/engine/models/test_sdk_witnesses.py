"""The official SDKs' types check our requests and the mock's replies, so that the two cannot share a mistake."""

from functools import cache

import jsonschema
import pytest
from pydantic import TypeAdapter, ValidationError

from ghostei_engine.models import Image, Message
from tests.engine.models.calls import ask
from tests.mock_models import Answer, mock_server

SCHEMA = {"type": "object", "properties": {"a": {"type": "string"}}, "required": ["a"], "additionalProperties": False}
CONVERSATION = [
    Message.system("Rules", "More rules"),
    Message.user("Before", Image(b"\x89PNG"), "After"),
    Message.assistant("Seen"),
    Message.user("Next", Image(b"\xff\xd8", "image/jpeg")),
]
MODELS = {"openai": "openai/gpt-4o", "anthropic": "anthropic/claude-sonnet-5", "gemini": "gemini/gemini-2.5-pro"}


def closed(schema):
    """The schema with unknown keys forbidden wherever keys are listed."""
    if isinstance(schema, list):
        return [closed(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    listed = schema.get("type") == "object" and "properties" in schema
    return {key: closed(value) for key, value in schema.items()} | ({"additionalProperties": False} if listed else {})


@cache
def request_validator(wire_format):
    # By way of JSON Schema, because pydantic checks the SDKs' Iterable fields only when they are iterated.
    if wire_format == "openai":
        from openai.types.chat.completion_create_params import CompletionCreateParamsNonStreaming as Params
    else:
        from anthropic.types.message_create_params import MessageCreateParamsNonStreaming as Params
    adapter = TypeAdapter(list[Params], config={"arbitrary_types_allowed": True})
    return jsonschema.Draft202012Validator(closed(adapter.json_schema()))


def check_request(wire_format, body):
    if wire_format != "gemini":
        request_validator(wire_format).validate([body])
        return
    from google.genai import types

    shapes = {
        "contents": list[types.Content],
        "systemInstruction": types.Content,
        "generationConfig": types.GenerationConfig,
        "safetySettings": list[types.SafetySetting],
    }
    for name, value in body.items():
        TypeAdapter(shapes[name]).validate_python(value)


def check_reply(wire_format, document):
    if wire_format == "openai":
        from openai.types.chat import ChatCompletion as Shape
    elif wire_format == "anthropic":
        from anthropic.types import Message as Shape
    else:
        from google.genai.types import GenerateContentResponse as Shape
    Shape.model_validate(document, extra="forbid")


# Gemini's SDK only warns of an unknown enumeration value.
pytestmark = pytest.mark.filterwarnings("error:.*is not a valid")


@pytest.mark.parametrize("wire_format", MODELS)
@pytest.mark.parametrize("effort", [None, "low"])
async def test_requests_fit_the_sdks_types(wire_format, effort):
    _, [request] = await ask(
        model=MODELS[wire_format],
        messages=CONVERSATION,
        schema=SCHEMA,
        seed=7,
        structured_output=True,
        parameters={"reasoning_effort": effort},
    )
    check_request(wire_format, request.body)
    assert "additionalProperties" in str(request.body)


@pytest.mark.parametrize("wire_format", MODELS)
async def test_the_witness_notices_an_unknown_key_deep_in_a_request(wire_format):
    _, [request] = await ask(model=MODELS[wire_format], messages=CONVERSATION)
    turn = (request.body.get("messages") or request.body["contents"])[-1]
    (turn.get("content") or turn["parts"])[-1]["colour"] = "red"
    with pytest.raises((jsonschema.ValidationError, ValidationError)):
        check_request(wire_format, request.body)


@pytest.mark.parametrize("wire_format", MODELS)
@pytest.mark.parametrize("finish", ["stop", "truncated", "blocked"])
def test_the_mocks_replies_fit_the_sdks_types(wire_format, finish):
    # OpenAI's own API returns no reasoning text; that field is vLLM's.
    answer = Answer("text", finish, reasoning=None if wire_format == "openai" else "thought", cached_tokens=5)
    document = answer.document(wire_format, "mock")
    check_reply(wire_format, document)
    (document.get("usage") or document["usageMetadata"])["colour"] = 1
    with pytest.raises(ValidationError):
        check_reply(wire_format, document)


async def test_paths_and_key_headers_are_those_of_the_sdks(monkeypatch):
    import anthropic
    import openai
    from google import genai

    monkeypatch.setenv("TEST_KEY", "test-key")
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    hello = {"model": "mock", "messages": [{"role": "user", "content": "Hello"}]}
    async with mock_server() as server:
        async with openai.AsyncOpenAI(api_key="test-key", base_url=server.url) as client:
            await client.chat.completions.create(**hello)
        azure = openai.AsyncAzureOpenAI(api_key="test-key", azure_endpoint=server.origin, api_version="2025-04-01")
        async with azure:
            await azure.chat.completions.create(**hello)
        async with anthropic.AsyncAnthropic(api_key="test-key", base_url=server.origin) as client:
            await client.messages.create(**hello, max_tokens=5)
        async with genai.Client(
            api_key="test-key", vertexai=False, http_options={"base_url": server.origin}
        ).aio as aio:
            await aio.models.generate_content(model="mock", contents="Hello")

    ours = [("openai", None), ("azure", "2025-04-01"), ("anthropic", None), ("gemini", None)]
    for theirs, (provider, version) in zip(server.requests, ours, strict=True):
        _, [request] = await ask(model=f"{provider}/mock", api_key_env="TEST_KEY", api_version=version)
        assert request.path == theirs.path
        naming = {name: value for name, value in request.headers.items() if "test-key" in value or "version" in name}
        assert naming
        assert naming == {name: theirs.headers.get(name) for name in naming}
