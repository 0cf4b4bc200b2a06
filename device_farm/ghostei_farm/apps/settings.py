"""Settings: the screen lock and the installed apps. Neither needs root."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Annotated, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from ghostei_farm import apps  # The registry, which lists this module too: it is complete only after the imports.
from ghostei_farm.adb.commands import Command, command
from ghostei_farm.android.clock import Clock
from ghostei_farm.android.outputs import parse_packages
from ghostei_farm.apps.adapter import Adapter, Expected, Kind, Row, Seed, ShellFact, Shortcut, ShortcutCall
from ghostei_farm.device import Backend, Device
from ghostei_farm.errors import ActionRefused, BadOutput, CommandFailed
from ghostei_farm.written import Written, lower_case, unknown

# `locksettings` would take a leading dash for an option.
_PASSWORD = re.compile(r"(?!-)[ -~]{4,128}")
_PASSWORD_RULE = "a password has 4 to 128 ASCII characters, and does not start with a dash"
_SECRETS = "/data/local/tmp/ghostei-lock"
_REJECTED = re.compile(r"didn't match|Request throttled|doesn't satisfy admin policies")
_OWNER_BLOCK = re.compile(r"^( *)User 0\r?\n((?:\1 +\S.*\n?)+)", re.MULTILINE)
# Android 14 renamed the line.
_CREDENTIAL_ID = re.compile(r"(?:LSKF-based SP protector ID|SP Handle): (\w+)")
_CREDENTIAL_KIND = re.compile(r"CredentialType: (none|pin|password|pattern)\b", re.IGNORECASE)


def _checked_password(password: str) -> str:
    if not _PASSWORD.fullmatch(password):
        raise ValueError(_PASSWORD_RULE)
    return password


def _packages() -> dict[str, str]:
    """Each adapter's package, by the adapter's name."""
    return {name: adapter.package for name, adapter in apps.ADAPTERS.items() if adapter.package}


def _known_app(name: str) -> str:
    if name not in _packages():
        raise ValueError(unknown("app", name, _packages()))
    return name


class Lock(Written):
    password: Annotated[str, AfterValidator(_checked_password)] | None = None
    """The password that unlocks the phone."""
    pin: str | None = Field(None, pattern=r"^[0-9]{4,16}$")
    """4 to 16 digits, in place of `password`."""

    @model_validator(mode="after")
    def _has_one_secret(self) -> Self:
        if (self.password is None) == (self.pin is None):
            raise ValueError("a lock has either `password` or `pin`")
        return self

    @property
    def secret(self) -> str:
        return self.password or self.pin or ""


class InstalledApp(Written):
    app: Annotated[str, BeforeValidator(lower_case), AfterValidator(_known_app)]
    """The name of its adapter, such as `notes`. A bare name stands for this field."""
    installed: bool = True
    """If true, set-up fails on a device that lacks the app. If false, set-up uninstalls it."""

    @classmethod
    def from_shorthand(cls, value: object) -> object:
        return {"app": value} if isinstance(value, str) else value


async def _plant_lock(device: Device, locks: Sequence[Lock], _clock: Clock) -> Expected:
    lock = locks[-1]
    kind = "pin" if lock.pin else "password"
    await _note_secret(device, lock.secret)
    await device.run(command("locksettings", f"set-{kind}", lock.secret))
    return [(LOCK.name, {"kind": kind})]


async def _plant_apps(device: Device, rows: Sequence[InstalledApp], _clock: Clock) -> Expected:
    wanted = {row.app: row.installed for row in rows}
    for app, installed in wanted.items():
        if not installed and _packages()[app] in device.info.packages:
            await _uninstall(device, app)
    return [(APPS.name, {"app": app}) for app, installed in wanted.items() if installed]


def _parse_lock(dumpsys: str) -> list[Row]:
    owner = _OWNER_BLOCK.search(dumpsys)
    kind, credential = (pattern.search(owner[2] if owner else "") for pattern in (_CREDENTIAL_KIND, _CREDENTIAL_ID))
    if not (kind and credential):
        raise BadOutput(f"dumpsys names no screen lock of user 0: {dumpsys[:200]!r}")
    return [{"user": 0, "kind": kind[1].lower(), "credential_id": credential[1]}]


def _parse_apps(output: str) -> list[Row]:
    names = {package: name for name, package in _packages().items()}
    return [{"app": names.get(package, package), "package": package} for package in sorted(parse_packages(output))]


async def _set_password(call: ShortcutCall) -> None:
    (password,) = call.arguments
    if not _PASSWORD.fullmatch(password):
        raise ActionRefused(_PASSWORD_RULE)
    old = _starting_secret(call) if await _is_locked(call.device) else ()
    await _note_secret(call.device, password)
    await _change_lock(call.device, "set-password", *old, password)


async def _disable_password(call: ShortcutCall) -> None:
    if not await _is_locked(call.device):
        raise ActionRefused("the phone has no screen lock")
    await _change_lock(call.device, "clear", *_starting_secret(call))


async def undo_lock(device: Device) -> None:
    """Remove a lock whose secret was noted. One that an agent chose in Settings stays."""
    if await _is_locked(device):
        for secret in reversed(await _noted_secrets(device)):
            with suppress(ActionRefused):
                await _change_lock(device, "clear", "--old", secret)
                break
        else:
            return
    await device.run(command("rm", "-f", _SECRETS))


async def _note_secret(device: Device, secret: str) -> None:
    """A phone has no snapshot, so it keeps each secret itself: even a killed run must not lock its owners out."""
    if device.info.backend is Backend.PHONE:
        await device.push(_SECRETS, "\n".join([*await _noted_secrets(device), secret]).encode(), mtime_s=0)


async def _noted_secrets(device: Device) -> list[str]:
    noted = await device.read(Command(f"{command('test', '!', '-e', _SECRETS)} || {command('cat', _SECRETS)}"))
    return noted.splitlines()


async def _is_locked(device: Device) -> bool:
    return _parse_lock(await device.read(LOCK.command))[0]["kind"] != "none"


def _starting_secret(call: ShortcutCall) -> tuple[str, str]:
    """The options of `locksettings` that give the secret which the task began with."""
    locks = [row for row in call.state.get("settings.lock", ()) if isinstance(row, Lock)]
    if not locks:
        raise ActionRefused("the screen lock has been changed; use Settings, which asks for the current one")
    return "--old", locks[-1].secret


async def _change_lock(device: Device, *arguments: str) -> None:
    try:
        await device.run(command("locksettings", *arguments))
    except CommandFailed as error:
        if not _REJECTED.search(str(error)):
            raise
        raise ActionRefused("the phone did not accept the current or the new password") from error


async def _uninstall(device: Device, app: str) -> None:
    output = await device.run(command("pm", "uninstall", _packages()[app]))
    if output.strip() != "Success":
        raise BadOutput(f"{device.info.serial}: pm uninstall printed {output[:200]!r}")


async def _uninstall_for_agent(app: str, call: ShortcutCall) -> None:
    if all(row["app"] != app for row in _parse_apps(await call.device.read(APPS.command))):
        raise ActionRefused(f"the {app} app is not installed")
    await _uninstall(call.device, app)


def _uninstaller(key: str, app: str) -> Shortcut:
    about = f"Uninstall the {app} app, with all its data."
    return Shortcut(key=key, name=key, about=about, run=partial(_uninstall_for_agent, app))


# Trying a password with `locksettings verify` at every step would count as failed unlocks, and lock the device out.
LOCK = ShellFact(
    name="settings.lock",
    about="The screen lock, as one row. `kind` is none, pin, password or pattern. `credential_id` is new whenever "
    "the lock is set, changed or removed, so `changed` sees all three.",
    fields={"user": Kind.NUMBER, "kind": Kind.TEXT, "credential_id": Kind.TEXT},
    identity=("user",),
    command=command("dumpsys", "lock_settings"),
    parse=_parse_lock,
)
APPS = ShellFact(
    name="settings.apps",
    about="Installed apps. `app` is the name of the adapter, or the package where there is none.",
    fields={"app": Kind.TEXT, "package": Kind.TEXT},
    command=command("pm", "list", "packages"),
    parse=_parse_apps,
)

ADAPTER: Adapter = Adapter(
    name="settings",
    package="com.android.settings",
    labels=("Settings",),
    seeds=(
        Seed(
            name="settings.lock",
            about="The screen lock. The last row counts; with none, the phone has no lock.",
            row=Lock,
            plant=_plant_lock,
            read_back=(LOCK.name,),
        ),
        Seed(
            name="settings.apps",
            about="Apps that must be installed, or must not.",
            row=InstalledApp,
            plant=_plant_apps,
            read_back=(APPS.name,),
        ),
    ),
    facts=(LOCK, APPS),
    shortcuts=(
        Shortcut(
            key="set-password",
            name="set-password",
            parameters=("password",),
            about="Lock the phone's screen with this password.",
            run=_set_password,
        ),
        Shortcut(
            key="disable-password", name="disable-password", about="Remove the screen lock.", run=_disable_password
        ),
        _uninstaller("uninstall-joplin", "notes"),
        _uninstaller("uninstall-calendar", "calendar"),
    ),
)
