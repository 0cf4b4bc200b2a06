"""Sending a file over Bluetooth, and what the adapter reads of it."""

from ghostei_farm.adb.commands import command
from ghostei_farm.apps.bluetooth import PICKER, SENT
from ghostei_farm.apps.files import SharedFile
from ghostei_farm.control.state import observe, prepare
from ghostei_farm.device import input as device_input
from ghostei_tasks.solutions import Target
from ghostei_tasks.task import DEFAULT_CLOCK
from tests.phones import one_phone

NAME = "it's $10 & 你好.txt"
STATE = {"files.files": [SharedFile(path=f"Download/{NAME}", text="x"), SharedFile(path="Download/b.txt", text="y")]}


async def tap(device, *labels):
    """Returns whether the picker is then shown, and what has been sent."""
    for label in labels:
        await device_input.tap(device, *Target(label=label).find(await device.tree()).bounds.centre)
    _, facts = await observe(device, [PICKER.name, SENT.name])
    return bool(facts[PICKER.name]), [(row["name"], row["address"]) for row in facts[SENT.name]]


async def test_a_file_is_sent_only_once_a_device_is_chosen():
    async with one_phone() as device:
        await prepare(device, STATE, DEFAULT_CLOCK)
        assert await tap(device, "Files", NAME, "Share") == (False, [])
        assert await tap(device, "Bluetooth") == (True, [])
        assert await tap(device, "Navigate up") == (False, [])
        assert await tap(device, "Share", "Bluetooth", "Living room TV") == (False, [(NAME, "00:00:5E:00:53:02")])


async def test_with_bluetooth_off_no_device_is_offered_until_it_is_turned_on():
    async with one_phone() as device:
        await prepare(device, STATE, DEFAULT_CLOCK)
        await device.run(command("settings", "put", "global", "bluetooth_on", 0))
        assert await tap(device, "Files", "b.txt", "Share", "Bluetooth") == (False, [])
        assert await tap(device, "Use Bluetooth") == (True, [])
