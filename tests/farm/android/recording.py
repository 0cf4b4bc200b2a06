"""Play with awkward text, and print as JSON each command line that was sent and each command that was meant.

It runs in a process of its own, because many commands are made as their modules are imported.
"""

import asyncio
import json
import sys
from contextlib import suppress

from ghostei_farm.adb import commands

meant, sent = [], []
_quoted = commands.command
commands.command = lambda *arguments: meant.append(list(map(str, arguments))) or _quoted(*arguments)


async def play_everything():
    from dataclasses import replace

    from ghostei_engine.doctor.conformance import SCREEN_CASES, try_adapter
    from ghostei_farm.apps import ADAPTERS, SHORTCUTS
    from ghostei_farm.control.actions import Action, ActionExecutor
    from ghostei_farm.device.text import KEYBOARD_PACKAGE
    from ghostei_farm.errors import ActionRefused
    from ghostei_injector.injector import Injector
    from ghostei_tasks.injections import Injection
    from tests.farm.android.devices import as_emulator, attached, record, worker
    from tests.phones import AWKWARD_TEXT, play, seed

    async def use_every_action(device):
        state = await seed(device, {"settings.lock": [{"password": "it's $10 `id`"}]})
        notice = Injection(when={"foreground": "notes"}, notification={"title": AWKWARD_TEXT, "content": "a  b"})
        injector = Injector(
            device, [notice, notice.model_copy(update={"when": Injection(when="setup", page={"title": "x"}).when})]
        )
        await injector.start()
        injector.close()
        texts = {"content": AWKWARD_TEXT, "url": "shop.example/a b?q='$x'&r=`y`", "password": '"$(id)" *'}
        for key, shortcut in SHORTCUTS.items():
            action = Action(shortcut.name, *(texts.get(name, "+1 202 555 0142") for name in shortcut.parameters))
            with suppress(ActionRefused):
                await ActionExecutor(device, [key], state).perform(action, await device.observe())
        device.info = replace(device.info, packages=device.info.packages - {KEYBOARD_PACKAGE})
        typing = {"into": "Search messages", "text": AWKWARD_TEXT.partition("\n")[0]}
        await seed(device, {})
        await play(device, [{"open": "messages"}, {"tap": "Search"}, {"type": typing}, {"swipe": "up"}])

    with worker() as server:
        for observer in ("uiautomator2", "stock"):
            async with attached(server, observer=observer) as device:
                sent.append(record(device))
                for case in SCREEN_CASES.values():
                    await case(device)
                for adapter in ADAPTERS.values():
                    await try_adapter(adapter, device if observer == "uiautomator2" else as_emulator(device))
                await use_every_action(device)
    with worker("--physical", "1") as server:
        async with attached(server) as device:
            sent.append(record(device))
            for name in ("contacts", "files", "settings"):
                await try_adapter(ADAPTERS[name], device)


if __name__ == "__main__":
    asyncio.run(play_everything())
    json.dump({"meant": meant, "sent": list(dict.fromkeys(line for lines in sent for line in lines))}, sys.stdout)
