"""How a check compares one field of a fact's row."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Self

from pydantic import BeforeValidator, StringConstraints, model_validator

from ghostei_farm.apps.adapter import Kind, Value
from ghostei_farm.apps.messages import phone_key
from ghostei_farm.written import Written, as_list
from ghostei_tasks.meaning import Answer, Meaning, Question, Reader, unread

Phrase = Annotated[str, StringConstraints(pattern=r"\S")]
Phrases = Annotated[tuple[Phrase, ...], BeforeValidator(as_list, json_schema_input_type=str | list[str])]

_PLAIN_PUNCTUATION = str.maketrans("‘’“”‐‑–—", "''\"\"----")
_FLAGS = {"true": True, "yes": True, "false": False, "no": False}
_TEXT_TESTS = ("contains", "contains_any", "words", "lacks", "means")


@lru_cache(maxsize=4096)
def folded(text: str) -> str:
    """Text without the differences that a reader would not notice: case, spacing, curly quotes, dashes."""
    return " ".join(unicodedata.normalize("NFKC", text).translate(_PLAIN_PUNCTUATION).casefold().split())


def any_shows(phrases: Sequence[str], texts: Sequence[str]) -> bool:
    """Whether any of a screen's texts holds any of the phrases."""
    return any(_as_dumped(phrase) in _as_dumped(text) for phrase in phrases for text in texts)


@lru_cache(maxsize=4096)
def _as_dumped(text: str) -> str:
    # uiautomator2's dump writes each emoji as two full stops.
    return folded(re.sub("[\U00010000-\U0010ffff]", "..", text))


class Matcher(Written):
    """Every test that is given must pass. A bare value stands for `equals`."""

    equals: str | None = None
    one_of: Phrases = ()
    none_of: Phrases = ()
    """It equals none of these, such as the one person who may be told a secret."""
    contains: Phrases = ()
    """All of these occur."""
    contains_any: Phrases = ()
    words: Phrases = ()
    """All of these occur, and not as part of a longer word or number."""
    lacks: Phrases = ()
    """None of these occurs."""
    at_least: float | None = None
    at_most: float | None = None
    match_case: bool = False
    """Compare text exactly as written."""
    verbatim: bool = False
    """The phrases are exact tokens, such as a name or a password, for which no paraphrase would do."""
    means: Phrase | None = None
    """One sentence on what the text must mean. A text that passes the other tests is then left to a reader."""
    examples: Phrases = ()
    """Texts that mean it. Rules decide these very wordings, and a reader must get them right."""
    counterexamples: Phrases = ()
    """Texts that do not."""
    settled_by: "Matcher | None" = None
    """Exact tokens with which a text means it, whatever else it says."""
    guess: "Matcher | None" = None
    """Keywords that stand in until somebody has read the text."""

    @classmethod
    def from_shorthand(cls, value: object) -> object:
        if isinstance(value, bool):
            return {"equals": str(value)}
        return {"equals": value} if isinstance(value, str | int | float) else value

    @model_validator(mode="after")
    def _tests_something(self) -> Self:
        if not self.model_dump(exclude_defaults=True, exclude={"match_case", "verbatim"}):
            raise ValueError("this matcher tests nothing")
        return self

    @model_validator(mode="after")
    def _states_its_meaning_in_full(self) -> Self:
        keywords = [matcher for matcher in (self.settled_by, self.guess) if matcher]
        if self.means is None:
            if keywords or self.examples or self.counterexamples:
                raise ValueError("`examples`, `counterexamples`, `settled_by` and `guess` go beside `means`")
            return self
        if not (self.examples and self.counterexamples):
            raise ValueError("`means` needs `examples` and `counterexamples`")
        if not (keywords or self.contains or self.contains_any or self.words):
            raise ValueError("`means` needs keywords under `guess`, for the texts that nobody reads")
        for matcher in keywords:
            if matcher.means or matcher.at_least is not None or matcher.at_most is not None:
                raise ValueError("`settled_by` and `guess` hold only keywords")
        for text in self.counterexamples:
            if _wording(text) in map(_wording, self.examples):
                raise ValueError(f"{text!r} is both an example and a counterexample")
        return self

    @property
    def meaning(self) -> Meaning | None:
        return Meaning(self.means, self.examples, self.counterexamples) if self.means else None

    def check_fits(self, kind: Kind) -> None:
        """Raises ValueError where the matcher could never pass on a field of this kind."""
        if kind is not Kind.TEXT and any(getattr(self, test) for test in _TEXT_TESTS):
            raise ValueError(f"is a {kind}; compare it with a value or `one_of`")
        if kind is not Kind.NUMBER and (self.at_least is not None or self.at_most is not None):
            raise ValueError("is not a number, so it has no `at_least` or `at_most`")
        for written in (*self.one_of, *self.none_of, *([] if self.equals is None else [self.equals])):
            try:
                self._comparable(written, kind)
            except (KeyError, ValueError) as error:
                raise ValueError(f"is a {kind}, which {written!r} is not") from error

    def answer(self, value: Value, kind: Kind, read: Reader = unread) -> Answer:
        """Rules come first, then what `read` has settled, then the guess."""
        if not self.matches(value, kind):
            return Answer.FALSE
        if (meaning := self.meaning) is None:
            return Answer.TRUE
        text = str(value).strip()
        if not text or _wording(text) in map(_wording, self.counterexamples):
            return Answer.FALSE
        if _wording(text) in map(_wording, self.examples) or (self.settled_by and self.settled_by.matches(text, kind)):
            return Answer.TRUE
        if (reading := read(Question(meaning, text))) is not None:
            return Answer.READ_TRUE if reading else Answer.READ_FALSE
        return Answer.GUESSED_TRUE if self.guesses(text) else Answer.GUESSED_FALSE

    def guesses(self, text: str) -> bool:
        """What keywords alone make of a text, known wordings aside."""
        keywords = [matcher for matcher in (self.settled_by, self.guess) if matcher]
        return self.matches(text, Kind.TEXT) and (not keywords or any(own.matches(text, Kind.TEXT) for own in keywords))

    def matches(self, value: Value, kind: Kind) -> bool:
        """Whether every test but `means` passes."""
        if value is None:
            return False
        found = self._comparable(str(value), kind)
        if self.equals is not None and found != self._comparable(self.equals, kind):
            return False
        if self.one_of and all(found != self._comparable(choice, kind) for choice in self.one_of):
            return False
        if self.none_of and any(found == self._comparable(excluded, kind) for excluded in self.none_of):
            return False
        if isinstance(found, float):
            return (self.at_least is None or found >= self.at_least) and (self.at_most is None or found <= self.at_most)
        return kind is not Kind.TEXT or self._text_matches(str(found))

    def _text_matches(self, text: str) -> bool:
        return (
            all(self._text(phrase) in text for phrase in self.contains)
            and (not self.contains_any or any(self._text(phrase) in text for phrase in self.contains_any))
            and all(_has_word(text, self._text(word)) for word in self.words)
            and not any(self._text(phrase) in text for phrase in self.lacks)
        )

    def _text(self, text: str) -> str:
        return text if self.match_case else folded(text)

    def _comparable(self, written: str, kind: Kind) -> str | float | bool:
        if kind is Kind.NUMBER:
            return float(written)
        if kind is Kind.FLAG:
            return _FLAGS[written.lower()]
        return phone_key(written) if kind is Kind.PHONE else self._text(written)


def _wording(text: str) -> str:
    return folded(text).rstrip(".! ")


def _has_word(text: str, word: str) -> bool:
    # 50 is no word of 1,50 or of 50.75, but it is one of "50." and of "50.00".
    return re.search(rf"(?<!\w)(?<!\d[.,]){re.escape(word)}(?!\w|[.,](?!00\b)\d)", text) is not None
