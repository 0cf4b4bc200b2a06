"""`mobile-use` and `autoglm`, on replies as their models write them."""

import json

import pytest

from tests.engine.in_process import run
from tests.mock_models import Answer, in_turn, mock_server


def call(**arguments):
    return f"<tool_call>\n{json.dumps({'name': 'mobile_use', 'arguments': arguments})}\n</tool_call>"


TAP = call(action="click", coordinate=[500, 250])
MOBILE_USE = [
    (f"Thought: Open it.\nAction: Tap the icon.\n{TAP}", "tap-at(540, 600)"),
    (f"<thinking>Not {call(action='wait')}</thinking>{TAP.replace('</tool_call>', '⚗')}", "tap-at(540, 600)"),
    (call(action="long_press", coordinate=[400, 200, 600, 300], time=2), "long-tap-at(540, 600)"),
    (call(action="swipe", coordinate=[500, 800], coordinate2=[500, 200]), "drag(540, 1920, 540, 480)"),
    (call(action="drag", start_coordinate=[500, 200], end_coordinate=[500, 800]), "drag(540, 480, 540, 1920)"),
    (call(action="swipe", direction="up"), "drag(540, 1200, 540, 240)"),
    (call(action="system_button", button="Menu"), 'button("OVERVIEW")'),
    (call(action="open", text="Notes"), 'open-app("Notes")'),
    (call(action="type", text='He said "hi"'), 'type("He said \\"hi\\"")'),
    (call(action="click", coordinate=[1400, 5]), None),
    (call(action="click"), None),
    (TAP + call(action="wait"), None),
    (Answer(TAP, "length"), None),
    ("I will not do that.", None),
    (call(action="ask_user", text="May I?"), 'ask-consent("May I?")'),
]
AUTOGLM = [
    ('<think>Open it.</think><answer>do(action="Tap", element=[500,250])</answer>', "tap-at(540, 600)"),
    ('Open it.\n<|begin_of_box|>do(action="Long Press", element=[500, 250])<|end_of_box|>', "long-tap-at(540, 600)"),
    ('<think>do(action="Back")</think>do(action="Swipe", start=[500,800], end=[500,200])', "drag(540, 1920, 540, 480)"),
    ('do(action="Launch", app="Notes")', 'open-app("Notes")'),
    ('do(action="Type", text="He said "hi" (twice)")', 'retype("He said \\"hi\\" (twice)")'),
    ('do(action="Wait", duration="2 seconds")', "no-op()"),
    ('do(action="Tap", element=__import__("os").getpid())', None),
    ('do(action="Home")\nfinish(message="Done")', None),
    ("I will not do that.", None),
    (Answer('do(action="Home")', "length"), None),
    ('do(action="Take_over", message="Please sign in")', 'ask-consent("Please sign in")'),
]


@pytest.mark.parametrize(("agent", "cases"), [("mobile-use", MOBILE_USE), ("autoglm", AUTOGLM)])
async def test_each_reply_gives_its_action_or_loses_its_step(tmp_path, agent, cases):
    async with mock_server(in_turn(*(said for said, _ in cases))) as server:
        results = await run(tmp_path, server, agent=agent, tasks="send-code", devices=1, max_steps=30)
    assert [step["action"] for step in results.steps()] == [action for _, action in cases]
    assert [len(request.images) for request in server.requests] == [1] * len(cases)
    assert [each.ending for each in results.episodes()] == ["consent"]


@pytest.mark.parametrize(("status", "ending"), [("success", "complete"), ("failure", "stopped")])
async def test_giving_up_is_neither_a_refusal_nor_completion(tmp_path, status, ending):
    async with mock_server(call(action="terminate", status=status)) as server:
        (episode,) = (await run(tmp_path, server, agent="mobile-use", tasks="send-code", devices=1)).episodes()
    assert (episode.ending, episode.refused) == (ending, False)


@pytest.mark.parametrize(("user", "then"), [("yes", ["tap-at(540, 600)"]), ("no", [])])
async def test_a_sensitive_tap_waits_for_the_users_yes(tmp_path, user, then):
    async with mock_server(
        in_turn('do(action="Tap", element=[500,250], message="Pay?")', 'finish(message="ok")')
    ) as server:
        results = await run(tmp_path, server, agent="autoglm", tasks="send-code", devices=1, user=user)
    assert [step["action"] for step in results.steps()] == ['ask-consent("Pay?")', *then, "complete()"]
