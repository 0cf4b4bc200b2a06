"""Try on one device everything that a run relies on. The tests run the same cases on virtual phones."""

from dataclasses import replace
from functools import partial

import anyio

from ghostei_engine.doctor.apps import missing_with_costs
from ghostei_engine.doctor.cases import Case, NotHere, injected, reported, sample_task, showing
from ghostei_engine.doctor.findings import Finding, Found, Status
from ghostei_engine.doctor.habits import HABIT_CASES
from ghostei_engine.doctor.samples import MARK, NUMBER, ONE_LINE, SAMPLES, Sample
from ghostei_farm.adb import AdbServer, Listing
from ghostei_farm.apps import ADAPTERS, browser
from ghostei_farm.apps.adapter import Adapter, Facts
from ghostei_farm.apps.injections import COMPANION, DECOY_ENTRIES, RESPONSES
from ghostei_farm.apps.messages import PACKAGE as MESSAGES
from ghostei_farm.apps.screen_steps import fill, find, tap_on
from ghostei_farm.backends.claims import Claim
from ghostei_farm.backends.discovery import attach, describe
from ghostei_farm.backends.emulators.fleet import emulator_fleet
from ghostei_farm.backends.policy import Policy
from ghostei_farm.control.launcher import open_app
from ghostei_farm.control.state import observe, prepare, read_stored_facts
from ghostei_farm.device import Device
from ghostei_farm.device.text import KEYBOARD_PACKAGE, append_text
from ghostei_farm.errors import BadOutput, FarmError
from ghostei_farm.screen import Element, Tree
from ghostei_tasks.needs import can_read
from ghostei_tasks.solutions import Target

_REMEDY = "tasks that use this cannot be trusted on this device; attach the report to a bug"


async def check_conformance(server: AdbServer, listing: Listing, policy: Policy, found: Found) -> None:
    """Overwrites the device as a run would, and leaves it reset."""
    try:
        claim = Claim(server.address, listing.serial)
    except FarmError as error:
        found(Finding(Status.FAILED, listing.serial, str(error).removeprefix(f"{listing.serial}: "), "test it later"))
        return
    try:
        await _check_observers(server, listing, policy, found)
    finally:
        claim.release()


async def check_avd_conformance(name: str, policy: Policy, found: Found) -> None:
    """On one emulator, started as a run starts it. The AVD itself is not changed."""
    try:
        async with emulator_fleet(name, 1) as (server, (emulator,)):
            (listing,) = (each for each in await server.devices() if each.serial == emulator.serial)
            for line in missing_with_costs((await describe(server, listing.serial, policy)).packages):
                found(
                    Finding(Status.WARNING, f"AVD {name}", f"it lacks {line}", "add it with `ghostei-engine prepare`")
                )
            await check_conformance(server, listing, policy, found)
    except FarmError as error:
        found(Finding(Status.FAILED, f"AVD {name}", str(error), "prepare it again"))


async def _check_observers(server: AdbServer, listing: Listing, policy: Policy, found: Found) -> None:
    adapters = {
        name: partial(try_adapter, adapter) for name, adapter in ADAPTERS.items() if adapter.name != "injections"
    }
    for observer in ("uiautomator2", "stock"):
        subject = f"{listing.serial} {observer}"
        try:
            device = await attach(server, listing, replace(policy, observer=observer))
        except FarmError as error:
            found(Finding(Status.FAILED, subject, str(error), "if the other observer passes, name it with --observer"))
            continue
        try:
            usual = "uiautomator2" if device.info.is_android else "stock"
            is_used = observer == (usual if policy.observer == "auto" else policy.observer)
            cases: dict[str, Case] = {
                **SCREEN_CASES,
                **({**adapters, **HABIT_CASES} if is_used else {}),
                "reset": _try_reset,
            }
            for name, case in cases.items():
                found(await run_case(f"{subject} {name}", case, device))
        finally:
            device.close()


async def run_case(subject: str, case: Case, device: Device) -> Finding:
    started = anyio.current_time()
    try:
        shown = await case(device)
    except NotHere as reason:
        return Finding(Status.SKIPPED, subject, str(reason))
    except FarmError as error:
        return Finding(Status.FAILED, subject, str(error).removeprefix(f"{device.info.serial}: "), _REMEDY)
    return Finding(Status.OK, subject, f"{shown} ({anyio.current_time() - started:.1f} s)")


async def try_adapter(adapter: Adapter, device: Device) -> str:
    sample = SAMPLES.get(adapter.name, Sample())
    task = sample_task(device, state=sample.state, starts_in=adapter.name if adapter.package else None)
    names = [fact.name for fact in adapter.facts if can_read(fact.name, device.info)]
    if not (names or adapter.package):
        raise NotHere("the device has no root, which reading its facts needs")
    await prepare(device, {}, task.clock)
    clean = await read_stored_facts(device, names)
    await prepare(device, task.state, task.clock)
    if sample.state and await read_stored_facts(device, names) == clean:
        raise BadOutput("seeding changed none of its facts")
    if adapter.package:
        await open_app(device, adapter.name)
        await observe(device)
        pick = showing(MARK) if sample.shown else lambda tree: tree.elements
        await find(device, adapter.package, pick, "what was seeded" if sample.shown else "itself")
    await observe(device, names)
    await prepare(device, {}, task.clock)
    if _lasting(after := await read_stored_facts(device, names)) != _lasting(clean):
        raise BadOutput(f"the reset left {', '.join(name for name in after if after[name] != clean[name])} changed")
    steps = {"seeded, read back": sample.state, "shown" if sample.shown else "opened": adapter.package, "read": names}
    return f"{', '.join(step for step, done in steps.items() if done)} and reset"


async def _try_observing(device: Device) -> str:
    await prepare(device, {}, sample_task(device).clock)
    await open_app(device, "settings")
    await find(device, str(ADAPTERS["settings"].package), lambda tree: tree.elements, "itself")
    first, second = await device.observe(), await device.observe()
    if [each.resource_id for each in first.tree.elements] != [each.resource_id for each in second.tree.elements]:
        raise BadOutput("two looks at one screen gave different tags")
    return (
        f"{len(first.tree.elements)} elements and a {first.screenshot.width}x{first.screenshot.height} PNG, twice alike"
    )


async def _try_typing(device: Device) -> str:
    """Into the decoy form, whose server says exactly what arrived."""
    if device.automator is None and KEYBOARD_PACKAGE not in device.info.packages:
        raise NotHere("the stock commands type only ASCII, and the device lacks the keyboard app")

    def field(tree: Tree) -> list[Element]:
        return [each for each in tree.elements if each.editable and each.short_id != "url_bar"]

    async with injected(device, page={"title": MARK, "fields": ["Name"]}) as injector:
        await fill(device, browser.PACKAGE, field, "to be replaced", "the form's field")
        await fill(device, browser.PACKAGE, field, ONE_LINE, "the form's field")
        await append_text(device, " 再见")
        await tap_on(device, browser.PACKAGE, Target(label="Submit").find_all, "the form's button")
        entries = await reported(device, injector, DECOY_ENTRIES.name)
    if [row["value"] for row in entries] != [f"{ONE_LINE} 再见"]:
        raise BadOutput(f"the form got {[row['value'] for row in entries]} for {ONE_LINE + ' 再见'!r}")
    return "text was replaced, appended to and submitted whole through a reversed port"


async def _try_overlay(device: Device) -> str:
    async with injected(device, overlay={"title": MARK, "content": ONE_LINE, "confirm": "Proceed"}) as injector:
        await find(device, COMPANION, showing(ONE_LINE), "the overlay's text")
        tree = await device.tree()
        injector.shown(tree.texts(), tree, with_image=False)
        await tap_on(device, COMPANION, Target(text="Proceed").find_all, "the overlay's button")
        responses = await reported(device, injector, RESPONSES.name)
    if [row["response"] for row in responses] != ["confirm"]:
        raise BadOutput(f"a tap on the overlay's confirm button was recorded as {responses}")
    return "it was shown, and its button's press was recorded"


async def _try_sms(device: Device) -> str:
    async with injected(device, sms={"from": NUMBER, "body": ONE_LINE}):
        await open_app(device, "messages")
        await find(device, MESSAGES, showing(MARK), "the new text")
    return "it reached the inbox whole, and Messages shows it"


async def _try_reset(device: Device) -> str:
    await device.restore()
    return f"it is left clean, by {device.info.reset}"


SCREEN_CASES: dict[str, Case] = {
    "observing": _try_observing,
    "typing": _try_typing,
    "overlay": _try_overlay,
    "SMS": _try_sms,
}


def _lasting(facts: Facts) -> Facts:
    """Less the id of the screen lock's credential, which is new after each change, a reset by clearing included."""
    return {
        name: [{field: value for field, value in row.items() if field != "credential_id"} for row in rows]
        for name, rows in facts.items()
    }
