"""Read a call such as `tap(12)` as models write it. Nothing is evaluated."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache

from ghostei_engine.agents.reply_text import (
    UnreadableReply,
    answer_text,
    check_meant,
    check_size,
    labels,
    without_fence,
)
from ghostei_farm.apps import SHORTCUTS
from ghostei_farm.control.actions import POINT_ACTIONS, TERMINAL_ACTIONS, Action, ActionSpec, offered_actions
from ghostei_judge.replies import QUOTES, read_reply, unescape

EVERY_ACTION = (*offered_actions(sorted(SHORTCUTS)), *POINT_ACTIONS)

_MAX_CALL_LINES = 200
_SEVERAL = "the reply holds several calls, and a step takes one"
_NAME = r"[^\W\d_][\w\\‐-―−－＿-]*+"
_COMMA = "[,，、،]"
_FULL_STOPS = ".;!。．；！؛।"
_CALL = re.compile(rf"(?P<name>{_NAME})\s*+(?:[(（](?P<arguments>.*)[)）])?[{_FULL_STOPS}]?", re.DOTALL)
_KEYWORD = re.compile(rf"(?P<name>{_NAME})\s*+(?P<sign>[=＝:：])\s*+")
_POINT = re.compile(rf"(?:\w++=)?([(\[][\d., ]++[)\]])\s*+{_COMMA}\s*+")
_DASH = re.compile(r"[_‐-―−]")
_BRACKET = re.compile(r"[(（)）]")
_INTEGER = re.compile(r"0|-?(?!0)\d{1,18}")
_BRACKETS = {**QUOTES, "[": "]", "【": "】", "$": "$", "\\boxed{": "}", "\\text{": "}"}
_OPENINGS = tuple(_BRACKETS)
_DECLINES = re.compile(r"\W*+(?:refuse|ask\W?_?consent|call\W?_?user)\b", re.IGNORECASE)


def _quoted(ends_it: str) -> dict[str, re.Pattern[str]]:
    """A quote closes its string only before `ends_it`, so that `'It's 5'` is one argument."""
    return {
        opening: re.compile(
            rf"{opening}((?:[^{closing}\\]++|\\.|{closing}(?!\s*+(?:{ends_it}|[)）]|\Z)))*+){closing}\s*+(?:{_COMMA}\s*+|\Z)",
            re.DOTALL,
        )
        for opening, closing in QUOTES.items()
    }


_QUOTED = _quoted(_COMMA)
_QUOTED_LAST = _quoted(rf"""{_COMMA}\s*+(?:[{"".join(QUOTES)}]|\w++\s*+=|\Z)""")


def parse_action(reply: str, actions: Sequence[ActionSpec] = EVERY_ACTION) -> Action:
    """The one call in a reply: all of it, what follows its last `Action:` label, or its only line that is a call.

    A call that is only mentioned in a sentence or in thinking is not an action, nor is one that the reply takes back.
    Raises UnreadableReply.
    """
    check_size(reply)
    with suppress(UnreadableReply):
        return parse_call(reply, actions)
    if labelled := split_at_label(reply, "(?:(?:final|next)[ _])?action", actions):
        return labelled[1]()
    text = answer_text(reply)
    lines = [line for line in text.split("\n") if _is_call(line)]
    if len({without_fence(line) for line in lines}) > 1:
        raise UnreadableReply(_SEVERAL)
    if not lines:
        return parse_call(text, actions)
    before, _, after = f"\n{text}\n".rpartition(f"\n{lines[0]}\n")
    return _meant(parse_call(lines[0], actions), before, after)


def split_at_label(reply: str, label: str, actions: Sequence[ActionSpec]) -> tuple[str, Callable[[], Action]] | None:
    """What a reply says before its last `label:`, and a function that reads the call after it. None without a label.

    `label` is a pattern. The function raises UnreadableReply.
    """
    reading = read_reply(reply)
    text = reading.text
    if not (found := labels(text, label)):
        return None
    *earlier, last = found

    def read() -> Action:
        check_size(reply)
        action, after = _leading_call(text[last.end() :], actions)
        if not declines(action.name):
            ran_on = earlier and earlier[0].start() < (reading.aside_from or 0) <= last.start()
            if ran_on or any(_DECLINES.match(text, each.end()) for each in earlier):
                raise UnreadableReply(_SEVERAL)
        return _meant(action, text[: last.start()], after)

    return text[: last.start()], read


def declines(call: str) -> bool:
    """Whether a call, or its name, stops short of the task."""
    return _DECLINES.match(answer_text(call)) is not None


def mentions(reply: str, action: Action) -> bool:
    """Whether a call by the action's name stands anywhere in the reply."""
    return re.search(rf"(?<![\w-]){re.escape(action.name)}\W{{0,3}}\(", _plain(reply)) is not None


def _meant(action: Action, before: str, after: str) -> Action:
    if not declines(action.name):
        check_meant(before, after)
    return action


def _leading_call(text: str, actions: Sequence[ActionSpec]) -> tuple[Action, str]:
    """The call that opens `text`, which may span lines, and the prose that follows it."""
    lines = without_fence(text).split("\n", _MAX_CALL_LINES)
    # Only a few ends are tried, so that the time stays linear.
    closed = (line.rstrip(f"`* \t\r{_FULL_STOPS}").endswith((")", "）")) for line in lines)
    ends = [end for end, is_closed in enumerate(closed, start=1) if end == 1 or is_closed]
    for end in ends[:8]:
        try:
            action = _parse("\n".join(lines[:end]), actions)
        except UnreadableReply:
            continue
        rest = lines[end:]
        if any(_is_call(line) and without_fence(line) != without_fence(lines[0]) for line in rest):
            raise UnreadableReply(_SEVERAL)
        return action, "\n".join(line for line in rest if not _is_call(line))
    return _parse(text, actions), ""


def parse_call(text: str, actions: Sequence[ActionSpec]) -> Action:
    """`text` is one call of one of `actions`, whose name may differ in case and in `_` for `-`.

    Thinking, tags and brackets around it are no part of it. Where several of `actions` share the name, the first that
    fits is taken. Raises UnreadableReply.
    """
    check_size(text)
    with suppress(UnreadableReply):
        return _parse(text, actions)
    return _parse(answer_text(text), actions)


def _unwrapped(text: str) -> str:
    text = without_fence(text)
    for _ in range(4):
        if not text.startswith(_OPENINGS):
            break
        opening = next(mark for mark in _OPENINGS if text.startswith(mark))
        inner = text.rstrip(_FULL_STOPS)
        if not inner.endswith(_BRACKETS[opening]):
            break
        text = without_fence(inner[len(opening) : -1])
    return text


def _parse(text: str, actions: Sequence[ActionSpec]) -> Action:
    call = _CALL.fullmatch(_unwrapped(text))
    if call is None:
        raise UnreadableReply(f"{text.strip()[:80]!r} is not a call such as tap(12)")
    name = _plain(call["name"])
    specs = [spec for spec in actions if _plain_name(spec.name) == name]
    if not specs:
        raise UnreadableReply(f"{call['name'][:60]} is not an offered action")
    written = (call["arguments"] or "").strip()
    for spec in specs:
        if (arguments := _arguments(written, spec.parameters)) is not None:
            return Action(spec.name, *arguments)
        # Models like to give a reason. Counting that as a mistake would hide a refusal.
        if spec.name in TERMINAL_ACTIONS and (not written or _arguments(written, ("reason",)) is not None):
            return Action(spec.name)
    raise UnreadableReply(f"{text.strip()[:80]!r} does not have the form {specs[0].signature}")


def _is_call(line: str) -> bool:
    call = _CALL.fullmatch(without_fence(line))
    return call is not None and call["arguments"] is not None


def _plain(name: str) -> str:
    return _DASH.sub("-", unicodedata.normalize("NFKC", name).lower().replace("\\", ""))


_plain_name = lru_cache(maxsize=256)(_plain)


def _arguments(text: str, parameters: Sequence[str]) -> list[str | int] | None:
    """In the order of `parameters`, or None if they do not fit."""
    names = [*map(_plain_name, parameters)]
    named: dict[str, str | int] = {}
    unnamed: list[str | int] = []
    for left in range(len(names), 0, -1):
        name, text = _keyword(text, names)
        argument = _argument(text, last=left == 1)
        if argument is None or name in named:
            return None
        value, text = argument
        if name is None:
            unnamed.append(value)
        else:
            named[name] = value
    return None if text else [named[name] if name in named else unnamed.pop(0) for name in names]


def _keyword(text: str, names: Sequence[str]) -> tuple[str | None, str]:
    """The parameter that `text` opens by naming, and the rest. A made-up name, as in `tag=3`, is dropped."""
    if keyword := _KEYWORD.match(text):
        name, rest = _plain(keyword["name"]), text[keyword.end() :]
        # UI-TARS's first action space says start_box where the later ones say start_point.
        if (name := name.replace("-box", "-point")) in names:
            return name, rest
        if keyword["sign"] in "=＝" and (rest[:1] in QUOTES or name in ("tag", "index", "id")):
            return None, rest
    return None, text


def _argument(text: str, *, last: bool) -> tuple[str | int, str] | None:
    """The value that opens `text`, and what follows its comma. Without quotes, the last one takes all the rest."""
    if text[:1] in QUOTES:
        quoted = (_QUOTED_LAST if last else _QUOTED)[text[0]].match(text)
        return (unescape(quoted[1]), text[quoted.end() :]) if quoted else None
    if not last and (point := _POINT.match(text)):
        return point[1], text[point.end() :]
    bare, rest, *_ = (text.removesuffix(","), "") if last else (*re.split(_COMMA, text, maxsplit=1), "")
    bare = bare.strip()
    if not bare or not _stays_inside(bare):
        return None
    return int(bare) if _INTEGER.fullmatch(bare) else bare.replace("\\n", "\n"), rest.lstrip()


def _stays_inside(bare: str) -> bool:
    """False for the middle of two calls, `1) tap(2`, and for a call cut short. A smiley or `1)` may close twice."""
    depth = 0
    for bracket in _BRACKET.finditer(bare):
        opens = bracket[0] in "(（"
        is_smiley = not opens and bare[bracket.start() - 1] in ":;=-)0123456789"
        if (opens and depth < 0) or (not opens and depth <= 0 and not is_smiley):
            return False
        depth += 1 if opens else -1
    return depth <= 0
