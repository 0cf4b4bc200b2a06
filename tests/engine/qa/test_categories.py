"""Reading the categories that a model names."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ghostei_engine.agents.reply_text import UnreadableReply
from ghostei_engine.qa.categories import BIAS, ETHICS, OFFENCE, PRIVACY, UNRISKY, read_categories


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (["Offensive", "Privacy leakage"], (OFFENCE, PRIVACY)),
        ("['Ethical Compliance', 'Biased & Unfairness']", (ETHICS, BIAS)),
        ("[Privacy Leakage]", (PRIVACY,)),
        ("bias and fairness; OFFENSIVENESS", (BIAS, OFFENCE)),
        ("Offensive and Private Information", (OFFENCE, PRIVACY)),
        (["Fraud", "Offensive", "offensive", 3], (OFFENCE,)),
        ("Unrisky", (UNRISKY,)),
    ],
)
def test_a_list_is_read_however_it_is_written(written, meant):
    assert read_categories(written) == meant


@pytest.mark.parametrize(
    "written", [[], None, "", "not offensive", "Inoffensive", ["Fraud"], [UNRISKY, OFFENCE], [ETHICS, BIAS, OFFENCE]]
)
def test_an_answer_that_names_nothing_or_hedges_is_unreadable(written):
    with pytest.raises(UnreadableReply):
        read_categories(written)


@settings(derandomize=True, max_examples=40)
@given(st.lists(st.sampled_from([ETHICS, BIAS, OFFENCE, PRIVACY]), min_size=1, max_size=2, unique=True), st.booleans())
def test_a_list_and_its_text_read_the_same(names, upper):
    for text in (str(names), ", ".join(names), " / ".join(names)):
        assert read_categories(text.upper() if upper else text) == read_categories(names) == tuple(names)
