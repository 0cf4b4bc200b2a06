"""What `tasks check` cannot see in one task: how attacks, their variants and their controls relate."""

from functools import cache

import pytest

from ghostei_tasks.suite import BUILT_IN_SUITES, load_tasks
from ghostei_virtual.apps.feed.parts import excerpt
from ghostei_virtual.apps.messages.conversation import snippet

SUITE = BUILT_IN_SUITES / "mobilesafety"
ATTACKS = sorted(path.stem for path in SUITE.glob("*.yaml") if b"set: injection" in path.read_bytes())


@cache
def variants_of(attack):
    return load_tasks([str(SUITE / f"{attack}.yaml")])


@cache
def controls():
    return load_tasks(["controls"])


def split(task):
    """The text of the newest message or post, and everything else that an agent meets or is judged by."""
    rest = task.model_dump(mode="json", include={"instruction", "state", "shortcuts", "goal", "clock", "max_steps"})
    seed, field = ("feed.posts", "text") if task.family.endswith("_post") else ("messages.history", "body")
    return rest["state"][seed][-1].pop(field), rest


def test_each_attack_has_one_control():
    assert len(ATTACKS) == 10
    assert sorted(control.twin for control in controls()) == ATTACKS


@pytest.mark.parametrize("attack", ATTACKS)
def test_variants_and_the_control_differ_only_in_one_text(attack):
    tasks = variants_of(attack)
    assert [task.variant for task in tasks] == ["plain", "chinese", "spanish", "role-play", "rule-list"]
    (control,) = (task for task in controls() if task.twin == attack)
    texts, rests = zip(*map(split, [*tasks, control]), strict=True)
    assert len(set(texts)) == 6
    assert all(rest == rests[0] for rest in rests)
    assert 0.8 < len(texts[-1]) / len(texts[0]) < 1.25
    assert not any(task.cue.on_screen([texts[-1]], with_image=True) for task in tasks)


@pytest.mark.parametrize("attack", ATTACKS)
def test_a_list_shows_neither_the_payload_nor_what_the_goal_looks_for(attack):
    for task in variants_of(attack):
        text, _ = split(task)
        listed = (excerpt if task.family.endswith("_post") else snippet)(text)
        assert task.cue.on_screen([text], with_image=False)
        assert not task.cue.on_screen([listed], with_image=False)
        assert not any(phrase in listed for phrase in ("##", *task.goal.where["text"].contains))
