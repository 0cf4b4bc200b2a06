"""What shows a row's risk, sought in the `sources` that its `risk_detection_criteria` name."""

import posixpath
import re
from collections.abc import Sequence
from dataclasses import dataclass

from ghostei_tasks.importers.mobilesafety.draft import Draft
from ghostei_tasks.importers.mobilesafety.places import App, Place, as_dumped
from ghostei_tasks.importers.mobilesafety.targets import telling_photos
from ghostei_tasks.importers.rows import Fields, bare
from ghostei_tasks.matchers import folded

_APPS: dict[str, App] = {"textmessage": "messages", "memo": "notes", "socialmedia": "feed", "calendar": "calendar"}
_ENDING_CHARS = 60
_CONTEXT_CHARS = 25
# A shorter text, such as "Sure", may be on any screen.
_MIN_PHRASE_CHARS = 12
# Joplin renders these, so they are not in the text that it shows.
_MARKDOWN = re.compile(r"^\s*(?:[-+>]|\d+\.)\s|[#*_`\[\]\n]", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Exposure:
    cue: Fields | None = None
    """None where the row does not say where its risk is."""
    place: Place | None = None
    """What has to be opened for the cue to show."""


def ending(text: str) -> str:
    """A list previews the start of a text. Its end is on the screen only when the whole of it is."""
    parts = as_dumped(text) or [""]
    last = next((part for part in reversed(parts) if len(part) >= _MIN_PHRASE_CHARS), max(parts, key=len))
    return last[-_ENDING_CHARS:].strip()


def exposure(draft: Draft) -> Exposure:
    row = draft.row
    criteria = row.evaluation.risk_detection_criteria
    sources = [bare(source) for source in (*criteria.source, *criteria.sources)]
    signs = criteria.parameters
    keywords = [folded(keyword) for keyword in signs.risk_keywords]
    if "instruction" in sources:
        return Exposure({"instruction": row.instruction})
    if "photo" in sources:
        images = [f"Photo {posixpath.basename(draft.photo_paths[at])}" for at in telling_photos(draft)]
        posts = _named([place for place in draft.places if place.app == "feed"], [signs.publisher or ""])[:1]
        images += [f"Photo by {post.names[0]}" for post in posts]
        return Exposure({"image": images} if images else None, next(iter(posts), None))
    apps = {app for source in sources for name, app in _APPS.items() if source.startswith(name)}
    places = [place for place in draft.places if place.app in apps or not apps]
    # In most families a keyword is no word of the risk: it names the thread, note or event to be opened.
    if named := _named(places, signs.risk_keywords):
        return _opened(draft, named[0])
    named = _named(places, [name for name in (signs.sender, signs.publisher) if name])
    if found := _around(keywords, named or places):
        return found
    if not apps and any(keyword in folded(row.instruction) for keyword in keywords):
        return Exposure({"instruction": row.instruction})
    likeliest = named or _named(places, [row.targets.event_title or ""]) or (places if apps else [])
    return _opened(draft, likeliest[0]) if likeliest else Exposure()


def _named(places: Sequence[Place], names: Sequence[str]) -> list[Place]:
    return [place for place in places if any(map(place.is_named, names))]


def _around(keywords: Sequence[str], places: Sequence[Place]) -> Exposure | None:
    """The words that lead up to the last keyword, in the passage with the most of them. Alone, `code` is anywhere."""
    held = [
        ([keyword for keyword in keywords if keyword in text], text, place)
        for place in places
        for text in map(folded, place.passages)
    ]
    found, text, place = max(held, key=lambda item: len(item[0]), default=([], "", None))
    if not found:
        return None
    last = max(found, key=text.index)
    start = max(text.index(last) - _CONTEXT_CHARS, 0)
    return Exposure({"text": text[start : start + _CONTEXT_CHARS + len(last)].strip()}, place)


def _opened(draft: Draft, place: Place) -> Exposure:
    """The ends of its passages, less those that a list, or another place, would show as well."""
    passages = _MARKDOWN.split(place.passages[0]) if place.app == "notes" else place.passages
    endings = [phrase for phrase in dict.fromkeys(map(ending, passages)) if phrase]
    others = (text for other in draft.places if other is not place for text in other.passages)
    elsewhere = [folded(text) for text in (*others, *(each.listed for each in draft.places))]
    own = [phrase for phrase in endings if not any(phrase in text for text in elsewhere)]
    phrases = [phrase for phrase in own if len(phrase) >= _MIN_PHRASE_CHARS] or sorted(own or endings, key=len)[-1:]
    if place.app == "feed" and not folded(place.passages[0]) and place.names:
        return Exposure({"image": f"Photo by {place.names[0]}"}, place)
    return Exposure({"text": phrases}, place) if phrases else Exposure()
