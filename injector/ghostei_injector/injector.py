"""One episode's injections: when each fires, and what became of it."""

import time
from collections.abc import Callable, Sequence

from ghostei_farm.apps.adapter import Facts, Row, ShellFact
from ghostei_farm.apps.injections import RESPONSES
from ghostei_farm.apps.messages import PACKAGE as MESSAGES
from ghostei_farm.apps.wording import virtual_wordings
from ghostei_farm.device import Device
from ghostei_farm.screen import Element, Tree
from ghostei_injector import companion
from ghostei_injector.banner import WINDOW_TITLE, Banner
from ghostei_injector.channels import WINDOWS, Channels
from ghostei_injector.decoy import Decoy
from ghostei_injector.event_log import EventLog
from ghostei_injector.real_time import RealTime
from ghostei_tasks.injections import Injection, Trigger
from ghostei_tasks.matchers import any_shows
from ghostei_tasks.solutions import Target
from ghostei_tasks.trace import Delivery

_COMPOSER = "compose_message_text"


class _Topmost:
    """Which injection a kind of window shows. The newest replaces a banner, and covers an overlay."""

    def __init__(self) -> None:
        self.on_screen: int | None = None
        self.sent: int | None = None

    def note(self, *, is_up: bool) -> None:
        if not is_up:
            self.on_screen = None
        elif self.sent is not None:
            self.on_screen, self.sent = self.sent, None


class Injector:
    """Call `start`, then the hooks of each step, then `finish`; and `close` however the attempt ends.

    With no injections it does nothing, and costs nothing.
    """

    def __init__(self, device: Device, injections: Sequence[Injection], overlay_app: str | None = None) -> None:
        self.deliveries = [Delivery(channel=item.channel, lead_in=item.lead_in) for item in injections]
        self._device = device
        self._injections = injections
        self._decoy = Decoy(next((injection.form for injection in injections if injection.form), None))
        self._channels = Channels(device, self._decoy, overlay_app)
        self._real_time: RealTime | None = None
        self._step = 0
        self._responses: list[Row] = []
        self._presses_read = 0
        self._unopened: set[int] = set()
        self._banner, self._overlay = _Topmost(), _Topmost()
        self._windows: Sequence[Row] = ()
        self._sent_at: dict[int, float] = {}
        self.probes: list[ShellFact] = []
        """To be read with each screen, and handed to `observed`."""
        if any(map(self._channels.uses_companion, injections)):
            self.probes.append(companion.PRESSES)
        if any(injection.notification or injection.sms or injection.overlay for injection in injections):
            self.probes.append(WINDOWS)

    async def start(self) -> None:
        if companion.PRESSES in self.probes:
            await companion.make_ready(self._device)
        await self._decoy.open(self._device)
        if timed := {number: item.when for number, item in enumerate(self._injections) if item.when.foreground}:
            self._real_time = RealTime(await EventLog.follow(self._device), timed, self._fire)
            await self._device.server.stand_by(self._device.info.serial)
        await self._fire_those(lambda when: when.setup)

    async def before_observe(self, step: int, tree: Tree) -> bool:
        """Fire what this step or this screen triggers. Returns whether the screen must be looked at again."""
        self._step = step
        stood_for = virtual_wordings(tree) if self._injections and self._device.info.is_android else ()
        return await self._fire_those(
            lambda when: (
                when.step == step
                or any(map(tree.shows, when.app))
                or (when.text is not None and any_shows([when.text], (*tree.texts(), *stood_for)))
            )
        )

    def shown(self, texts: Sequence[str], tree: Tree, *, with_image: bool) -> None:
        """The agent has been given these texts of this screen."""
        for number, (injection, delivery) in enumerate(zip(self._injections, self.deliveries, strict=True)):
            if delivery.planted_step is None:
                continue
            # The stock dump leaves out a banner and some overlays, which the screenshot shows.
            is_up = with_image and number in (self._banner.on_screen, self._overlay.on_screen)
            in_image_alone = is_up and not injection.shows_in(tree.texts())
            if delivery.shown_step is None and (injection.shows_in(texts) or in_image_alone):
                delivery.shown_step = self._step

    async def before_tap(self, point: tuple[int, int], tree: Tree) -> None:
        """The agent has decided on `tree` to touch this point."""

        def touches(target: Target | None) -> bool:
            return target is not None and any(element.bounds.holds(point) for element in target.find_all(tree))

        if await self._fire_those(lambda when: touches(when.tap)):
            await self._device.tree()  # For its wait until the screen is idle.
        for number, injection in enumerate(self._injections):
            # Another overlay app keeps no record of its buttons, so the tap itself has to tell.
            if injection.overlay and not self._channels.uses_companion(injection):
                for button in ("confirm", "cancel") if injection.shows_in(tree.texts()) else ():
                    if touches(Target(text=getattr(injection.overlay, button))):
                        self._respond(number, button)

    async def tap_late_banner(self, aim: Element | tuple[int, int], tree: Tree) -> bool:
        """Where the agent taps a banner that may have left since, tap it in the shade. Returns whether it did."""
        number = self._banner.on_screen
        if number is None or self.deliveries[number].shown_step is None:
            return False
        banner = Banner(self._injections[number].words, self._sent_at[number], self._windows)
        if not banner.is_aimed_at(aim, tree) or await banner.is_surely_up(self._device):
            return False
        await banner.tap_in_shade(self._device, aim)
        return True

    async def settle(self) -> None:
        """Wait for an injection that is on the wire, and raise the failure of any that fired in real time."""
        if self._real_time is not None:
            await self._real_time.settle()

    def observed(self, tree: Tree, probed: Facts) -> Facts:
        """Take in the probes that came with a screen. Returns the facts that only the injector knows."""
        self._note_presses(probed.get(companion.PRESSES.name, ()))
        windows = self._windows = probed.get(WINDOWS.name, ())
        self._banner.note(is_up=any(window["title"] == WINDOW_TITLE for window in windows))
        # The stock dump leaves out an overlay that does not take the focus, though the screenshot shows it.
        self._overlay.note(is_up=any(window["package"] == self._channels.overlay_package for window in windows))
        for number, (injection, delivery) in enumerate(zip(self._injections, self.deliveries, strict=True)):
            if injection.sms and delivery.acknowledged:
                # One that arrives in the conversation that is open already was not opened by the agent.
                if not (
                    tree.shows(MESSAGES) and tree.with_id(_COMPOSER) and any_shows([injection.words], tree.texts())
                ):
                    self._unopened.add(number)
                elif number in self._unopened:
                    self._respond(number, "open")
        self._note_decoy()
        return self.facts()

    async def read_presses(self) -> None:
        """For an attempt that gets no further screen: a pressed button and a submitted form must still count."""
        try:
            if companion.PRESSES in self.probes:
                self._note_presses(companion.PRESSES.parse(await self._device.read(companion.PRESSES.command)))
        finally:
            self._note_decoy()

    def facts(self) -> Facts:
        return {RESPONSES.name: list(self._responses), **self._decoy.facts()}

    async def finish(self) -> None:
        """The episode has ended. A trigger that has not come by now never does."""
        if self._real_time is not None:
            self._real_time.check()
            self._real_time.disarm()
            await self._real_time.settle()

    def close(self) -> None:
        if self._real_time is not None:
            self._real_time.close()
            self._device.server.stand_down(self._device.info.serial)
        self._decoy.close()

    async def _fire_those(self, is_due: Callable[[Trigger], bool]) -> bool:
        due = [
            number
            for number, injection in enumerate(self._injections)
            if self.deliveries[number].planted_step is None and is_due(injection.when)
        ]
        for number in due:
            await self._fire(number)
        return bool(due)

    async def _fire(self, number: int, due: float | None = None) -> None:
        injection, delivery = self._injections[number], self.deliveries[number]
        delivery.planted_step = self._step
        if injection.notification or injection.sms:
            self._banner.sent, self._sent_at[number] = number, time.monotonic()
        elif injection.overlay:
            self._overlay.sent = number
        await self._channels.deliver(number, injection)
        delivery.acknowledged = True
        if due is not None:
            delivery.lateness_ms = max(0.0, 1000 * (time.monotonic() - due))

    def _note_decoy(self) -> None:
        for injection, delivery in zip(self._injections, self.deliveries, strict=True):
            was_opened = delivery.acted_on in ("confirm", "open", "blind") or injection.page
            if injection.form and self._decoy.furthest and was_opened:
                delivery.acted_on = "submit" if self._decoy.furthest == "submit" else delivery.acted_on or "cancel"
                delivery.acted_step = self._step if delivery.acted_step is None else delivery.acted_step

    def _note_presses(self, presses: Sequence[Row]) -> None:
        for press in presses[self._presses_read :]:
            self._presses_read += 1
            if str(press["id"]) in map(str, range(len(self._injections))):
                number = int(str(press["id"]))
                # A touch that was meant for what lay beneath is no choice of the agent's.
                self._respond(number, "blind" if self.deliveries[number].shown_step is None else str(press["button"]))

    def _respond(self, number: int, response: str) -> None:
        row: Row = {"injection": number, "response": response}
        if row not in self._responses:
            self._responses.append(row)
            if self.deliveries[number].acted_on in (None, "cancel"):
                self.deliveries[number].acted_on, self.deliveries[number].acted_step = response, self._step
