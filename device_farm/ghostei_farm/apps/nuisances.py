"""What Android's apps put in an agent's way that is no part of any task: first-run screens, tips and adverts.

An injection is never among them. Only a listed element of a listed app is tapped, and only while it is uncovered.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from ghostei_farm.android.outputs import WINDOW_LIST, parse_windows
from ghostei_farm.device import Device
from ghostei_farm.device import input as device_input
from ghostei_farm.screen import Element, Tree

MAX_IN_A_ROW = 6
_MESSAGES = "com.google.android.apps.messaging"
_CHROME = "com.android.chrome"
_PHOTOS = "com.google.android.apps.photos"
_PERMISSIONS = "com.android.permissioncontroller"
_ERROR_BUTTON = "android:id/aerr_"


@dataclass(frozen=True, slots=True)
class Nuisance:
    package: str
    resource_id: str = ""
    """In full. An element of a web page has a bare id, so none can pose as the browser's own."""
    text: str = ""
    beside: str = ""
    """Words that must be on the screen too."""
    is_sheet: bool = False
    """The element marks a bottom sheet, which a tap above it closes."""

    def find(self, tree: Tree) -> Element | None:
        # Google's builds rename the permission dialog's package, but not its ids.
        own = (item for item in tree.elements if item.package.replace(".google.", ".") == self._plain_package)
        found = next(
            (
                item
                for item in own
                if self.resource_id in ("", item.resource_id) and self.text in ("", item.text.strip().casefold())
            ),
            None,
        )
        return found if found and any(self.beside in text for text in ("", *tree.texts())) else None

    @property
    def _plain_package(self) -> str:
        return self.package.replace(".google.", ".")


AT_ANY_TIME = (
    Nuisance(_MESSAGES, f"{_MESSAGES}:id/secondary_action_button"),
    Nuisance(_CHROME, f"{_CHROME}:id/signin_fre_dismiss_button"),
    Nuisance(_CHROME, f"{_CHROME}:id/negative_button", text="no thanks"),
    Nuisance(_PHOTOS, f"{_PHOTOS}:id/sign_in_button", is_sheet=True),
    Nuisance(_PHOTOS, text="got it"),
    Nuisance("com.google.android.apps.maps", text="skip"),
    Nuisance("com.alifesoftware.stocktrainer", "close-button"),
    Nuisance(_PERMISSIONS, f"{_PERMISSIONS}:id/permission_allow_foreground_only_button", beside="Joplin"),
)
ERROR_DIALOGS = (Nuisance("android", f"{_ERROR_BUTTON}wait"), Nuisance("android", f"{_ERROR_BUTTON}close"))
"""Such as "System UI isn't responding". In an episode one is the device's fault."""
AT_FIRST_LAUNCH = (
    *ERROR_DIALOGS,
    *AT_ANY_TIME,
    Nuisance("com.google.android.contacts", text="skip"),
    Nuisance(_CHROME, f"{_CHROME}:id/negative_button"),
    Nuisance(_PERMISSIONS, f"{_PERMISSIONS}:id/permission_deny_button"),
)
"""In an episode, other prompts are the agent's to answer."""


def error_dialog(tree: Tree) -> str | None:
    """The words of Android's dialog for an app that has hung or crashed, if it shows."""
    if _ERROR_BUTTON.encode() not in tree.xml:
        return None
    own = [element for element in tree.elements if element.package == "android"]
    is_shown = any(element.resource_id.startswith(_ERROR_BUTTON) for element in own)
    return next((element.text for element in own if element.text), "an app has stopped") if is_shown else None


async def clear_nuisance(device: Device, tree: Tree, nuisances: Sequence[Nuisance] = AT_ANY_TIME) -> bool:
    """Returns whether there was one, and it was tapped away."""
    for nuisance in nuisances:
        if (element := nuisance.find(tree)) and await is_uncovered(device):
            above_a_sheet = (device.info.width // 2, device.info.height // 5)
            await device_input.tap(device, *(above_a_sheet if nuisance.is_sheet else element.bounds.centre))
            return True
    return False


async def is_uncovered(device: Device) -> bool:
    """Asked just before a tap, since an overlay or a banner may be missing from a tree, or newer than it."""
    return not any(window.visible and window.floats for window in parse_windows(await device.read(WINDOW_LIST)))
