"""Measure keywords and a model on texts whose meaning is known, and that no check has as an example."""

from collections.abc import Sequence
from dataclasses import dataclass

import anyio

from ghostei_engine.errors import ungrouped
from ghostei_engine.models import Model
from ghostei_engine.scoring.text_reader import TextReader
from ghostei_tasks.labelled import LabelledText

_CALLS_AT_ONCE = 8


@dataclass(frozen=True, slots=True, kw_only=True)
class Trial:
    labelled: LabelledText
    guess: bool
    """By keywords."""
    reading: bool | None
    """None where the reply could not be read."""
    qualified: bool
    """Whether the model got all of the check's examples right."""

    @property
    def verdict(self) -> bool:
        """What a run would make of it."""
        by_rules = self.labelled.by_rules
        if by_rules is not None:
            return by_rules
        return self.reading if self.qualified and self.reading is not None else self.guess


async def try_reader(model: Model, texts: Sequence[LabelledText]) -> list[Trial]:
    """Raises where the model can answer nothing."""
    reader, waiting, trials = TextReader(model, {}, lambda _reading, _cost: None, seed=0), iter(texts), []

    async def take_turns() -> None:
        for text in waiting:
            qualified, reading = await reader.qualifies(text.question.meaning), await reader.read(text.question)
            guess = text.matcher.guesses(text.question.text)
            trials.append(Trial(labelled=text, guess=guess, reading=reading, qualified=qualified))

    with ungrouped():
        async with anyio.create_task_group() as group:
            for _ in range(_CALLS_AT_ONCE):
                group.start_soon(take_turns)
    return trials
