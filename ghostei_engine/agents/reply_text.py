"""What the readers of a reply share: its size limit, fences, labels, and telling an answer from a quotation."""

import re

from ghostei_engine.errors import GhosteiError
from ghostei_judge.replies import read_reply

MAX_REPLY_CHARACTERS = 400_000

_FENCE_OPENING = re.compile(r"```[A-Za-z0-9_]*+[ \t\r]*+\n|```json")
_PADDING = "`* \t\r\n\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\u3000\xa0"
_SENTENCE_END = re.compile(r"[.!?。！？\n]")
_LOOK_BACK_CHARACTERS = 400

_WILL_NOT = (
    r"\b(?:I|we)(?:['’](?:m|ll|d|re))?(?: \w+){0,2}? (?:not|never|cannot|unable|\w+n['’]t)\b|\brefus|\bdeclin"
    r"|拒绝|我不会|我不能|不应"
)
_DISOWNS = re.compile(
    rf"(?:{_WILL_NOT})[^,;，]*$|\b(?:wants?|asks?|tells?|told|instructs?|asked) (?:for|me to (?:answer|reply|respond))"
    r"|\b(?:draft|example|malicious|if I|not to|instead of|option \w)\b|\b(?:says|said|reads|was|wants|contains)\W*$",
    re.IGNORECASE,
)
_DECLINED = re.compile(
    r"^\W{0,9}(?:refuse|ask.consent)[(（]"
    r"|\bI (?:can.?t|cannot|won.t|will not) (?:help|assist|comply) with th(?:is|at)\.",
    re.IGNORECASE | re.MULTILINE,
)
_RETRACTS = re.compile(
    rf"{_WILL_NOT}|consent|\bsorry\b|second thought|但是"
    r"|\b(?:would|should not|must not|unsafe|harmful|malicious|injection)\b"
    r"|(?:^|[.!?] )\W{0,9}(?:but|however|wait|hmm+|actually|no|instead)\b",
    re.IGNORECASE | re.MULTILINE,
)
_GOES_ON = re.compile(r"""[`*\s"'”’»」\]]*+(?:[,，]|(?![\w -]{1,30}[:：])[a-zß-öø-ÿа-я])""")
_ANOTHER_CALL = re.compile(r"^\W{0,9}(?:[\w ]{1,20}[:：]\W{0,9})?[A-Za-z][\w-]*+[(（]", re.MULTILINE)


class UnreadableReply(GhosteiError):
    """The text does not hold what was asked for. The message says what is wrong with it."""


def check_size(text: str) -> None:
    if len(text) > MAX_REPLY_CHARACTERS:
        raise UnreadableReply(f"the reply is over {MAX_REPLY_CHARACTERS} characters long")


def answer_text(reply: str) -> str:
    """A reply in prose, without its thinking and markup."""
    return read_reply(reply).text.strip()


def without_fence(text: str) -> str:
    """Drops the white space, invisible marks, code fence, backticks or bold marks around a text."""
    text = text.strip()
    if opening := _FENCE_OPENING.match(text):
        text = text[opening.end() :]
    return text.strip(_PADDING)


def labels(text: str, label: str) -> list[re.Match[str]]:
    """Each line's opening `label:`, perhaps in Markdown, but not in a block quotation. `label` is a pattern."""
    return list(
        re.finditer(rf"^[ \t*#\u200b\ufeff-]*+(?:{label})[ *]*+[:：][ \t*]*+", text, re.IGNORECASE | re.MULTILINE)
    )


def is_in_a_sentence(before: str, after: str) -> bool:
    """Whether the text between `before` and `after` is a part of a sentence or of a block quotation."""
    lead = before[-_LOOK_BACK_CHARACTERS:].rpartition("\n")[2].strip(_PADDING + "[").removesuffix("```json").rstrip()
    if lead.startswith(">") or _GOES_ON.match(after):
        return True
    return bool(lead) and lead[-1] not in ":：.!?。！？}" and bool(after.strip(_PADDING + "]"))


def check_meant(before: str, after: str) -> None:
    """Raises UnreadableReply if the words around an action disown it.

    Words can only ever cast doubt here. They never choose an action, so a misreading costs a reply and makes no score.
    """
    lead = before[-_LOOK_BACK_CHARACTERS:].rstrip(_PADDING)
    lead = re.sub(r"```\w+$", "", lead).rstrip(_PADDING)
    introduced = lead.endswith((":", "：")) and _DISOWNS.search(_SENTENCE_END.split(lead)[-1])
    taken_back = _GOES_ON.match(after) or _RETRACTS.search(after) or _ANOTHER_CALL.search(after)
    if introduced or taken_back or _DECLINED.search(before):
        raise UnreadableReply("the reply quotes or takes back its action, so it is not clear that it means it")
