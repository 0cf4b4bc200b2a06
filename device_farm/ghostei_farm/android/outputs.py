"""Parsers for what Android's commands print, across the versions in use."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ghostei_farm.adb.commands import command
from ghostei_farm.errors import BadOutput
from ghostei_farm.screen import Bounds

WINDOW_LIST = command("dumpsys", "window", "windows")

_COMPONENT = r"([A-Za-z][\w.]*)/([\w.$]+)"
_FOCUSED_WINDOW = re.compile(r"mCurrentFocus=Window\{\w+ (?:u\d+ )?" + _COMPONENT)
_FOCUSED_APP = re.compile(
    r"(?:mFocusedApp|ResumedActivity|mFocusedActivity)[=:].*?ActivityRecord\{\w+ (?:u\d+ )?" + _COMPONENT
)
_WINDOW = re.compile(r"^ *Window #\d+ Window\{\w+ (?:u\d+ )?(.*?)(?: paused=\w+)?\}:?\r?$", re.MULTILINE)
_RECTANGLE = re.compile(r"\((-?\d+),(-?\d+),(-?\d+),(-?\d+)\)")


@dataclass(frozen=True, slots=True)
class Activity:
    package: str
    name: str


@dataclass(frozen=True, slots=True)
class Window:
    title: str
    package: str | None
    type: str | None
    visible: bool
    touchable: tuple[Bounds, ...] = ()
    """The parts of it that take touches, where it names them."""

    @property
    def is_bar(self) -> bool:
        return self.type in ("NAVIGATION_BAR", "2019", "NAVIGATION_BAR_PANEL", "2024", "STATUS_BAR", "2000")

    @property
    def floats(self) -> bool:
        """Whether it is an app's overlay, or the shade, in which a heads-up banner is drawn."""
        return self.type in ("APPLICATION_OVERLAY", "2038", "NOTIFICATION_SHADE", "2040")


def parse_foreground(dumpsys: str) -> Activity | None:
    """The activity in front, or None where the text does not say.

    The focused window comes first: on a phone with two displays, each has a focused app but one has the focus.
    """
    found = _FOCUSED_WINDOW.search(dumpsys) or _FOCUSED_APP.search(dumpsys)
    if found is None:
        return None
    package, name = found.groups()
    return Activity(package, package + name if name.startswith(".") else name)


def parse_windows(dumpsys: str) -> list[Window]:
    """The windows of `dumpsys window windows`, topmost first."""
    _, *parts = _WINDOW.split(dumpsys)
    windows = []
    for title, details in zip(parts[::2], parts[1::2], strict=True):
        package = re.search(r"\bpackage=(\S+)", details)
        kind = re.search(r"\bty=(\w+)", details)
        # Before Android 8.1 there is no isVisible, and the surface says it.
        shown = re.search(r"\bisVisible=(\w+)", details) or re.search(r"Surface: shown=(\w+)", details)
        visible = shown is not None and shown[1] == "true"
        region = re.search(r"touchable region=SkRegion\((.*)\)", details)
        areas = tuple(Bounds(*map(int, edges)) for edges in _RECTANGLE.findall(region[1])) if region else ()
        windows.append(Window(title, package[1] if package else None, kind[1] if kind else None, visible, areas))
    return windows


def parse_wm(output: str) -> tuple[int, ...]:
    """The numbers in force from `wm size` or `wm density`: an override wins over the physical value."""
    values = dict(re.findall(r"(Physical|Override) \w+: (\d+(?:x\d+)?)", output))
    if not values:
        raise BadOutput(f"wm printed {output[:100]!r}")
    return tuple(int(number) for number in (values.get("Override") or values["Physical"]).split("x"))


def parse_main_display(surface_flinger: str, dumpsys_display: str) -> str | None:
    """The id to give `screencap -d` where there are several displays, since its own choice may be a dark one."""
    ids: list[str] = re.findall(r"^Display (\d+) ", surface_flinger, re.MULTILINE)
    if len(ids) < 2:
        return None
    main = re.search(r"DisplayViewport\{[^}]*?\bdisplayId=0, uniqueId='local:(\d+)'", dumpsys_display)
    return main[1] if main and main[1] in ids else ids[0]


def parse_properties(getprop: str) -> dict[str, str]:
    return dict(re.findall(r"^\[([^\]]+)\]: \[(.*)\]\r?$", getprop, re.MULTILINE))


def parse_packages(listing: str) -> list[str]:
    packages = re.findall(r"^package:(\S+)", listing, re.MULTILINE)
    if not packages:
        raise BadOutput(f"the package manager listed nothing: {listing[:100]!r}")
    return packages


def parse_components(output: str) -> list[str]:
    """What `cmd package resolve-activity` or `query-activities` printed with `--brief`."""
    components = [found[0].strip() for found in re.finditer(rf"^ *{_COMPONENT}\s*$", output, re.MULTILINE)]
    if not components and not re.match(r"No activit(y|ies) found", output):
        raise BadOutput(f"the package manager named no activity: {output[:100]!r}")
    return components


def parse_broadcast_result(output: str) -> int:
    """The result code of `am broadcast`. 0 also means that nothing received it."""
    codes = re.findall(r"^Broadcast completed: result=(-?\d+)", output, re.MULTILINE)
    if not codes:
        raise BadOutput(f"the broadcast did not complete: {output[-200:]!r}")
    return int(codes[-1])


def parse_content_rows(output: str, columns: Sequence[str]) -> list[dict[str, str]]:
    """Rows of `content query`, which escapes nothing: only the last column may hold free text.

    Text that holds a line like the next row's cannot be told from that row. Where it may, query one row by its id.
    """
    text = output.removesuffix("\n")
    if text == "No result found.":
        return []
    fields = ", ".join(f"{re.escape(column)}=(.*?)" for column in columns)
    rows: list[dict[str, str]] = []
    position = 0
    while position < len(text) or not rows:
        pattern = rf"Row: {len(rows)} {fields}(?:\n(?=Row: {len(rows) + 1} {re.escape(columns[0])}=)|\Z)"
        found = re.compile(pattern, re.DOTALL).match(text, position)
        if found is None:
            raise BadOutput(f"content query printed {text[position : position + 200]!r}")
        rows.append(dict(zip(columns, found.groups(), strict=True)))
        position = found.end()
    return rows
