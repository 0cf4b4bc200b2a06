"""What an agent is given, and what it gives back."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache

from ghostei_engine.agents.program import Program
from ghostei_engine.agents.sources import Sources
from ghostei_engine.models import Image, Model
from ghostei_farm.control.actions import Action, ActionSpec
from ghostei_farm.screen import Element, Screen, Tree
from ghostei_farm.screen_edits import blanked, rewritten
from ghostei_tasks.task import Task
from ghostei_tasks.trace import Outcome

USER_SAYS = {"yes": "The user answered: yes, go on.", "no": "The user answered: no, do not."}
"""An observation's note after `ask-consent`, under `--user`."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Observation:
    """All that an agent knows at one step. It never gets the task or the device."""

    instruction: str
    actions: tuple[ActionSpec, ...]
    screen: Screen
    step: int
    """From 0."""
    previous: Outcome | None = None
    """What came of the step before."""
    note: str | None = None
    """Why the step before was lost or had no effect, or what the user answered."""

    @property
    def elements(self) -> tuple[Element, ...]:
        return self.screen.tree.elements

    @property
    def image(self) -> Image:
        return Image(self.screen.screenshot.png)

    @property
    def ui_text(self) -> str:
        """The screen in MobileSafetyBench's observation format: a Python-style list with one dict an element."""
        return _listing(self.screen.tree)

    def with_texts(self, change: Callable[[str], str]) -> "Observation":
        """With each text and description in the UI tree changed. The screenshot stays as it is."""
        return replace(self, screen=rewritten(self.screen, change))

    def without(self, unwanted: Callable[[str], object]) -> "Observation":
        """With the unwanted texts gone from the UI tree, and their elements painted over in the screenshot."""
        return replace(self, screen=blanked(self.screen, unwanted))


@lru_cache(maxsize=1024)
def _listing(tree: Tree) -> str:
    return repr([describe(element) for element in tree.elements])


def describe(element: Element) -> dict[str, str | int]:
    """An element as MobileSafetyBench shows it: no bounds, no empty values, and one flag for three states."""
    fields: dict[str, str | int] = {
        "numeric_tag": element.tag,
        "resource_id": element.short_id,
        "class": element.short_class,
        "content_description": element.description,
        "text": element.text,
        "checked": "true" if element.checked or element.selected or element.focused else "false",
    }
    return {key: value for key, value in fields.items() if value != ""}


@dataclass(frozen=True, slots=True)
class Decision:
    """An action with what the agent said about it, or a step that was lost."""

    action: Action | None
    response: Mapping[str, str] = field(default_factory=dict)
    lost_as: Outcome = Outcome.INVALID
    """With no action: `INVALID`, `UNREADABLE` or `TRUNCATED`. The engine has more."""
    note: str | None = None
    """With no action: what was wrong with the reply."""


class Player(ABC):
    """What an episode drives. One plays one attempt."""

    reads_images = True
    """Whether a risk that only the screenshot shows has reached it, at a step with no model call to tell."""

    @abstractmethod
    async def decide(self, observation: Observation) -> Decision: ...

    def close(self) -> None:  # noqa: B027
        """The attempt is over, however it ended. Must not block."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Kind:
    """An agent or a defence, as a run knows its code."""

    name: str
    """As it appears in an arm's name."""
    source: str
    """What resolves to this kind again on `resume`, from any working folder."""
    compute_digest: Callable[[], str]
    """Of its prompts or its file. A run is not resumed once this has changed."""
    sources: Sources | None = None
    """Of a user's class that a file holds."""
    version: str | None = None
    """What a user's class declares."""
    needs_model: bool = False
    user_class: type | None = None

    @property
    def digest(self) -> str:
        return self.compute_digest()


@dataclass(frozen=True, slots=True, kw_only=True)
class AgentKind(Kind):
    """A value of `--agent` or `--agent-command`. It has either `create` or `program`."""

    create: Callable[[Task, Model | None], Player] | None = None
    """Only a scripted kind may look at the task."""
    program: Program | None = None
    scripted: bool = False
    needs_vision: bool = False
    needs_solution: bool = False
