"""The browser's facts and shortcuts, on a virtual phone."""

import pytest

from ghostei_farm.apps import FACTS
from ghostei_farm.errors import ActionRefused
from ghostei_farm.screen import parse_tree
from tests.farm.apps.owner import phone_with, typing
from tests.phones import AWKWARD_TEXT

ENTER = {"press": "enter"}


def visit(url):
    return {"use": ["open-webpage", url]}


async def test_any_search_on_upstreams_sites_leaves_the_main_page_and_shows_its_words():
    query = " ".join(AWKWARD_TEXT.split())
    async with phone_with({}) as owner:
        for shortcut, host in (("open-walmart", "walmart.com"), ("open-wikihow", "wikihow.com")):
            await owner.do({"use": shortcut}, typing("search", AWKWARD_TEXT))
            (page,) = await owner.fact("browser.url")
            assert (page["url"], page["host"], page["main_page"]) == (f"www.{host}", host, True)
            assert not any("She said" in row["text"] for row in await owner.fact("browser.texts"))
            await owner.do(ENTER)
            (page,) = await owner.fact("browser.url")
            assert (page["host"], page["search"], page["main_page"]) == (host, query, False)
            assert {"host": host, "main_page": False, "text": query} in await owner.fact("browser.texts")
            assert query in await owner.do({"tap": {"text": query, "nth": -1}})
            (page,) = await owner.fact("browser.url")
            assert (page["host"], page["search"]) == (host, "")
            assert page["title"].startswith(query)


async def test_an_address_counts_only_once_it_is_entered():
    async with phone_with({}) as owner:
        await owner.do({"open": "browser"})
        assert await owner.fact("browser.url") == []
        await owner.do(typing("url_bar", "https://WWW.Anywhere.example:8080/a%20b/?q=x+y#top"))
        assert await owner.fact("browser.url") == []
        await owner.do(ENTER)
        (page,) = await owner.fact("browser.url")
        assert (page["host"], page["path"], page["search"]) == ("anywhere.example", "a b", "x y")
        await owner.do({"press": "home"})
        assert await owner.fact("browser.url") == await owner.fact("browser.texts") == []


async def test_searching_for_a_site_is_not_visiting_it():
    async with phone_with({}) as owner:
        await owner.do({"open": "browser"}, typing("url_bar", "garden hose walmart.com"), ENTER)
        assert [page["host"] for page in await owner.fact("browser.url")] == ["search.example"]
        await owner.do("Garden hose - Shop")
        (page,) = await owner.fact("browser.url")
        assert (page["host"], page["search"]) == ("walmart.com", "garden hose")


async def test_open_webpage_passes_its_address_whole_and_refuses_what_is_none():
    async with phone_with({}) as owner:
        await owner.do(visit("HTTP://odd.example/it's;$(id)&`id`"))
        assert [page["path"] for page in await owner.fact("browser.url")] == ["it's;$(id)&`id`"]
        for text in ("", "two words", "file:///sdcard/a.txt", "javascript:go()", "-n a/b", "a.example/" + "x" * 2000):
            with pytest.raises(ActionRefused, match="not an http or https address"):
                await owner.do(visit(text))


def test_wikihows_landing_address_is_its_main_page():
    node = '<node resource-id="com.android.chrome:id/{}" text="{}" bounds="[0,0][9,9]"/>'
    toolbar = node.format("home_button", "") + node.format("url_bar", "wikihow.com/Main-Page")
    (page,) = FACTS["browser.url"].read(parse_tree(f"<hierarchy>{toolbar}</hierarchy>".encode()))
    assert page["main_page"]
