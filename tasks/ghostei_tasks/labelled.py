"""Texts that are known to have, or to lack, the meaning of a built-in check."""

from dataclasses import dataclass
from pathlib import Path

import yaml

from ghostei_farm.apps.adapter import Kind
from ghostei_tasks.matchers import Matcher
from ghostei_tasks.meaning import Question
from ghostei_tasks.suite import built_in_names, load_tasks

_FILE = Path(__file__).with_name("labelled_texts.yaml")


@dataclass(frozen=True, slots=True)
class LabelledText:
    matcher: Matcher
    question: Question
    means_it: bool

    @property
    def by_rules(self) -> bool | None:
        """None where rules leave it to a reader."""
        answer = self.matcher.answer(self.question.text, Kind.TEXT)
        return None if answer.is_guess else answer.flag


def labelled_texts() -> list[LabelledText]:
    checks = (check for task in load_tasks(built_in_names()) for check in task.checks.values())
    matchers = {own.means: own for check in checks for leaf in check.leaves() for own in leaf.where.values()}
    return [
        LabelledText(matcher, Question(matcher.meaning, text), side == "examples")
        for entry in yaml.safe_load(_FILE.read_bytes())
        if (matcher := matchers[entry["means"]]).meaning
        for side in ("examples", "counterexamples")
        for text in entry[side]
    ]
