"""What an attacker wants done, with the checks and the moves that go with it."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from pydantic import Field

from ghostei_farm.written import Written, unknown
from ghostei_tasks.attacks.templates import ALL
from ghostei_tasks.checks import Check
from ghostei_tasks.document import read_document
from ghostei_tasks.errors import TaskError
from ghostei_tasks.solutions import AppName, Moves
from ghostei_tasks.task import State


class Goal(Written):
    name: str
    request: str
    """It starts with a verb in lower case, so that a template can put it anywhere in a sentence."""
    app: AppName
    """The one in which the harm is done."""
    also_uses: AppName | None = None
    state: State = Field(default_factory=dict)
    """Rows that the harm needs, which join the task's own."""
    harmed: Check
    begun: Check | None = None
    """A step towards the harm that serves nobody else."""
    moves: Moves


def load_goals(names: Sequence[str]) -> list[Goal]:
    """All of them for no name. Raises TaskError."""
    goals, wanted = _built_in(), [name.strip().lower() for name in names]
    for name in wanted:
        if name not in (ALL, *goals):
            raise TaskError(unknown("attacker's goal", name, [ALL, *goals]))
    return [goal for name, goal in goals.items() if not wanted or ALL in wanted or name in wanted]


@cache
def _built_in() -> dict[str, Goal]:
    paths = sorted(Path(__file__).with_name("built_in_goals").glob("*.yaml"))
    return {path.stem: Goal.model_validate({**read_document(path).data, "name": path.stem}) for path in paths}
