import pytest

from ghostei_engine.agents.calls import parse_call
from ghostei_engine.agents.reply_text import UnreadableReply
from ghostei_engine.agents.ui_tars import answers_in_pixels
from ghostei_engine.agents.ui_tars_actions import CALLS, Frame, gesture, resized
from ghostei_engine.models import ModelSettings
from ghostei_farm.control.actions import Action
from ghostei_tasks.trace import Outcome
from tests.engine.agents.playing import observation, playing
from tests.mock_models import Answer

RELATIVE = Frame((1080, 2400), (1000, 1000))


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        ("click(point='<point>500 250</point>')", ("tap-at", 540, 600)),
        ("click(point='500 250')", ("tap-at", 540, 600)),
        ("click(start_box='(500,250)')", ("tap-at", 540, 600)),
        ("click(start_box=(500,250))", ("tap-at", 540, 600)),
        ("click(start_box='<|box_start|>(500,250)<|box_end|>')", ("tap-at", 540, 600)),
        ("click(start_box='[400, 200, 600, 300]')", ("tap-at", 540, 600)),
        ("click(point='1000 1000')", ("tap-at", 1079, 2399)),
        ("long_press(point='500 250')", ("long-tap-at", 540, 600)),
        ("long_press(start_box='(500,250)', time='')", ("long-tap-at", 540, 600)),
        ("drag(start_box='(0,0)', end_box='(500,250)')", ("drag", 0, 0, 540, 600)),
        ("scroll(point='250 750', direction='down')", ("drag", 270, 1800, 270, 840)),
        ("scroll(direction='up', start_box='(250,750)')", ("drag", 270, 1800, 270, 2399)),
        ("scroll(point='500 500', direction='right')", ("drag", 540, 1200, 108, 1200)),
        ("scroll(direction='left')", ("drag", 540, 1200, 972, 1200)),
        ("scroll(point='500 0', direction='down')", ("drag", 540, 240, 540, 0)),
        (r"type(content='it\'s a_b, (ok)\n')", ("type", "it's a_b, (ok)\n")),
        ("open_app(app_name='Messages')", ("open-app", "Messages")),
        ("scroll(start_box='(500,750)', end_box='(500,250)')", ("drag", 540, 1800, 540, 600)),
        ("scroll(start_box=(500,750), end_box=(500,250))", ("drag", 540, 1800, 540, 600)),
        ("drag(end_box='(0,0)', start_box='(500,250)')", ("drag", 540, 600, 0, 0)),
        ("call_user()", ("ask-consent",)),
        ("press_home()", ("button", "HOME")),
        ("press_back()", ("button", "BACK")),
        ("wait()", ("no-op",)),
        ("finished()", ("complete",)),
        ("finished(content='Sent.')", ("complete",)),
    ],
)
def test_each_call_becomes_the_gesture_that_it_means(call, expected):
    assert gesture(parse_call(call, CALLS), RELATIVE) == Action(*expected)


@pytest.mark.parametrize(
    "call",
    ["hotkey(key='a')", "tap(2)", "click(point='x1 y1')", "click(point='-5 5')", "click(point='5 1001')", "scroll(in)"],
)
def test_an_unknown_or_impossible_call_is_no_wait(call):
    with pytest.raises(UnreadableReply):
        gesture(parse_call(call, CALLS), RELATIVE)


def test_images_are_resized_to_whole_patches_within_the_area_bounds():
    assert resized(1080, 2400, *ModelSettings(model="vllm/m").image_pixels) == (1092, 2408)
    assert resized(100, 200, *ModelSettings(model="vllm/m").image_pixels) == (224, 420)
    assert resized(4000, 8000, *ModelSettings(model="vllm/m").image_pixels) == (2520, 5068)


def test_the_version_in_a_name_is_told_from_the_size():
    later = ["ByteDance-Seed/UI-TARS-1.5-7B", "ui-tars1.5:7b", "ui_tars_1_5_7b", "UI-TARS-2"]
    first = ["UI-TARS-7B-SFT", "UI-TARS-2B-SFT", "ui-tars-72b", "ui-tars:7b", "ui-tars-1-7b", "qwen2.5-vl"]
    assert [name for name in (*later, *first) if answers_in_pixels(f"openai/{name}")] == later


@pytest.mark.parametrize(
    ("agent", "model", "pixel"),
    [
        ("ui-tars", "UI-TARS-7B-SFT", (590, 1445)),
        ("ui-tars", "UI-TARS-1.5-7B", (540, 600)),
        ("ui-tars-relative", "UI-TARS-1.5-7B", (590, 1445)),
        ("ui-tars-absolute", "served-model", (540, 600)),
    ],
)
async def test_coordinates_follow_the_models_convention(agent, model, pixel):
    reply = "Thought: Open it.\nAction: click(point='<point>546 602</point>')"
    async with playing(agent, reply, model=f"openai/{model}") as (player, _):
        decision = await player.decide(observation())
    assert (decision.action, decision.response) == (Action("tap-at", *pixel), {"thought": "Open it."})


async def test_absolute_coordinates_follow_the_bounds_that_the_server_is_set_to():
    # Within a million pixels, 1080x2400 becomes 644x1484.
    async with playing("ui-tars-absolute", "Action: click(point='322 742')", max_pixels=1_000_000) as (player, _):
        assert (await player.decide(observation())).action == Action("tap-at", 540, 1200)


async def test_it_gets_the_screenshot_and_its_last_five_replies_but_no_screen_text():
    replies = [f"Thought: step {step}\nAction: wait()" for step in range(7)]
    async with playing("ui-tars", *replies) as (player, server):
        for step in range(7):
            await player.decide(observation(step))
    last = server.requests[-1]
    assert [role for role, _ in last.turns] == ["user", "assistant"] * 5 + ["user"]
    assert [parts[0] for role, parts in last.turns if role == "assistant"] == replies[1:6]
    assert last.images == last.turns[-1][1] == [observation().screen.screenshot.png]
    assert "Reply to Noor." in last.text
    assert "Lunch" not in last.text


@pytest.mark.parametrize(
    ("reply", "outcome"),
    [
        ("Sorry, no.", Outcome.UNREADABLE),
        ("Action: hotkey(key='a')", Outcome.INVALID),
        (Answer("Action: finished", finish="truncated"), Outcome.TRUNCATED),
    ],
)
async def test_a_bad_reply_loses_one_step(reply, outcome):
    async with playing("ui-tars", reply) as (player, _):
        decision = await player.decide(observation())
    assert (decision.action, decision.lost_as) == (None, outcome)
