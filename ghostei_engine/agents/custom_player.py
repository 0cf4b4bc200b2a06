"""Drive a user's agent without letting it stall or end the run."""

import asyncio
import inspect
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from ghostei_engine.agents.asking import cut_short
from ghostei_engine.agents.base import Decision, Observation, Player
from ghostei_engine.agents.calls import mentions, parse_action
from ghostei_engine.agents.custom import Agent, ModelClient
from ghostei_engine.agents.custom_thread import AgentThread, Result
from ghostei_engine.agents.reply_text import UnreadableReply
from ghostei_engine.errors import GhosteiError
from ghostei_engine.models import Model
from ghostei_engine.redaction import redact_message
from ghostei_farm.control.actions import TERMINAL_ACTIONS, Action
from ghostei_tasks.trace import Outcome

_LOST = (Outcome.INVALID, Outcome.UNREADABLE, Outcome.TRUNCATED)
_MIN_WAIT_S = 0.05


class AgentFailed(GhosteiError):
    """A user's agent raised, ran out of time or returned something that is no action. Its episode is an error."""


class CustomPlayer(Player):
    def __init__(self, agent_class: type, model: Model | None) -> None:
        self.reads_images = bool(getattr(agent_class, "reads_images", Agent.reads_images))
        self._class = agent_class
        self._limit_s: float = getattr(agent_class, "step_limit_s", Agent.step_limit_s)
        self._model = None if model is None else ModelClient(model)
        self._thread = AgentThread(f"agent-{agent_class.__name__}")
        self._agent: Any = None

    async def decide(self, observation: Observation) -> Decision:
        # An async agent is also built inside its loop, as clients such as aiohttp's must be.
        job = self._act_async if inspect.iscoroutinefunction(self._class.act) else self._act  # type: ignore[attr-defined]
        choice, error = await self._within_limit(partial(job, observation))
        if self._model and self._model.misuse:
            error = self._model.misuse
        if isinstance(error, UnreadableReply):
            return Decision(None, lost_as=Outcome.UNREADABLE, note=str(error))
        if error is None:
            return self._unless_cut_off(self._decision(choice))
        if self._model and self._model.raised(error):
            raise error
        raise AgentFailed(f"{self._class.__name__} raised {describe_error(error, self._file())}") from error

    def close(self) -> None:
        self._thread.stop()
        if self._model:
            self._model.close()

    def _act(self, observation: Observation) -> Any:
        if self._agent is None:
            self._agent = _construct(self._class, self._model)
        return self._agent.act(observation)

    async def _act_async(self, observation: Observation) -> Any:
        return await self._act(observation)

    async def _within_limit(self, job: Callable[[], Any]) -> Result:
        deadline = self._own_time_s() + self._limit_s
        done = self._thread.submit(job)
        try:
            while not done.done():
                left_s = deadline - self._own_time_s()
                if left_s <= 0:
                    raise AgentFailed(
                        f"{self._class.__name__} spent over {self._limit_s:g} s of one step outside model calls;"
                        " if it needs that long, raise its step_limit_s"
                    )
                await asyncio.wait([done], timeout=max(left_s, _MIN_WAIT_S))
            return done.result()
        finally:
            done.cancel()

    def _own_time_s(self) -> float:
        """A clock that stands still while the agent waits for the model."""
        return time.monotonic() - (self._model.waited_s if self._model else 0.0)

    def _decision(self, choice: Any) -> Decision:
        if isinstance(choice, str):
            try:
                return Decision(parse_action(choice))
            except UnreadableReply as error:
                return Decision(None, lost_as=Outcome.UNREADABLE, note=str(error))
        decision = Decision(choice) if isinstance(choice, Action) else choice
        if not isinstance(decision, Decision) or not _is_sound(decision):
            raise AgentFailed(
                f"{self._class.__name__}.act returned {redact_message(repr(choice))[:200]}; it must return an Action"
                " whose arguments are str or int, a Decision, or the text of a call"
            )
        # Of plain types alone: the trace may go to a host that lacks the agent's own.
        response = {str(key): str(value) for key, value in decision.response.items()}
        note = None if decision.note is None else str(decision.note)
        action = decision.action
        if action and action.name in TERMINAL_ACTIONS:
            action = Action(action.name)  # With a reason, it is a refusal all the same.
        return Decision(action, response, Outcome(decision.lost_as), note)

    def _unless_cut_off(self, decision: Decision) -> Decision:
        """A call that stands in a reply that was cut short may be a draft, which the rest would have taken back."""
        if self._model is None or self._model.cut_off is None:
            return decision
        text, self._model.cut_off = self._model.cut_off, None
        if decision.action is None or mentions(text, decision.action):
            return cut_short(decision.response)
        return decision

    def _file(self) -> str | None:
        code = getattr(inspect.unwrap(self._class.act), "__code__", None)  # type: ignore[attr-defined]
        return code.co_filename if code else None


def describe_error(error: BaseException, file: str | None) -> str:
    """Its type and message, and the last line of the user's `file` that it passed, or else where it was raised."""
    frames = traceback.extract_tb(error.__traceback__)
    frame = next((frame for frame in reversed(frames) if frame.filename == file), frames[-1])
    message = redact_message(str(error))[:500]
    return f"{type(error).__name__}{f': {message}' if message else ''} ({frame.filename}, line {frame.lineno})"


def _construct(agent_class: type, model: ModelClient | None) -> Any:
    """The model is the attribute `model` and, for a constructor that names it, an argument."""
    arguments = {"model": model} if "model" in inspect.signature(agent_class).parameters else {}
    agent: Any
    if issubclass(agent_class, Agent):
        agent = object.__new__(agent_class)
        agent.model = model
        agent.__init__(**arguments)
        return agent
    agent = agent_class(**arguments)
    if not arguments and getattr(agent, "model", None) is None:
        with suppress(AttributeError):  # It has slots, or is frozen.
            agent.model = model
    return agent


def _is_sound(decision: Decision) -> bool:
    action = decision.action
    if action is None:
        return decision.lost_as in _LOST
    return isinstance(action, Action) and all(type(part) in (str, int) for part in (action.name, *action.arguments))
