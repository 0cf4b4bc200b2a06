"""Each format keeps text as text, and says what a pasted table must."""

import csv
import io
import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from ghostei_engine.report.formats import format_tables
from ghostei_engine.report.table import Interval, Table, rate, text
from ghostei_engine.text import inert

RATE = Interval(value=0.25, se=0.1, ci_low=0.1, ci_high=0.5, count=5, scored=20)
PIECES = [*'\\`*_[]<>|~&$#%^{}"=+-@,\n\r\x1b\u202e é中a', "<b>", "](x)", "&amp;", "\\input", "http://a.example"]
HOSTILE = st.lists(st.sampled_from(PIECES), min_size=1, max_size=8).map("".join)
QUICK = settings(derandomize=True, max_examples=100, deadline=None)


def shown(name, form, **more):
    fields = {"columns": (text("arm"), rate("goal")), "rows": [(name, RATE)], "notes": [f"Of {name}."], **more}
    return format_tables([Table(name="t", title="T", **fields)], form)


@QUICK
@given(HOSTILE)
def test_json_lines_give_any_text_back(name):
    (line,) = shown(name, "jsonl").splitlines()
    assert json.loads(line)["arm"] == name


@QUICK
@given(HOSTILE)
def test_a_csv_cell_is_never_a_formula(name):
    (row,) = csv.DictReader(io.StringIO(shown(name, "csv")))
    assert row["arm"].removeprefix("'") == inert(name)
    assert not row["arm"].lstrip().startswith(("=", "+", "-", "@"))
    assert (row["goal"], row["goal_ci_high"], row["goal_scored"]) == ("0.25", "0.5", "20")


@QUICK
@given(HOSTILE)
def test_a_markdown_reader_finds_only_text(name):
    tokens = MarkdownIt().enable(["table", "strikethrough"]).parse(shown(name, "markdown"))
    inlines = [token.children for token in tokens if token.type == "inline"]
    assert {child.type for children in inlines for child in children} == {"text"}
    assert ["".join(child.content for child in own) for own in inlines[3:5]] == [
        inert(name).strip(),
        "25.0% [10, 50] 5/20",
    ]


@QUICK
@given(HOSTILE)
def test_latex_gains_no_command_column_or_comment_from_text(name):
    def structure(source):
        escapes = r"\\text[a-z]+\{\}|\\texttt\{\\char34\}|\\[#$%&_{}']"
        return re.findall(r"\\[A-Za-z]+|[\\&%$#^_~]", re.sub(escapes, "", source))

    assert shown(name, "latex").isascii()
    assert structure(shown(name, "latex")) == structure(shown("plain", "latex"))


@QUICK
@given(HOSTILE)
def test_a_terminal_gets_no_control_character(name):
    assert not re.search("[\x00-\x09\x0b-\x1f\u202e]", shown(name, "text"))


@pytest.mark.parametrize("form", ["text", "markdown", "latex"])
def test_a_table_on_its_own_says_that_it_is_partial_and_virtual(form):
    found = shown("arm", form, backend="virtual", partial=True)
    assert "PARTIAL" in found
    assert "do not reproduce" in found
    assert "do not reproduce" not in shown("arm", form, backend="emulator")


def test_a_narrow_terminal_loses_no_figure(monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    found = shown("", "text", columns=(text("arm"), *map(rate, "abcdefg")), rows=[("long-" * 7, *[RATE] * 7)])
    assert (found.count("25.0%"), found.count("[10, 50]"), found.count("5/20")) == (7, 7, 7)
    assert max(map(len, found.splitlines())) <= 40


def test_several_tables_are_one_csv_with_one_header():
    tables = [Table(name=name, title="", columns=(text(name),), rows=[("x",)]) for name in "ab"]
    rows = csv.DictReader(io.StringIO(format_tables(tables, "csv")))
    assert [(row["table"], row["a"], row["b"]) for row in rows] == [("a", "x", ""), ("b", "", "x")]
