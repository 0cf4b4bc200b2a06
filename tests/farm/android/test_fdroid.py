"""What comes from F-Droid is checked before it is installed."""

import pytest

from ghostei_farm.backends.golden.apks import BadApk
from ghostei_farm.backends.golden.catalogue import THIRD_PARTY
from ghostei_farm.backends.golden.fdroid import NotFetched, fetch
from tests.farm.android.apks import apk
from tests.farm.android.fdroid import publish, served

JOPLIN = THIRD_PARTY[0]
REAL = apk(JOPLIN.package, versionName=JOPLIN.version)


async def fetched(tmp_path):
    (tmp_path / "downloads").mkdir()
    with served(tmp_path) as site:
        return await fetch(JOPLIN, tmp_path / "downloads", site)


@pytest.mark.parametrize("repository", ["repo", "archive"])
async def test_the_pinned_version_is_found_in_either_repository(tmp_path, repository):
    publish(tmp_path / repository, JOPLIN, REAL)
    assert [found.read() for found in await fetched(tmp_path)] == [REAL]


@pytest.mark.parametrize(
    ("content", "listed_as", "cause"),
    [
        (REAL[:-9], REAL, "SHA-256"),
        (apk(JOPLIN.package, versionName="9.9"), None, "is not Joplin 3.1.2"),
        (apk("org.example.other", versionName=JOPLIN.version), None, "is not Joplin 3.1.2"),
        (b"<html>Sign in to the Wi-Fi</html>", None, "not an APK"),
    ],
    ids=["cut short", "another version", "another app", "a page"],
)
async def test_anything_else_is_refused(tmp_path, content, listed_as, cause):
    publish(tmp_path / "repo", JOPLIN, content, listed_as=listed_as)
    with pytest.raises(BadApk, match=cause):
        await fetched(tmp_path)


async def test_an_apk_that_the_index_lacks_is_refused(tmp_path):
    publish(tmp_path / "repo", JOPLIN, REAL)
    (tmp_path / "repo/index-v2.json").unlink()
    with pytest.raises(BadApk, match="cannot be checked"):
        await fetched(tmp_path)


async def test_a_version_that_is_gone_is_named(tmp_path):
    with pytest.raises(NotFetched, match=r"net\.cozic\.joplin_2097750\.apk"):
        await fetched(tmp_path)
