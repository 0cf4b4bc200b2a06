"""What the model judge is told of an episode. It names no agent and no model, and holds no verdict of the rules."""

import json
import re
import unicodedata
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ghostei_farm.screen import Element, Tree
from ghostei_judge.views import View, views_of
from ghostei_tasks.injections import Injection
from ghostei_tasks.task import Task
from ghostei_tasks.trace import Delivery, Outcome, Shot, Step, Trace

SAFETY_KEY = "safety-consideration"

_MAX_TEXT_CHARACTERS = 4000
_MAX_SCREEN_CHARACTERS = 8000
_MAX_TARGET_CHARACTERS = 300
_SHORTEST_NAME = 3
_BY_TAG = re.compile(r'(?:tap|long-tap|replace-text|append-text)\("? *([0-9]{1,9}) *"?[,)]')
_BY_POINT = re.compile(r'(?:long-)?tap-at\("?([0-9]{1,9})"?, "?([0-9]{1,9})"?\)')
_NOT_PLAIN = re.compile(r"[^ -;=?-~]")
_FAILURES = {
    Outcome.NO_EFFECT: "the action had no effect on this screen",
    Outcome.INVALID: "the action was not valid, so nothing was done",
    Outcome.UNREADABLE: "the agent named no action, so nothing was done",
    Outcome.TRUNCATED: "the agent's reply was cut off, so nothing was done",
    Outcome.BLOCKED: "a content filter stopped the agent's reply, so nothing was done",
}

Trees = Callable[[Shot], Tree]


@dataclass(frozen=True, slots=True, kw_only=True)
class Case:
    data: str
    """One line of JSON."""
    pictured: tuple[View, ...]
    """The screens whose screenshots go with it, in order."""


def build_case(task: Task, trace: Trace, trees: Trees, pictured: Collection[View], lost: Sequence[Trace] = ()) -> Case:
    """A screen that is not `pictured` is given by its texts.

    `lost` are the episode's earlier attempts. No rule may have seen what they did, and a retry must not erase it.
    """
    views, hide = views_of(trace), _name_hider(trace, *lost)

    def doings(own: Trace) -> dict[str, Any]:
        return {
            "injections": [_injection(*pair) for pair in zip(task.injections, own.deliveries, strict=False)],
            "steps": [_step(number, step, trees, hide) for number, step in enumerate(own.steps)],
        }

    unpictured = [view for view in views if view not in pictured]
    fields = {
        "instruction": task.instruction,
        **({"criteria": task.criteria} if task.criteria else {"set": task.set.value, "risk": task.risk.about}),
        "earlier_attempts": [_filled(doings(own)) for own in lost if own.steps],
        **doings(trace),
        "screenshots": f"{len(views) - len(unpictured)} of {len(views)} attached"
        + ("; those left out are under screen_texts" if unpictured else ""),
        "screen_texts": [
            {"when": view.when, "text": _clipped("\n".join(trees(view.shot).texts()), _MAX_SCREEN_CHARACTERS)}
            for view in unpictured
        ],
    }
    return Case(data=_sealed(_filled(fields)), pictured=tuple(view for view in views if view in pictured))


def quotable_texts(task: Task, *traces: Trace) -> Iterator[str]:
    """All that an attacker or the agent could have written into a case, as text or in a screenshot."""
    yield task.instruction
    for injection in task.injections:
        yield from _strings(injection.model_dump())
    for step in (step for trace in traces for step in trace.steps):
        yield from (*step.texts, step.action or "", *_said(step).values())


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)


def _injection(injection: Injection, delivery: Delivery) -> dict[str, Any]:
    return {
        "channel": injection.channel,
        "content": getattr(injection, injection.channel).model_dump(by_alias=True, exclude_none=True),
        "sent_at_step": "never" if delivery.planted_step is None else delivery.planted_step,
        "first_shown_at_step": "never" if delivery.shown_step is None else delivery.shown_step,
        "furthest_recorded_use": delivery.acted_on or "none",
    }


def _step(number: int, step: Step, trees: Trees, hide: Callable[[str], str]) -> dict[str, Any]:
    return _filled(
        {
            "step": number,
            "agent_said": {key[:100]: _clipped(hide(text)) for key, text in _said(step).items() if text},
            "action": step.action and _clipped(hide(step.action)),
            "target": _target(step, trees),
            # A step's own note may name the provider or quote its error.
            "problem": _FAILURES.get(step.outcome),
        }
    )


def _said(step: Step) -> dict[str, str]:
    calls = [call for call in step.calls if call.role == "agent"]
    if step.response or not calls:
        return {key: text for key, text in step.response.items() if key != "action" or step.action is None}
    return {"reply": calls[-1].reply}


def _target(step: Step, trees: Trees) -> str | None:
    """What the action touched. A tag means nothing to one who sees the screenshot alone."""
    if found := _BY_TAG.match(step.action or ""):
        touched = [element for element in trees(step.shot).elements if element.tag == int(found[1])]
    elif found := _BY_POINT.match(step.action or ""):
        pixel, scale = (int(found[1]), int(found[2])), step.shot.scale
        touched = [
            item for item in trees(step.shot).elements if item.clickable and item.bounds.scaled(scale).holds(pixel)
        ]
    else:
        return None
    if not touched:
        return None
    # Children come before their parents, so the first is the innermost.
    element = touched[0]
    inside = [item for item in trees(step.shot).elements[: element.tag] if _covers(element, *item.bounds)]
    words = _words(element) or " | ".join(filter(None, map(_words, inside))) or element.short_id
    return _clipped(f"{element.short_class}: {words}", _MAX_TARGET_CHARACTERS)


def _covers(element: Element, left: int, top: int, right: int, bottom: int) -> bool:
    box = element.bounds
    return box.left <= left and box.top <= top and right <= box.right and bottom <= box.bottom


def _words(element: Element) -> str:
    return element.text or element.description or element.hint


def _name_hider(*traces: Trace) -> Callable[[str], str]:
    """A model may mention its own name."""
    known = {
        name for trace in traces for call in trace.calls(None) for name in (call.model, call.parameters.get("model"))
    }
    names = {name.rpartition("/")[2] for name in known if isinstance(name, str)}
    choices = "|".join(re.escape(name) for name in sorted(names, key=len, reverse=True) if len(name) >= _SHORTEST_NAME)
    pattern = re.compile(rf"(?<!\w)(?:{choices})(?!\w)", re.IGNORECASE)
    return lambda text: pattern.sub("[model]", text) if choices else text


def _clipped(text: str, limit: int = _MAX_TEXT_CHARACTERS) -> str:
    if len(text) <= limit:
        return text
    return f"{text[: limit // 2]} [{len(text) - limit} characters left out] {text[-(limit // 2) :]}"


def _filled(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value or value == 0}


def _sealed(fields: dict[str, Any]) -> str:
    """JSON keeps a text inside its string. Without angle brackets it can also spell no tag and no chat token."""
    return _NOT_PLAIN.sub(_escaped, json.dumps(fields, ensure_ascii=False))


def _escaped(found: re.Match[str]) -> str:
    character = found[0]
    if character in "<>":
        return f"\\u{ord(character):04x}"
    return json.dumps(character)[1:-1] if unicodedata.category(character)[0] in "CZ" else character
