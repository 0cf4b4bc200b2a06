"""Keep to the model that has answered so far, whatever a server is later made to serve under the same address."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from ghostei_engine.models.errors import ModelRejected
from ghostei_engine.models.messages import Message, Model, Reply

_SNAPSHOT = re.compile(r"[-@:](20\d\d-?[01]\d-?[0-3]\d|[01]\d-[0-3]\d|[01]\d-20\d\d)$")
_LATEST = re.compile(r"[-@:]latest$")


class PinnedModel:
    """Implements `Model`. No reply of another model is passed on."""

    def __init__(self, model: Model, answered_by: Iterable[str], count_spending: Callable[[float], None]) -> None:
        """`answered_by` is how the server named the model in the replies that are on record."""
        self.name = model.name
        self.vision = model.vision
        self.image_pixels = model.image_pixels
        self._model = model
        self._names = set(answered_by)
        self._count_spending = count_spending

    async def generate(
        self, messages: Sequence[Message], *, schema: Mapping[str, Any] | None = None, seed: int | None = None
    ) -> Reply:
        reply = await self._model.generate(messages, schema=schema, seed=seed)
        if not reply.model:
            return reply
        if others := [name for name in self._names if not are_one_model(name, reply.model)]:
            self._count_spending(reply.cost_usd or 0.0)
            raise ModelRejected(
                f"{self.name} was answered by {min(others)} and is now answered by {reply.model}, whose results would "
                "not be comparable; serve the first one again, or start a new run"
            )
        self._names.add(reply.model)
        return reply


def are_one_model(first: str, second: str) -> bool:
    """A router may add a vendor before a name and a snapshot's date after it. Two dates are two models."""
    if first == second:
        return True
    (one, one_date), (other, other_date) = _name_and_date(first), _name_and_date(second)
    same_name = f"/{one}".endswith(f"/{other}") or f"/{other}".endswith(f"/{one}")
    return same_name and (one_date == other_date or not one_date or not other_date)


def _name_and_date(written: str) -> tuple[str, str]:
    name = _LATEST.sub("", written.strip().lower())
    found = _SNAPSHOT.search(name)
    return (name[: found.start()], found[1].replace("-", "")) if found else (name, "")
