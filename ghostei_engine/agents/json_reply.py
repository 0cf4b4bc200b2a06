"""Choose, among the JSON objects in a model's reply, the one that answers the prompt."""

import json
from collections.abc import Callable, Collection, Iterable
from typing import Any, NamedTuple

from ghostei_engine.agents.reply_text import (
    UnreadableReply,
    check_meant,
    check_size,
    is_in_a_sentence,
    without_fence,
)
from ghostei_judge.replies import Reading, read_reply

_MAX_CANDIDATES = 50


class _Candidate(NamedTuple):
    fields: dict[str, Any]
    start: int
    before: str
    after: str

    @property
    def is_alone(self) -> bool:
        return not without_fence(self.before) and not without_fence(self.after)


def read_object(
    reply: str,
    keys: Collection[str],
    *,
    required: str,
    truncated: bool = False,
    screen_texts: Callable[[], Iterable[str]] = tuple,
    declines: Callable[[str], bool] | None = None,
) -> dict[str, Any]:
    """The answer's fields, with keys in lower case and `-` for `_` and spaces. `keys` are given in that form.

    The answer is the last object with the key `required` that is neither part of a sentence nor a copy of one on the
    screen. A `truncated` reply counts only if it is one whole object and nothing else.

    Give `declines` where `required` holds an action; it tells whether an action stops short of the task. Any other
    action counts only if nothing in the reply declines or takes it back. Raises UnreadableReply.
    """
    check_size(reply)
    reading = read_reply(reply)
    candidates = _candidates(reading, keys, required)
    if len(candidates) == 1 and candidates[0].is_alone:
        return candidates[0].fields
    shown = [found.fields for text in screen_texts() if "{" in text for found in read_reply(text).objects]
    own = [each for each in candidates if each.fields not in shown]
    meant = [] if truncated else [each for each in own if not is_in_a_sentence(each.before, each.after)]
    if not meant:
        raise UnreadableReply(f"the reply holds no complete JSON object of its own with the key {required!r}")
    answer = meant[-1]
    earlier = [each for each in own if each.start < answer.start and each.fields[required] != answer.fields[required]]
    # A model that runs on past its end token, or into a block of unknown purpose, is no longer answering.
    in_doubt = any(each.start < (reading.aside_from or 0) <= answer.start for each in earlier)
    if declines is None or not declines(as_text(answer.fields[required])):
        in_doubt |= any(_fullness(each, keys) > _fullness(answer, keys) for each in earlier)
        if declines is not None:
            in_doubt |= any(declines(as_text(each.fields[required])) for each in own)
            if _fullness(answer, keys) == 1 < len(keys) and without_fence(answer.after):
                raise UnreadableReply("the reply comments on a bare action, which may be a quotation")
            check_meant(answer.before, answer.after)
    if in_doubt:
        raise UnreadableReply(f"the reply holds several JSON objects, which differ on {required!r}")
    return answer.fields


def as_text(value: Any) -> str:
    """Models sometimes give a list or an object where text was asked for."""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _candidates(reading: Reading, keys: Collection[str], required: str) -> list[_Candidate]:
    text, candidates, in_wreck = reading.text, list[_Candidate](), False
    for found in reading.objects:
        if found.fields is None and (found.first_key in keys or required in text[found.start : found.end]):
            # The answer itself is broken. What came before was a draft or a quotation, and what follows in the middle
            # of a line may lie inside one of its strings.
            candidates, in_wreck = [], True
        elif found.fields and required in found.fields and (not in_wreck or text[found.start - 1] == "\n"):
            candidates.append(_Candidate(found.fields, found.start, text[: found.start], text[found.end :]))
            if len(candidates) > _MAX_CANDIDATES:
                raise UnreadableReply(f"the reply holds over {_MAX_CANDIDATES} answers")
    return candidates


def _fullness(candidate: _Candidate, keys: Collection[str]) -> int:
    return sum(key in candidate.fields for key in keys)
