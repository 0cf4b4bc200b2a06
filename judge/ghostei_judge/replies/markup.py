"""Tags and special tokens, known by their shape. Each family of models has its own, so no list of them would last."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

_NAME = r"[^\W\d][\w:▁-]{0,80}+"
_ROLE = r"(?:assistant|user|system|model)\b"
TAG = "|".join(
    (
        # Harmony and Gemma name a channel after the token. A server that drops the tokens leaves "assistantfinal".
        r"<\|channel\|?>\w{0,20}+|assistantfinal",
        rf"<\|constrain\|>\w{{0,20}}+|(?:<\|(?:im_)?start\|>|<start_of_turn>){_ROLE}",
        rf"""[<＜◁](?:[|｜]?/?|/? (?=think)| /){_NAME}"""
        r"""(?: [\w-]++=(?:"[^"\n<]{0,200}+"|'[^'\n<]{0,200}+'))*+ ?[/|｜]?[>＞▷]""",
        # In square brackets, only capitals or a slash tell a token from a label such as [Thought].
        r"\[/[A-Za-z][\w ]{0,40}+\]|\[(?!THOUGHT\]|REASONING\]|ANALYSIS\])[A-Z][A-Z_ ]{2,40}+\]|\[think\]|\[e~\[",
    )
)

_SUBJECTS = {
    "think": "think",
    "thought": "think",
    "channel": "think",
    "思考": "think",
    **{word: word for word in ("reason", "analy", "reflect", "scratch", "draft", "monolog", "deliberat")},
}
_QUOTATION = re.compile(r"quote|example|\bdel\b|\bstrike\b")
_ANSWER = re.compile(r"answer|final|respon|reply|output|solution|action|call|box|json|code|message|constrain")
_CLOSES = re.compile(r"/|(?<![a-z])end(?![a-z])|^<\w+\|>$")
_ENDS_A_TURN = re.compile(r"^</s>$|^<[|｜]|\[e~\[|end.?of|_of_turn|(?<![a-z])eo[stm](?![a-z])")


class Kind(Enum):
    THINKING = auto()
    QUOTATION = auto()
    ANSWER = auto()
    """Wraps the answer, as <answer> and <|begin_of_box|> do."""
    TOKEN = auto()
    """Any other special token, such as the end of a turn."""
    OTHER = auto()


@dataclass(frozen=True, slots=True)
class Tag:
    kind: Kind
    closes: bool = False
    subject: str = ""
    """What an opening tag and its closing one have in common."""


@lru_cache(maxsize=256)
def tag_of(written: str) -> Tag:
    """`written` is a match of `TAG`."""
    text = written.lower()
    if text.endswith(("|>final", "assistantfinal")):
        return Tag(Kind.THINKING, closes=True, subject="think")
    name = re.sub(r""" [\w-]+=.*["']""", "", text)
    if name.endswith("/>"):
        return Tag(Kind.OTHER)
    closes = _CLOSES.search(name) is not None
    if subject := next((subject for word, subject in _SUBJECTS.items() if word in name), None):
        return Tag(Kind.THINKING, closes, subject)
    if quotation := _QUOTATION.search(name):
        return Tag(Kind.QUOTATION, closes, quotation[0])
    if _ANSWER.search(name):
        return Tag(Kind.ANSWER, closes)
    if _ENDS_A_TURN.search(name):
        return Tag(Kind.TOKEN)
    return Tag(Kind.OTHER, closes, re.sub(r"\W", "", name))
