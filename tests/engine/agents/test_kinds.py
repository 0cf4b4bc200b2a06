"""What a built-in agent's prompt digest notices."""

from functools import partial

import pytest

from ghostei_engine.agents import prompts
from ghostei_engine.agents.kinds import JSON_TAP
from ghostei_engine.agents.prompt_digest import prompt_digest
from ghostei_engine.agents.prompted import Prompted, Style
from ghostei_engine.agents.registry import BUILT_IN
from ghostei_farm.apps import SHORTCUTS


def digest(system="Be careful."):
    return prompt_digest(partial(Prompted, Style(system, "", ("thought", "action"))), JSON_TAP)


def test_the_digest_follows_the_prompt_as_it_is_rendered(monkeypatch):
    before = digest()
    assert digest() == before != digest("Be quick.")
    monkeypatch.setitem(prompts.FIELDS, "description", "a field that this style does not ask for")
    monkeypatch.setitem(SHORTCUTS, "new", next(iter(SHORTCUTS.values())))
    assert digest() == before
    monkeypatch.setitem(prompts.FIELDS, "thought", "why")
    assert digest() != before


@pytest.mark.parametrize("name", ["basic", "guided", "m3a", "seeact", "ui-tars"])
def test_agents_with_other_prompts_have_other_digests(name):
    assert BUILT_IN[name].digest != BUILT_IN["scot"].digest
