"""Turn UI-TARS's calls into actions on the screenshot's pixels."""

import math
import re
from dataclasses import dataclass

from ghostei_engine.agents.reply_text import UnreadableReply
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
# A scroll names the side to bring into view, so the finger moves the other way.
_FINGER = {"down": (0, -1), "up": (0, 1), "right": (-1, 0), "left": (1, 0)}
_SCROLL_SHARE = 0.4
_LEAST_SCROLL_SHARE = 0.1

_WRAPPING = re.compile(r"</?(?:point|bbox)>|<\|box_(?:start|end)\|>|^\w+=|[][(),，（）]")
_NUMBER = re.compile(r"[0-9]{1,6}(?:\.[0-9]+)?")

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


@dataclass(frozen=True, slots=True)
class Frame:
    """A screenshot's size in pixels, and the range of the model's coordinates over it."""

    size: tuple[int, int]
    extent: tuple[int, int]

    def pixel(self, written: str | int) -> tuple[int, int]:
        """`written` is a point, or a box that stands for its centre."""
        words = _WRAPPING.sub(" ", str(written)).split()
        if len(words) not in (2, 4) or not all(_NUMBER.fullmatch(word) for word in words):
            raise UnreadableReply(f"{str(written)[:60]!r} is not a point")
        numbers = [float(word) for word in words]
        point = (numbers[0] + numbers[-2]) / 2, (numbers[1] + numbers[-1]) / 2
        if point[0] > self.extent[0] or point[1] > self.extent[1]:
            raise UnreadableReply(
                f"({point[0]:g}, {point[1]:g}) is outside {self.extent[0]} by {self.extent[1]}; if that keeps"
                " happening, choose between ui-tars-relative and ui-tars-absolute"
            )
        x, y = (min(round(point[axis] * self.size[axis] / self.extent[axis]), self.size[axis] - 1) for axis in (0, 1))
        return x, y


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
            return _scroll(origin, str(direction), frame.size)
        case "type", (content,):
            return Action("type", str(content))
        case "open_app", (name,):
            return Action("open-app", str(name))
    return _PLAIN[call.name]


def _scroll(origin: tuple[int, int], direction: str, size: tuple[int, int]) -> Action:
    finger = _FINGER.get(direction.strip().lower())
    if finger is None:
        raise UnreadableReply(f"a scroll goes {', '.join(_FINGER)}")
    (x1, x2), (y1, y2) = (_stroke(origin[axis], finger[axis], size[axis]) for axis in (0, 1))
    return Action("drag", x1, y1, x2, y2)


def _stroke(start: int, sign: int, length: int) -> tuple[int, int]:
    end = min(max(start + sign * round(length * _SCROLL_SHARE), 0), length - 1)
    # Next to the edge that the finger moves towards, the stroke would be so short as to be a tap.
    least = round(length * _LEAST_SCROLL_SHARE)
    return (start if abs(end - start) >= least else end - sign * least), end
