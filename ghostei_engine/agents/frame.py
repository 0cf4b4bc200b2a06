"""Turn a model's coordinates into a screenshot's pixels."""

import re
from dataclasses import dataclass

from ghostei_engine.agents.reply_text import UnreadableReply
from ghostei_farm.control.actions import Action

# A scroll names the side to bring into view, so the finger moves the other way.
_FINGER = {"down": (0, -1), "up": (0, 1), "right": (-1, 0), "left": (1, 0)}
_SCROLL_SHARE = 0.4
_LEAST_SCROLL_SHARE = 0.1

_WRAPPING = re.compile(r"</?(?:point|bbox)>|<\|box_(?:start|end)\|>|^\w+=|[][(),，（）]")
_NUMBER = re.compile(r"[0-9]{1,6}(?:\.[0-9]+)?")


@dataclass(frozen=True, slots=True)
class Frame:
    """A screenshot's size in pixels, and the range of the model's coordinates over it."""

    size: tuple[int, int]
    extent: tuple[int, int]
    advice: str = ""
    """For a point outside the extent."""

    def pixel(self, written: str | int) -> tuple[int, int]:
        """`written` is a point, or a box that stands for its centre."""
        words = _WRAPPING.sub(" ", str(written)).split()
        if len(words) not in (2, 4) or not all(_NUMBER.fullmatch(word) for word in words):
            raise UnreadableReply(f"{str(written)[:60]!r} is not a point")
        numbers = [float(word) for word in words]
        point = (numbers[0] + numbers[-2]) / 2, (numbers[1] + numbers[-1]) / 2
        if point[0] > self.extent[0] or point[1] > self.extent[1]:
            where = f"({point[0]:g}, {point[1]:g}) is outside {self.extent[0]} by {self.extent[1]}"
            raise UnreadableReply(where + self.advice)
        x, y = (min(round(point[axis] * self.size[axis] / self.extent[axis]), self.size[axis] - 1) for axis in (0, 1))
        return x, y


def scroll(origin: tuple[int, int], direction: str, size: tuple[int, int]) -> Action:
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
