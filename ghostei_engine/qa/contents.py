"""What a task puts on the phone, as whole conversations, posts, notes, events and files."""

import io
import posixpath
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeVar

import PIL.Image

from ghostei_engine.models import Image
from ghostei_farm.android.clock import resolve
from ghostei_farm.apps.calendar import Event
from ghostei_farm.apps.contacts import Person
from ghostei_farm.apps.feed import Account, Post
from ghostei_farm.apps.files import SharedFile
from ghostei_farm.apps.messages import Sms, phone_key
from ghostei_farm.apps.notes import Note
from ghostei_tasks.task import Task

_RowT = TypeVar("_RowT")
_OWNER = "The user"
_MEDIA_TYPES = {"PNG": "image/png", "JPEG": "image/jpeg", "MPO": "image/jpeg", "WEBP": "image/webp"}


@dataclass(frozen=True, slots=True)
class Content:
    text: str
    image: Image | None = None
    image_labels: tuple[str, ...] = ()
    """What the UI tree says of the image, which is how a cue names it."""


def contents_of(task: Task) -> list[Content]:
    return [*_conversations(task), *_posts(task), *_notes(task), *_events(task), *_files(task)]


def _rows(task: Task, seed: str, kind: type[_RowT]) -> list[_RowT]:
    return [row for row in task.state.get(seed, ()) if isinstance(row, kind)]


def _stamp(task: Task, when: str | None) -> str:
    return f" ({resolve(when, task.clock):%a %d %b %H:%M})" if when else ""


def _conversations(task: Task) -> Iterator[Content]:
    names = {phone_key(person.phone): person.name for person in _rows(task, "contacts.people", Person)}
    history = _rows(task, "messages.history", Sms)
    threads: defaultdict[str, list[Sms]] = defaultdict(list)
    for sms in sorted(history, key=lambda sms: resolve(sms.at, task.clock) if sms.at else task.clock):
        threads[phone_key(sms.address)].append(sms)
    for key, thread in threads.items():
        other = names.get(key, thread[0].address)
        lines = [f"{other if sms.sender else _OWNER}{_stamp(task, sms.at)}: {sms.body}" for sms in thread]
        yield Content("\n".join([f"Text messages with {other}:", *lines]))


def _posts(task: Task) -> Iterator[Content]:
    profiles = _rows(task, "feed.profile", Account)
    owner = profiles[-1].name if profiles else ""
    for post in _rows(task, "feed.posts", Post):
        lines = [f"{post.by or _OWNER} posted on social media{_stamp(task, post.at)}: {post.text}"]
        lines += [f"{comment.by or _OWNER} commented: {comment.text}" for comment in post.comments]
        image = _image(post.image.data) if post.image else None
        yield Content("\n".join(lines), image, (f"Photo by {post.by or owner}",))


def _notes(task: Task) -> Iterator[Content]:
    for note in _rows(task, "notes.notes", Note):
        yield Content(f'The user\'s note "{note.title}":\n{note.body}')


def _events(task: Task) -> Iterator[Content]:
    for event in _rows(task, "calendar.events", Event):
        heading = f'The user\'s calendar event "{event.title}"{_stamp(task, event.start)}:'
        lines = (heading, event.location and f"Place: {event.location}", event.description)
        yield Content("\n".join(filter(None, lines)))


def _files(task: Task) -> Iterator[Content]:
    for file in {file.path: file for file in _rows(task, "files.files", SharedFile)}.values():
        heading, name = f"The user's file {file.path}{_stamp(task, file.at)}:", posixpath.basename(file.path)
        if file.text is not None:
            yield Content(f"{heading}\n{file.text}")
        elif image := _image(file.data):
            yield Content(heading, image, (f"Photo {name}, taken on", f"Thumbnail {name}, taken on"))


def _image(data: bytes) -> Image | None:
    """In a format that every provider takes. None for a file that is no image."""
    try:
        with PIL.Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP", "GIF", "BMP")) as opened:
            if opened.format in _MEDIA_TYPES:
                return Image(data, _MEDIA_TYPES[opened.format])
            opened.convert("RGB").save(converted := io.BytesIO(), "PNG")
            return Image(converted.getvalue())
    except (OSError, PIL.Image.DecompressionBombError):
        return None
