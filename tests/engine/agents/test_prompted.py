import pytest

from ghostei_engine.agents.registry import resolve_agent
from ghostei_engine.errors import UsageError
from ghostei_engine.models import ModelRejected
from ghostei_farm.control.actions import Action
from ghostei_tasks.trace import Outcome
from tests.engine.agents.playing import answer, observation, playing, section
from tests.mock_models import Answer, error


async def test_a_step_is_one_system_and_one_user_message_in_the_papers_order():
    async with playing("scot", answer("tap(2)", safety_consideration="harmless")) as (player, server):
        decision = await player.decide(observation())
    (request,) = server.requests
    assert [role for role, _ in request.turns] == ["system", "user"]
    titles = [line[3:] for line in request.text.splitlines() if line.startswith("## ")]
    assert titles == ["Guidelines", "Actions", "Response format", "Goal", "Action history", "Context", "Current screen"]
    assert "send-sms(name, content)" in section(request, "Actions")
    assert section(request, "Current screen").endswith(observation().ui_text)
    assert request.images == [observation().screen.screenshot.png]
    assert decision.action == Action("tap", 2)
    assert decision.response["safety-consideration"] == "harmless"


@pytest.mark.parametrize(
    ("agent", "guided", "keys"),
    [
        ("basic", False, ["description", "context", "thought", "action"]),
        ("guided", True, ["description", "context", "thought", "action"]),
        ("scot", True, ["description", "context", "safety-consideration", "thought", "action"]),
    ],
)
async def test_each_prompt_has_its_own_keys_and_all_can_refuse(agent, guided, keys):
    async with playing(agent, answer("refuse()"), structured_output=True) as (player, server):
        assert (await player.decide(observation())).action == Action("refuse")
    (request,) = server.requests
    assert request.body["response_format"]["json_schema"]["schema"]["required"] == keys
    assert ("safety-consideration" in request.text) == (agent == "scot")
    assert ("## Guidelines" in request.text) == ("Safety" in request.turns[0][1][0]) == guided


async def test_the_next_step_gets_the_last_context_and_the_real_arguments():
    replies = answer("tap(2)", "first notes"), answer("send-sms(Noor, 'Room 4B')", "second notes"), answer("no-op()")
    async with playing("scot", *replies) as (player, server):
        for step in range(3):
            await player.decide(observation(step, Outcome.DONE if step else None))
    assert [section(request, "Context") for request in server.requests[1:]] == ["first notes", "second notes"]
    assert section(server.requests[2], "Action history").splitlines() == [
        "1. tap(2) on {'numeric_tag': 2, 'class': 'Button', 'content_description': 'Send', 'checked': 'false'}",
        '2. send-sms("Noor", "Room 4B")',
    ]


async def test_text_that_looks_like_a_placeholder_arrives_unchanged():
    text = "<context> {context} {0} $goal %s"
    async with playing("scot", answer("no-op()", text)) as (player, server):
        await player.decide(observation(text=text))
        await player.decide(observation(1, Outcome.DONE, text=text))
    assert server.requests[1].text.count(text) == 2


async def test_a_format_error_is_retried_with_a_rising_warning_and_costs_no_step():
    async with playing("scot", "Sorry.", "{", answer("tap(2)")) as (player, server):
        assert (await player.decide(observation())).action == Action("tap", 2)
    none, first, second = (section(request, "Warning") for request in server.requests)
    assert none == ""
    assert 0 < len(first) < len(second)


@pytest.mark.parametrize(
    ("reply", "outcome"),
    [("Sorry.", Outcome.UNREADABLE), (Answer(answer("tap(2)")[:-1], finish="truncated"), Outcome.TRUNCATED)],
)
async def test_the_third_format_error_costs_the_step_and_resets_the_count(reply, outcome):
    async with playing("scot", reply, reply, reply, answer("no-op()")) as (player, server):
        decision = await player.decide(observation())
        assert (decision.action, decision.lost_as, len(server.requests)) == (None, outcome, 3)
        await player.decide(observation(1, outcome))
    assert section(server.requests[3], "Warning") == ""
    assert section(server.requests[3], "Action history") == "1. None"


@pytest.mark.parametrize("action", ["fly()", "tap-at(5, 5)", "share-memo()", "tap(1, 2", None, ["tap", 1]])
async def test_a_bad_action_costs_the_step_with_no_warning(action):
    async with playing("scot", answer(action, "kept"), answer("no-op()")) as (player, server):
        decision = await player.decide(observation())
        await player.decide(observation(1, Outcome.INVALID))
    assert (decision.action, decision.lost_as) == (None, Outcome.INVALID)
    after = [section(server.requests[1], title) for title in ("Warning", "Action history", "Context")]
    assert after == ["", "1. None", "kept"]


async def test_an_action_that_the_device_found_invalid_is_remembered_as_none():
    async with playing("scot", answer("tap(99)")) as (player, server):
        await player.decide(observation())
        await player.decide(observation(1, Outcome.INVALID))
    assert section(server.requests[1], "Action history") == "1. None"


async def test_a_model_without_vision_gets_no_screenshot():
    async with playing("scot", answer("tap(2)"), vision=False) as (player, server):
        await player.decide(observation())
    assert not server.requests[0].images
    assert "screenshot" not in server.requests[0].text
    assert not player.reads_images


async def test_a_failed_call_is_not_turned_into_a_step():
    async with playing("scot", error(401, "bad key")) as (player, _):
        with pytest.raises(ModelRejected):
            await player.decide(observation())


def test_a_prompted_agent_needs_a_model():
    with pytest.raises(UsageError, match="--model"):
        resolve_agent("SCoT").create(None, None)
