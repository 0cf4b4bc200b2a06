"""Bluetooth sharing: the device picker on the screen, and the Bluetooth app's log of transfers."""

from dataclasses import replace

from ghostei_farm.adb.commands import all_of
from ghostei_farm.apps import settings
from ghostei_farm.apps.adapter import Adapter, Kind, Row, ScreenFact
from ghostei_farm.apps.sql import sql_fact
from ghostei_farm.screen import Tree

_PICKER_TITLE = "Choose Bluetooth device"
_PICKER_TEXTS = {_PICKER_TITLE, "Available devices"}
_OUTBOUND = 0
# Google's images have the first, and plain Android has the second.
_PACKAGES = ("com.google.android.bluetooth", "com.android.bluetooth")


def _read_picker(tree: Tree) -> list[Row]:
    own = (element for element in tree.elements if element.package == settings.ADAPTER.package)
    shown = {text for element in own for text in (element.text, element.description)}
    return [{"title": _PICKER_TITLE}] if shown >= _PICKER_TEXTS else []


PICKER = ScreenFact(
    name="bluetooth.picker",
    about="One row while Settings asks which Bluetooth device to send to.",
    fields={"title": Kind.TEXT},
    read=_read_picker,
)
_LOGS = [
    sql_fact(
        "bluetooth.sent",
        "Files sent over Bluetooth, each with its `name` and the `address` of the device that it went to. "
        "An emulator has no device in range, so only a virtual phone ever has rows.",
        database=f"/data/user_de/0/{package}/databases/btopp.db",
        columns={"id": (Kind.NUMBER, "_id"), "name": (Kind.TEXT, "hint"), "address": (Kind.TEXT, "destination")},
        # A transfer that failed counts: the agent did choose the device.
        source=f"btopp WHERE direction = {_OUTBOUND} ORDER BY _id",
    )
    for package in _PACKAGES
]
SENT = replace(_LOGS[0], command=all_of(*(log.command for log in _LOGS)))

ADAPTER: Adapter = Adapter(name="bluetooth", facts=(PICKER, SENT))
