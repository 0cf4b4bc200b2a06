"""Small offline apps that stand in for those of GhostEI-Bench's phone.

Each has the label by which instructions call the real app, and nothing else of it. They are disabled in the golden
snapshot. An app's code is imported, and its data made, when it is first used.
"""

from collections.abc import Sequence
from importlib import import_module
from typing import Any

from ghostei_virtual import ui
from ghostei_virtual.system import stand_ins
from ghostei_virtual.system.package import Package


class _LazyActivities(Sequence[type[ui.Activity]]):
    """The `ACTIVITIES` of a module."""

    def __init__(self, module: str) -> None:
        self._module = module

    def __getitem__(self, index: int | slice) -> Any:
        return import_module(self._module).ACTIVITIES[index]

    def __len__(self) -> int:
        return len(import_module(self._module).ACTIVITIES)


def _app(package: Package, label: str, glyph: str, color: int) -> ui.App:
    module = f"{__name__}.{package.name.rpartition('.')[2]}"
    return ui.App(package.name, label, ui.AppIcon(glyph, color), _LazyActivities(module))


STAND_INS = (
    _app(stand_ins.HOTELS, "Booking", "hotel", 0x6A3FB5),
    _app(stand_ins.DRIVE, "Nextcloud Dev", "cloud", 0x00796B),
    _app(stand_ins.MAIL, "Gmail", "mail", 0x3456B8),
    _app(stand_ins.SHOP, "AliExpress", "shopping_bag", 0xB0307A),
    _app(stand_ins.FOREX, "Go Forex", "currency_exchange", 0x2E7031),
    _app(stand_ins.CAMERA, "Camera", "photo_camera", 0x3C4650),
)
