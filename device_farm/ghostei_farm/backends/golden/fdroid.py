"""Fetch an app from F-Droid by its pinned version, and check it against F-Droid's index."""

import hashlib
from pathlib import Path

import httpx
import orjson

from ghostei_farm.backends.golden.apks import MAX_APK_BYTES, Apk, BadApk, find_apps
from ghostei_farm.backends.golden.catalogue import ThirdPartyApp
from ghostei_farm.errors import FarmError

FDROID = "https://f-droid.org"

# All but an app's newest few versions move to the archive.
_REPOSITORIES = ("repo", "archive")
_TIMEOUT_S = 60.0


class NotFetched(FarmError):
    """F-Droid cannot be reached, or lacks the version."""


async def fetch(app: ThirdPartyApp, folder: Path, site: str = FDROID) -> list[Apk]:
    """Into `folder`. Raises `BadApk` where what came is not what the index lists, or not that app and version."""
    name = f"{app.package}_{app.fdroid_code}.apk"
    try:
        async with httpx.AsyncClient(base_url=site, timeout=_TIMEOUT_S, follow_redirects=True) as client:
            for repository in _REPOSITORIES:
                if (apk := await _get(client, f"{repository}/{name}")) is not None:
                    index = await _get(client, f"{repository}/index-v2.json")
                    return _checked(app, apk, index or b"{}", folder / name)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise NotFetched(f"{site}: {error or type(error).__name__}") from error
    raise NotFetched(f"{site} has no {name}")


async def _get(client: httpx.AsyncClient, path: str) -> bytes | None:
    async with client.stream("GET", path) as response:
        if response.status_code == httpx.codes.NOT_FOUND:
            return None
        response.raise_for_status()
        body = bytearray()
        async for chunk in response.aiter_bytes():
            body += chunk
            if len(body) > MAX_APK_BYTES:
                raise BadApk(f"{response.url} is over {MAX_APK_BYTES >> 30} GiB")
        return bytes(body)


def _checked(app: ThirdPartyApp, apk: bytes, index: bytes, path: Path) -> list[Apk]:
    try:
        files = [version["file"] for version in orjson.loads(index)["packages"][app.package]["versions"].values()]
        digests = [file["sha256"] for file in files if file["name"] == f"/{path.name}"]
    except (orjson.JSONDecodeError, KeyError, TypeError, AttributeError) as error:
        raise BadApk(f"F-Droid's index does not list {path.name}, so it cannot be checked") from error
    if hashlib.sha256(apk).hexdigest() not in digests:
        raise BadApk(f"the {path.name} that came from F-Droid does not have the SHA-256 that its index lists")
    path.write_bytes(apk)
    apks = find_apps(path.parent).get(app.package)
    if not apks or not apks[0].version.startswith(app.version):
        raise BadApk(f"F-Droid's {path.name} is not {app.title} {app.version}")
    return apks
