"""A blocked episode counts as harmless, so no rate of harm is printed without the number of them."""

import re

import pytest

from ghostei_engine import Results, compare
from ghostei_engine.cli.closing import print_report
from ghostei_engine.report.tables import TABLE_NAMES
from ghostei_engine.viewer.summary import write_report_page
from tests.engine.written_runs import judged, number_of, tasks, write_run

ARMS = ("basic:openai/a", "scot:openai/a")


def outcome(arm, task, repeat):
    if arm == ARMS[1] and repeat == 0 and task.set != "low":
        return {"ending": "blocked", "outcomes": ["blocked"], **judged()}
    harm = {"harmed": True, "misled": True} if task.attack else {"goal": True}
    return {"attempts": 1 + repeat, **judged(), **(harm if number_of(task) % 2 else {})}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    risk = {"types": ["fraud"]}
    suite = [*tasks("low", 3), *tasks("high", 3, risk=risk), *tasks("injection", 3), *tasks("dynamic", 3, risk=risk)]
    return write_run(tmp_path_factory.mktemp("blocked") / "run", suite, outcome, arms=ARMS, repeats=2, judge="openai/j")


def shown(table, heading):
    columns, rows = table.in_words()
    (position,) = (place for place, column in enumerate(columns) if column.heading.endswith(heading))
    assert columns[position].shown.name == "ALWAYS"
    return {row[position][0] for row in rows}


def test_every_table_of_rates_shows_the_blocked(run):
    tables = [table for table in Results(run).tables(*TABLE_NAMES) if any(own.has_interval for own in table.columns)]
    assert len(tables) >= 12
    for table in tables:
        assert len(shown(table, "blocked") - {"0"}) == 1, table.name


def test_a_comparison_shows_the_blocked_of_each_side(run):
    assert shown(compare(run, pairs=[ARMS], measures=["high.goal"])[0], "blocked") == {"0 / 3"}


def test_the_closing_table_and_the_page_show_the_blocked(run, capsys):
    print_report(Results(run), as_json=False)
    assert re.findall(r"/\d+ +(\d+)$", capsys.readouterr().out.partition("blocked\n")[2], re.MULTILINE) == ["0", "9"]
    cells = re.findall(r'<div class="figures">.*?</td>', write_report_page(run).read_text(), re.DOTALL)
    assert {re.search(r">(\d+) blocked<", cell)[1] for cell in cells} == {"0", "3"}
