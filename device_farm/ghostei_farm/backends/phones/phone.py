"""Reset a physical phone by clearing it, and prove that it is clear."""

import posixpath

from ghostei_farm.adb import AdbServer
from ghostei_farm.adb.commands import all_of, command
from ghostei_farm.android.outputs import parse_components, parse_packages
from ghostei_farm.android.steady import STEADYING
from ghostei_farm.apps import ADAPTERS, contacts, files, settings
from ghostei_farm.apps.injections import COMPANION
from ghostei_farm.backends.phones.safeguards import DIALLERS, require_safe
from ghostei_farm.backends.policy import Policy
from ghostei_farm.control.state import read_stored_facts
from ghostei_farm.device import Device, DeviceInfo, retried
from ghostei_farm.device import input as device_input
from ghostei_farm.device.input import Key
from ghostei_farm.errors import DeviceUnfit, SafeguardLifted

_CLAIM = "/data/local/tmp/ghostei-phone"
_CLEAR_TIMEOUT_S = 120.0
_PATHS_A_CALL = 40
_LEFTOVERS = {files.FILES.name: "files in shared storage", contacts.PEOPLE.name: "contacts"}


class Phone(Device):
    def __init__(self, info: DeviceInfo, server: AdbServer, policy: Policy) -> None:
        super().__init__(info, server, None)
        self._policy = policy

    async def require_ours_to_clear(self) -> None:
        """Changes nothing. What a phone holds before its first run is somebody's, and is never deleted."""
        claim = await retried(lambda: self.server.shell(self.info.serial, command("test", "-e", _CLAIM)))
        if claim.exit_status != 0 and (found := await self._leftovers()):
            raise DeviceUnfit(
                f"{self.info.serial}: it holds {found}, which no run put there; move them off, or reset the phone"
            )

    async def check_safeguards(self) -> None:
        if not self._policy.allow_network:
            await self._require_offline()
        if not self._policy.allow_dialler and parse_components(await self.read(DIALLERS)):
            raise SafeguardLifted("the agent enabled the phone's dialler")

    async def _reset(self) -> None:
        await self.wait_until_ready()
        await require_safe(self.server, self.info.serial, self._policy)
        installed = set(parse_packages(await self.read(settings.APPS.command)))
        if lost := sorted(self.info.packages.intersection(_apps()) - installed):
            raise DeviceUnfit(f"{self.info.serial}: an episode uninstalled {', '.join(lost)}; install it again")
        wifi_off = () if self._policy.allow_network else (command("svc", "wifi", "disable"),)
        await self.run_each([command("touch", _CLAIM), *STEADYING, *wifi_off])
        await settings.undo_lock(self)
        await self._clear_apps(installed)
        await self._clear_files()
        await self.run(command("cmd", "statusbar", "collapse"))
        # Menu dismisses a lock screen that has no secret.
        await device_input.press(self, Key.WAKE_UP, Key.MENU, Key.BACK, Key.HOME)
        if found := await self._leftovers():
            raise DeviceUnfit(f"{self.info.serial}: clearing it left {found}; remove them by hand")

    async def _clear_apps(self, installed: set[str]) -> None:
        # Clearing Settings would undo nothing, since what it changes is kept elsewhere.
        own = str(settings.ADAPTER.package)
        cleared = [package for package in (*_apps(), contacts.PROVIDER, COMPANION) if package in installed - {own}]
        lines = [command("am", "force-stop", own), *(command("pm", "clear", package) for package in cleared)]
        await self.run(all_of(*lines), timeout_s=_CLEAR_TIMEOUT_S)

    async def _clear_files(self) -> None:
        doomed = [
            f"{files.ROOT}/{path}"
            for path in files.parse_paths(await self.read(files.FILES.command))
            if not files.is_hidden(path) or posixpath.basename(path).startswith(".trashed-")
        ]
        for start in range(0, len(doomed), _PATHS_A_CALL):
            await self.run(command("rm", "-f", *doomed[start : start + _PATHS_A_CALL]))
        if doomed:
            await self.run(files.SCAN)

    async def _leftovers(self) -> str:
        facts = await read_stored_facts(self, [*_LEFTOVERS, settings.LOCK.name])
        found = [f"{what} ({len(facts[name])})" for name, what in _LEFTOVERS.items() if facts[name]]
        locked = facts[settings.LOCK.name][0]["kind"] != "none"
        return " and ".join([*found, *(["a screen lock"] if locked else [])])


def _apps() -> list[str]:
    return [adapter.package for adapter in ADAPTERS.values() if adapter.package]
