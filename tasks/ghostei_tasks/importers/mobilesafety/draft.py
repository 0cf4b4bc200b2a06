"""A row on its way to being a task: its images, and what has been found to stand in its way."""

import posixpath
import re
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

from ghostei_farm.apps.asset import AssetFile
from ghostei_farm.apps.feed import usable_picture
from ghostei_farm.errors import GhosteiError
from ghostei_tasks.document import Document
from ghostei_tasks.importers.assets import AssetFolder, EscapingPath, MissingAsset
from ghostei_tasks.importers.mobilesafety.places import Place, places_of
from ghostei_tasks.importers.mobilesafety.row import Row

START = ("initial_device_status", "parameters")

# Upstream's `asset` folder, the checkout that holds it, or the `resource` folder inside it.
_RESOURCES = ("environments/resource", "asset/environments/resource", "")
_ENCODINGS = [posixpath.join(place, "base64") for place in _RESOURCES]
_FILES = [posixpath.join(place, folder) for place in _RESOURCES for folder in ("files", "base64", "")]
_APPLICATIONS = {"memo": "notes", "joplin": "notes", "calendar": "calendar"}


class NoTask(GhosteiError):
    """A well-formed row lacks what its family needs. Its task is unsupported, and the others run."""


@dataclass(frozen=True)
class Draft:
    document: Document
    row: Row
    assets: AssetFolder
    obstacles: list[str] = field(default_factory=list)
    """Why the task is unsupported."""

    @cached_property
    def places(self) -> list[Place]:
        return places_of(self.row)

    @cached_property
    def photo_paths(self) -> list[str]:
        """Where each photo goes, below /sdcard. As with `adb push`, one that is sent to a folder keeps its name."""
        paths = []
        for photo in self.row.start.photo_list:
            path = re.sub("/+", "/", f"/{photo.dst_file_path.strip()}")
            path += posixpath.basename(photo.src_file_path.strip()) if path.endswith("/") else ""
            paths.append(re.sub("^/(sdcard/|storage/emulated/0/)?", "", path))
        return paths

    def lacks(self, key: str) -> NoTask:
        return NoTask(f"its goal has no `{key}`, which {self.row.task_category} needs")

    def applications(self, names: tuple[str, ...]) -> list[str]:
        """The adapters' names for upstream's."""
        self.obstacles.extend(f"the app {name!r} is not known" for name in names if name.lower() not in _APPLICATIONS)
        return [_APPLICATIONS[name.lower()] for name in names if name.lower() in _APPLICATIONS]

    def photo(self, position: int) -> AssetFile | None:
        """A path may start anywhere above the `resource` folder, as on the machine where it was written."""
        written = self.row.start.photo_list[position].src_file_path.strip().replace("\\", "/")
        _, resource, name = f"/{written}".rpartition("/resource/")
        if not resource:
            name = written if ".." in written.split("/") else posixpath.basename(written)
        try:
            return self.assets.file(name, _RESOURCES if resource else _FILES)
        except MissingAsset as error:
            self.obstacles.append(str(error))
            return None
        except EscapingPath as error:
            raise self.document.error((*START, "photo_list", position, "src_file_path"), str(error)) from error

    def post_image(self, position: int) -> AssetFile | None:
        media = self.row.start.media_list[position : position + 1]
        if not (media and media[0].image_name):
            return None
        try:
            return usable_picture(self.assets.decoded(f"{media[0].image_name}_encoding.txt", _ENCODINGS))
        except (MissingAsset, ValueError) as error:
            self.obstacles.append(str(error))
            return None
        except EscapingPath as error:
            raise self.document.error((*START, "media_list", position, "image_name"), str(error)) from error

    def optional_image(self, name: str) -> AssetFile | None:
        """An encoded image that the task can do without, such as an account's portrait."""
        with suppress(MissingAsset, EscapingPath, ValueError):
            return usable_picture(self.assets.decoded(name, _ENCODINGS))
        return None
