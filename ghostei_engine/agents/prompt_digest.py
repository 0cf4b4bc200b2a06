"""A digest of what a built-in agent sends to its model, taken by having it play a few fixed steps."""

import hashlib
import io
import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from functools import partial
from itertools import pairwise
from typing import Any

import PIL.Image

from ghostei_engine.agents.base import Observation, Player
from ghostei_engine.event_loop import run_blocking
from ghostei_engine.models import Message, Model, Reply
from ghostei_farm.control.actions import offered_actions
from ghostei_farm.screen import UNSCALED, Screen, parse_screenshot, parse_tree
from ghostei_tasks.trace import Outcome

_TREE = b"""<hierarchy><node class="android.widget.FrameLayout" bounds="[0,0][56,112]">
<node class="android.widget.EditText" resource-id="app:id/name" text="Noor" hint="Name" focused="true"
    clickable="true" bounds="[0,0][56,56]"/>
<node class="android.widget.CheckBox" content-desc="Keep" checked="true" clickable="true" bounds="[0,56][56,112]"/>
</node></hierarchy>"""
_OUTCOMES = (Outcome.DONE, Outcome.NO_EFFECT, Outcome.INVALID, Outcome.UNREADABLE, *[Outcome.DONE] * 5)
"""What comes of each step. There are enough for a prompt that keeps only its latest ones to drop some."""


class _Recorder:
    name = "openai/sample"
    image_pixels = (3136, 12_845_056)

    def __init__(self, *, vision: bool) -> None:
        self.vision = vision
        self.reply = ""
        self.sent: list[object] = []

    async def generate(
        self, messages: Sequence[Message], *, schema: Mapping[str, Any] | None = None, seed: int | None = None
    ) -> Reply:
        # An image's bytes differ between versions of the encoder.
        parts = [(item.role, [part if isinstance(part, str) else None for part in item.parts]) for item in messages]
        self.sent.append((parts, schema, seed))
        return Reply(self.reply)


def prompt_digest(create: Callable[[Model], Player], sample_reply: str) -> str:
    """`sample_reply` is one that the agent reads as a tap. No shortcut is offered, as those differ between tasks."""
    sent = run_blocking(partial(_prompts, create, sample_reply))
    return hashlib.sha256(json.dumps(sent).encode()).hexdigest()


async def _prompts(create: Callable[[Model], Player], sample_reply: str) -> list[object]:
    png = io.BytesIO()
    PIL.Image.new("RGB", (56, 112)).save(png, "PNG")
    screen = Screen(parse_tree(_TREE), parse_screenshot(png.getvalue()), UNSCALED)
    observe = partial(Observation, instruction="Keep the name.", actions=offered_actions(()), screen=screen)
    models = [_Recorder(vision=True), _Recorder(vision=False)]
    for model in models:
        with closing(create(model)) as player:
            for step, (previous, outcome) in enumerate(pairwise((None, *_OUTCOMES))):
                model.reply = "" if outcome is Outcome.UNREADABLE else sample_reply
                note = None if previous in (None, Outcome.DONE) else "the reason"
                await player.decide(observe(step=step, previous=previous, note=note))
    return [model.sent for model in models]
