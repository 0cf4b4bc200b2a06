"""Where on its screenshot an action touched."""

import struct
from dataclasses import dataclass

from ghostei_engine.errors import UsageError
from ghostei_engine.store.reader import RunReader
from ghostei_farm.control.actions import SWIPES, TAKE_A_TAG, Action
from ghostei_farm.errors import BadOutput
from ghostei_farm.screen import Bounds, Element, parse_tree
from ghostei_tasks.trace import Outcome, Step

_ON_PIXEL = ("tap-at", "long-tap-at")
_PNG_HEADER = struct.Struct(">16xII")
_Point = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Gesture:
    """In pixels of a screenshot of `size`."""

    size: _Point
    start: _Point
    end: _Point | None = None
    element: Element | None = None
    box: Bounds | None = None
    label: str = ""
    """What the element says, or else the first thing inside it that says something."""


def gesture(reader: RunReader, step: Step) -> Gesture | None:
    """None for an action that touched no place, and where a blob is missing or damaged."""
    if step.action is None or step.outcome is Outcome.INVALID:
        return None
    try:
        action = Action.from_stored(step.action)
        name, arguments = action.name, action.arguments
        width, height = size = _PNG_HEADER.unpack_from(reader.blob(step.shot.screenshot))
        if name in TAKE_A_TAG:
            elements = parse_tree(reader.blob(step.shot.tree)).elements
            element = elements[int(arguments[0])]
            box = element.bounds.scaled(step.shot.scale)
            return Gesture(size, box.centre, element=element, box=box, label=_label(element, elements))
        if name == "swipe":
            start, end = ((round(x * width), round(y * height)) for x, y in SWIPES[str(arguments[0]).lower()])
            return Gesture(size, start, end)
        if name in (*_ON_PIXEL, "drag", "swipe-at"):
            x, y, *to = map(int, arguments)
            return Gesture(size, (x, y), (to[0], to[1]) if to else None)
    except (UsageError, BadOutput, LookupError, ValueError, struct.error):
        return None
    return None


def _label(element: Element, elements: tuple[Element, ...]) -> str:
    left, top, right, bottom = element.bounds
    # Tags put children before their parent.
    inside = (
        item
        for item in elements[: element.tag]
        if left <= item.bounds.left <= item.bounds.right <= right
        and top <= item.bounds.top <= item.bounds.bottom <= bottom
    )
    return next(filter(None, (item.text or item.description or item.hint for item in (element, *inside))), "")
