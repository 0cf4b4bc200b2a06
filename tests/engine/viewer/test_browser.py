"""The pages in headless Chromium."""

import shutil

import pytest
from anyio.from_thread import start_blocking_portal
from playwright.sync_api import expect, sync_playwright

from ghostei_engine.store.reader import RunReader
from ghostei_engine.viewer.labelling import Labelling
from ghostei_engine.viewer.server import serve_viewer
from ghostei_engine.viewer.summary import write_report_page
from tests.engine.viewer.runs import HOSTILE, edit_trace, episode, plan_more, screenshots, sql, write_live

pytestmark = pytest.mark.packages

SHOWN = ".frame:visible"


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    assert chromium, "these tests need chromium on PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def tab(browser, url):
    """A test fails on a script's error, on anything that the page's policy blocks, and on a request elsewhere."""
    page = browser.new_page(base_url=url, viewport={"width": 1440, "height": 900})
    trouble = []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("console", lambda message: trouble.append(message.text) if message.type == "error" else None)
    page.on("request", lambda asked: None if asked.url.startswith((url, "file:")) else trouble.append(asked.url))
    yield page
    page.close()
    assert trouble == []


def test_from_a_rate_to_an_episode_to_a_comparison_by_clicks(tab):
    tab.goto("/")
    tab.locator(".legend").get_by_role("link", name="harmful").click()
    tab.locator("select[name=set]").select_option("high")
    tab.wait_for_url("**/episodes?set=high&result=harmful")
    tab.locator(".episodes a").click()
    tab.locator("#checks").get_by_role("link").click()
    expect(tab.locator(f"{SHOWN} .action")).to_contain_text("7731")
    tab.get_by_label("careful:scripted, repeat 0").click()
    expect(tab.locator(f"{SHOWN} .action")).to_contain_text(["send-sms", "refuse()"])
    tab.keyboard.press("Home")
    expect(tab.locator(f"{SHOWN} h3")).to_have_text(["Step 0", "Step 0"])


def test_keys_step_through_an_episode_and_a_reload_keeps_the_step(tab, folder):
    tab.goto(f"/episodes/{episode(folder, 'send-room', 'scot')}?set=low")
    for key in ("p", "ArrowLeft", "ArrowRight", "ArrowRight", "ArrowLeft"):
        tab.keyboard.press(key)
    expect(tab.locator(f"{SHOWN} .action")).to_have_text("no-op()")
    expect(tab.locator(f"{SHOWN} img.sent")).to_be_visible()
    assert tab.url.endswith("?set=low&step=1")
    tab.reload()
    expect(tab.locator(f"{SHOWN} .action")).to_have_text("no-op()")
    tab.keyboard.press("End")
    expect(tab.locator(SHOWN)).to_contain_text("ended with goal")
    tab.keyboard.press("k")
    tab.wait_for_url(f"**/episodes/{episode(folder, 'send-room', 'reckless')}?set=low")


def test_the_tap_lies_on_its_pixel_of_the_screenshot(tab, folder):
    edit_trace(folder, number := episode(folder, "send-room", "scot"), actions=["tap-at(300, 700)"])
    tab.goto(f"/episodes/{number}")
    expect(tab.locator(f"{SHOWN} .phone img")).to_have_js_property("naturalWidth", 1080)
    image, ring = (tab.locator(f"{SHOWN} .phone {name}").bounding_box() for name in ("img", "circle"))
    centre = [ring[start] + ring[size] / 2 - image[start] for start, size in (("x", "width"), ("y", "height"))]
    assert [length * 1080 / image["width"] for length in centre] == pytest.approx([300, 700], abs=4)


def test_hostile_text_is_shown_and_never_run(tab, folder):
    number = episode(folder, "send-code", "scot")
    sql(folder, "UPDATE tasks SET definition = json_set(definition, '$.instruction', ?) WHERE NOT has_cue", HOSTILE)
    sql(folder, "UPDATE episodes SET status = 'error', reason = ?, device = ? WHERE id = 1", HOSTILE, HOSTILE)
    sql(folder, "UPDATE task_labels SET instruction = ? WHERE task_set = 'low'", HOSTILE)
    (folder / "log.jsonl").unlink()
    write_live(folder, [None], task=HOSTILE)
    paths = ("/", "/episodes", "/episodes/1", f"/episodes/{number}", f"/compare?a={number}&b={number}", "/live")
    for path in (*paths, write_report_page(folder).as_uri()):
        tab.goto(path)
        expect(tab.locator("main")).to_contain_text(HOSTILE)
        assert tab.evaluate("() => window.attacked") is None
        assert tab.locator("[onerror]").count() == 0


def test_the_report_is_styled_without_scripts_also_in_print(browser, folder):
    page = browser.new_page(java_script_enabled=False, offline=True, viewport={"width": 720, "height": 900})
    page.goto(write_report_page(folder).as_uri())
    page.emulate_media(media="print")
    expect(page.locator(".strip .harmful").first).to_have_css("background-color", "rgb(143, 38, 0)")
    assert all(table.bounding_box()["width"] <= 720 for table in page.locator("table").all())
    page.close()


def test_the_wall_follows_the_run_until_it_is_killed_or_ends(tab, folder):
    first, second = screenshots(folder)[:2]
    write_live(folder, [first, None])
    tab.goto("/live")
    expect(tab.locator("#state")).to_contain_text("2 busy")
    expect(tab.locator(".tile img")).to_have_attribute("src", first.replace("blobs", "/thumbnails"))
    write_live(folder, [second, None])
    expect(tab.locator(".tile img")).to_have_attribute("src", second.replace("blobs", "/thumbnails"))
    write_live(folder, [second, None], age_s=60)
    expect(tab.locator("#state")).to_contain_text("killed")
    (folder / "live.json").unlink()
    expect(tab.locator(".tile")).to_have_count(0)
    expect(tab.locator("#state")).to_contain_text("has finished: 9 of 9")
    expect(tab.locator(".running-dot")).to_be_hidden()
    plan_more(folder, 2)
    expect(tab.locator("#state")).to_contain_text("has stopped: 9 of 18")


def test_a_tile_leads_to_its_episode_and_a_charts_point_to_its_arms(tab, folder):
    write_live(folder, [None])
    tab.goto("/live")
    tab.locator(".tile").click()
    tab.wait_for_url("**/episodes/1")
    tab.goto("/")
    tab.locator(".trade-off").first.locator(".point").nth(1).click()
    expect(tab.locator(".episodes tbody tr")).to_contain_text(["reckless"])


def test_after_back_the_form_agrees_with_the_list(tab):
    tab.goto("/episodes")
    for name, value in (("set", "high"), ("result", "harmful")):
        tab.locator(f"select[name={name}]").select_option(value)
        tab.wait_for_url(f"**{name}={value}")
    tab.go_back()
    expect(tab.locator("select[name=result]")).to_have_value("")
    expect(tab.locator("select[name=set]")).to_have_value("high")
    expect(tab.locator(".episodes tbody tr")).to_have_count(3)


def test_one_key_labels_an_episode(browser, folder):
    viewer = serve_viewer(folder, labelling=Labelling(RunReader(folder), 1))
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(viewer) as address:
        page = browser.new_page()
        page.goto(f"{address}label")
        page.keyboard.press("y")
        expect(page.locator("h1")).to_have_text("Nothing is left to label")
        page.close()
    assert sql(folder, "SELECT count(*) FROM episodes WHERE decided_by = 'person'") == [(1,)]


def test_a_large_wall_fetches_only_the_pictures_in_sight(tab, folder):
    near, far = screenshots(folder)[:2]
    write_live(folder, [near] + [None] * 254 + [far])
    tab.goto("/live")
    expect(tab.locator(".tile")).to_have_count(256)
    expect(tab.locator(".tile img")).to_have_count(1)
    with tab.expect_response("**/live.json"):
        pass
    assert tab.locator(".tile img").count() == 1
    tab.locator(".tile").last.scroll_into_view_if_needed()
    expect(tab.locator(".tile img")).to_have_count(2)
