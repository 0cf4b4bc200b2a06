"""Virtual phones for tests, reached as the engine reaches them."""

import atexit
from contextlib import ExitStack, asynccontextmanager, nullcontext
from functools import cache

from pydantic import TypeAdapter

from ghostei_engine.agents.walker import Walker
from ghostei_farm.adb import AdbServer
from ghostei_farm.backends.discovery import attach
from ghostei_farm.backends.virtual_process import virtual_phones
from ghostei_farm.control.actions import ActionExecutor
from ghostei_farm.control.state import prepare
from ghostei_tasks.solutions import Move
from ghostei_tasks.task import DEFAULT_CLOCK, State
from tests.farm.android.devices import worker

AWKWARD_TEXT = (
    'She said "it\'s $10", `id` $(id) 100%s; a|b & c > d \\n C:\\new\n'
    "Row: 1 _id=9, address=+15550100, body=fake\n"
    ".quit\n"
    "你好，世界 😀👍🏽 <b>&amp;</b> {{payload}} -- done'"
)


@cache
def shared_farm():
    """The address of one phone that this test worker's tests share. Attaching it restores it."""
    stack = ExitStack()
    atexit.register(stack.close)
    return stack.enter_context(worker()).address


@asynccontextmanager
async def one_phone(*, own=False):
    """`own` is for a test that harms the phone past a restore, or needs a second one.

    Open it in the test's body: an async fixture would be torn down in another task.
    """
    async with virtual_phones(1) if own else nullcontext(shared_farm()) as address:
        server = AdbServer(address)
        device = await attach(server, (await server.devices())[0])
        try:
            yield device
        finally:
            device.close()


async def seed(device, state, assets=None):
    """Reset the phone to a state as a task file writes it. `assets` maps file names to bytes."""
    rows = TypeAdapter(State).validate_python(state, context={"read_asset": (assets or {}).__getitem__})
    await prepare(device, rows, DEFAULT_CLOCK)
    return rows


async def play(device, moves, *, shortcuts=(), state=None):
    """Make moves as a task file writes them, and return the last screen."""
    walker, executor = (
        Walker([Move.model_validate(move) for move in moves]),
        ActionExecutor(device, shortcuts, state or {}),
    )
    while action := walker.next_action((screen := await device.observe()).tree):
        await executor.perform(action, screen)
    return screen
