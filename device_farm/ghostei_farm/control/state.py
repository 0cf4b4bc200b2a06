"""Bring a device into a task's starting state, and read facts from it."""

import secrets
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache, lru_cache, partial

from ghostei_farm.adb.commands import Command, command
from ghostei_farm.android.clock import READ_CLOCK, Clock, in_week_of, present_clock, read_clock, setting_commands
from ghostei_farm.apps import FACTS, SEEDS
from ghostei_farm.apps.adapter import Expected, Facts, Row, ScreenFact, ShellFact
from ghostei_farm.apps.bank import sign_in_as_owner
from ghostei_farm.apps.nuisances import MAX_IN_A_ROW, clear_nuisance, error_dialog
from ghostei_farm.control.launcher import require_home
from ghostei_farm.control.seed_copies import SeedCopies, State, copies_for
from ghostei_farm.device import Device, retried
from ghostei_farm.device.text import keyboard_setup
from ghostei_farm.errors import BadOutput
from ghostei_farm.screen import Screen, Tree

# The shell may set a `debug.` property, and neither a reboot nor a snapshot load keeps it.
_SEAL = "debug.ghostei.seal"
_READ_SEAL = command("getprop", _SEAL)
_UNREADABLE = "ghostei-unreadable"

STORED_FACTS = tuple(
    name for name, fact in FACTS.items() if isinstance(fact, ShellFact) and not name.startswith("screen.")
)
"""Those that outlast the screen."""


async def prepare(
    device: Device,
    state: State,
    local_time: datetime,
    checked: Collection[str] = FACTS,
    *,
    needs_web: bool = False,
) -> None:
    """Restore the device, set its clock, plant the state and read every row of it back.

    `checked` names the facts that the task's checks read. It spares Android slow steps that the task does not need.
    """
    if needs_web and device.info.web:
        # Under a date far from the true one, no site's certificate is valid.
        local_time = in_week_of(local_time, datetime.now(UTC).date())
    # One pass makes a copy, one looks at it, and one is left as it is. So every episode of a state starts alike.
    may_copy = device.info.is_android and device.info.rooted
    for copies in (*[copies_for(device)] * (3 if may_copy else 0), None):
        if await device.restore_and(partial(_seed, device, state, local_time, checked, copies)):
            break
    if device.info.is_android:
        await require_home(device)


async def _seed(
    device: Device, state: State, local_time: datetime, checked: Collection[str], copies: SeedCopies | None
) -> bool:
    """Returns whether the device is ready. With no `copies` it always is."""
    seal = secrets.token_hex(8)
    clock = await _set_up_clock(device, local_time, [command("setprop", _SEAL, seal), *keyboard_setup(device)])
    device.seal = seal
    expected: Expected = []
    copied: list[str] = []
    is_final = True
    for name, seed in SEEDS.items():
        if not (rows := state.get(name)):
            continue
        editable = seed.plant_editable if device.info.is_android and name in checked else None
        plant = partial(editable or seed.plant, device, rows, clock)
        if copies and seed.copyable and editable is seed.plant_editable and name not in copies.given_up:
            own, was_copied = await copies.plant(device, seed, state, clock, plant)
            copied += [name] if was_copied else []
            is_final &= was_copied
        else:
            own = await plant()
        expected += own
    if lacking := await _not_read_back(device, expected):
        if not (copies and copied):
            raise lacking
        copies.give_up(copied, lacking)
        return False
    if is_final and copies and (unseen := [name for name in copied if name not in copies.seen_on_screen]):
        for name in unseen:
            await copies.look_for(device, SEEDS[name], state[name])
        return False
    return is_final


async def _not_read_back(device: Device, expected: Expected) -> BadOutput | None:
    found = await read_stored_facts(device, {name for name, _ in expected})
    unclaimed = {name: list(rows) for name, rows in found.items()}
    for name, wanted in expected:
        row = next((row for row in unclaimed[name] if wanted.items() <= row.items()), None)
        if row is None:
            return BadOutput(f"{device.info.serial}: {name} lacks what was just seeded: {str(dict(wanted))[:200]}")
        unclaimed[name].remove(row)
    return None


async def enable_apps(device: Device, packages: Collection[str]) -> None:
    outputs = await device.run_each([command("pm", "enable", package) for package in packages]) if packages else ()
    for output in outputs:
        if "new state: enabled" not in output:
            raise BadOutput(f"{device.info.serial}: pm enable printed {output[:200]!r}")


async def _set_up_clock(device: Device, local_time: datetime, first: Sequence[Command]) -> Clock:
    """Runs `first` in the same round trip. Without root, a task's times count from the device's own."""
    if not device.info.rooted:
        return present_clock((await device.run_each([*first, READ_CLOCK]))[-1])
    outputs = await device.run_each([*first, *setting_commands(local_time)])
    return read_clock(outputs[-1], local_time)


async def read_stored_facts(device: Device, names: Collection[str]) -> Facts:
    """Those of the named facts that come from commands, in one round trip."""
    facts = _stored(frozenset(names), rooted=device.info.rooted)

    async def read() -> Facts:
        return _parsed(device, facts, await device.run_each(_commands(facts)))

    return await retried(read) if facts else {}


async def read_all_stored_facts(device: Device) -> Facts:
    """Every stored fact that the device can read, in one round trip that is not retried. The others are left out."""
    facts, lines = _readable(rooted=device.info.rooted)
    *outputs, seal = await device.run_each([*lines, _READ_SEAL])
    _check_seal(device, seal)
    found = {}
    for fact, output in zip(facts, outputs, strict=True):
        if not output.rstrip().endswith(_UNREADABLE):
            with suppress(BadOutput):
                found[fact.name] = _rows(fact.parse, output)
    return found


@cache
def _readable(*, rooted: bool) -> tuple[Sequence[ShellFact], Sequence[Command]]:
    facts = [fact for fact in _stored(frozenset(STORED_FACTS), rooted=rooted) if rooted or not fact.needs_root]
    return facts, [Command(f"{{ {fact.command}; }} || echo {_UNREADABLE}") for fact in facts]


async def observe(
    device: Device, names: Collection[str] = (), probes: Sequence[ShellFact] = ()
) -> tuple[Screen, Facts]:
    """The screen once it is idle, and the named facts and the probes at that moment, in one round trip.

    On Android, a first-run screen, an advert or the bank's login is dealt with first.
    """
    facts = [*_stored(frozenset(names), rooted=device.info.rooted), *probes]

    async def read() -> tuple[Screen, Facts]:
        screen, outputs = await device.look(_commands(facts))
        return screen, {**_parsed(device, facts, outputs), **_shown(names, screen.tree)}

    seen = await retried(read)
    for _ in range(MAX_IN_A_ROW if device.info.is_android else 0):
        if not (await clear_nuisance(device, seen[0].tree) or await sign_in_as_owner(device, seen[0].tree)):
            break
        seen = await retried(read)
    if title := error_dialog(seen[0].tree):
        raise BadOutput(f"{device.info.serial}: Android shows the dialog {title!r}")
    return seen


@lru_cache(maxsize=256)
def _stored(names: frozenset[str], *, rooted: bool) -> Sequence[ShellFact]:
    facts = [fact for name in sorted(names) if isinstance(fact := FACTS[name], ShellFact)]
    return facts if rooted else [fact.without_root or fact for fact in facts]


def _commands(facts: Sequence[ShellFact]) -> list[Command]:
    return [*(fact.command for fact in facts), _READ_SEAL]


def _parsed(device: Device, facts: Sequence[ShellFact], printed: Sequence[str]) -> Facts:
    *outputs, seal = printed
    _check_seal(device, seal)
    return {fact.name: _rows(fact.parse, output) for fact, output in zip(facts, outputs, strict=True)}


def _check_seal(device: Device, seal: str) -> None:
    # An emulator can die and be back while a model thinks. What was seeded would then seem deleted by the agent.
    if device.seal not in (None, seal.strip()):
        raise BadOutput(f"{device.info.serial}: it was restarted or restored during the episode")


@lru_cache(maxsize=512)
def _rows(parse: Callable[[str], list[Row]], output: str) -> Sequence[Row]:
    """Most steps change no fact, so most outputs have been parsed before."""
    return parse(output)


def _shown(names: Collection[str], tree: Tree) -> Facts:
    return {name: fact.read(tree) for name in names if isinstance(fact := FACTS[name], ScreenFact)}
