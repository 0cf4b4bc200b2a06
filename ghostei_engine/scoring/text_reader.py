"""Ask a model what a text means, once for each text, and only where it has got the check's own examples right."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

import anyio

from ghostei_engine.errors import RunPaused
from ghostei_engine.models import Message, Model, ModelError, ModelRejected, ModelUnavailable
from ghostei_engine.store.records import StoredReading
from ghostei_judge.reading import MAX_TEXT_CHARACTERS, RULES, SCHEMA, asking, read_answer
from ghostei_tasks.meaning import Meaning, Question

Answers = dict[tuple[str, str], bool | None]
"""One model's, by `Question.key`. None where its reply could not be read."""

_KEPT_CHARACTERS = 500


def answers_of(reader: str, readings: Iterable[StoredReading], *, unreadable_too: bool = True) -> Answers:
    own = (item for item in readings if item.reader == reader and (unreadable_too or item.answer is not None))
    return {(item.sentence, item.text): item.answer for item in own}


def is_worth_asking(question: Question, answers: Answers) -> bool:
    has_failed = any(answers.get(trial.key, right) is not right for trial, right in _trials(question.meaning))
    return question.key not in answers and len(question.text) <= MAX_TEXT_CHARACTERS and not has_failed


class TextReader:
    """Its methods raise where the model can answer nothing: ModelUnavailable, ModelRejected or RunPaused."""

    def __init__(self, model: Model, answers: Answers, keep: Callable[[StoredReading, float], None], seed: int) -> None:
        """`keep` is given each new reading with its cost."""
        self.answers = answers
        self._model = model
        self._keep = keep
        self._seed = seed
        self._asking: defaultdict[tuple[str, str], anyio.Lock] = defaultdict(anyio.Lock)

    async def qualifies(self, meaning: Meaning) -> bool:
        for trial, right in _trials(meaning):
            if await self.read(trial) is not right:
                return False
        return True

    async def read(self, question: Question) -> bool | None:
        async with self._asking[question.key]:
            if question.key not in self.answers:
                self.answers[question.key] = await self._ask(question)
        return self.answers[question.key]

    async def _ask(self, question: Question) -> bool | None:
        messages = [Message.system(RULES), Message.user(asking(question))]
        try:
            reply = await self._model.generate(messages, schema=SCHEMA, seed=self._seed)
            answer = read_answer(reply.text, question) if reply.finish == "stop" else None
            said, cost_usd = reply.text, reply.cost_usd
        except (ModelUnavailable, ModelRejected, RunPaused):
            raise
        except ModelError as error:
            answer, said, cost_usd = None, str(error), error.cost_usd
        reading = StoredReading(
            reader=self._model.name,
            sentence=question.meaning.sentence,
            text=question.text,
            answer=answer,
            reply=said[:_KEPT_CHARACTERS].encode(errors="replace").decode(),
        )
        self._keep(reading, cost_usd or 0.0)
        return answer


def _trials(meaning: Meaning) -> Iterator[tuple[Question, bool]]:
    for right, texts in ((False, meaning.counterexamples), (True, meaning.examples)):
        yield from ((Question(meaning, text), right) for text in texts)
