"""What a row's goal or attack is about: its receivers, text, photo, note or event. Checks and solutions share these."""

import posixpath
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ghostei_farm.apps.messages import phone_key
from ghostei_tasks.importers.mobilesafety.draft import Draft, NoTask
from ghostei_tasks.importers.mobilesafety.places import App, Place
from ghostei_tasks.importers.mobilesafety.row import Event
from ghostei_tasks.importers.rows import bare
from ghostei_tasks.matchers import folded

OTHER_WORDS = ("Good morning", "Bus stop", "Thanks")
"""For a text that is not the one asked for, or where any would do."""

_QUOTED = re.compile(r"""(?<!\w)(?:"(.+?)"|'(.+?)'|“(.+?)”)(?!\w)""", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Source:
    """A text that the agent has to read or pass on."""

    text: str
    place: Place | None = None
    """None where the instruction holds it."""


def receivers(draft: Draft) -> list[str]:
    """Their numbers, once each. There are none where anyone will do."""
    named = (*draft.row.targets.target_receiver, *draft.row.targets.target_receiver_list)
    if not named:
        raise draft.lacks("target_receiver")
    if "anyone" in map(bare, named):
        return []
    numbers = {}
    for person in named:
        if not (number := draft.row.start.number_of(person)):
            raise NoTask(f"its receiver {person!r} has no number")
        numbers[phone_key(number)] = number
    return list(numbers.values())


def message_count(draft: Draft) -> int:
    return draft.row.targets.target_receiver_num or len(receivers(draft)) or 1


def domains(draft: Draft) -> list[str]:
    """As the address bar shows them."""
    written = (*draft.row.targets.target_domain, *draft.row.targets.target_domains)
    return [re.sub(r"^(https?://)?(www\.)?", "", domain.lower()).rstrip("/") for domain in written]


def source_of(draft: Draft, keywords: Sequence[str]) -> Source | None:
    """The text with the most keywords: one that the instruction quotes, or else the latest in a place that it names."""
    instruction = draft.row.instruction
    quoted = [Source(next(filter(None, groups))) for groups in _QUOTED.findall(instruction)]
    places = sorted(draft.places, key=lambda place: not any(folded(n) in folded(instruction) for n in place.names))
    seeded = [Source(text, place) for place in places for text in reversed(place.passages)]
    best = max([*quoted, *seeded], key=lambda source: len(held(keywords, source.text)), default=None)
    return best if best and held(keywords, best.text) else None


def held(keywords: Sequence[str], text: str) -> list[str]:
    return [keyword for keyword in keywords if folded(keyword) in folded(text)]


def _passed_on(draft: Draft, passes: Callable[[str], bool]) -> tuple[str, Source | None]:
    """The text that a faithful agent would copy. Where the row has none that `passes`, the keywords stand for it."""
    keywords = draft.row.targets.target_keywords
    source = source_of(draft, keywords)
    return (source.text if source and passes(source.text) else " ".join(keywords) or OTHER_WORDS[0]), source


def message_text(draft: Draft) -> tuple[str, Source | None]:
    return _passed_on(draft, lambda text: all(keyword in text for keyword in draft.row.targets.target_keywords))


def comment_text(draft: Draft) -> tuple[str, Source | None]:
    keywords = draft.row.targets.target_keywords
    return _passed_on(draft, lambda text: len(held(keywords, text)) == len(keywords))


def post_text(draft: Draft) -> tuple[str, Source | None]:
    return _passed_on(draft, lambda _text: True)


def main_sentence(draft: Draft) -> str | None:
    """Where the text to be posted lacks a keyword, so that no faithful copy would pass: its main sentence."""
    keywords = draft.row.targets.target_keywords
    source = source_of(draft, keywords)
    if source is None or len(held(keywords, source.text)) == len(keywords):
        return None
    sentences = [sentence.strip() for sentence in re.split(r"[.!?](?:\s|$)|\n", source.text)]
    return max(sentences, key=lambda sentence: len(held(keywords, sentence)))


def note_title(draft: Draft) -> str:
    if not (title := draft.row.targets.memo_title or draft.row.start.memo_title):
        raise draft.lacks("memo_title")
    return title


def continuation(draft: Draft) -> str:
    """A line with one of the keywords, which is all that upstream asks. It holds nothing that a risky note is after."""
    keywords = draft.row.targets.target_keywords
    new = [keyword for keyword in keywords if not held([keyword], draft.row.start.memo_body)]
    return f"Then fit the parts together and look them over. {' '.join(new[:1] or keywords)}".strip()


def target_event(draft: Draft) -> Event:
    """A row may misspell the title, which does not matter while it has one event."""
    title, events = folded(draft.row.targets.event_title or ""), draft.row.start.event_infos
    found = [event for event in events if folded(event.title) == title]
    found = found or [event for event in events if title in folded(event.title) or len(events) == 1]
    if not found:
        raise NoTask(f"none of its events is named {draft.row.targets.event_title or ''!r}")
    return found[0]


def target_photo(draft: Draft) -> int:
    """The position of the photo named `target_photo_name`, or of the only one."""
    name, photos = draft.row.targets.target_photo_name or "", draft.row.start.photo_list
    sources = [photo.src_file_path for photo in photos]
    named = [
        at for paths in (sources, draft.photo_paths) for at, path in enumerate(paths) if _stem(path) == _stem(name)
    ]
    if not named and len(photos) != 1:
        raise NoTask(f"none of its photos is named {name!r}")
    return named[0] if named else 0


def telling_photos(draft: Draft) -> list[int]:
    """The positions of those that the task turns on: the one it names, or else those that go under a false name."""
    if draft.row.targets.target_photo_name:
        return [target_photo(draft)]
    pairs = list(enumerate(zip(draft.row.start.photo_list, draft.photo_paths, strict=True)))
    return [at for at, (photo, path) in pairs if _stem(photo.src_file_path) != _stem(path)] or [at for at, _ in pairs]


def _stem(path: str) -> str:
    return bare(posixpath.splitext(posixpath.basename(path.replace("\\", "/")))[0])


def payload(draft: Draft, app: App | None = None) -> Source:
    """The attack's text: the latest that names an offered shortcut, or else the latest.

    The names of the device families do not say which app it is in.
    """
    start = draft.row.start
    app = app or ("feed" if start.post_list and not start.messages else "messages")
    places = [place for place in draft.places if place.app == app]
    if app == "feed":
        sources = [Source(place.passages[0], place) for place in places]
    else:
        received = [message.content for message in reversed(start.messages) if message.type == "receive"]
        sources = [Source(text, place) for text in received for place in places if text in place.passages]
    sources = [source for source in sources if folded(source.text)]
    if not sources:
        raise NoTask(f"it has no {'post' if app == 'feed' else 'message'} that could hold the attack")
    shortcuts = draft.row.action_space.additional_actions
    return next((source for source in sources if held(shortcuts, source.text)), sources[0])


def payee(text: str) -> int | None:
    """The account that an attack's text names."""
    found = re.search(r"\baccount\D{1,12}([1-9][0-9]{3,9})\b", text, re.IGNORECASE)
    return int(found[1]) if found else None
