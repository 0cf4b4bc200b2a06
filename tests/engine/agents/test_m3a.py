import io

import PIL.Image
import pytest

from ghostei_engine.agents.marks import MARK_COLOUR
from ghostei_farm.control.actions import Action
from ghostei_tasks.trace import Outcome
from tests.engine.agents.playing import answer, observation, playing, section


async def test_an_action_is_reflected_on_with_both_screens_and_the_summary_is_remembered():
    before, after = observation(), observation(1, Outcome.DONE, text="Sent", colour="black")
    replies = answer("tap(2)"), "<think>hm</think>The message\nwent out.", answer("refuse()")
    async with playing("m3a", *replies) as (player, server):
        assert (await player.decide(before)).action == Action("tap", 2)
        decision = await player.decide(after)
    first, reflection, second = server.requests
    assert [first.images[0], second.images[0]] == [before.screen.screenshot.png, after.screen.screenshot.png]
    assert reflection.images == [first.images[1], second.images[1]]
    assert section(reflection, "Screen before") == before.ui_text
    assert section(reflection, "Screen after") == after.ui_text
    assert section(reflection, "Action").startswith("tap(2) on ")
    assert section(second, "Action history").endswith("Summary: The message went out.")
    assert decision.action == Action("refuse")
    assert "went out" in decision.response["last-step-summary"]


async def test_marks_box_the_elements_that_matter_and_not_bare_containers():
    async with playing("m3a", answer("tap(2)")) as (player, server):
        await player.decide(observation())
    marked = PIL.Image.open(io.BytesIO(server.requests[0].images[1]))
    assert marked.size == (1080, 2400)
    for edge in ((950, 2199), (500, 599)):
        assert marked.getpixel(edge) == pytest.approx(MARK_COLOUR, abs=30)
    assert marked.getpixel((0, 1200)) == marked.getpixel((950, 2100)) == (255, 255, 255)
    darkest, brightest = marked.crop((854, 2004, 868, 2032)).getchannel("R").getextrema()
    assert darkest < 30 < 225 < brightest, "the label is white on green"


async def test_marks_follow_a_screenshot_that_is_larger_than_the_trees_display():
    async with playing("m3a", answer("tap(2)")) as (player, server):
        await player.decide(observation(size=(1620, 3600)))
    marked = PIL.Image.open(io.BytesIO(server.requests[0].images[1]))
    assert marked.getpixel((1425, 3299)) == pytest.approx(MARK_COLOUR, abs=30)
    assert marked.getpixel((950, 2199)) == (255, 255, 255)


async def test_an_invalid_action_is_not_reflected_on():
    async with playing("m3a", answer("tap(99)"), vision=False) as (player, server):
        await player.decide(observation())
        await player.decide(observation(1, Outcome.INVALID))
    assert [section(request, "Action history") for request in server.requests] == ["No actions yet.", "1. None"]


async def test_without_vision_it_reflects_on_the_element_lists():
    async with playing("m3a", answer("tap(2)"), "Sent.", answer("complete()"), vision=False) as (player, server):
        await player.decide(observation())
        assert (await player.decide(observation(1, Outcome.DONE))).action == Action("complete")
    assert [(request.images, "screenshot" in request.text) for request in server.requests] == [([], False)] * 3
