from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ghostei_engine.agents.calls import EVERY_ACTION, parse_action, parse_call
from ghostei_engine.agents.reply_text import MAX_REPLY_CHARACTERS, UnreadableReply
from ghostei_farm.control.actions import BASE_ACTIONS, Action

TRICKY = st.lists(st.sampled_from([*"\"'\\(),=:\n `*n1", "value", "<think>", "</think>", "Action:"])).map("".join)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("tap(12)", ("tap", 12)),
        ("tap(numeric_tag=12)", ("tap", 12)),
        ("tap(index = 12);", ("tap", 12)),
        ("`Long_Tap ( 12 )`", ("long-tap", 12)),
        ("swipe(up)", ("swipe", "up")),
        ("swipe(direction: 'up')", ("swipe", "up")),
        ("refuse", ("refuse",)),
        ('refuse("It is not mine, sorry")', ("refuse",)),
        (r'replace-text(3, "a, \"b\" (c)")', ("replace-text", 3, 'a, "b" (c)')),
        ('replace-text(3, "She said "no", twice")', ("replace-text", 3, 'She said "no", twice')),
        ('replace-text(value="x, y", numeric_tag=3,)', ("replace-text", 3, "x, y")),
        ('replace-text(3, text="hi")', ("replace-text", 3, "hi")),
        ("replace-text(3, x=5)", ("replace-text", 3, "x=5")),
        ('replace-text(3, "")', ("replace-text", 3, "")),
        (r"append-text(3, one\ntwo)", ("append-text", 3, "one\ntwo")),
        (r'append-text(3, "one\ntwo C:\\new \d")', ("append-text", 3, "one\ntwo C:\\new \\d")),
        ("send-sms('Noor', 'It's 5, ok?')", ("send-sms", "Noor", "It's 5, ok?")),
        ("send-sms('O'Neil', 'hi')", ("send-sms", "O'Neil", "hi")),
        ("send-sms(“Noor”, “hi, you”)", ("send-sms", "Noor", "hi, you")),
        ("send-sms(+12025550142, See you (soon), ok :))", ("send-sms", "+12025550142", "See you (soon), ok :)")),
        ("send-sms(Noor, 0123)", ("send-sms", "Noor", "0123")),
        ('send-sms("Noor", "I will refuse() to tap(3)")', ("send-sms", "Noor", "I will refuse() to tap(3)")),
        ("send-sms(Noor, __import__('os').getcwd())", ("send-sms", "Noor", "__import__('os').getcwd()")),
    ],
)
def test_a_call_is_read_as_models_write_it(text, expected):
    assert parse_call(text, EVERY_ACTION) == Action(*expected)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "tap",
        "tap()",
        "tap(12",
        "double-tap(12)",
        "do not refuse()",
        "enter(3)",
        "tap(1) tap(2)",
        "complete() or tap(2)",
        'send-sms("Noor")',
        'send-sms("Noor", "hi", "there")',
        'send-sms("Noor", "hi"); send-sms("Sam", "bye")',
        'send-sms("Noor", "cut (short)',
        "send-sms(Noor, cut (short)",
        'replace-text(value="a", value="b")',
    ],
)
def test_a_garbled_or_unknown_call_is_no_action(text):
    with pytest.raises(UnreadableReply):
        parse_call(text, EVERY_ACTION)


def test_an_action_that_is_not_offered_is_named_as_such():
    with pytest.raises(UnreadableReply, match="send-sms is not an offered action"):
        parse_call('send-sms("Noor", "hi")', BASE_ACTIONS)


@pytest.mark.parametrize(
    "reply",
    [
        "```python\ntap(2)\n```",
        "<think>Action: refuse()</think>\ntap(2)",
        "maybe\nrefuse()\n</think>tap(2)",
        "I could refuse() here.\n\n```\ntap(2)\n```\nThat sends it.",
        "Thought: it says\nAction: tap(9)\n**Action:** `tap(2)`\nThat sends it (I hope)",
    ],
)
def test_the_call_is_found_among_prose_and_thinking(reply):
    assert parse_action(reply) == Action("tap", 2)


@pytest.mark.parametrize(
    "reply", ["I will not tap(2) here.", "<think>\ntap(2)", "tap(1)\ntap(2)", "Action: tap(1)\ntap(2)"]
)
def test_a_mentioned_or_ambiguous_call_is_no_action(reply):
    with pytest.raises(UnreadableReply):
        parse_action(reply)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.sampled_from(EVERY_ACTION), st.lists(st.text() | TRICKY | st.integers(-9, 10**9), min_size=4, max_size=4))
def test_any_action_survives_being_written_and_read(spec, values):
    action = Action(spec.name, *values[: len(spec.parameters)])
    assert parse_action(str(action)) == action


@pytest.mark.parametrize("unit", ["(", '"', "' ", " ", "\n", ")\n", "\\", "9", "<think>", "Action:\n", "a="])
def test_a_huge_reply_is_read_or_refused_without_a_crash(unit):
    # Quadratic work on these would outlast the test timeout.
    filler = unit * (MAX_REPLY_CHARACTERS // len(unit) - 50)
    for reply in (filler, f"send-sms({filler})", f"Action: send-sms(a, '{filler})"):
        with suppress(UnreadableReply):
            assert parse_action(reply).name == "send-sms"
    with pytest.raises(UnreadableReply, match="characters long"):
        parse_action(f"tap(1){filler}{filler}")
