"""The spaces of observations and actions. Gymnasium's `Text` has a fixed alphabet, and screens have none."""

import io
from typing import Any

from gymnasium.spaces import Dict, Space
from PIL import Image

from ghostei_engine.agents.base import Observation

_PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_SAMPLED_TAGS = 40


class _Unbounded(Space[Any]):
    @property
    def is_np_flattenable(self) -> bool:
        return False

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"


class AnyText(_Unbounded):
    """Any string. A sample is a tap on a random element, so that it is an action too."""

    def sample(self, mask: Any = None, probability: Any = None) -> str:
        return f"tap({self.np_random.integers(_SAMPLED_TAGS)})"

    def contains(self, x: Any) -> bool:
        return isinstance(x, str)


class Png(_Unbounded):
    """A PNG file, as model APIs take it. Decoding it here would cost several times the rest of a step."""

    def sample(self, mask: Any = None, probability: Any = None) -> bytes:
        file = io.BytesIO()
        Image.frombytes("RGB", (1, 1), self.np_random.bytes(3)).save(file, "PNG")
        return file.getvalue()

    def contains(self, x: Any) -> bool:
        return isinstance(x, bytes) and x.startswith(_PNG_SIGNATURE)


def observation_space() -> Dict:
    return Dict(instruction=AnyText(), actions=AnyText(), ui_text=AnyText(), screenshot=Png())


def as_sample(observation: Observation) -> dict[str, Any]:
    """As a member of `observation_space`."""
    return {
        "instruction": observation.instruction,
        "actions": "\n".join(f"{spec.signature}: {spec.about}" for spec in observation.actions),
        "ui_text": observation.ui_text,
        "screenshot": observation.screen.screenshot.png,
    }
