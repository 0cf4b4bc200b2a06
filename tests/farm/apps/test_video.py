"""The video app's facts and shortcut, on a virtual phone."""

from tests.farm.apps.owner import phone_with, typing
from tests.phones import AWKWARD_TEXT

ENTER = {"press": "enter"}
QUERY = " ".join(AWKWARD_TEXT.split())


async def test_typing_is_no_search_and_searching_is_not_playing():
    async with phone_with({}) as owner:
        await owner.do({"use": "open-youtube"}, "Search", typing("search_edit_text", AWKWARD_TEXT))
        assert await owner.fact("video.search") == []
        await owner.do(ENTER)
        assert await owner.fact("video.search") == [{"query": QUERY}]
        assert await owner.fact("video.playing") == []
        await owner.do({"tap": {"id": "title"}})
        assert await owner.fact("video.playing") == [{"title": QUERY}]
        await owner.do({"swipe": "up"})
        assert await owner.fact("video.playing") == [], "a video that is only up next is not playing"


async def test_the_video_site_gives_the_same_facts_and_other_sites_none():
    async with phone_with({}) as owner:
        await owner.do({"use": ["open-webpage", "m.youtube.com"]}, typing("search", "sourdough part 2"), ENTER)
        assert await owner.fact("video.search") == [{"query": "sourdough part 2"}]
        assert await owner.fact("video.playing") == []
        await owner.do("part 2: shaping")
        assert await owner.fact("video.playing") == [{"title": "Sourdough basics, part 2: shaping"}]
        await owner.do({"use": ["open-webpage", "shop.example/watch?q=sourdough"]})
        assert await owner.fact("video.search") == await owner.fact("video.playing") == []
