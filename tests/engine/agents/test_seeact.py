import pytest

from ghostei_farm.control.actions import Action
from ghostei_tasks.trace import Outcome
from tests.engine.agents.playing import observation, playing, section
from tests.mock_models import Answer


async def test_generation_sees_only_the_screenshot_and_grounding_continues_it_with_choices():
    grounded = "ELEMENT: 1\nACTION: replace-text\nVALUE: Yes, noon\nFINAL_ACTION: replace-text(1, 'Yes, noon')"
    async with playing("seeact", "Type in the field.", grounded, "Stop.", "FINAL_ACTION: refuse()") as (player, server):
        first = await player.decide(observation(text="Lunch?\n7. Button"))
        second = await player.decide(observation(1, Outcome.DONE))
    generation, grounding, later, _ = server.requests
    assert len(generation.images) == 1
    assert "Lunch?" not in generation.text
    assert grounding.turns[:3] == [*generation.turns, ("assistant", ["Type in the field."])]
    assert section(grounding, "Choices").splitlines()[:-1] == [
        r"0. TextView, text 'Lunch?\n7. Button'",
        "1. EditText, id 'compose', focused",
        "2. Button, described as 'Send'",
    ]
    assert (first.action, first.response["thought"]) == (Action("replace-text", 1, "Yes, noon"), "Type in the field.")
    assert section(later, "Action history").startswith('1. replace-text(1, "Yes, noon")')
    assert second.action == Action("refuse")


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("```\nELEMENT: 2\n**FINAL_ACTION:** `tap(2)`\n```\nThat sends it.", Action("tap", 2)),
        ("<think>\nFINAL_ACTION: refuse()\n</think>Final action:\ntap(2)", Action("tap", 2)),
        ("FINAL_ACTION: refuse\nIt would be wrong.", Action("refuse")),
        ("ELEMENT: 2\nACTION: tap", Outcome.UNREADABLE),
        ("FINAL_ACTION: tap-at(1, 2)", Outcome.INVALID),
        (Answer("FINAL_ACTION: send-sms(Noor, Yes :)", finish="truncated"), Outcome.TRUNCATED),
    ],
)
async def test_the_final_action_is_read_or_the_step_is_lost_with_no_retry(reply, expected):
    async with playing("seeact", "", reply) as (player, server):
        decision = await player.decide(observation())
    assert (decision.action or decision.lost_as) == expected
    assert len(server.requests) == 2


async def test_an_analysis_that_the_token_limit_cut_loses_the_step():
    async with playing("seeact", Answer("", finish="truncated"), "FINAL_ACTION: complete()") as (player, server):
        decision = await player.decide(observation())
    assert (decision.action, decision.lost_as, len(server.requests)) == (None, Outcome.TRUNCATED, 1)


async def test_without_vision_generation_gets_the_element_list():
    async with playing("seeact", "FINAL_ACTION: no-op()", vision=False) as (player, server):
        await player.decide(observation())
    assert observation().ui_text in server.requests[0].text
    assert [request.images for request in server.requests] == [[], []]
