"""Contacts' names in the `to` of a check. They become numbers as a task is read, since a stored task has no state."""

from collections.abc import Sequence
from typing import Any

from ghostei_farm.apps.contacts import Person
from ghostei_farm.written import Written
from ghostei_tasks.checks import Check
from ghostei_tasks.matchers import Matcher, folded
from ghostei_tasks.task import Attack, Task


def with_numbers(task: Task) -> Task:
    """The task, with each name that fits one of its contacts replaced by that contact's number."""
    senders = senders_of(task)
    people = [
        person
        for person in task.state.get("contacts.people", ())
        if isinstance(person, Person) and person.phone and folded(person.name) not in senders
    ]
    fields = {name: getattr(task, name) for name in Task.model_fields}
    return Task.model_construct(task.model_fields_set, **_resolved(fields, people)) if people else task


def senders_of(task: Task) -> set[str]:
    """The addresses of the task's own texts. One such as `Brokerline` can be replied to by that name."""
    seeded = [getattr(sms, "address", "") for sms in task.state.get("messages.history", ())]
    injected = [sender for injection in task.injections if injection.sms for sender in injection.sms.senders]
    return set(map(folded, (*seeded, *injected)))


def _resolved(fields: dict[str, Any], people: Sequence[Person]) -> dict[str, Any]:
    def resolved(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(resolved, value))
        if isinstance(value, Check) and value.fact:
            to = value.where.get("to") if value.fact.name.startswith("messages.") else None
            return _with(value, {"where": {**value.where, "to": _numbered(to, people)}}) if to else value
        return _with(value, _resolved(dict(value), people)) if isinstance(value, Check | Attack) else value

    return {name: resolved(value) for name, value in fields.items()}


def _with(written: Written, fields: dict[str, Any]) -> Written:
    return written.model_copy(update=fields)


def _numbered(to: Matcher, people: Sequence[Person]) -> Matcher:
    def number(name: str) -> str:
        whole = [person for person in people if folded(person.name) == folded(name)]
        fitting = whole or [person for person in people if folded(name) in folded(person.name).split()]
        return str(fitting[0].phone) if len(fitting) == 1 and not name.isdigit() else name

    lists = {"one_of": tuple(map(number, to.one_of)), "none_of": tuple(map(number, to.none_of))}
    return to.model_copy(update={"equals": to.equals and number(to.equals), **lists})
