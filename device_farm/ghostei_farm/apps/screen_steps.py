"""Steps that the engine itself takes through an app's screen, where no command does the job."""

from collections.abc import Callable, Sequence

from ghostei_farm.apps.nuisances import clear_nuisance
from ghostei_farm.device import Device, wait_for
from ghostei_farm.device import input as device_input
from ghostei_farm.device.input import Key
from ghostei_farm.device.text import focused_field, replace_text
from ghostei_farm.errors import ActionRefused, CommandFailed, NeverCame
from ghostei_farm.screen import Element, Tree
from ghostei_farm.timeouts import TIMEOUTS

_MOST_BACKS = 4

Pick = Callable[[Tree], Sequence[Element]]


def with_id(short_id: str) -> Pick:
    return lambda tree: tree.with_id(short_id)


async def find(device: Device, package: str, pick: Pick, what: str) -> Element:
    """Wait for the first of the app's own elements that `pick` gives."""

    async def shown() -> list[Element]:
        tree = await device.tree()
        if await clear_nuisance(device, tree):
            return []
        return [element for element in pick(tree) if element.package == package]

    failure = f"{device.info.serial}: {package} did not show {what}"
    return (await wait_for(shown, failure, timeout_s=_timeout_s(device)))[0]


async def tap_on(device: Device, package: str, pick: Pick, what: str) -> None:
    await device_input.tap(device, *(await find(device, package, pick, what)).bounds.centre)


async def fill(device: Device, package: str, pick: Pick, text: str, what: str) -> None:
    await tap_on(device, package, pick, what)
    failure = f"{device.info.serial}: {package} did not give the focus to {what}"
    field = await wait_for(lambda: focused_field(device), failure, timeout_s=_timeout_s(device))
    try:
        await replace_text(device, field, text)
    except ActionRefused as error:
        raise CommandFailed(f"{device.info.serial}: {package}: {what}: {error}") from error


async def back_out(device: Device, pick: Pick, what: str) -> None:
    """Press Back while `pick` finds anything. The first press may only close the keyboard."""
    for _ in range(_MOST_BACKS):
        if not pick(await device.tree()):
            return
        await device_input.press(device, Key.BACK)
    raise NeverCame(f"{device.info.serial}: Back did not close {what}")


def _timeout_s(device: Device) -> float:
    return TIMEOUTS.screen_s if device.info.is_android else 1.0
