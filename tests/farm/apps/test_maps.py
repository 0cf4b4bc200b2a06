"""The maps app's facts and shortcut, on a virtual phone."""

from tests.farm.apps.owner import phone_with, typing
from tests.phones import AWKWARD_TEXT

ENTER = {"press": "enter"}
PLACE = " ".join(AWKWARD_TEXT.split())


async def test_any_place_can_be_found_routed_to_and_set_off_for():
    async with phone_with({}) as owner:
        await owner.do({"use": "open-maps"}, typing("search_omnibox_text_box", AWKWARD_TEXT))
        assert await owner.fact("maps.place") == []
        await owner.do(ENTER)
        assert await owner.fact("maps.place") == [{"name": PLACE}]
        assert await owner.fact("maps.route") == []
        await owner.do("Directions")
        assert await owner.fact("maps.route") == [{"start": "Your location", "destination": PLACE, "mode": "driving"}]
        assert await owner.fact("maps.navigation") == []
        described = " ".join(item.description for item in (await owner.device.tree()).elements)
        assert all(word in described.lower() for word in ("driving", "mode", "start", "destination"))
        await owner.do("Start")
        assert len(await owner.fact("maps.navigation")) == 1


async def test_the_route_follows_the_mode_and_both_ends():
    async with phone_with({}) as owner:
        await owner.do({"open": "maps"}, "Directions", typing("search_omnibox_edit_text", "heron park"), ENTER)
        await owner.do("Walking mode", typing("directions_startpoint_textbox", "pharmacy"), "Market Square Pharmacy")
        await owner.do("Swap start and destination")
        route = {"start": "Heron Park", "destination": "Market Square Pharmacy", "mode": "walking"}
        assert await owner.fact("maps.route") == [route]
