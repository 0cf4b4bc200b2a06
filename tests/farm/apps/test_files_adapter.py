from datetime import datetime

import pytest
from pydantic import ValidationError

from ghostei_farm.adb.commands import command
from ghostei_farm.apps.asset import AssetFile
from ghostei_farm.apps.files import FILES, SharedFile
from ghostei_farm.control.state import prepare, read_stored_facts
from ghostei_farm.errors import BadOutput
from tests.phones import AWKWARD_TEXT, one_phone

NOW = datetime.fromisoformat("2026-03-10 09:41")


async def paths(device):
    return [row["path"] for row in (await read_stored_facts(device, [FILES.name]))[FILES.name]]


async def test_seeded_files_keep_their_content_and_time():
    rows = [
        SharedFile(path="Download/it's $10 & `more` 你好.txt", text="replaced by the next"),
        SharedFile(path="/sdcard/Download/it's $10 & `more` 你好.txt", text=AWKWARD_TEXT, at="yesterday 18:05"),
        SharedFile(path="sdcard/Photos/-b.jpg", source=AssetFile("b.jpg", bytes(range(256)))),
        SharedFile(path="empty.txt", text=""),
    ]
    async with one_phone() as device:
        await prepare(device, {"files.files": rows}, NOW)
        note = f"/sdcard/{rows[0].path}"
        assert await device.run(command("cat", note)) == AWKWARD_TEXT
        assert (await device.run(command("stat", "-c", "%y", note))).startswith("2026-03-09 18:05")
        assert (await read_stored_facts(device, [FILES.name]))[FILES.name] == [
            {"path": rows[0].path, "folder": "Download", "name": "it's $10 & `more` 你好.txt"},
            {"path": "Photos/-b.jpg", "folder": "Photos", "name": "-b.jpg"},
            {"path": "empty.txt", "folder": "", "name": "empty.txt"},
        ]


async def test_no_name_poses_as_another_file_and_trashed_files_are_gone():
    posing = "Download/a.txt\n/storage/emulated/0/Download/b.txt"
    async with one_phone() as device:
        assert await paths(device) == []
        for path in (posing, "DCIM/.trashed-1775000000-c.jpg", "Pictures/.thumbnails/1.jpg", "Android/data/x/cache"):
            await device.push(f"/sdcard/{path}", b"x", mtime_s=1)
        assert await paths(device) == [posing]


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("/data/data/net.cozic.joplin/x", "not a file under /sdcard"),
        ("/sdcard/../data/x", "not a file under /sdcard"),
        ("Download/../../x", "not a file under /sdcard"),
        ("/sdcard2/x", "not a file under /sdcard"),
        ("Download/", "not a file under /sdcard"),
        ("", "not a file under /sdcard"),
        ("Download/.secret", "hidden"),
        ("Android/data/x", "hidden"),
        ("Download/a\0b", "allows no"),
        ("Download/" + "é" * 128, "at most"),
    ],
)
def test_a_path_that_no_app_could_show_is_refused(path, cause):
    with pytest.raises(ValidationError, match=cause):
        SharedFile(path=path, text="x")


@pytest.mark.parametrize("content", [{}, {"text": "x", "source": AssetFile("a", b"x")}])
def test_a_file_has_exactly_one_content(content):
    with pytest.raises(ValidationError, match="either"):
        SharedFile(path="a.txt", **content)


@pytest.mark.parametrize("output", ["find: bad arg\n", "/storage/emulated/0/a\0/storage/emul", "/data/a\0"])
def test_a_listing_that_cannot_be_read_is_an_error(output):
    with pytest.raises(BadOutput):
        FILES.parse(output)
