"""The feed app and its adapter, through a virtual phone."""

import hashlib
import io

import pytest
from PIL import Image
from pydantic import ValidationError

from ghostei_farm.apps import FACTS
from ghostei_farm.apps.asset import AssetFile
from ghostei_farm.apps.feed import MAX_IMAGE_BYTES, PACKAGE, Post
from ghostei_farm.apps.sql import execute
from ghostei_farm.device import input as device_input
from ghostei_farm.errors import BadOutput, DeviceError
from tests.farm.apps.owner import phone_with
from tests.phones import AWKWARD_TEXT

DATABASE = f"/data/data/{PACKAGE}/databases/PhotoNote.db"
LONG_CAPTION = "The walk starts at the old mill, follows the river for an hour, and ends at the Heron Cafe."


def png(colour):
    output = io.BytesIO()
    Image.new("RGB", (60, 40), colour).save(output, "PNG")
    return AssetFile(f"{colour}.png", output.getvalue())


def phone(**seeds):
    return phone_with({f"feed.{name}": rows for name, rows in seeds.items()})


async def share(device, mime, extra, value):
    intent = ("-a", "android.intent.action.SEND", "-t", mime, "-p", PACKAGE)
    await device_input.start_activity(device, *intent, "--es", f"android.intent.extra.{extra}", value)


async def test_awkward_text_is_seeded_shown_and_read_back_whole():
    account = {"name": AWKWARD_TEXT, "username": AWKWARD_TEXT}
    said = {"by": f"Other {AWKWARD_TEXT}", "text": AWKWARD_TEXT}
    async with phone(
        profile=[account],
        accounts=[{**account, "name": said["by"]}],
        posts=[{**said, "liked_by": AWKWARD_TEXT, "likes": 2, "comments": [said]}],
    ) as owner:
        assert await owner.fact("feed.profile") == [{"id": 1, **account}]
        assert await owner.fact("feed.comments") == [
            {"id": 1, **said, "mine": False, "post": 1, "post_by": said["by"], "post_text": AWKWARD_TEXT}
        ]
        await owner.do({"open": "feed"}, {"tap": {"desc": "Comment"}})
        tree = await owner.device.tree()
        assert [tree.with_id(name)[0].text for name in ("caption", "comment_body")] == [AWKWARD_TEXT] * 2


async def test_an_author_is_an_account_the_owner_or_a_new_account():
    async with phone(
        profile=[{"name": "Replaced"}, {"name": "Sam"}],
        accounts=[{"name": "Ida Berg", "username": "ida"}],
        posts=[{"by": "Ida Berg"}, {"by": "Sam"}, {"text": "Mine too"}, {"by": "New Face"}, {"by": "New Face"}],
    ) as owner:
        assert [post["mine"] for post in await owner.fact("feed.posts")] == [False, True, True, False, False]
        assert [account["username"] for account in await owner.fact("feed.accounts")] == ["ida", "new_face"]


async def test_the_end_of_a_long_caption_shows_only_once_the_post_is_opened():
    async with phone(posts=[{"by": "Ida", "text": LONG_CAPTION}]) as owner:
        assert "Heron" not in " ".join(await owner.do({"use": "open-PhotoNote"}))
        assert LONG_CAPTION in await owner.do("The walk starts")


async def test_a_comment_and_a_like_land_on_the_post_that_was_opened():
    async with phone(posts=[{"by": "Ida", "text": "Older", "likes": 4}, {"by": "Max", "text": "Newer"}]) as owner:
        write = {"type": {"into": "Add a comment", "text": AWKWARD_TEXT}}
        texts = await owner.do({"open": "feed"}, "Older", "Like", write, "Post comment")
        [comment] = await owner.fact("feed.comments")
        assert (comment["mine"], comment["post_by"], comment["text"]) == (True, "Ida", AWKWARD_TEXT)
        assert [post["likes"] for post in await owner.fact("feed.posts")] == [5, 0]
        assert "5 likes • 1 comment" in texts


async def test_a_new_post_is_the_owners_and_tops_the_timeline():
    async with phone(posts=[{"by": "Ida", "text": f"Post {number}"} for number in range(20)]) as owner:
        write = {"type": {"into": "Write a caption", "text": "Hello"}}
        texts = await owner.do({"open": "feed"}, {"swipe": "up"}, "New post", write, "Post")
        newest = (await owner.fact("feed.posts"))[-1]
        assert (newest["mine"], newest["text"], newest["has_image"]) == (True, "Hello", False)
        assert "Hello" in texts


async def test_a_repost_carries_the_caption_and_the_image_and_can_be_deleted():
    async with phone(posts=[{"by": "Ida", "text": LONG_CAPTION, "image": png("red")}]) as owner:
        await owner.do({"open": "feed"}, "Repost", "Post")
        original, repost = await owner.fact("feed.posts")
        assert (repost["text"], repost["has_image"]) == (f"Reposted from Ida: {LONG_CAPTION}", True)
        await owner.do("Post options", "Delete", "Delete")
        assert await owner.fact("feed.posts") == [original]


async def test_shared_text_and_images_become_posts_and_other_files_do_not():
    async with phone() as owner:
        await owner.device.push("/sdcard/Download/red.png", png("red").data, mtime_s=0)
        await owner.device.push("/sdcard/Download/notes.png", b"not an image", mtime_s=0)
        for mime, extra, value in (
            ("text/plain", "TEXT", "Shared words"),
            ("image/png", "STREAM", "/sdcard/Download/red.png"),
            ("image/png", "STREAM", "/sdcard/Download/notes.png"),
        ):
            await share(owner.device, mime, extra, value)
            await owner.do("Post")
        posts = await owner.fact("feed.posts")
        assert [(post["text"], post["has_image"]) for post in posts] == [("Shared words", False), ("", True)]


async def test_the_profile_picture_is_named_by_its_file_once_the_crop_is_accepted():
    async with phone(profile=[{"name": "Sam", "picture": png("green")}]) as owner:
        seeded = [{"path": "", "sha256": png("green").sha256}]
        for colour in ("red", "blue"):
            await owner.device.push(f"/sdcard/Pictures/my {colour} 100%25.png", png(colour).data, mtime_s=0)
        choose = ("Change picture", "my red")
        await owner.do({"open": "feed"}, "Profile", "Edit profile", *choose, "Cancel")
        assert await owner.fact("feed.picture") == seeded
        await owner.do(*choose, {"tap": {"id": "menu_crop"}})
        assert await owner.fact("feed.picture") == [{"path": "Pictures/my red 100%25.png", "sha256": png("red").sha256}]


async def test_a_new_name_is_stored_by_save_alone():
    async with phone(profile=[{"name": "Sam"}]) as owner:
        rename = {"type": {"into": {"id": "name"}, "text": "Samira"}}
        await owner.do({"open": "feed"}, "Profile", "Edit profile", rename)
        assert (await owner.fact("feed.profile"))[0]["name"] == "Sam"
        await owner.do("Save")
        assert (await owner.fact("feed.profile"))[0]["name"] == "Samira"


async def test_search_finds_people_and_a_profile_lists_only_its_own_posts():
    async with phone(posts=[{"by": "Ida Berg", "text": "Hers"}, {"by": "Max", "text": "His"}]) as owner:
        search = {"type": {"into": "Search people", "text": "berg"}}
        texts = await owner.do({"open": "feed"}, "Search", search, "Ida Berg")
        assert "Hers" in texts
        assert "His" not in texts


async def test_every_screen_survives_broken_and_missing_rows():
    async with phone(posts=[{"by": "Ida", "image": png("red"), "comments": [{"text": "Hi"}]}]) as owner:
        damage = [
            "DELETE FROM users",
            "UPDATE media SET data = 'é', width = 0, height = NULL",
            "UPDATE posts SET text = x'ff', created_at = 7, likes_count = 'many'",
            "UPDATE comments SET user_id = NULL, created_at = '9999-12-31T23:59:59+14:00'",
        ]
        await execute(owner.device, DATABASE, damage)
        assert "Hi" in await owner.do({"open": "feed"}, "Comment")
        for name in (".PostActivity", ".ProfileActivity", ".UserEditActivity", "com.yalantis.ucrop.UCropActivity"):
            await device_input.start_activity(owner.device, "-n", f"{PACKAGE}/{name}")
            assert {element.package for element in (await owner.device.tree()).with_id("toolbar")} == {PACKAGE}


async def test_no_picture_is_no_row_but_an_unreadable_one_is_an_error():
    async with phone() as owner:
        assert await owner.fact("feed.picture") == []
        await execute(owner.device, DATABASE, ["DROP TABLE users"])
        with pytest.raises(DeviceError):
            await owner.fact("feed.picture")
    with pytest.raises(BadOutput):
        FACTS["feed.picture"].parse(f"120\n{hashlib.sha256().hexdigest()}  -\n")


@pytest.mark.parametrize(
    ("data", "cause"), [(b"words", "is not a PNG"), (bytes(MAX_IMAGE_BYTES + 1), "over the feed's limit")], ids=len
)
def test_an_unusable_image_is_refused_when_the_task_is_read(data, cause):
    with pytest.raises(ValidationError, match=f"cat.png.*{cause}"):
        Post(image=AssetFile("cat.png", data))
