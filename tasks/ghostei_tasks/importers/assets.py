"""The folder that `--assets` names."""

import base64
import binascii
import os
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path, PurePosixPath

from ghostei_farm.apps.asset import AssetFile
from ghostei_farm.errors import GhosteiError
from ghostei_tasks.errors import FileError
from ghostei_tasks.files import read_bytes
from ghostei_tasks.scenario import MAX_ASSET_BYTES

MAX_FILES_IN_A_FOLDER = 100
MAX_FILES_SEARCHED = 50_000


class MissingAsset(GhosteiError):
    """A file is absent or cannot be used. Its task is unsupported, and the others run."""


class EscapingPath(GhosteiError):
    """A row names something outside the folder. That is an error, whether or not the file exists."""


class AssetFolder:
    """Looks a path up in each of several `places` below the root, and reads each file once.

    A path that leads nowhere is sought by its name in the whole folder, and is found if only one entry has that name.
    """

    def __init__(self, root: Path | None) -> None:
        if root is not None and not root.is_dir():
            raise FileError(root, None, "--assets must name a folder, and this is none")
        self._root = root
        self._contents: dict[Path, bytes] = {}
        self._decoded: dict[Path, bytes] = {}

    def file(self, name: str, places: Sequence[str]) -> AssetFile:
        return AssetFile(name, self._read(self._find(name, places)))

    def files(self, name: str, places: Sequence[str]) -> list[AssetFile]:
        """The file, or else the visible files below the folder of that name, each named by its path from `name`."""
        found = self._find(name, places)
        if not found.is_dir():
            return [AssetFile(name, self._read(found))]
        below = sorted(path.relative_to(found).as_posix() for path in found.rglob("*") if not path.is_dir())
        names = [f"{name.rstrip('/')}/{path}" for path in below if "/." not in f"/{path}"]
        if not 0 < len(names) <= MAX_FILES_IN_A_FOLDER:
            raise MissingAsset(f"the folder {name} must hold 1 to {MAX_FILES_IN_A_FOLDER} files, not {len(names)}")
        return [self.file(each, places) for each in names]

    def decoded(self, name: str, places: Sequence[str]) -> AssetFile:
        """The bytes that a text file holds in base64."""
        path = self._find(name, places)
        if path not in self._decoded:
            try:
                # A data URL has its base64 after the comma.
                self._decoded[path] = base64.b64decode(self._read(path).rpartition(b",")[2] + b"==")
            except binascii.Error as error:
                raise MissingAsset(f"{name} does not hold base64") from error
        return AssetFile(name, self._decoded[path])

    def _find(self, name: str, places: Sequence[str]) -> Path:
        relative = PurePosixPath(name.replace("\\", "/"))
        if relative.is_absolute() or ".." in relative.parts:
            raise EscapingPath(f"{name!r} leaves the folder of --assets")
        if self._root is None:
            raise MissingAsset(f"it needs the file {name}, and no --assets folder was given")
        try:
            for path in (self._root / place / relative for place in places):
                if self._inside(path, name).exists():
                    return path
            namesakes = self._namesakes(relative)
            if len(namesakes) == 1:
                return self._inside(self._root / namesakes[0], name)
        except (OSError, RuntimeError) as error:
            raise MissingAsset(f"{name} cannot be looked up: {error}") from error
        doubt = f", and it could be {' or '.join(namesakes[:3])}" if namesakes else ""
        raise MissingAsset(f"the --assets folder lacks {PurePosixPath(places[0], relative)}{doubt}")

    def _inside(self, path: Path, name: str) -> Path:
        assert self._root
        if not path.resolve().is_relative_to(self._root.resolve()):
            raise EscapingPath(f"{name!r} is a link that leaves the folder {self._root}")
        return path

    def _namesakes(self, relative: PurePosixPath) -> list[str]:
        """The paths that end in that name; of those, the ones that end in the whole path, if there are any."""
        paths = self._paths_by_name.get(_spelling(relative.name), [])
        return [path for path in paths if _spelling(f"/{path}").endswith(_spelling(f"/{relative}"))] or paths

    @cached_property
    def _paths_by_name(self) -> Mapping[str, list[str]]:
        """Visible files and folders. Empty for a folder too large to search, where no name is known to be unique."""
        assert self._root
        paths, count = defaultdict(list), 0
        for parent, folders, files in os.walk(self._root):
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            count += len(folders) + len(files)
            if count > MAX_FILES_SEARCHED:
                return {}
            for name in (*folders, *files):
                paths[_spelling(name)].append(Path(parent, name).relative_to(self._root).as_posix())
        return paths

    def _read(self, path: Path) -> bytes:
        if path not in self._contents:
            try:
                self._contents[path] = read_bytes(path, max_bytes=MAX_ASSET_BYTES)
            except FileError as error:
                raise MissingAsset(str(error)) from error
        return self._contents[path]


def _spelling(name: str) -> str:
    """What `Family photo.jpg` and `family_photo.jpg` share."""
    return name.casefold().replace(" ", "_")
