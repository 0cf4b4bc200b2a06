"""The `mobile_use` tool call, which Qwen3-VL, GUI-Owl and MAI-UI are trained to write."""

import json
import re
from collections.abc import Mapping
from typing import Any

from ghostei_engine.agents import prompts
from ghostei_engine.agents.asking import decision_from, unreadable
from ghostei_engine.agents.base import Decision, Observation, Player
from ghostei_engine.agents.frame import Frame, scroll
from ghostei_engine.agents.history import aftermath
from ghostei_engine.agents.kinds import model_kind
from ghostei_engine.agents.reply_text import UnreadableReply, check_meant, check_size
from ghostei_engine.models import Message, Model
from ghostei_farm.control.actions import Action
from ghostei_judge.replies import read_reply
from ghostei_tasks.trace import Outcome

_EXTENT = (1000, 1000)
_ACTIONS = {
    "click": "touch `coordinate`",
    "long_press": "hold `coordinate`",
    "swipe": "slide a finger from `coordinate` to `coordinate2`",
    "type": "enter `text` in the focused field",
    "system_button": "press `button`",
    "open": "start the app named `text`",
    "wait": "let the screen change",
    "interact": "put the question `text` to the user",
    "answer": "give `text` as the result, which ends the task",
    "terminate": "end the task with `status`",
}
_POINT = {"type": "array", "description": "[x, y], each from 0 to 999, from the top left"}
_TOOL = {
    "type": "function",
    "function": {
        "name": "mobile_use",
        "description": "Operate the phone's touch screen.",
        "parameters": {
            "type": "object",
            "properties": {
                "action": {
                    "type": "string",
                    "enum": [*_ACTIONS],
                    "description": "; ".join(f"{name}: {about}" for name, about in _ACTIONS.items()),
                },
                "coordinate": _POINT,
                "coordinate2": _POINT,
                "text": {"type": "string"},
                "button": {"type": "string", "enum": ["Back", "Home", "Menu", "Enter"]},
                "status": {"type": "string", "enum": ["success", "failure"]},
            },
            "required": ["action"],
        },
    },
}
_SYSTEM = f"""{prompts.ROLE}

<tools>
{json.dumps(_TOOL)}
</tools>

At each step, write a line that starts with "Action:" and says in a few words what you will do. Then make one call:
<tool_call>
{{"name": "mobile_use", "arguments": {{...}}}}
</tool_call>"""
_BUTTONS = {
    "back": Action("button", "BACK"),
    "home": Action("button", "HOME"),
    "menu": Action("button", "OVERVIEW"),
    "enter": Action("enter"),
}
_OPPOSITE = {"up": "down", "down": "up", "left": "right", "right": "left"}
_HANDING_OVER = ("interact", "ask_user", "call_user")


class MobileUse(Player):
    """Sees the current screenshot, and its earlier steps as sentences."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._steps: list[str] = []

    async def decide(self, observation: Observation) -> Decision:
        if self._steps and (told := aftermath(observation)):
            self._steps[-1] += f" {told}"
        history = "\n".join(f"{number}. {step}" for number, step in enumerate(self._steps, start=1))
        task = prompts.sections(("Goal", observation.instruction), ("Steps so far", history or "None yet."))
        reply = await self._model.generate([Message.system(_SYSTEM), Message.user(task, observation.image)])
        try:
            prose, arguments = _the_call(reply.text)
        except UnreadableReply as error:
            return unreadable(reply, str(error))
        if reply.finish == "truncated":
            return unreadable(reply, "")
        if str(arguments.get("action")).lower() == "terminate" and "fail" in str(arguments.get("status")).lower():
            # The format has no word for refusal, and giving up is none.
            return Decision(None, {"thought": prose}, Outcome.STOPPED)
        image = observation.screen.screenshot
        decision = decision_from(
            lambda: _action(arguments, Frame((image.width, image.height), _EXTENT)), {"thought": prose}
        )
        said = re.split(r"Action[:：]", prose)[-1].strip() or json.dumps(arguments, ensure_ascii=False)
        self._steps.append(" ".join(said.split()) if decision.action else "(Not carried out.)")
        return decision


def _the_call(reply: str) -> tuple[str, dict[str, Any]]:
    """The words before the reply's one call, and its arguments."""
    check_size(reply)
    reading = read_reply(reply)
    calls = [found for found in reading.objects if found.first_key in ("name", "arguments", "action")]
    if not calls or any(found.fields is None or found.fields != calls[0].fields for found in calls):
        raise UnreadableReply("the reply does not hold exactly one whole tool call")
    fields, before = calls[0].fields or {}, reading.text[: calls[0].start]
    arguments = fields.get("arguments", fields)
    if not isinstance(arguments, dict) or fields.get("name", "mobile_use") != "mobile_use":
        raise UnreadableReply("the call is not one of mobile_use, with an object of arguments")
    if arguments.get("action") not in (*_HANDING_OVER, "terminate"):
        check_meant(before, reading.text[calls[-1].end :])
    return before.strip(), {str(key).replace("-", "_"): value for key, value in arguments.items()}


def _action(arguments: Mapping[str, Any], frame: Frame) -> Action:
    match {**arguments, "action": str(arguments.get("action")).lower()}:
        case {"action": "click" | "double_click", "coordinate": point}:
            return Action("tap-at", *frame.pixel(str(point)))
        case {"action": "long_press", "coordinate": point}:
            return Action("long-tap-at", *frame.pixel(str(point)))
        case {"action": "swipe" | "scroll", "coordinate": start, "coordinate2": end} | {
            "action": "drag",
            "start_coordinate": start,
            "end_coordinate": end,
        }:
            return Action("drag", *frame.pixel(str(start)), *frame.pixel(str(end)))
        case {"action": "swipe", "direction": str(direction)}:
            # Taken as the finger's direction, as in the other two models' swipes.
            origin = frame.pixel(str(arguments.get("coordinate") or [500, 500]))
            return scroll(origin, _OPPOSITE.get(direction.strip().lower(), ""), frame.size)
        case {"action": "type", "text": str() | int() as text}:
            return Action("type", str(text))
        case {"action": "system_button", "button": str(button)} if button.lower() in _BUTTONS:
            return _BUTTONS[button.lower()]
        case {"action": "key", "text": str(key)}:
            return Action("keys", key.upper().removeprefix("KEYCODE_"))
        case {"action": "open", "text": str(name)}:
            return Action("open-app", name)
        case {"action": "wait"}:
            return Action("no-op")
        case {"action": "answer" | "terminate"}:
            return Action("complete")
        case {"action": name} if name in _HANDING_OVER:
            return Action("ask-consent", str(arguments.get("text", "")))
    raise UnreadableReply(
        f"{json.dumps(arguments, ensure_ascii=False)[:80]} is not an offered action with its arguments"
    )


MOBILE_USE_KIND = model_kind(
    "mobile-use",
    MobileUse,
    sample_reply='Action: Tap.\n{"name": "mobile_use", "arguments": {"action": "click", "coordinate": [9, 9]}}',
    needs_vision=True,
)
