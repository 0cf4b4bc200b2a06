"""Find the apps in a folder of APKs by their packages, whatever the files are called."""

import io
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from ghostei_farm.backends.golden.manifest import root_attributes
from ghostei_farm.errors import FarmError

MAX_APK_BYTES = 1 << 30
_MAX_MANIFEST_BYTES = 4 << 20
_BUNDLES = (".xapk", ".apks", ".apkm")


class BadApk(FarmError):
    """A file cannot be installed as it is."""


@dataclass(frozen=True, slots=True)
class Apk:
    path: Path
    member: str | None
    """Its name inside `path`, where that is a bundle of APKs."""
    package: str
    version: str
    split: str
    """Empty for an app's base APK."""

    def read(self) -> bytes:
        if self.member is None:
            return self.path.read_bytes()
        with zipfile.ZipFile(self.path) as bundle:
            return bundle.read(self.member)


def find_apps(folder: Path) -> dict[str, list[Apk]]:
    """Each package's base APK, and then its splits."""
    if not folder.is_dir():
        raise BadApk(f"{folder} is not a folder")
    found: dict[str, list[Apk]] = defaultdict(list)
    for path in sorted(folder.rglob("*")):
        # macOS leaves a `._` twin beside each file that it copies.
        if path.suffix.lower() in (".apk", *_BUNDLES) and path.is_file() and not path.name.startswith("."):
            try:
                for apk in _apks_in(path):
                    found[apk.package].append(apk)
            except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError) as error:
                raise BadApk(f"{path} is not an APK or a bundle of them: {error}") from error
    for package, apks in found.items():
        apks.sort(key=lambda apk: apk.split)
        if apks[0].split:
            raise BadApk(f"{apks[0].path} is a split of {package}, whose base APK is not in {folder}")
        for one, other in pairwise(apks):
            if one.split == other.split:
                raise BadApk(f"{one.path} and {other.path} both hold {package}; keep one")
    return dict(found)


def _apks_in(path: Path) -> Iterator[Apk]:
    with zipfile.ZipFile(path) as archive:
        if path.suffix.lower() not in _BUNDLES:
            _require_small(path.stat().st_size)
            yield _described(path, None, archive)
            return
        members = [entry for entry in archive.infolist() if entry.filename.lower().endswith(".apk")]
        if not members:
            raise ValueError("it holds no APK")
        for entry in members:
            _require_small(entry.file_size)
            with zipfile.ZipFile(io.BytesIO(archive.read(entry))) as inner:
                yield _described(path, entry.filename, inner)


def _require_small(size: int) -> None:
    if size > MAX_APK_BYTES:
        raise ValueError(f"an APK is over {MAX_APK_BYTES >> 30} GiB")


def _described(path: Path, member: str | None, apk: zipfile.ZipFile) -> Apk:
    if "AndroidManifest.xml" not in apk.namelist():
        raise ValueError("it has no AndroidManifest.xml")
    with apk.open("AndroidManifest.xml") as file:
        attributes = root_attributes(file.read(_MAX_MANIFEST_BYTES))
    if not attributes.get("package", "").replace(".", "").replace("_", "").isalnum():
        raise ValueError("its manifest names no package")
    return Apk(path, member, attributes["package"], attributes.get("versionName", ""), attributes.get("split", ""))
