"""A run's devices as they come and go on its adb servers."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress

import anyio
import structlog

from ghostei_engine.devices.settings import DeviceSettings
from ghostei_engine.errors import UsageError
from ghostei_farm.adb import AdbServer, Listing
from ghostei_farm.backends.claims import Claim
from ghostei_farm.backends.discovery import attach, examine
from ghostei_farm.backends.emulators.adb_process import announce
from ghostei_farm.backends.emulators.emulator import Emulator
from ghostei_farm.device import Device
from ghostei_farm.errors import DeviceError, FarmError

log = structlog.get_logger()

_AT_ONCE = 64
_LIST_EVERY_S = 1.0
_RETRY_REFUSED_AFTER_S = 30.0

_Candidate = tuple[AdbServer, Listing]


def device_name(server: AdbServer, serial: str) -> str:
    """Tells apart the devices of different hosts, whose serials repeat. Two servers of one host list the same ones."""
    return serial if server.address.is_loopback else f"{server.address.host}/{serial}"


class Farm:
    def __init__(self, settings: DeviceSettings, servers: Sequence[AdbServer], emulators: Sequence[Emulator]) -> None:
        self.settings = settings
        self.devices: list[Device] = []
        """All that were ever attached."""
        self._servers = servers
        self._emulators: Mapping[str, Emulator] = {emulator.serial: emulator for emulator in emulators}
        self._attached: set[str] = set()
        self._claims: dict[str, Claim] = {}
        self._refused: dict[str, tuple[Listing, float, str]] = {}

    def __iter__(self) -> Iterator[Device]:
        return iter(self.devices)

    def __len__(self) -> int:
        return len(self.devices)

    async def open(self) -> None:
        """Attach the first devices. Raises UsageError where there is none, or a named one cannot be used."""
        found = [(server, listing) for server in self._servers for listing in await server.devices()]
        listed = [listing.serial for _, listing in found]
        if missing := [serial for serial in self.settings.serial if serial not in listed]:
            raise UsageError(f"adb does not list {', '.join(missing)}; it lists {', '.join(listed) or 'no device'}")
        await self._take(found, self.settings.devices, self.devices.append, all_or_none=bool(self.settings.serial))
        if not self.devices or (self.settings.serial and self._refused):
            causes = [cause for _, _, cause in self._refused.values()]
            raise UsageError(f"no run is possible: {causes[0] if causes else 'the adb server lists no device'}")
        if len(self.devices) < (self.settings.devices or 0):
            log.warning("fewer_devices_than_asked_for", asked=self.settings.devices, usable=len(self.devices))
        self.devices.sort(key=lambda device: device.info.serial)

    async def watch(self, at_work: Callable[[], int], admit: Callable[[Device], None]) -> None:
        """Until cancelled, take on devices that appear, while fewer are at work than were asked for."""

        def join(device: Device) -> None:
            log.info("device_joined", serial=device.info.serial)
            self.devices.append(device)
            admit(device)

        while self.settings.adb or self.settings.avd:
            await anyio.sleep(_LIST_EVERY_S)
            for server in self._servers:
                room = None if self.settings.devices is None else self.settings.devices - at_work()
                with suppress(DeviceError):
                    if room is None or room > 0:
                        await self._take([(server, listing) for listing in await server.devices()], room, join)

    async def heal(self, device: Device, *, drastic: bool) -> None:
        """One try at bringing a device back. `drastic` restarts an emulator that this run started."""
        serial = device.info.serial
        if drastic and serial in self._emulators:
            await self._emulators[serial].process.restart()
        if all(listing.serial != serial for listing in await device.server.devices()):
            await announce(device.server, serial)
        await device.restore()
        await device.observe()

    def close(self) -> None:
        for device in self.devices:
            device.close()
        while self._claims:
            self._claims.popitem()[1].release()

    async def _take(
        self,
        found: Sequence[_Candidate],
        room: int | None,
        join: Callable[[Device], None],
        *,
        all_or_none: bool = False,
    ) -> None:
        """No device past `room` is touched, and none before the user has been told what will be overwritten."""
        fresh = {
            device_name(server, item.serial): (server, item) for server, item in found if self._is_new(server, item)
        }
        fit: dict[str, str] = {}
        slots = anyio.Semaphore(_AT_ONCE)

        async def look_at(name: str, server: AdbServer, listing: Listing) -> None:
            async with slots:
                with self._noting_refusal(name, listing):
                    fit[name] = await examine(server, listing, self.settings.policy)

        async def take(name: str, server: AdbServer, listing: Listing) -> None:
            async with slots:
                with self._noting_refusal(name, listing):
                    join(await attach(server, listing, self.settings.policy))
                    self._attached.add(name)

        async with anyio.create_task_group() as group:
            for name, candidate in fresh.items():
                group.start_soon(look_at, name, *candidate)
        chosen = self._claim({name: fresh[name] for name in sorted(fit)}, room)
        if all_or_none and self._refused:
            return
        for loss in {fit[name] for name in chosen} if self.settings.adb else ():
            log.warning("overwriting", what=loss, devices=" ".join(name for name in chosen if fit[name] == loss))
        async with anyio.create_task_group() as group:
            for name in chosen:
                group.start_soon(take, name, *fresh[name])
        for name in self._claims.keys() - self._attached:
            self._claims.pop(name).release()

    def _claim(self, candidates: Mapping[str, _Candidate], room: int | None) -> list[str]:
        """The first that no other run holds."""
        chosen: list[str] = []
        for name, (server, listing) in candidates.items():
            if len(chosen) == room:
                break
            with self._noting_refusal(name, listing):
                # Nothing else knows the port of a run's own virtual phones.
                if self.settings.adb or self.settings.avd:
                    self._claims[name] = Claim(server.address, listing.serial)
                chosen.append(name)
        return chosen

    def _is_new(self, server: AdbServer, listing: Listing) -> bool:
        name = device_name(server, listing.serial)
        allowed = self.settings.serial or self._emulators
        if name in self._attached or (allowed and listing.serial not in allowed):
            return False
        refusal = self._refused.get(name)
        return refusal is None or refusal[0] != listing or time.monotonic() > refusal[1] + _RETRY_REFUSED_AFTER_S

    @contextmanager
    def _noting_refusal(self, name: str, listing: Listing) -> Iterator[None]:
        try:
            yield
        except FarmError as error:
            if name not in self._refused or self._refused[name][2] != str(error):
                log.warning("device_left_out", serial=name, cause=str(error))
            self._refused[name] = (listing, time.monotonic(), str(error))
