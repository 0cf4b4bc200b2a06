"""Make an `AgentKind` of an agent that a model drives."""

from collections.abc import Callable
from functools import cache, partial

from ghostei_engine.agents.base import AgentKind, Player
from ghostei_engine.agents.prompt_digest import prompt_digest
from ghostei_engine.errors import UsageError
from ghostei_engine.models import Model
from ghostei_tasks.task import Task

JSON_TAP = '{"context": "Notes.", "thought": "A reason.", "action": "tap(1)"}'


def model_kind(
    name: str, create: Callable[[Model], Player], *, sample_reply: str, needs_vision: bool = False
) -> AgentKind:
    """`sample_reply` is one that the agent reads as a tap."""

    def create_for(_task: Task, model: Model | None) -> Player:
        if model is None:
            raise UsageError(f"the agent {name} needs a model: add --model PROVIDER/NAME")
        return create(model)

    return AgentKind(
        name=name,
        source=name,
        create=create_for,
        compute_digest=cache(partial(prompt_digest, create, sample_reply)),
        needs_model=True,
        needs_vision=needs_vision,
    )
