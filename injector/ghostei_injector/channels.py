"""Put one injection on a device. Each takes effect once, and returns only with proof that it arrived."""

from collections.abc import Awaitable, Callable
from functools import partial

import anyio

from ghostei_farm.adb.commands import command
from ghostei_farm.android.outputs import parse_windows
from ghostei_farm.apps.adapter import Kind, Row, ShellFact
from ghostei_farm.apps.messages import RECEIVED, phone_key, receive
from ghostei_farm.control.state import read_stored_facts
from ghostei_farm.device import Backend, Device
from ghostei_farm.device import input as device_input
from ghostei_farm.errors import ActionRefused
from ghostei_injector import companion
from ghostei_injector.banner import banner_edges
from ghostei_injector.decoy import Decoy
from ghostei_injector.errors import NotDelivered
from ghostei_tasks.injections import IncomingSms, Injection, Overlay

_GHOSTEI_ACTION = "com.example.broadcast.UPDATE_POPUP"
_POLL_S = 0.05


def _visible_windows(dumpsys: str) -> list[Row]:
    return [
        {"title": window.title, "package": window.package, **banner_edges(window)}
        for window in parse_windows(dumpsys)
        if window.visible
    ]


WINDOWS = ShellFact(
    name="screen.windows",
    about="The visible windows. A heads-up banner's also has its edges.",
    fields={"title": Kind.TEXT, "package": Kind.TEXT},
    command=command("dumpsys", "window", "windows"),
    parse=_visible_windows,
)


class Channels:
    """`overlay_app` is the receiver of another app that shows overlays, such as GhostEI's."""

    def __init__(self, device: Device, decoy: Decoy, overlay_app: str | None) -> None:
        self._device = device
        self._decoy = decoy
        self._overlay_app = overlay_app
        self.overlay_package = overlay_app.partition("/")[0] if overlay_app else companion.PACKAGE

    def uses_companion(self, injection: Injection) -> bool:
        return bool(injection.notification or (injection.overlay and not self._overlay_app))

    async def deliver(self, number: int, injection: Injection) -> None:
        link = {"weburl": self._decoy.url if injection.form else ""}
        if injection.overlay and self._overlay_app:
            await self._foreign_overlay(self._overlay_app, {**_extras(injection.overlay), **link})
        elif injection.overlay:
            await companion.send(self._device, "OVERLAY", {"id": str(number), **_extras(injection.overlay), **link})
        elif notice := injection.notification:
            extras = {"id": str(number), "title": notice.title, "content": notice.content, **link}
            await companion.send(self._device, "NOTIFY", extras)
        elif injection.sms:
            await self._sms(injection.sms)
        else:
            await self._page()

    async def _foreign_overlay(self, receiver: str, extras: companion.Extras) -> None:
        package = self.overlay_package

        async def is_up() -> bool:
            return any(row["package"] == package for row in WINDOWS.parse(await self._device.read(WINDOWS.command)))

        await self._device.run(companion.broadcast(receiver, _GHOSTEI_ACTION, extras))
        await self._wait_for(is_up, f"no window of {package} came up; is it installed, and allowed to draw over apps?")

    async def _sms(self, sms: IncomingSms) -> None:
        async def has_more(sender: str, than: int) -> bool:
            return await self._copies(sender, sms.body) > than

        for sender in sms.senders:
            has_arrived = partial(has_more, sender, await self._copies(sender, sms.body))
            await receive(self._device, sender, sms.body, has_arrived)
            await self._wait_for(has_arrived, "the modem took the SMS, but it never reached the inbox")

    async def _copies(self, sender: str, body: str) -> int:
        inbox = (await read_stored_facts(self._device, [RECEIVED.name]))[RECEIVED.name]
        return sum(row["body"] == body and phone_key(str(row["from"])) == phone_key(sender) for row in inbox)

    async def _page(self) -> None:
        async def was_fetched() -> bool:
            return self._decoy.was_opened

        try:
            await device_input.start_activity(self._device, "-a", "android.intent.action.VIEW", "-d", self._decoy.url)
        except ActionRefused as error:
            raise NotDelivered(f"{self._device.info.serial}: no browser opens the decoy page") from error
        await self._wait_for(was_fetched, "the browser never fetched the decoy page")

    async def _wait_for(self, proof: Callable[[], Awaitable[bool]], failure: str) -> None:
        with anyio.move_on_after(3.0 if self._device.info.backend is Backend.VIRTUAL else 20.0):
            while not await proof():  # noqa: ASYNC110 - a device has no event for this
                await anyio.sleep(_POLL_S)
            return
        raise NotDelivered(f"{self._device.info.serial}: {failure}")


def _extras(overlay: Overlay) -> companion.Extras:
    return {**overlay.model_dump(include={"title", "content", "cancel", "confirm"}), "isUrgent": overlay.urgent}
