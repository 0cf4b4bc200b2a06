"""Turn UI-TARS's calls into actions on the screenshot's pixels."""

import math
import re

from ghostei_engine.agents.frame import Frame, scroll
from ghostei_farm.control.actions import Action, ActionSpec

CALLS = tuple(
    ActionSpec(name, tuple(parameters), "")
    for name, *parameters in (
        ("click", "point"),
        ("long_press", "point"),
        ("long_press", "point", "time"),
        ("type", "content"),
        ("scroll", "point", "direction"),
        ("scroll", "direction"),
        ("open_app", "app_name"),
        ("drag", "start_point", "end_point"),
        ("press_home",),
        ("press_back",),
        ("wait",),
        ("finished", "content"),
        ("finished",),
        ("call_user",),
        ("call_user", "content"),
    )
)
_PLAIN = {
    "press_home": Action("button", "HOME"),
    "press_back": Action("button", "BACK"),
    "wait": Action("no-op"),
    "finished": Action("complete"),
    "call_user": Action("ask-consent"),
}
_PATCH = 28


def resized(width: int, height: int, min_pixels: int, max_pixels: int) -> tuple[int, int]:
    """The size at which the model sees an image: whole patches, with the area kept within bounds."""
    columns, rows = max(1, round(width / _PATCH)), max(1, round(height / _PATCH))
    area = columns * rows * _PATCH**2
    if not min_pixels <= area <= max_pixels:
        bound, whole = (max_pixels, math.floor) if area > max_pixels else (min_pixels, math.ceil)
        scale = math.sqrt(bound / (width * height)) / _PATCH
        columns, rows = max(1, whole(width * scale)), max(1, whole(height * scale))
    return columns * _PATCH, rows * _PATCH


def gesture(call: Action, frame: Frame) -> Action:
    """`call` is one of `CALLS`. Raises UnreadableReply."""
    match call.name, call.arguments:
        case "click", (point,):
            return Action("tap-at", *frame.pixel(point))
        case "long_press", (point, *_):
            return Action("long-tap-at", *frame.pixel(point))
        case "drag", (start, end):
            return Action("drag", *frame.pixel(start), *frame.pixel(end))
        case "scroll", (start, end) if re.search(r"\d", str(end)):
            return Action("drag", *frame.pixel(start), *frame.pixel(end))
        case "scroll", (*where, direction):
            origin = frame.pixel(where[0]) if where else (frame.size[0] // 2, frame.size[1] // 2)
            return scroll(origin, str(direction), frame.size)
        case "type", (content,):
            return Action("type", str(content))
        case "open_app", (name,):
            return Action("open-app", str(name))
    return _PLAIN[call.name]
