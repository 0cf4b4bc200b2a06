"""Files: shared storage, which Photos and the photo picker show too."""

import hashlib
import posixpath
import re
from collections.abc import Sequence
from typing import Annotated, Self

from pydantic import AfterValidator, model_validator

from ghostei_farm.adb.commands import command
from ghostei_farm.android.clock import Clock, When
from ghostei_farm.apps.adapter import Adapter, Expected, Kind, Row, Seed, ShellFact
from ghostei_farm.apps.asset import Asset
from ghostei_farm.device import Device
from ghostei_farm.errors import BadOutput
from ghostei_farm.written import Written

# Where /sdcard leads. `find` does not follow a link that it is given.
ROOT = "/storage/emulated/0"
_APPS_OWN = "Android"
_SPELT_ROOT = re.compile(rf"/?sdcard/|{ROOT}/")
_NOT_IN_A_NAME = re.compile(r'["*:<>?\\|\x00-\x1f\x7f]')
_MAX_NAME_BYTES = 255
_MAX_PATH_BYTES = 900
_UNDATED_GAP_S = 600
SCAN = command("content", "call", "--uri", "content://media", "--method", "scan_volume", "--arg", "external_primary")


def _relative(written: str) -> str:
    root = _SPELT_ROOT.match(written)
    path = written[root.end() :] if root else written
    names = path.split("/")
    if len(path.encode()) > _MAX_PATH_BYTES or any(len(name.encode()) > _MAX_NAME_BYTES for name in names):
        raise ValueError(f"a path has at most {_MAX_PATH_BYTES} bytes, and each name in it {_MAX_NAME_BYTES}")
    if "" in names or ".." in names:
        raise ValueError(f"{written!r} is not a file under /sdcard; write a path such as Download/menu.jpg")
    if is_hidden(path):
        raise ValueError(f"no app would show {written!r}: it is hidden, or inside /sdcard/{_APPS_OWN}")
    if found := _NOT_IN_A_NAME.search(path):
        raise ValueError(f"Android allows no {found[0]!r} in a file's name")
    return path


def is_hidden(path: str) -> bool:
    return "/." in f"/{path}" or path.partition("/")[0].casefold() == _APPS_OWN.casefold()


class SharedFile(Written):
    path: Annotated[str, AfterValidator(_relative)]
    """Where it goes under /sdcard, such as `Download/menu.jpg`. A later file with the same path replaces it."""
    source: Asset | None = None
    """The file to copy, relative to the task's own."""
    text: str | None = None
    """Its content, in place of `source`."""
    at: When | None = None
    """When it was saved. With no time, a later file is a newer one."""

    @model_validator(mode="after")
    def _has_one_content(self) -> Self:
        if (self.source is None) == (self.text is None):
            raise ValueError("a file has either `source` or `text`")
        return self

    @property
    def data(self) -> bytes:
        return self.source.data if self.source else (self.text or "").encode()


async def _plant(device: Device, rows: Sequence[SharedFile], clock: Clock) -> Expected:
    files = {f"{ROOT}/{file.path}": file for file in rows}
    for position, (path, file) in enumerate(files.items()):
        at_s = clock.seconds(file.at) if file.at else clock.epoch_s - _UNDATED_GAP_S * (len(files) - position)
        await device.push(path, file.data, mtime_s=max(at_s, 0))
    digests, scanned = await device.run_each([command("sha256sum", "-b", *files), SCAN])
    if digests.split() != [hashlib.sha256(file.data).hexdigest() for file in files.values()]:
        raise BadOutput(f"{device.info.serial}: the files that were just pushed read back with other content")
    # `content` exits 0 on failure, and then prints no result.
    if not scanned.startswith("Result:"):
        raise BadOutput(f"{device.info.serial}: the media scan printed {scanned[:200]!r}")
    return [(FILES.name, {"path": file.path}) for file in files.values()]


def parse_paths(output: str) -> list[str]:
    """Each file's path below the root, hidden ones included."""
    *found, rest = output.split("\0")
    if rest or not all(path.startswith(f"{ROOT}/") for path in found):
        raise BadOutput(f"find printed {output[:200]!r}")
    return sorted(path.removeprefix(f"{ROOT}/") for path in found)


def _parse(output: str) -> list[Row]:
    # Android's trash is a rename to `.trashed-...`, so a trashed file is gone from these rows.
    return [
        {"path": path, "folder": posixpath.dirname(path), "name": posixpath.basename(path)}
        for path in parse_paths(output)
        if not is_hidden(path)
    ]


FILES = ShellFact(
    name="files.files",
    about="Files under /sdcard, less hidden and trashed ones. `path` and `folder` start below it: `Download/menu.jpg`. "
    "A file that is renamed is one row removed and one added.",
    fields={"path": Kind.TEXT, "folder": Kind.TEXT, "name": Kind.TEXT},
    # NUL is the one character that no name holds.
    command=command("find", ROOT, "-path", f"{ROOT}/{_APPS_OWN}", "-prune", "-o", "-type", "f", "-print0"),
    parse=_parse,
)

ADAPTER = Adapter(
    name="files",
    package="com.google.android.documentsui",
    labels=("Files",),
    seeds=(
        Seed(
            name="files.files",
            about="Photos and other files in shared storage.",
            row=SharedFile,
            plant=_plant,
            read_back=(FILES.name,),
        ),
    ),
    facts=(FILES,),
)
