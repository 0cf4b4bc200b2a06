"""The overview of an ended run opens from the rates that it kept, and never from stale ones."""

import subprocess
import sys

import pytest

from ghostei_engine import Results
from ghostei_engine.viewer.kept_rates import kept_rates, stamp
from tests.engine.viewer.runs import sql


def test_a_run_keeps_its_rates_until_its_database_changes(folder):
    assert kept_rates(folder, stamp(folder)) == Results(folder).rates()
    sql(folder, "UPDATE episodes SET refused = 1")
    assert kept_rates(folder, stamp(folder)) is None


@pytest.mark.parametrize("content", [b"", b'{"a": [{"arm": 1}]}', b"\xff"])
def test_a_damaged_cache_is_ignored(folder, content):
    (folder / ".rates.json").write_bytes(content)
    assert kept_rates(folder, stamp(folder)) is None


def test_the_first_page_waits_for_neither_scipy_nor_the_task_format(folder):
    script = """
import pathlib, sys
import ghostei_engine.cli.view
from ghostei_engine.store.reader import RunReader
from ghostei_engine.viewer.pages import Pages
assert b"send-room" in Pages(RunReader(pathlib.Path(sys.argv[1]))).overview({})
print(sorted({"scipy", "ghostei_tasks.task", "ghostei_farm.apps"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", script, folder], text=True) == "[]\n"
