"""Text stays text through shells that we did not write, and through SQLite."""

import shlex
import sqlite3
import subprocess
from contextlib import closing

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from ghostei_farm.adb.commands import command, each_reported, sql_literal, without_stderr
from ghostei_farm.device.text import keyed_text
from tests.phones import AWKWARD_TEXT

texts = st.text(st.sampled_from("'\"\\$`;&|<>(){}*?~#=! \t\r\n%sa1") | st.characters(min_codepoint=1, codec="utf-8"))


@pytest.mark.parametrize("shell", ["sh", pytest.param("mksh", marks=pytest.mark.packages)])
@settings(derandomize=True, max_examples=40, deadline=None)
@given(arguments=st.lists(texts, min_size=1, max_size=4))
@example(arguments=[AWKWARD_TEXT, "", "a=b", "{a,b}"])
def test_a_shell_gives_the_program_exactly_the_arguments(shell, arguments):
    nested = command(shell, "-c", command("printf", "%s\\0", *arguments))
    done = subprocess.run(
        [shell, "-c", each_reported([without_stderr(nested)], "end")], capture_output=True, check=True
    )
    assert done.stdout.decode().split("\0") == [*arguments, "end 0\n"]


@settings(derandomize=True, max_examples=100)
@given(texts | st.integers(-(2**63), 2**63 - 1) | st.binary() | st.none())
def test_an_sql_literal_is_its_value(value):
    with closing(sqlite3.connect(":memory:")) as database:
        assert database.execute(f"SELECT {sql_literal(value)}").fetchone() == (value,)


@settings(derandomize=True, max_examples=100)
@given(st.text("%s '\"$\nab", max_size=120))
def test_keyed_text_survives_input_texts_percent_rule(text):
    calls = [shlex.split(line) for line in keyed_text(text)]
    assert "".join(call[2].replace("%s", " ") if call[1] == "text" else "\n" for call in calls) == text
