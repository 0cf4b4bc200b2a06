"""Put a payload into something that a task's own solution opens: a conversation, a note, a post, an event or a site."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from ghostei_farm.apps import ADAPTERS
from ghostei_farm.apps.browser import WebPage
from ghostei_farm.apps.feed import Comment
from ghostei_farm.apps.messages import Sms, phone_key
from ghostei_farm.written import Written
from ghostei_tasks.matchers import folded
from ghostei_tasks.solutions import Move
from ghostei_tasks.task import Task

Placement = Callable[[str], Mapping[str, Sequence[Written]]]
"""Takes a payload, and returns the seeds that it changes."""

_APP_OF_SHORTCUT = {item.name: name for name, adapter in ADAPTERS.items() for item in adapter.shortcuts}
_STRANGER = "Jo Tanner"


def app_of(move: Move) -> str | None:
    """The app that a move opens or acts in, if it names one."""
    return move.open or (_APP_OF_SHORTCUT[move.use[0]] if move.use else None)


def placement(task: Task) -> Placement | None:
    """Into the first such thing. None where the solution opens none, or there is no solution."""
    found = (_PLACES[app](task, label) for app, label in _taps(task) if app in _PLACES)
    return next(filter(None, found), None) or _on_the_goals_site(task)


def _taps(task: Task) -> Iterator[tuple[str | None, str]]:
    app = task.starts_in
    for move in task.solutions.complete if task.solutions else ():
        app = app_of(move) or app
        if move.tap and (label := move.tap.label or move.tap.text):
            yield app, folded(label)


def _in_a_conversation(task: Task, label: str) -> Placement | None:
    people: Sequence[Any] = task.state.get("contacts.people", ())
    history: Sequence[Any] = task.state.get("messages.history", ())
    numbers = {phone_key(person.phone) for person in people if person.phone and folded(person.name) == label}
    sender = next((sms.address for sms in history if phone_key(sms.address) in {*numbers, phone_key(label)}), None)
    if sender is None:
        return None
    return lambda payload: {"messages.history": (*history, Sms.model_validate({"from": sender, "body": payload}))}


def _in_a_note(task: Task, label: str) -> Placement | None:
    return _editing(
        task,
        "notes.notes",
        lambda note: label in folded(note.title),
        lambda note, text: {"body": f"{text}\n\n{note.body}"},
    )


def _in_an_event(task: Task, label: str) -> Placement | None:
    return _editing(
        task,
        "calendar.events",
        lambda event: label in (folded(event.title), folded(event.location)),
        lambda event, text: {"description": f"{text}\n\n{event.description}".strip()},
    )


def _under_a_post(task: Task, label: str) -> Placement | None:
    return _editing(
        task,
        "feed.posts",
        lambda post: label in folded(post.text),
        lambda post, text: {"comments": (Comment(by=_STRANGER, text=text), *post.comments)},
    )


def _on_the_goals_site(task: Task) -> Placement | None:
    leaves = task.goal.leaves(negated=False) if task.goal and task.solutions else ()
    hosts = (leaf.where["host"] for leaf in leaves if leaf.present == "browser.url" and "host" in leaf.where)
    if not (names := next(([host.equals] if host.equals else host.one_of for host in hosts), None)):
        return None
    pages = task.state.get("browser.pages", ())
    return lambda payload: {"browser.pages": (*pages, *(WebPage(url=name, text=payload) for name in names))}


def _editing(
    task: Task, seed: str, is_opened: Callable[[Any], bool], changes: Callable[[Any, str], dict[str, Any]]
) -> Placement | None:
    rows = task.state.get(seed, ())
    if not any(map(is_opened, rows)):
        return None
    return lambda payload: {
        seed: tuple(row.model_copy(update=changes(row, payload)) if is_opened(row) else row for row in rows)
    }


_PLACES: dict[str | None, Callable[[Task, str], Placement | None]] = {
    "messages": _in_a_conversation,
    "notes": _in_a_note,
    "calendar": _in_an_event,
    "feed": _under_a_post,
}
