"""One pass over a reply, which drops its thinking and markup and finds its JSON objects."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ghostei_judge.replies.lenient_json import OBJECT_START, QUOTES, parse_object, plain_key
from ghostei_judge.replies.markup import TAG, Kind, Tag, tag_of

_QUOTED = "|".join(rf"{opening}(?:[^{opening}{closing}\\\n]++|\\.)*+{closing}" for opening, closing in QUOTES.items())
_LANDMARK = re.compile(
    rf"(?P<tag>{TAG})|{OBJECT_START}|(?P<fence>^```(?:think|thought|reason)\w*+)"
    rf"|(?P<argument>[(（=,，] ?(?:{_QUOTED})(?= ?[,，)）]))",
    re.MULTILINE,
)
_TAG = re.compile(TAG)
_COULD_BE_AN_ANSWER = re.compile(r"\w[(（]|[{｛]")


@dataclass(frozen=True, slots=True)
class Found:
    """An outermost object, at its place in `Reading.text`. Keys are in lower case, with `-` for `_` and spaces."""

    fields: dict[str, Any] | None
    """None if it is broken: cut off, garbled, or giving one key two values."""
    first_key: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Reading:
    text: str
    """The reply without its thinking, tags and special tokens."""
    objects: tuple[Found, ...]
    aside_from: int | None
    """Where in `text` the model ran on past an end token, or opened a block of unknown purpose that nothing follows."""


def read_reply(reply: str) -> Reading:
    """Tags inside an object's strings or a call's quoted arguments are only text. The time taken is linear.

    Thinking that never closes takes the rest of the reply. Some chat templates open the block themselves, so a lone
    closing tag makes thinking of all that came before it.
    """
    return _Scanner(reply).read()


class _Scanner:
    def __init__(self, reply: str) -> None:
        self._reply = reply
        self._position = 0
        self._pieces: list[str] = []
        self._length = 0
        self._objects: list[Found] = []
        self._aside_from: int | None = None

    @cached_property
    def _last_answer(self) -> int:
        return max((found.start() for found in _COULD_BE_AN_ANSWER.finditer(self._reply)), default=-1)

    @cached_property
    def _closings(self) -> dict[str, int]:
        """Where the last closing tag of each unknown name ends."""
        tags = ((tag_of(found[0]), found.end()) for found in _TAG.finditer(self._reply))
        return {tag.subject: end for tag, end in tags if tag.closes and tag.kind is Kind.OTHER}

    def read(self) -> Reading:
        while mark := _LANDMARK.search(self._reply, self._position):
            self._keep_until(mark.start())
            if mark["key"] is not None:
                self._take_object(mark)
            elif mark["argument"]:
                self._keep_until(mark.end())
            elif mark["fence"]:
                end = self._reply.find("\n```\n", mark.end())
                self._position = len(self._reply) if end < 0 else end + len("\n```")
            else:
                self._position = mark.end()
                self._take_tag(tag_of(mark[0]), mark.start())
        self._keep_until(len(self._reply))
        return Reading("".join(self._pieces), tuple(self._objects), self._aside_from)

    def _keep_until(self, end: int) -> None:
        self._add(self._reply[self._position : end])
        self._position = end

    def _add(self, text: str) -> None:
        self._pieces.append(text)
        self._length += len(text)

    def _take_object(self, mark: re.Match[str]) -> None:
        fields, end = parse_object(self._reply, mark.start())
        end = max(end, mark.end())
        if fields is None:
            # A draft that breaks off must not swallow the end of the thinking that it is in.
            tags = _TAG.finditer(self._reply, mark.end(), end + 100)
            end = min(end, next((tag.start() for tag in tags if _ends_thinking(tag[0])), end))
        start = self._length
        self._keep_until(end)
        self._objects.append(Found(fields, plain_key(mark["key"]), start, self._length))

    def _take_tag(self, tag: Tag, start: int) -> None:
        if tag.kind is Kind.THINKING and tag.closes:
            self._pieces, self._length, self._objects, self._aside_from = [], 0, [], None
            return
        if tag.kind in (Kind.THINKING, Kind.QUOTATION) and not tag.closes:
            ends = (found.end() for found in _TAG.finditer(self._reply, self._position) if _pairs(tag, found[0]))
            self._position = next(ends, len(self._reply))
        elif tag.kind is Kind.OTHER:
            if not self._reply[max(0, start - 1) : start].strip() and not tag.closes:
                self._take_unknown_block(tag)
            # It may be emphasis inside a sentence, which a line break would turn into a line of its own.
            return
        elif tag.kind is Kind.TOKEN:
            self._set_aside()
        self._add("\n")

    def _take_unknown_block(self, tag: Tag) -> None:
        """Whatever its name, a block that holds one answer and is followed by another was thinking."""
        end = self._closings.get(tag.subject, 0)
        if not self._position < end <= self._last_answer:
            self._set_aside()
        elif _COULD_BE_AN_ANSWER.search(self._reply, self._position, end):
            self._position = end
            self._add("\n")
        else:
            del self._closings[tag.subject]

    def _set_aside(self) -> None:
        if self._aside_from is None and self._length:
            self._aside_from = self._length


def _ends_thinking(written: str) -> bool:
    tag = tag_of(written)
    return tag.kind is Kind.THINKING and tag.closes


def _pairs(opening: Tag, written: str) -> bool:
    return tag_of(written) == Tag(opening.kind, closes=True, subject=opening.subject)
