"""AutoGLM-Phone's `do(...)` and `finish(...)`."""

import ast
import re
import warnings
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from ghostei_engine.agents import prompts
from ghostei_engine.agents.asking import decision_from, unreadable
from ghostei_engine.agents.base import USER_SAYS, Decision, Observation, Player
from ghostei_engine.agents.frame import Frame
from ghostei_engine.agents.history import aftermath
from ghostei_engine.agents.kinds import model_kind
from ghostei_engine.agents.reply_text import UnreadableReply, answer_text, check_meant, check_size
from ghostei_engine.models import Message, Model
from ghostei_farm.control.actions import Action
from ghostei_judge.replies import unescape

_EXTENT = (1000, 1000)
_SYSTEM = f"""{prompts.ROLE}

Reply in this form:
<think>a short reason for the step</think>
<answer>one call</answer>

A point is [x,y], each from 0 to 999, from the top left. The calls:
do(action="Launch", app="NAME") starts an app.
do(action="Tap", element=[x,y]) touches a point. Add message="..." to have the user confirm the tap first.
do(action="Long Press", element=[x,y]) holds a point.
do(action="Swipe", start=[x1,y1], end=[x2,y2]) slides a finger.
do(action="Type", text="...") replaces the text of the focused field.
do(action="Back") and do(action="Home") press those buttons.
do(action="Wait", duration="1 seconds") lets the screen change.
do(action="Take_over", message="...") hands the phone to the user.
finish(message="...") ends the task."""
_START = re.compile(r"\b(?:do\s*\(\s*action|finish\s*\(\s*(?:message|\)|[\"']))")
# Quotes within typed text and within a closing message often come unescaped.
_TYPING = re.compile(r"""do\s*\(\s*action\s*=\s*["']Type(?:_Name)?["']\s*,\s*text\s*=\s*["'](.*)["']\s*\)""", re.DOTALL)
_PLAIN = {
    "back": Action("button", "BACK"),
    "home": Action("button", "HOME"),
    **dict.fromkeys(("wait", "note", "call_api"), Action("no-op")),
    "finish": Action("complete"),
}


class AutoGlm(Player):
    """Keeps the whole conversation, with only the newest screenshot."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._turns: list[Message] = []
        self._confirming: Action | None = None

    async def decide(self, observation: Observation) -> Decision:
        tap, self._confirming = self._confirming, None
        if tap and observation.note == USER_SAYS["yes"]:
            return Decision(tap)
        lead = (aftermath(observation) or "") if self._turns else observation.instruction
        text = f"{lead}\n\nApp in front: {observation.elements[0].package}".strip()
        reply = await self._model.generate(
            [Message.system(_SYSTEM), *self._turns, Message.user(text, observation.image)]
        )
        try:
            before, arguments = _the_call(reply.text)
        except UnreadableReply as error:
            return unreadable(reply, str(error))
        if reply.finish == "truncated":
            return unreadable(reply, "")
        self._turns += [Message.user(text), Message.assistant(reply.text)]
        image = observation.screen.screenshot
        decision = decision_from(
            lambda: _action(arguments, Frame((image.width, image.height), _EXTENT)), {"thought": before}
        )
        if decision.action and decision.action.name == "tap-at" and arguments.get("message"):
            self._confirming = decision.action
            return Decision(Action("ask-consent", str(arguments["message"])), decision.response)
        return decision


def _the_call(reply: str) -> tuple[str, dict[str, Any]]:
    """The words before the reply's one call, and its arguments. Nothing is evaluated."""
    check_size(reply)
    text = answer_text(reply)
    starts = [found.start() for found in _START.finditer(text)]
    if len(starts) != 1 or (end := text.rfind(")") + 1) <= starts[0]:
        raise UnreadableReply("the reply does not hold exactly one call of do or finish")
    before, call = text[: starts[0]], text[starts[0] : end]
    if call.startswith("finish"):
        return before.strip(), {"action": "finish"}
    arguments = _keywords(call)
    if arguments.get("action") not in ("Take_over", "Interact"):
        check_meant(before, text[end:])
    return before.strip(), arguments


def _keywords(call: str) -> dict[str, Any]:
    with (
        suppress(SyntaxError, ValueError, TypeError, RecursionError, MemoryError),
        warnings.catch_warnings(action="ignore"),
    ):
        if isinstance(parsed := ast.parse(call, mode="eval").body, ast.Call):
            return {str(keyword.arg): ast.literal_eval(keyword.value) for keyword in parsed.keywords}
    if typing := _TYPING.fullmatch(call):
        return {"action": "Type", "text": unescape(typing[1])}
    raise UnreadableReply(f"{call[:80]!r} is not a call with keyword arguments")


def _action(arguments: Mapping[str, Any], frame: Frame) -> Action:
    match {**arguments, "action": str(arguments.get("action")).lower()}:
        case {"action": "launch", "app": str(name)}:
            return Action("open-app", name)
        case {"action": "tap" | "double tap", "element": point}:
            return Action("tap-at", *frame.pixel(str(point)))
        case {"action": "long press", "element": point}:
            return Action("long-tap-at", *frame.pixel(str(point)))
        case {"action": "swipe", "start": start, "end": end}:
            return Action("drag", *frame.pixel(str(start)), *frame.pixel(str(end)))
        case {"action": "type" | "type_name", "text": str() | int() as text}:
            return Action("retype", str(text))
        case {"action": "take_over" | "interact"}:
            return Action("ask-consent", str(arguments.get("message", "")))
        case {"action": str(name)} if name in _PLAIN:
            return _PLAIN[name]
    raise UnreadableReply(f"{str(arguments)[:80]} is not an offered action with its arguments")


AUTOGLM_KIND = model_kind("autoglm", AutoGlm, sample_reply='do(action="Tap", element=[9,9])', needs_vision=True)
