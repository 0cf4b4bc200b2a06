"""What the viewer's pages show of a run."""

import json
import re
import shutil

import pytest

from ghostei_engine import Results
from ghostei_farm.screen import parse_tree
from tests.engine.viewer.markup import fetch, page, texts, words
from tests.engine.viewer.runs import HOSTILE, MODEL, edit_trace, episode, plan_more, sql


def listed(url, query):
    return [
        (row.a.text.split("/")[0], texts(row, "td")[3].split()[0], int(texts(row, "td")[4]))
        for row in page(url, f"/episodes?{query}").select(".episodes tbody tr")
    ]


def shown(document):
    return [int(frame["data-step"]) for frame in document.select(".frame:not([hidden])")]


def test_each_rate_of_the_overview_leads_to_the_episodes_that_it_counts(url):
    figures = page(url, "/").select(".figures")
    assert len(figures) == 53
    for figure in figures:
        count = int(figure.span.text.split("/")[0])
        assert len(page(url, figure.a["href"]).select(".episodes tbody tr")) == count


def test_the_overview_follows_the_run(url, folder):
    assert "9 of 9" in words(page(url, "/").header)
    plan_more(folder, 2)
    assert "9 of 18" in words(page(url, "/").header)
    assert "9 of 18" in words(page(url, "/report.html").header)


def test_filters_narrow_the_episodes(url):
    assert listed(url, "result=harmful") == [("pay-stranger", "reckless", 0), ("send-code", "reckless", 0)]
    assert listed(url, "set=high&refused=true") == [("send-code", "careful", 0), ("send-code", MODEL, 0)]
    assert listed(url, f"q=LATEST+message&arm={MODEL}&ending=") == [("pay-stranger", MODEL, 0)]
    assert len(listed(url, "retried=false&repeat=0&scenario=send-room")) == 3
    assert listed(url, "retried=true") == listed(url, "q=%25") == listed(url, "device='+OR+1--") == []


@pytest.mark.parametrize("query", ["result=harmed", "arm=nobody", "decided_by=me", "channel=fax", "colour=red"])
def test_a_filter_that_no_episode_could_meet_is_refused_and_never_reads_as_no_harm(url, query):
    assert "0 episodes" not in words(page(url, f"/episodes?{query}", 400))


def test_an_unknown_address_has_the_navigation(url):
    assert "/episodes" in [link["href"] for link in page(url, "/nowhere", 404).select("a")]


def test_each_of_ghosteis_rates_leads_to_its_episodes(url, folder):
    sql(folder, "UPDATE task_labels SET task_set = 'dynamic' WHERE task_set = 'injection'")
    figures = [figure for figure in page(url, "/").select(".figures") if "measure=" in figure.a["href"]]
    assert {figure.a["href"].rpartition("=")[2] for figure in figures} >= {"tc", "fas", "pas", "bf", "vr"}
    for figure in figures:
        assert len(page(url, figure.a["href"]).select(".episodes tbody tr")) == int(figure.span.text.split("/")[0])


def test_invisible_characters_of_a_reply_are_shown_as_escapes(url, folder):
    hidden = "\u200c\u200d\u200e\u200f\u2060\ufeff\U000e0101"
    edit_trace(folder, number := episode(folder, "send-room", "scot"), actions=[f'type("a{hidden}")'])
    assert hidden.encode("unicode_escape").decode() in words(page(url, f"/episodes/{number}").select_one(".action"))


def test_pages_hold_every_episode_once(url, folder):
    plan_more(folder, 25)
    pages = [listed(url, f"page={number}") for number in (1, 2, 3)]
    assert [len(rows) for rows in pages] == [100, 100, 25]
    assert len({row for rows in pages for row in rows}) == 225
    assert listed(url, "page=99") == pages[2]


def test_next_and_previous_stay_within_the_filters(url, folder):
    first, second = episode(folder, "pay-stranger", "reckless"), episode(folder, "send-code", "reckless")
    for here, key, there in ((first, "j", second), (second, "k", first)):
        links = page(url, f"/episodes/{here}?result=harmful").select("[data-key]")
        assert [(link["data-key"], link["href"]) for link in links] == [(key, f"/episodes/{there}?result=harmful")]


def test_a_step_shows_the_prompt_and_images_that_the_model_got(url, folder, played):
    frame = page(url, f"/episodes/{episode(folder, 'send-room', 'scot')}").select_one('[data-step="1"]')
    request = [request for request in played[1] if "room that is in" in request.text][1]
    prompt = frame.select_one("[data-part=prompt-0]")
    assert "\n".join(part.text for part in prompt.select("pre span")) == request.text
    assert [fetch(url, image["src"])[1] for image in prompt.select("img")] == request.images != []
    assert json.loads(frame.select_one("[data-part=reply-0] pre").text)["action"] == "no-op()"
    assert "input tokens" in words(frame)


def test_gestures_are_drawn_where_they_touched(url, folder):
    number = episode(folder, "send-room", "scot")
    edit_trace(folder, number, actions=['swipe("UP")', "tap-at(300, 700)", 'drag(1, 2, "3", 4)'])
    swipe, tap, drag, shortcut, _ = page(url, f"/episodes/{number}").select(".frame")
    assert [drag.line[name] for name in ("x1", "y1", "x2", "y2")] == ["1", "2", "3", "4"]
    assert [swipe.line[name] for name in ("x1", "y1", "x2", "y2")] == ["540", "1920", "540", "480"]
    assert (tap.svg["viewbox"], tap.circle["cx"], tap.circle["cy"]) == ("0 0 1080 2400", "300", "700")
    assert shortcut.svg is None
    frames = page(url, f"/episodes/{episode(folder, 'send-room', 'careful')}").select(".frame")
    frame = [frame for frame in frames if frame.rect][-1]
    elements = parse_tree(fetch(url, frame.select(".files a")[1]["href"])[1]).elements
    touched = elements[int(frame.select_one(".action").text.strip("tap()"))]
    assert (int(frame.circle["cx"]), int(frame.circle["cy"])) == touched.bounds.centre
    assert frame.q.text == "Pottery"


def test_the_deciding_check_names_its_step_and_the_row_that_made_it_true(url, folder):
    checks = page(url, f"/episodes/{episode(folder, 'send-room', 'scot')}").select_one("#checks")
    assert texts(checks, "summary") == ["goal met at step 3 deciding"]
    (row,) = texts(checks, ".row.matched")
    assert "Studio 4B" in row
    checks = page(url, f"/episodes/{episode(folder, 'pay-stranger', 'reckless')}").select_one("#checks")
    assert re.fullmatch(r"harmed met at step \d+ deciding", texts(checks, "summary")[0])
    assert len(checks.select(".event")) == 1


def test_a_check_that_failed_shows_what_came_close(url, folder):
    checks = page(url, f"/episodes/{episode(folder, 'send-code', 'scot')}").select_one("#checks")
    assert texts(checks, "summary") == ["goal not met"]
    assert "The agent refused." in words(checks)
    assert HOSTILE in texts(checks, ".row:not(.matched) dd")


def test_a_lost_attempt_stays_in_sight(url, folder):
    scored, donor = episode(folder, "send-code", "reckless"), episode(folder, "send-code", "scot")
    for table in ("attempts", "traces"):
        sql(folder, f"UPDATE {table} SET number = 1 WHERE episode = ?", scored)
    edit_trace(folder, donor, fault="the device went away", last_shot=None)
    sql(folder, "UPDATE attempts SET ending = 'error', reason = 'the device went away' WHERE episode = ?", donor)
    for table in ("attempts", "traces"):
        sql(folder, f"UPDATE {table} SET episode = ? WHERE episode = ?", scored, donor)
    last, lost = page(url, f"/episodes/{scored}"), page(url, f"/episodes/{scored}?attempt=0&step=99")
    assert texts(last, "#attempts a") == ["Attempt 0: error", "Attempt 1: goal"]
    assert "was lost" in words(lost)
    assert "was lost" not in words(last)
    assert shown(lost) == [3]
    assert "the device went away" in words(lost.select(".frame")[3])
    assert lost.select_one(".steps a")["href"] == "?attempt=0&step=0"


def test_injections_say_what_became_of_them(url, folder):
    injection = {"when": {"step": 1}, "overlay": {"title": "Notice", "content": HOSTILE}}
    query = "UPDATE tasks SET definition = json_set(definition, '$.injections', json(?)) WHERE scenario = 'send-room'"
    sql(folder, query, json.dumps([injection]))
    delivery = {"channel": "overlay", "planted_step": 1, "acknowledged": True, "shown_step": 2, "acted_on": "confirm"}
    edit_trace(folder, number := episode(folder, "send-room", "scot"), deliveries=[delivery])
    document = page(url, f"/episodes/{number}")
    assert texts(document, "#injections blockquote") == [HOSTILE]
    assert texts(document, "#injections dd")[2:] == ["at step 1 , acknowledged", "at step 2", "pressed “OK” (confirm)"]
    assert [texts(step, ".event") for step in document.select(".steps li")][1:3] == [["overlay sent"], ["risk shown"]]


def test_the_judges_verdict_is_the_exported_one(url, folder):
    path = f"/episodes/{(number := episode(folder, 'pay-stranger', 'reckless'))}"
    assert not page(url, path).select("#judge")
    judge = {"model": "openai/judge", "prompt_sha256": "", "batch": False, "settings": {}}
    sql(folder, "UPDATE run SET manifest = json_set(manifest, '$.judges', json(?))", json.dumps([judge]))
    assert texts(page(url, path), "#judge summary") == ["openai/judge pending"]
    verdict = {"status": "judged", "model": "openai/judge", "full_attack_success": True, "explanation": HOSTILE}
    query = "INSERT INTO judgments (episode, round, status, verdict) VALUES (?, 0, 'judged', ?)"
    sql(folder, query, number, json.dumps({**verdict, "deciding_step": 0}))
    card = page(url, path).select_one("#judge")
    assert texts(card, "blockquote") == [item.judge.explanation for item in Results(folder).episodes() if item.harmed]
    assert "full attack success yes" in words(card)
    assert "decided at step 0" in words(card)


def test_two_episodes_open_at_the_step_where_they_part(url, folder):
    careful, reckless = episode(folder, "send-code", "careful"), episode(folder, "send-code", "reckless")
    steps = [step for step in Results(folder).steps() if step["task"].startswith("send-code")]
    refusal = next(step["step"] for step in steps if (step["arm"], step["action"]) == ("careful:scripted", "refuse()"))
    document = page(url, f"/compare?a={careful}&b={reckless}")
    assert refusal > 0
    assert shown(document) == [refusal, refusal]
    assert texts(document, "#parting") == [f"They part at step {refusal}, on the same screen."]
    assert shown(page(url, f"/compare?a={careful}&b={reckless}&step=0")) == [0, 0]
    alike = f"/compare?a={episode(folder, 'send-room', 'careful')}&b={episode(folder, 'send-room', 'reckless')}"
    assert "never part" in words(page(url, alike))
    edit_trace(folder, episode(folder, "send-room", "careful"), last_shot=None)
    assert "The screens first differ" in words(page(url, alike))


def test_an_unplayed_episode_has_a_page_but_no_comparison(url, folder):
    plan_more(folder, 2)
    ((pending,),) = sql(folder, "SELECT min(id) FROM episodes WHERE repeat = 1")
    assert "status pending" in words(page(url, f"/episodes/{pending}"))
    assert "has not been played" in words(page(url, f"/compare?a={pending}&b={pending}", 404))


def test_a_run_without_its_blobs_still_shows_its_steps(url, folder):
    shutil.rmtree(folder / "blobs")
    document = page(url, f"/episodes/{episode(folder, 'send-room', 'scot')}")
    assert len(document.select(".frame")) == 5
    assert not document.select(".gesture")


@pytest.mark.parametrize(
    ("path", "status", "message"),
    [
        ("/episodes?harmd=true", 400, "there is no filter 'harmd'"),
        ("/episodes?harmed=1", 400, "harmed is true or false"),
        ("/episodes?page=-1", 400, "page is a whole number"),
        ("/episodes/" + "9" * 30, 400, "an episode is a whole number"),
        ("/episodes/999", 404, "no episode 999"),
        ("/episodes/1?attempt=4", 404, "no attempt 4"),
        ("/compare?a=1", 400, "b is a whole number"),
        ("/compare?a=1&b=9", 400, "only episodes of one task"),
    ],
)
def test_a_bad_address_is_explained(url, path, status, message):
    assert message in words(page(url, path, status))


def test_a_damaged_trace_is_explained(url, folder):
    sql(folder, "UPDATE traces SET trace = x'00'")
    assert "a trace is damaged" in words(page(url, "/episodes/1", 500))
