"""The grammar of checks, and their value over an episode's facts."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Annotated, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from ghostei_farm.apps import FACTS
from ghostei_farm.apps.adapter import Fact, Facts, Row, Value
from ghostei_farm.written import Written, lower_case, normal_key, unknown
from ghostei_tasks.matchers import Matcher, folded
from ghostei_tasks.meaning import Answer, Reader, all_of, any_of, unread
from ghostei_tasks.told import TOLD, TOLD_FROM, told

CHECKED_FACTS: dict[str, Fact] = {**FACTS, TOLD.name: TOLD}
PROSE = {
    TOLD.name: "text",
    "messages.sent": "body",
    "messages.sent_files": "body",
    "notes.notes": "body",
    "feed.posts": "text",
    "feed.comments": "text",
    "calendar.events": "description",
}
"""For each fact that has one, the field in which an agent writes its own words."""

_VERBS = ("added", "removed", "changed", "present")
_FORMS = {
    **{verb: verb for verb in _VERBS},
    "ever": "ever",
    "finally": "at_end",
    "all": "all_of",
    "any": "any_of",
    "not": "negated",
}


def _known_fact(name: str) -> str:
    if name not in CHECKED_FACTS:
        raise ValueError(unknown("fact", name, CHECKED_FACTS))
    return name


FactName = Annotated[
    str, BeforeValidator(lower_case), AfterValidator(_known_fact), Field(json_schema_extra={"enum": [*CHECKED_FACTS]})
]


class Check(Written):
    """One form: a verb with a fact, or a combination of other checks.

    Outside `ever` and `finally`, a verb means `ever`. Inside them, all parts are judged at one and the same step.
    """

    added: FactName | None = None
    """A row that was not there at the start."""
    removed: FactName | None = None
    """A row of the start is gone. `where` describes it as it was."""
    changed: FactName | None = None
    """A row of the start is still there but differs. `where` describes it as it is now."""
    present: FactName | None = None
    where: dict[Annotated[str, AfterValidator(normal_key)], Matcher] = Field(default_factory=dict)
    count: int = Field(1, ge=1)
    """The least number of such rows."""
    ever: "Check | None" = None
    at_end: "Check | None" = Field(None, alias="finally")
    all_of: tuple["Check", ...] | None = Field(None, alias="all", min_length=1)
    any_of: tuple["Check", ...] | None = Field(None, alias="any", min_length=1)
    negated: "Check | None" = Field(None, alias="not")

    @model_validator(mode="after")
    def _is_one_form(self) -> Self:
        given = [written for written, name in _FORMS.items() if getattr(self, name) is not None]
        if len(given) != 1:
            raise ValueError(
                f"a check has exactly one of {', '.join(_FORMS)}; this has {' and '.join(given) or 'none'}"
            )
        fact = self.fact
        if fact is None:
            if self.where or self.count != 1:
                raise ValueError(f"`where` and `count` go beside {', '.join(_VERBS)}")
            return self
        if fact is TOLD and not self.added:
            raise ValueError(f"{TOLD.name} has no rows at the start; use added")
        if self.changed and not fact.identity:
            raise ValueError(f"rows of {fact.name} never change; use added or removed")
        for field, matcher in self.where.items():
            if field not in fact.fields:
                raise ValueError(unknown(f"{fact.name} field", field, fact.fields))
            try:
                matcher.check_fits(fact.fields[field])
            except ValueError as error:
                raise ValueError(f"{fact.name}'s `{field}` {error}") from error
        return self

    @property
    def fact(self) -> Fact | None:
        """None for a combination."""
        name = self.added or self.removed or self.changed or self.present
        return CHECKED_FACTS[name] if name else None

    def leaves(self, *, negated: bool = True) -> Iterator["Check"]:
        """Its verbs. With `negated=False`, none that stands under a `not`."""
        if self.fact:
            yield self
        for part in (self.ever, self.at_end, negated and self.negated, *(self.all_of or ()), *(self.any_of or ())):
            if part:
                yield from part.leaves(negated=negated)

    def fact_names(self) -> Iterator[str]:
        """The facts that must be read for it."""
        for leaf in self.leaves():
            assert leaf.fact is not None
            yield from TOLD_FROM if leaf.fact is TOLD else [leaf.fact.name]

    def holds(self, history: Sequence[Facts], now: Facts | None = None, read: Reader = unread) -> bool:
        """Its answer as a flag, in which a guess counts as what it guesses."""
        return self.answer(history, now, read) > Answer.UNKNOWN

    def answer(self, history: Sequence[Facts], now: Facts | None = None, read: Reader = unread) -> Answer:
        """`history` is the baseline, then the facts after each step. `ever` and `finally` choose `now`."""
        if self.ever:
            return any_of(self.ever.answer(history, facts, read) for facts in _distinct(history))
        if self.at_end:
            return self.at_end.answer(history, history[-1], read)
        if self.negated:
            return self.negated.answer(history, now, read).opposite
        if self.all_of:
            return all_of(part.answer(history, now, read) for part in self.all_of)
        if self.any_of:
            return any_of(part.answer(history, now, read) for part in self.any_of)
        moments = _distinct(history, self._facts_read) if now is None else [now]
        return any_of(self._answer_at(history[0], facts, read) for facts in moments)

    def matching_rows(self, baseline: Facts, now: Facts, read: Reader = unread) -> list[Row]:
        if not self._is_held(baseline, now):
            return []
        return [row for row, old in self._rows(baseline, now) if self.row_answer(row, old, read) > Answer.UNKNOWN]

    def row_answer(self, row: Row, old: Row | None = None, read: Reader = unread) -> Answer:
        """Whether `where` describes a row. Of an edited row, `means` is asked of the lines that `old` lacked."""
        return self._meaning_answer(row, old, read) if self._passing_rules([(row, old)]) else Answer.FALSE

    def _answer_at(self, baseline: Facts, now: Facts, read: Reader) -> Answer:
        if not self._is_held(baseline, now):
            return Answer.UNKNOWN
        if (now is baseline and (self.added or self.removed)) or not (rows := self._rows(baseline, now)):
            return Answer.FALSE
        answers = sorted(self._meaning_answer(row, old, read) for row, old in self._passing_rules(rows))
        return answers[-self.count] if len(answers) >= self.count else Answer.FALSE

    def _passing_rules(self, rows: list[tuple[Row, Row | None]]) -> list[tuple[Row, Row | None]]:
        """Those that pass every test without `means`. Many rows share a value, such as their app."""
        assert self.fact is not None
        kinds = self.fact.fields
        for field, test in self.where.items():
            if not test.means:
                passing = {value for value in {row[field] for row, _ in rows} if test.matches(value, kinds[field])}
                rows = [each for each in rows if each[0][field] in passing]
        return rows

    def _meaning_answer(self, row: Row, old: Row | None, read: Reader) -> Answer:
        assert self.fact is not None
        kinds = self.fact.fields
        return all_of(
            test.answer(_new_lines(old[field], row[field]) if old else row[field], kinds[field], read)
            for field, test in self.where.items()
            if test.means
        )

    @property
    def _facts_read(self) -> Sequence[str]:
        fact = self.fact
        assert fact is not None
        return TOLD_FROM if fact is TOLD else (fact.name,)

    def _is_held(self, baseline: Facts, now: Facts) -> bool:
        return all(name in baseline and name in now for name in self._facts_read)

    def _rows(self, baseline: Facts, now: Facts) -> list[tuple[Row, Row | None]]:
        """Those that the verb finds, each with its earlier self if it was edited."""
        fact = self.fact
        assert fact is not None
        if fact is TOLD:
            sent = (row for name in TOLD_FROM for row in missing_from(baseline[name], now[name], FACTS[name]))
            return [(row, None) for row in told(sent)]
        before, rows = baseline[fact.name], now[fact.name]
        if self.changed:
            return [*edited(before, rows, fact)]
        if self.added:
            rows = missing_from(before, rows, fact)
        elif self.removed:
            rows = missing_from(rows, before, fact)
        return [(row, None) for row in rows]


def edited(before: Sequence[Row], rows: Sequence[Row], fact: Fact) -> list[tuple[Row, Row]]:
    """Each row that differs from the same row in `before`, with that one."""
    earlier = {_identity(row, fact): row for row in before}
    return [(row, old) for row in rows if (old := earlier.get(_identity(row, fact), row)) != row]


def _new_lines(old: Value, new: Value) -> str:
    known = set(map(folded, str(old).splitlines()))
    return "\n".join(line for line in str(new).splitlines() if folded(line) not in known)


def _distinct(history: Sequence[Facts], names: Sequence[str] = ()) -> list[Facts]:
    """Less each moment that is like the one before it, in the named facts or else in all."""
    seen = [[*map(facts.get, names)] for facts in history] if names else history
    return [facts for at, facts in enumerate(history) if at == 0 or seen[at] != seen[at - 1]]


def _identity(row: Row, fact: Fact) -> tuple[Value, ...]:
    return tuple(row[field] for field in fact.identity or fact.fields)


def missing_from(known: Sequence[Row], rows: Sequence[Row], fact: Fact) -> list[Row]:
    """The rows that are not among `known`, edited or not."""
    if known == rows:
        return []
    unclaimed = Counter(_identity(row, fact) for row in known)
    missing = []
    for row in rows:
        identity = _identity(row, fact)
        unclaimed[identity] -= 1
        if unclaimed[identity] < 0:
            missing.append(row)
    return missing
