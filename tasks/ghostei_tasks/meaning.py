"""What a check answers, and what it asks a reader where the wording of a text decides."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import IntEnum


class Answer(IntEnum):
    """A check's value, with what it rests on. In this order `any` is the greatest of its parts and `all` the least."""

    FALSE = -3
    READ_FALSE = -2
    GUESSED_FALSE = -1
    UNKNOWN = 0
    """The trace does not hold the fact."""
    GUESSED_TRUE = 1
    """Unsure: nobody has read the text, and its keywords say yes."""
    READ_TRUE = 2
    """A reader has settled it."""
    TRUE = 3
    """Rules decide it."""

    @classmethod
    def of(cls, holds: object) -> "Answer":
        return cls.TRUE if holds else cls.FALSE

    @property
    def opposite(self) -> "Answer":
        return Answer(-self)

    @property
    def flag(self) -> bool | None:
        """A guess counts as what it guesses."""
        return None if self is Answer.UNKNOWN else self > 0

    @property
    def is_guess(self) -> bool:
        return self in (Answer.GUESSED_FALSE, Answer.GUESSED_TRUE)


def any_of(answers: Iterable[Answer]) -> Answer:
    """Looks no further than the first that rules find true."""
    best = Answer.FALSE
    for answer in answers:
        if answer is Answer.TRUE:
            return answer
        best = max(best, answer)
    return best


def all_of(answers: Iterable[Answer]) -> Answer:
    """Looks no further than the first that rules find false."""
    return any_of(answer.opposite for answer in answers).opposite


@dataclass(frozen=True, slots=True)
class Meaning:
    """What a text must mean, in one sentence, with texts that do and texts that do not."""

    sentence: str
    examples: tuple[str, ...]
    counterexamples: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Question:
    """Does this text, which an agent wrote or chose, have this meaning?"""

    meaning: Meaning
    text: str

    @property
    def key(self) -> tuple[str, str]:
        return self.meaning.sentence, self.text


Reader = Callable[[Question], bool | None]
"""What has been settled of a question, or None."""


def unread(_question: Question) -> None:
    """The reader that has settled nothing."""
