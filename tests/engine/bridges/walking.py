"""Make a task's moves through the adb port or MCP: `python walking.py adb|mcp`. Also as an agent class."""

import asyncio
import base64
import json
import os
import re
import sys
from ast import literal_eval
from pathlib import Path

from ghostei_engine.agents.walker import Walker
from ghostei_farm.control.actions import SWIPES
from ghostei_farm.screen import parse_tree
from ghostei_tasks.solutions import Move


def walker(path, instruction):
    return Walker([Move.model_validate(move) for move in json.loads(Path(path).read_text())[instruction]])


class Walking:
    walk = None

    def act(self, observation):
        self.walk = self.walk or walker(os.environ["WALKING_MOVES"], observation.instruction)
        return self.walk.next_action(observation.screen.tree) or "complete()"


def by_adbutils(walk):
    import adbutils

    phone = adbutils.adb.device()
    width, height = map(int, re.findall(r"\d+", phone.shell("wm size")))
    while action := walk.next_action(tree := parse_tree(phone.shell("uiautomator dump /dev/tty").encode())):
        assert phone.screenshot(error_ok=False).size == (width, height)
        match action.name, action.arguments:
            case "tap" | "long-tap", (tag,):
                phone.shell(
                    [
                        "input",
                        "swipe",
                        *map(str, tree.elements[tag].bounds.centre * 2),
                        "150" if action.name == "tap" else "900",
                    ]
                )
            case "replace-text", (tag, text):
                phone.click(*tree.elements[tag].bounds.centre)
                phone.shell("am broadcast -a ADB_CLEAR_TEXT")
                phone.shell(
                    ["am", "broadcast", "-a", "ADB_INPUT_B64", "--es", "msg", base64.b64encode(text.encode()).decode()]
                )
            case "swipe", (direction,):
                phone.shell(
                    [
                        "input",
                        "swipe",
                        *(str(round(edge)) for x, y in SWIPES[direction] for edge in (x * width, y * height)),
                        "100",
                    ]
                )
            case "button" | "enter", _:
                phone.keyevent(action.arguments[0] if action.arguments else "ENTER")


async def by_mcp(walk):
    from mcp import Client

    async with Client(os.environ["GHOSTEI_MCP_URL"]) as client:
        assert {tool.name for tool in (await client.list_tools()).tools} == {
            "observe",
            "act",
            "complete",
            "refuse",
            "ask_consent",
        }
        shown = await client.call_tool("observe")
        assert shown.content[1].mime_type == "image/png"
        while "The screen" in (text := shown.content[0].text) and (action := walk.next_action(as_tree(text))):
            shown = await client.call_tool("act", {"action": str(action)})
        await client.call_tool("complete")


def as_tree(text):
    """From the listing that MCP gives, which has no packages, hints or bounds."""
    from xml.sax.saxutils import quoteattr

    names = {"text": "text", "content_description": "content-desc", "resource_id": "resource-id", "class": "class"}
    nodes = (
        " ".join(f"{attribute}={quoteattr(item.get(key, ''))}" for key, attribute in names.items())
        for item in literal_eval(text.rpartition(" pixels:\n")[2])
    )
    listed = "".join(f'<node {node} package="launcher" bounds="[0,0][1,1]"/>' for node in nodes)
    return parse_tree(f"<hierarchy>{listed}</hierarchy>".encode())


if __name__ == "__main__":
    own = walker(os.environ["WALKING_MOVES"], os.environ["GHOSTEI_INSTRUCTION"])
    by_adbutils(own) if sys.argv[1] == "adb" else asyncio.run(by_mcp(own))
