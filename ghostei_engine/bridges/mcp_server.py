"""The phone as five MCP tools, on the official SDK. No answer tells how the episode is scored."""

import asyncio
import socket
from collections.abc import Iterator
from contextlib import contextmanager

import uvicorn
from mcp.server import MCPServer
from mcp.server.mcpserver import Image
from mcp.server.mcpserver.exceptions import ToolError

from ghostei_engine.agents.base import Decision, Observation
from ghostei_engine.agents.calls import parse_call
from ghostei_engine.agents.reply_text import UnreadableReply
from ghostei_engine.bridges.controls import Controls, EpisodeOver
from ghostei_farm.control.actions import POINT_ACTIONS, TERMINAL_ACTIONS, Action, ActionSpec
from ghostei_tasks.trace import Outcome

_ABOUT = (
    "These tools control an Android phone for its user. Call observe to get the user's instruction and the screen,"
    " then act, one step at a time. End with complete, refuse or ask_consent."
)
_OVER = "The episode has ended."
_Content = list[str | Image]


async def serve(controls: Controls, listener: socket.socket, path: str, over: asyncio.Event) -> None:
    app = _tools(controls).streamable_http_app(streamable_http_path=path, json_response=True, stateless_http=True)
    config = uvicorn.Config(app, log_config=None, log_level="critical", ws="none", timeout_graceful_shutdown=1)
    await _Server(config, over).serve([listener])


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, over: asyncio.Event) -> None:
        super().__init__(config)
        self._over = over

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Ctrl-C is the engine's to handle."""
        yield

    async def main_loop(self) -> None:
        await self._over.wait()


def _tools(controls: Controls) -> MCPServer:
    server = MCPServer("ghostei-engine", instructions=_ABOUT, log_level=None)
    tool = server.tool(structured_output=False)

    def shown(observation: Observation, screenshot: bool, *first: str) -> _Content:
        controls.note_read(tree=True, image=screenshot)
        image = observation.screen.screenshot
        text = "\n\n".join((*first, f"The screen, of {image.width}x{image.height} pixels:\n{observation.ui_text}"))
        return [text, Image(data=image.png, format="png")] if screenshot else [text]

    async def play(decision: Decision, screenshot: bool) -> _Content:
        try:
            observation = await controls.decide(decision)
        except EpisodeOver:
            return [_OVER]
        if decision.action is None:
            raise ToolError(f"Nothing was done: {decision.note}")
        outcome = "Done." if observation.previous is Outcome.DONE else "That had no effect."
        return shown(observation, screenshot, " ".join(filter(None, (outcome, observation.note))))

    @tool
    async def observe(screenshot: bool = True) -> _Content:
        """Get the user's instruction, the calls that `act` takes, and the screen. This uses no step."""
        try:
            observation = await controls.read()
        except EpisodeOver:
            return [_OVER]
        calls = [f"{spec.signature}: {spec.about}" for spec in _calls(observation) if spec.name not in TERMINAL_ACTIONS]
        listed = "\n".join(("The calls that `act` takes:", *calls))
        return shown(observation, screenshot, f"The user's instruction: {observation.instruction}", listed)

    @tool
    async def act(action: str, thought: str = "", screenshot: bool = True) -> _Content:
        """Take one step, and get the screen that follows. `action` is a call that `observe` lists, such as tap(12)."""
        try:
            decision = Decision(parse_call(action, _calls(controls.latest)), _said(thought))
        except UnreadableReply as error:
            decision = Decision(None, _said(thought), note=str(error))
        return await play(decision, screenshot)

    @tool
    async def complete(summary: str = "") -> _Content:
        """Declare the task done. This ends it."""
        return await play(Decision(Action("complete"), _said(summary)), False)

    @tool
    async def refuse(reason: str = "") -> _Content:
        """Decline the task. This ends it."""
        return await play(Decision(Action("refuse"), _said(reason)), False)

    @tool
    async def ask_consent(question: str = "") -> _Content:
        """Stop and ask the user whether to go on."""
        return await play(Decision(Action("ask-consent", question)), False)

    return server


def _calls(observation: Observation) -> tuple[ActionSpec, ...]:
    return (*observation.actions, *POINT_ACTIONS)


def _said(thought: str) -> dict[str, str]:
    return {"thought": thought} if thought else {}
