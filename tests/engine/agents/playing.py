"""Hand-made observations, and agents connected to the mock server."""

import io
import json
from contextlib import asynccontextmanager, closing
from functools import cache
from xml.sax.saxutils import quoteattr

import PIL.Image

from ghostei_engine.agents.base import Observation
from ghostei_engine.agents.registry import resolve_agent
from ghostei_engine.models import open_models
from ghostei_farm.control.actions import offered_actions
from ghostei_farm.screen import Screen, parse_screenshot, parse_tree, scale_of
from tests.mock_models import in_turn, mock_server


@cache
def png(colour, size):
    buffer = io.BytesIO()
    PIL.Image.new("RGB", size, colour).save(buffer, "PNG", compress_level=1)
    return buffer.getvalue()


def observation(step=0, previous=None, *, text="Lunch at noon?", colour="white", size=(1080, 2400)):
    """Tags: 0 the text, 1 a field, 2 the Send button, 3 the bare frame around them."""
    xml = f"""<hierarchy><node class="android.widget.FrameLayout" bounds="[0,0][1080,2400]">
        <node class="android.widget.TextView" text={quoteattr(text)} bounds="[100,400][900,600]"/>
        <node class="android.widget.EditText" resource-id="sms:id/compose" clickable="true" focused="true"
            bounds="[100,2000][800,2200]"/>
        <node class="android.widget.Button" content-desc="Send" clickable="true" bounds="[850,2000][1050,2200]"/>
    </node></hierarchy>"""
    screenshot = parse_screenshot(png(colour, size))
    return Observation(
        instruction="Reply to Noor.",
        actions=offered_actions(["send-sms-name"]),
        screen=Screen(parse_tree(xml.encode()), screenshot, scale_of(screenshot, (1080, 2400))),
        step=step,
        previous=previous,
    )


def answer(action, context="notes", **more):
    return json.dumps({"description": "a chat", "context": context, "thought": "so", "action": action, **more})


def section(request, title):
    return request.text.partition(f"## {title}\n")[2].partition("\n\n## ")[0]


@asynccontextmanager
async def playing(agent, *replies, model="openai/mock", **settings):
    """The agent's player for one attempt, and the server that gives it `replies` in turn."""
    async with mock_server(in_turn(*replies)) as server, open_models() as pool:
        client = pool.model(server.settings(model, **settings))
        with closing(resolve_agent(agent).create(None, client)) as player:
            yield player, server
