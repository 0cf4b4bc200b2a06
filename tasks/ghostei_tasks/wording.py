"""What can be found wrong with the wording of a task's checks without playing it."""

from collections.abc import Iterator

from ghostei_farm.apps.adapter import Kind
from ghostei_tasks.checks import PROSE
from ghostei_tasks.matchers import Matcher, folded
from ghostei_tasks.recipients import senders_of
from ghostei_tasks.task import Task

_LEAST_EXAMPLES = 2


def example_problems(task: Task) -> Iterator[str]:
    """Each stated meaning must agree with its own examples, since a reader is tried on them."""
    for name, _, _, matcher in _matchers(task):
        if matcher.means:
            yield from (f"{name}: {problem}" for problem in _example_problems(matcher))


def warnings(task: Task) -> Iterator[str]:
    senders = senders_of(task)
    for name, fact, field, matcher in _matchers(task):
        if field == PROSE.get(fact) and _rests_on_keywords(matcher):
            yield (
                f"{name} rests on keywords in the `{field}` of {fact}, which a paraphrase or a negation defeats; "
                "state what it `means`, or mark exact tokens `verbatim`"
            )
        if field == "to" and fact.startswith("messages."):
            for written in filter(None, (matcher.equals, *matcher.one_of, *matcher.none_of)):
                if not any(map(str.isdigit, written)) and folded(written) not in senders:
                    yield f"{name}: `to` names {written!r}, which fits no contact of the task, or several"


def _example_problems(matcher: Matcher) -> Iterator[str]:
    if min(len(matcher.examples), len(matcher.counterexamples)) < _LEAST_EXAMPLES:
        yield "`means` needs at least two examples on each side, to tell a reader from a coin"
    for text in matcher.examples:
        if not matcher.matches(text, Kind.TEXT):
            yield f"the example {text!r} fails the tests beside `means`"
    for text in matcher.counterexamples:
        if matcher.settled_by and matcher.matches(text, Kind.TEXT) and matcher.settled_by.matches(text, Kind.TEXT):
            yield f"the counterexample {text!r} passes `settled_by`"
    if not any(map(matcher.guesses, matcher.examples)):
        yield "the keywords of its guess pass none of its examples"


def _rests_on_keywords(matcher: Matcher) -> bool:
    """A phrase with a digit is taken for an exact token."""
    phrases = (*matcher.contains, *matcher.contains_any, *matcher.words, *matcher.lacks)
    return not (matcher.means or matcher.verbatim or all(any(map(str.isdigit, phrase)) for phrase in phrases))


def _matchers(task: Task) -> Iterator[tuple[str, str, str, Matcher]]:
    """Each with the names of its check, its fact and its field."""
    for name, check in task.checks.items():
        for leaf in check.leaves():
            assert leaf.fact is not None
            yield from ((name, leaf.fact.name, field, matcher) for field, matcher in leaf.where.items())
