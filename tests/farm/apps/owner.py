"""Seeds a virtual phone, uses it through the screen and reads its facts, all as the engine does."""

from contextlib import asynccontextmanager

from ghostei_farm.apps import SHORTCUTS
from ghostei_farm.control.state import observe
from tests.phones import one_phone, play, seed


class Owner:
    def __init__(self, device):
        self.device = device

    async def seed(self, state):
        await seed(self.device, state)

    async def do(self, *moves):
        """Make a solution's moves, of which a bare string is a tap. Returns the texts then on the screen."""
        written = [{"tap": move} if isinstance(move, str) else move for move in moves]
        return (await play(self.device, written, shortcuts=list(SHORTCUTS))).tree.texts()

    async def fact(self, name):
        return (await observe(self.device, [name]))[1][name]


def typing(field_id, text):
    return {"type": {"into": {"id": field_id}, "text": text}}


@asynccontextmanager
async def phone_with(state):
    async with one_phone() as device:
        owner = Owner(device)
        await owner.seed(state)
        yield owner
