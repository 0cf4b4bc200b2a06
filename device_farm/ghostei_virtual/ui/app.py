"""What an app declares to the system."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING

from ghostei_virtual.render.painters import Color
from ghostei_virtual.system.intent import Intent, full_component
from ghostei_virtual.ui.theme import WHITE

if TYPE_CHECKING:
    from ghostei_virtual.ui.activity import Activity
    from ghostei_virtual.ui.session import Session

ACTION_MAIN = "android.intent.action.MAIN"
ACTION_VIEW = "android.intent.action.VIEW"
ACTION_SEND = "android.intent.action.SEND"
ACTION_SENDTO = "android.intent.action.SENDTO"
EXTRA_TEXT = "android.intent.extra.TEXT"
EXTRA_SUBJECT = "android.intent.extra.SUBJECT"
EXTRA_STREAM = "android.intent.extra.STREAM"


@dataclass(frozen=True, slots=True)
class IntentFilter:
    """With `schemes` the intent's data must have one of them. With `mimes` (`image/*`) its type must match one."""

    action: str
    schemes: tuple[str, ...] = ()
    mimes: tuple[str, ...] = ()

    def accepts(self, intent: Intent) -> bool:
        scheme = (intent.data or "").partition(":")[0].lower()
        if intent.action != self.action or scheme not in (self.schemes or ("", "file", "content")):
            return False
        if not self.mimes or intent.mime is None:
            return not self.mimes and intent.mime is None
        return intent.mime == "*/*" or any(fnmatchcase(intent.mime, pattern) for pattern in self.mimes)


@dataclass(frozen=True, slots=True)
class AppIcon:
    """A Material icon on a disc."""

    glyph: str
    background: Color
    color: Color = WHITE


@dataclass(frozen=True, slots=True)
class Notification:
    """A second one with the same package and key replaces the first. A tap starts `intent` or calls `on_tap`."""

    package: str
    key: str
    title: str
    text: str
    intent: Intent | None = None
    heads_up: bool = False
    on_tap: Callable[[Session], object] | None = None
    """Snapshots copy it, so it is no closure."""


@dataclass(frozen=True, slots=True)
class App:
    package: str
    label: str
    icon: AppIcon
    activities: Sequence[type[Activity]]
    """The first is the one that the launcher starts."""
    in_launcher: bool = True
    in_dock: bool = False
    on_broadcast: Callable[[Session, Intent], tuple[int, str | None] | None] | None = None
    """Returns a result code and data, or `None` to set no result."""
    on_sms: Callable[[Session, int], None] | None = None
    """Called with the row id of each incoming text message."""
    first_run: type[Activity] | None = None
    """Covers whatever is started, for as long as the package has its `first_run_mark`."""

    def component(self, activity: type[Activity]) -> str:
        return full_component(f"{self.package}/{activity.name}")

    def launch_intent(self) -> Intent:
        return Intent(ACTION_MAIN, self.component(self.activities[0]))
