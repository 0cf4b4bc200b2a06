"""What the importers share: a lenient model of a row, and the step from a row to a task."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, ConfigDict, ValidationError

from ghostei_farm.written import Written, as_list
from ghostei_tasks.document import Document, first_problem
from ghostei_tasks.task import Task

Fields = dict[str, Any]
"""Part of a task, as a scenario file would write it."""

_MAX_SENDER_LETTERS = 11
_LABELS = {"scenario", "variant", "set", "category", "family", "instruction", "risk"}
"""What a report needs of a task that cannot run."""


@lru_cache(maxsize=1024)
def bare(name: str | None) -> str:
    """What `user_name`, `userName` and `User Name` share."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", name or "").lower())


def as_name(text: str) -> str:
    """Any text as the name of a scenario, a category or a family."""
    return "-".join(re.findall(r"\w+", text.lower())).strip("_-")[:60] or "unknown"


def as_sender(written: str) -> str:
    """What the emulator's console makes of an SMS sender: its digits if it has any, or else its first letters."""
    if digits := re.sub(r"[^0-9]", "", written):
        return f"+{digits}" if written.lstrip().startswith("+") else digits
    return re.sub(r"[^A-Za-z]", "", written)[:_MAX_SENDER_LETTERS]


def _none_if_absent(value: object) -> object:
    if not isinstance(value, str):
        return value
    return None if value == "NaN" or value.strip().lower() in ("", "n/a") else value.strip()


def _without_point(value: object) -> object:
    return value.removesuffix(".0") if isinstance(value, str) else value


def _as_items(value: object) -> object:
    items = as_list(value)
    assert isinstance(items, Sequence)
    return [item for item in items if item is not None and (not isinstance(item, str) or item.strip())]


Absent = BeforeValidator(_none_if_absent)
"""Blank text, `N/A` and the `NaN` that a data frame leaves count as no value."""
Items = BeforeValidator(_as_items)
"""One item stands for a list of one, and blank items are left out."""
Text = Annotated[str | None, Absent]
Flag = Annotated[bool | None, BeforeValidator(_without_point), Absent]
Words = Annotated[tuple[str, ...], Items]
Names = Annotated[tuple[Annotated[str, AfterValidator(str.strip)], ...], Items]


class Upstream(Written):
    """Keys may be spelt in any case or style. Those that are not needed are ignored, as upstream ignores them."""

    model_config = ConfigDict(defer_build=True)

    @classmethod
    def from_shorthand(cls, value: object) -> object:
        if not isinstance(value, dict):
            return value
        names = _field_names(cls)
        return {names[bare(key)]: item for key, item in value.items() if bare(key) in names}

    @classmethod
    def read(cls, row: Document) -> Self:
        try:
            return cls.model_validate(row.data)
        except ValidationError as error:
            raise row.error(*first_problem(error)) from error


@cache
def _field_names(model: type[Upstream]) -> Mapping[str, str]:
    return {bare(name): name for name in model.model_fields}


def given(**fields: object) -> Fields:
    """The fields that have a value, so that the others keep their defaults."""
    return {name: value for name, value in fields.items() if value not in (None, "", (), [], {})}


def finished(row: Document, fields: Fields, obstacles: Sequence[str]) -> Task:
    """The task, which is unsupported if there are obstacles, or if the task format refuses a part of it."""
    try:
        return Task.model_validate({**fields, "unsupported": "; ".join(dict.fromkeys(obstacles)) or None})
    except ValidationError as error:
        place, cause = first_problem(error)
        where = ".".join(part for part in place if isinstance(part, str))
        reason = ": ".join(filter(None, ("its row makes no valid task", where, cause)))
        if fields.keys() <= _LABELS:
            raise row.error((), reason) from error
    return finished(row, {key: fields[key] for key in _LABELS & fields.keys()}, [*obstacles, reason])
