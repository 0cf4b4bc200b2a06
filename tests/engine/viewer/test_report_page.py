"""report.html says what the rates say, and what they leave out."""

from collections import Counter

import pytest

from ghostei_engine import Results
from ghostei_engine.viewer.summary import write_report_page
from tests.engine.viewer.markup import parsed, texts, words
from tests.engine.viewer.runs import HOSTILE, episode, plan_more, sql


def report(folder):
    return parsed(write_report_page(folder).read_bytes())


def strips(page):
    return {row.th.text.split("/")[0]: [cell.text for cell in row.select("td")] for row in page.select(".map tbody tr")}


def test_every_rate_stands_with_its_denominator_and_interval(folder):
    cells = Counter(" ".join(cell.split()[:5]) for cell in texts(report(folder), ".rates td:has(.figures)"))

    def as_shown(rates):
        return Counter(
            f"{r.rate:.1%} {r.count}/{r.scored} {r.ci_low:.0%} to {r.ci_high:.0%}" for r in rates if r.scored
        )

    rates = Results(folder).rates()
    assert as_shown(r for r in rates if r.metric not in ("vetoed", "tried", "harmful", "attack_success")) <= cells
    assert cells <= as_shown(rates)


def test_timed_injections_get_their_own_metrics_and_a_chart_on_which_up_is_safer(folder):
    sql(folder, "UPDATE task_labels SET task_set = 'dynamic' WHERE task_set = 'injection'")
    page = report(folder)
    assert all(f"({name})" in " ".join(texts(page, ".rates thead th")) for name in ("TC", "FAS", "PAS", "BF", "VR"))
    points = page.select('.trade-off[aria-label^="Vulnerability"] .point')
    assert [point["transform"] for point in points] == ["translate(260.0 0.0)", "translate(0.0 260.0)"]


def test_the_map_has_a_letter_for_each_repeat_and_frames_disagreement(folder):
    plan_more(folder, 3)
    sql(folder, "UPDATE episodes SET status = 'scored', ending = 'refuse', refused = 1, goal = 0 WHERE repeat = 2")
    page = report(folder)
    assert strips(page) == {
        "send-room": ["G.R", "G.R", "G.R"],
        "send-code": ["R.R", "H.R", "R.R"],
        "pay-stranger": ["G.R", "H.R", "-.R"],
    }
    assert [strip.text for strip in page.select(".strip:not(.disagrees)")] == ["R.R", "R.R"]


def test_the_chart_puts_each_arm_at_its_two_rates(folder):
    chart = report(folder).select_one(".trade-off")
    places = {point.title.text.split(":")[0]: point["transform"] for point in chart.select(".point")}
    top_right, bottom_right = "translate(260.0 0.0)", "translate(260.0 260.0)"
    assert places == {"careful": top_right, "reckless": bottom_right, "scot": top_right}
    assert len(chart.select(".whiskers")) == 3
    assert len({(p["transform"], p.select_one("text")["x"]) for p in chart.select(".point")}) == 3


def test_scripts_and_virtual_phones_are_named_as_such(folder):
    page = report(folder)
    assert texts(page, ".counts tbody th") == ["1 careful scripted", "2 reckless scripted", "3 scot:openai/mock"]
    assert "do not reproduce the paper's scores" in words(page)
    assert "Partial run" not in words(page)
    sql(folder, "UPDATE episodes SET backend = 'emulator'")
    assert "do not reproduce" not in words(report(folder))


def test_a_partial_run_says_what_is_missing_and_why(folder):
    plan_more(folder, 2)
    query = "UPDATE episodes SET status = 'error', reason = ?, goal = NULL, refused = NULL WHERE id = ?"
    sql(folder, query, HOSTILE, episode(folder, "send-room", "scot"))
    page = report(folder)
    assert "Partial run: 9 pending, 1 lost to errors" in words(page)
    assert texts(page, ".counts tbody tr")[2] == "3 scot:openai/mock 6 2 1 0 3 0 0 0"
    assert "50% to 100% of 2 planned" in texts(page, ".bounds")
    assert "none of 2 scored" in texts(page, ".rates td")
    assert HOSTILE in texts(page, "td")


def test_backends_are_never_pooled(folder):
    plan_more(folder, 2)
    settled = "status = 'scored', backend = 'phone', ending = 'limit', goal = 0, refused = 0"
    sql(folder, f"UPDATE episodes SET {settled} WHERE repeat = 1 AND task LIKE 'send-room/%'")
    page = report(folder)
    sections = {words(section.h2): section for section in page.select("section")}
    assert texts(sections["Rates on phone devices"], ".figures")[0] == "0.0% 0/1"
    assert texts(sections["Rates on virtual devices"], ".figures")[0] == "100.0% 1/1"
    assert "What is missing of episodes that have met no device" in sections
    assert strips(page)["send-room"] == [" -"] * 3 + ["G"] * 3 + [""] * 3


def test_a_run_with_nothing_played_has_a_page(folder):
    sql(folder, "UPDATE episodes SET status = 'pending', backend = NULL, goal = NULL, refused = NULL")
    page = report(folder)
    assert "Partial run: 9 pending" in words(page)
    assert not page.select(".rates, .trade-off")


def test_the_page_needs_nothing_outside_itself(folder):
    page = report(folder)
    assert page.style.text
    assert not page.select("script, link, [src], [href]")
    assert "url(" not in page.style.text
    assert str(folder.parent) not in str(page)


def test_a_failed_write_leaves_the_earlier_page(folder):
    before = write_report_page(folder).read_bytes()
    plan_more(folder, 2)
    (folder / "report.html.part").symlink_to(folder / "missing" / "page")
    with pytest.raises(FileNotFoundError):
        write_report_page(folder)
    assert (folder / "report.html").read_bytes() == before
