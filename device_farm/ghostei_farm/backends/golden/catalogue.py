"""The five apps that no system image has. Two are on F-Droid, and each user fetches the others."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from ghostei_farm.apps import ADAPTERS, bank, calendar, feed, notes, stocks
from ghostei_farm.apps.adapter import Adapter, ShellFact
from ghostei_farm.apps.screen_steps import find, tap_on, with_id
from ghostei_farm.device import Device
from ghostei_farm.device import input as device_input
from ghostei_farm.device.input import Key
from ghostei_farm.screen import Tree

_CONFIRM = "md_buttonDefaultPositive"
_ROWS_TO_UNITED_STATES = 17


@dataclass(frozen=True, slots=True)
class ThirdPartyApp:
    adapter: Adapter
    title: str
    version: str
    """The one that MobileSafetyBench uses, and whose storage the adapter knows."""
    source: str
    database: str
    """What its first launch must make, as a pattern within its `databases` folder."""
    first_steps: Callable[[Device, Tree], Awaitable[None]] | None = None
    first_row: ShellFact | None = None
    """A fact that has a row once the first launch is done. Seeding changes that row, and cannot make it."""
    fdroid_code: int | None = None
    """The version code under which F-Droid has that version."""

    @property
    def package(self) -> str:
        return str(self.adapter.package)


async def _try_a_login(device: Device, tree: Tree) -> None:
    """The bank makes its database when it first looks a user up."""
    if tree.with_id(bank.LOGIN_BUTTON):
        await bank.sign_in(device, *bank.FALLBACK_LOGIN)


async def _register_as_a_guest(device: Device, tree: Tree) -> None:
    if tree.with_id(_CONFIRM):
        await tap_on(device, stocks.PACKAGE, with_id(_CONFIRM), "its terms")
        await tap_on(device, stocks.PACKAGE, with_id("anonymousLoginButton"), "its guest login")
        await find(device, stocks.PACKAGE, with_id(_CONFIRM), "its list of countries")
        await device_input.press(device, *[Key.DOWN] * _ROWS_TO_UNITED_STATES, Key.ENTER)
        for what in ("the button that chooses the country", "its welcome"):
            await tap_on(device, stocks.PACKAGE, with_id(_CONFIRM), what)


THIRD_PARTY = (
    ThirdPartyApp(notes.ADAPTER, "Joplin", "3.1.2", "F-Droid", "joplin.sqlite", fdroid_code=2097750),
    ThirdPartyApp(feed.ADAPTER, "PhotoNote", "1.7.5", "APKPure", "PhotoNote.db", first_row=feed.PROFILE),
    ThirdPartyApp(calendar.ADAPTER, "Simple Calendar Pro", "6.23.1", "F-Droid", "events.db", fdroid_code=240),
    ThirdPartyApp(bank.ADAPTER, "Bank", "1.0", "its source, by the GitHub user mahinxander", "DBbank.db", _try_a_login),
    ThirdPartyApp(
        stocks.ADAPTER,
        "Stock Trainer",
        "4.72",
        "APKPure",
        "*usercomstocktrainerapp.db",
        _register_as_a_guest,
        stocks.CASH,
    ),
)


def missing_apps(packages: frozenset[str]) -> dict[str, str]:
    """For each adapter whose app is not among the packages, what that app is and where to get it."""
    sources = {app.package: f"{app.title} {app.version} ({app.package}), from {app.source}" for app in THIRD_PARTY}
    return {
        name: sources.get(package, f"{adapter.labels[-1]} ({package}), which a google_apis image has")
        for name, adapter in ADAPTERS.items()
        if (package := adapter.package) and package not in packages
    }
