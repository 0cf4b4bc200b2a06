import asyncio
import socket
import traceback

import anyio
import pytest
from structlog.testing import capture_logs

from ghostei_engine.errors import RunPaused
from ghostei_engine.models import ModelError, ModelRejected, ModelSettings, ModelUnavailable, open_models
from ghostei_engine.models.transport import MAX_REPLY_BYTES
from tests.engine.models.calls import FORMATS, HELLO, Recorder, ask, failure, served
from tests.mock_models import Answer, Raw, error, in_turn, mock_server

pytestmark = pytest.mark.usefixtures("short_waits")


def gemini_quota(quota_id):
    details = [{"violations": [{"quotaId": "InputTokensPerMinute"}, {"quotaId": quota_id}]}, {"retryDelay": "0.001s"}]
    return error(429, "You exceeded your current quota", status="RESOURCE_EXHAUSTED", details=details)


OPENAI_MONEY = [
    "credit_balance_exhausted",
    "organization_spend_limit_exceeded",
    "project_spend_limit_exceeded",
    "organization_usage_limit_exceeded",
    "api_key_spend_limit_exceeded",
    "billing_not_active",
]


@pytest.mark.parametrize(
    ("model", "response", "cause"),
    [
        ("openai/m", error(429, type="insufficient_quota"), "credit"),
        *(("openai/m", error(429, code=code), "credit") for code in OPENAI_MONEY),
        ("openai/m", error(401, code="account_deactivated"), "suspended"),
        ("openrouter/m", error(402, code=402), "credit"),
        ("openrouter/m", error(403, "Key limit exceeded (total limit).", code=403), "credit"),
        ("azure/m", error(403, "Your resource has been temporarily blocked: see our content policy"), "suspended"),
        ("openai/m", error(429, "Insufficient balance or no resource package."), "credit"),
        ("openai/m", error(429, "余额不足", code="1113"), "credit"),
        ("openrouter/m", error(200, code=402), "credit"),
        ("anthropic/m", error(429, details={"error_code": "enforced_spend_limit_reached"}), "credit"),
        ("anthropic/m", error(429, details={"error_code": "contract_spend_limit_reached"}), "credit"),
        ("anthropic/m", error(402, type="billing_error"), "credit"),
        ("anthropic/m", error(400, "Your credit balance is too low.", type="invalid_request_error"), "credit"),
        ("anthropic/m", error(400, "You have reached your specified workspace API usage limits."), "credit"),
        (
            "anthropic/m",
            error(
                400, "Access is blocked", type="invalid_request_error", details={"error_code": "organization_on_hold"}
            ),
            "suspended",
        ),
        ("gemini/m", gemini_quota("GenerateRequestsPerDayPerProject"), "quota"),
        ("gemini/m", error(402, code=402), "credit"),
        ("gemini/m", error(429, "Your prepayment credits are depleted."), "credit"),
        ("gemini/m", Answer("", "PUP_LIMITED_DISABLED"), "suspended"),
        ("openai/m", error(429, headers={"retry-after": "86400"}), "throttled"),
        ("openai/m", error(429, headers={"x-should-retry": "false"}), "throttled"),
    ],
)
async def test_no_money_or_a_stopped_account_pauses_the_run_at_once(model, response, cause):
    raised, requests = await failure(response, model)
    assert (type(raised), requests) == (RunPaused, 1)
    assert cause in str(raised).partition("(")[0]


@pytest.mark.parametrize(
    ("model", "response", "advice"),
    [
        ("openai/m", error(401, code="invalid_api_key"), "--api-key-env"),
        ("openai/m", error(400, "This API key has been blocked", type="invalid_request_error"), "the key"),
        ("openrouter/m", error(403, "This key may not use the model", code=403), "OPENROUTER_API_KEY"),
        ("anthropic/m", error(401, type="authentication_error"), "ANTHROPIC_API_KEY"),
        ("gemini/m", error(400, details=[{"reason": "API_KEY_INVALID"}]), "GEMINI_API_KEY"),
        ("openai/m", error(404, code="model_not_found"), "model's name"),
        ("openrouter/m", error(400, "m is not a valid model ID", code=400), "model's name"),
        ("ollama/m", Raw(404, {"error": "model 'm' not found"}), "model's name"),
        ("openai/m", Raw(307, headers={"location": "/v1/chat/completions"}), "base URL"),
        ("llamacpp/m", error(500, "image input is not supported"), "vision = false"),
    ],
)
async def test_a_bad_key_or_model_is_rejected_at_the_first_call(model, response, advice):
    raised, requests = await failure(response, model)
    assert (type(raised), requests) == (ModelRejected, 1)
    assert advice in str(raised)


@pytest.mark.parametrize(
    "response",
    [
        error(400, code="context_length_exceeded"),
        error(400, "prompt is too long: 250000 tokens"),
        error(400, type="exceed_context_size_error", code=400),
        error(429, "Request too large for m on tokens per min", code="rate_limit_exceeded"),
        Raw(413, "<html>Too large</html>"),
    ],
)
async def test_an_overlong_prompt_fails_its_own_call_without_a_retry(response):
    raised, requests = await failure(response)
    assert (type(raised), requests) == (ModelError, 1)
    assert "prompt this long" in str(raised)


@pytest.mark.parametrize("model", FORMATS)
@pytest.mark.parametrize("body", [b"", b"<html>Sign in</html>", b"\xff\xfe", b"[" * 5000, {}, [], {"choices": [{}]}])
async def test_nonsense_is_an_error_never_an_empty_reply(model, body):
    raised, requests = await failure(Raw(body=body), model, max_retries=1)
    assert (type(raised), requests) == (ModelError, 2)


async def test_an_oversized_reply_is_refused():
    raised, requests = await failure(Answer("x" * MAX_REPLY_BYTES))
    assert (type(raised), requests) == (ModelError, 1)


FAULTS = [
    *(error(status) for status in (408, 409, 500, 502, 503, 504)),
    Raw(hang_up=True),
    error(404, code=404, availability={"retryable": True}),
    error(404, code=404, metadata={"availability": {"retryable": True}}),
    Answer("", output_tokens=0),
    Raw(body=b'  \n{"error": {"code": 502, "message": "upstream"}}'),
    error(400, headers={"x-should-retry": "true"}),
]


@pytest.mark.parametrize("response", FAULTS)
async def test_a_fault_is_retried_a_bounded_number_of_times(response):
    reply, _ = await ask(in_turn(response, response, "ok"))
    assert (reply.text, reply.retries) == ("ok", 2)
    raised, requests = await failure(response)
    assert (type(raised), requests) == (ModelUnavailable, 5)


async def test_a_server_may_forbid_the_retry():
    raised, requests = await failure(error(500, headers={"x-should-retry": "false"}))
    assert (type(raised), requests) == (ModelUnavailable, 1)


async def test_a_timeout_is_retried_once():
    observer = Recorder()
    raised, _ = await failure(Answer(delay_s=60), timeout_s=0.02, observer=observer)
    assert (type(raised), observer.events.count("timeout")) == (ModelUnavailable, 2)


async def test_a_server_that_is_down_or_speaks_no_http_is_unavailable():
    async def babble(reader, writer):
        writer.write(b"SSH-2.0\r\n\r\n")
        await reader.read()
        writer.close()

    async with await asyncio.start_server(babble, "127.0.0.1") as babbler, open_models() as pool:
        with socket.socket() as deaf:
            deaf.bind(("127.0.0.1", 0))
            for listener in (deaf, babbler.sockets[0]):
                url = f"http://127.0.0.1:{listener.getsockname()[1]}/v1"
                with pytest.raises(ModelUnavailable, match=f"{url} is unavailable after 5 tries"):
                    await pool.model(ModelSettings(model="vllm/m", base_url=url)).generate(HELLO)


@pytest.mark.parametrize(
    "response",
    [
        error(429, code="rate_limit_exceeded"),
        error(429, code="slow_down"),
        error(503, code="server_is_overloaded"),
        error(429, type="rate_limit_error", details={"error_code": "ramp_limit_exceeded"}),
        error(529, type="overloaded_error"),
        gemini_quota("GenerateRequestsPerMinutePerProject"),
        error(429, "You exceeded your current quota", status="RESOURCE_EXHAUSTED"),
        error(503, status="UNAVAILABLE"),
        error(503, "Loading model"),
        error(402, code=402, headers={"retry-after": "0.001"}),
        error(200, code=429),
    ],
)
async def test_throttling_is_waited_out_without_using_up_retries(response):
    reply, _ = await ask(in_turn(*[response] * 4, "ok"), max_retries=0)
    assert (reply.text, reply.retries) == ("ok", 4)


async def test_endless_throttling_pauses_the_run_and_fails_no_episode():
    raised, _ = await failure(error(429), max_throttle_s=0.05)
    assert type(raised) is RunPaused


async def test_the_hinted_wait_is_the_one_taken():
    with capture_logs() as logs:
        await ask(
            in_turn(error(429, headers={"Retry-After-Ms": "12"}), error(500, headers={"Retry-After": ".02"}), "ok")
        )
    assert [log["wait_s"] for log in logs] == [0.012, 0.02]


async def test_the_observer_sees_every_try():
    observer = Recorder()
    await ask(in_turn(error(429), "ok"), observer=observer)
    assert observer.events[:8] == [
        *[float("inf"), "started", "throttled", "pushed back", 1.0],
        *["retried throttled", "started", "stop"],
    ]


async def test_a_cancelled_call_gives_back_its_slot_and_its_connection():
    observer, arrived = Recorder(), asyncio.Event()

    def stall(_):
        arrived.set()
        return Answer(delay_s=600)

    async with served(stall, observer=observer, max_concurrency=1) as (client, server):
        async with anyio.create_task_group() as group:
            for _ in range(3):
                group.start_soon(client.generate, HELLO)
            await arrived.wait()
            group.cancel_scope.cancel()
        server.handler = "ok"
        assert (await client.generate(HELLO)).text == "ok"
        assert server.in_flight == 0
    assert observer.events == [1, "started", "cancelled", "started", "stop"]


KEY = "sk-test-0123456789abcdef"


@pytest.mark.parametrize("model", FORMATS)
@pytest.mark.parametrize(
    "echo",
    [
        error(401, f"Bad key: {KEY}"),
        error(500, "x" * 480 + KEY),
        error(400, f"temperature is unsupported for{KEY}"),
        error(400, KEY, code="content_filter"),
        Raw(body=f"<html>{KEY}</html>"),
        Answer(KEY, reasoning=KEY),
    ],
)
async def test_a_key_that_the_server_echoes_is_in_no_error_log_or_reply(model, echo, monkeypatch):
    monkeypatch.setenv("TEST_KEY", f"{KEY}\n")
    with capture_logs() as logs:
        outcome, _ = await failure(echo, model, api_key_env="TEST_KEY", max_retries=1)
    shown = "".join(traceback.format_exception(outcome)) if isinstance(outcome, Exception) else repr(outcome)
    assert "[key" in shown or "x" * 480 in shown
    assert KEY[:6] not in shown + repr(logs)


async def test_a_servers_words_cannot_steer_the_terminal():
    raised, _ = await failure(error(400, "\x1b[2Jline\nline" + "x" * 10_000))
    assert str(raised).isprintable()
    assert len(str(raised)) < 700


async def test_a_dead_replica_costs_no_call_and_is_then_passed_over():
    async with mock_server(error(500)) as dead, mock_server() as alive, open_models() as pool:
        model = pool.model(alive.settings(base_url=[dead.url, alive.url], max_retries=0))
        replies = [await model.generate(HELLO) for _ in range(6)]
    assert [reply.text for reply in replies] == ["ok"] * 6
    assert len(dead.requests) == 1
