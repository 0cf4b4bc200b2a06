"""Read a call such as `tap(12)` as models write it. Nothing is evaluated."""

import re
from collections.abc import Sequence

from ghostei_engine.agents.reply_text import (
    UnreadableReply,
    check_size,
    split_at_label,
    unescape,
    without_fence,
    without_thinking,
)
from ghostei_farm.apps import SHORTCUTS
from ghostei_farm.control.actions import POINT_ACTIONS, TERMINAL_ACTIONS, Action, ActionSpec, offered_actions

EVERY_ACTION = (*offered_actions(sorted(SHORTCUTS)), *POINT_ACTIONS)

_MAX_CALL_LINES = 200
_CALL = re.compile(r"(?P<name>[A-Za-z][\w-]*+)\s*+(?:\((?P<arguments>.*)\))?[.;]?", re.DOTALL)
_KEYWORD = re.compile(r"(?P<name>[A-Za-z][\w-]*+)\s*+(?P<sign>[=:])\s*+")
_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,17}")
_QUOTES = {'"': '"', "'": "'", "“": "”", "‘": "’"}


def _quoted(ends_it: str) -> dict[str, re.Pattern[str]]:
    """A quote closes its string only before `ends_it`, so that `'It's 5'` is one argument."""
    return {
        opening: re.compile(
            rf"{opening}((?:[^{closing}\\]++|\\.|{closing}(?!\s*+(?:{ends_it}|\)|\Z)))*+){closing}\s*+(?:,\s*+|\Z)",
            re.DOTALL,
        )
        for opening, closing in _QUOTES.items()
    }


_QUOTED = _quoted(",")
_QUOTED_LAST = _quoted(r""",\s*+(?:["']|\w++\s*+=|\Z)""")


def parse_action(reply: str, actions: Sequence[ActionSpec] = EVERY_ACTION) -> Action:
    """The one call in a reply: all of it, what follows its last `Action:` label, or its only line that is a call.

    A call that is only mentioned in a sentence or in thinking is not an action. Raises UnreadableReply.
    """
    try:
        return parse_call(reply, actions)
    except UnreadableReply:
        check_size(reply)
    text = without_thinking(reply)
    if parts := split_at_label(text, "(?:(?:final|next)[ _])?action"):
        return parse_leading_call(parts[1], actions)
    lines = [line for line in text.splitlines() if _is_call(line)]
    if len({without_fence(line) for line in lines}) > 1:
        raise UnreadableReply("the reply holds several calls, and a step takes one")
    return parse_call(lines[0] if lines else text, actions)


def parse_leading_call(text: str, actions: Sequence[ActionSpec]) -> Action:
    """The call that opens `text`. It may span lines, and lines of prose may follow it."""
    check_size(text)
    lines = without_fence(text).split("\n", _MAX_CALL_LINES)
    # Only a few ends are tried, so that the time stays linear.
    ends = [end for end, line in enumerate(lines, start=1) if end == 1 or line.rstrip("`*.; \t\r").endswith(")")]
    for end in ends[:8]:
        try:
            action = parse_call("\n".join(lines[:end]), actions)
        except UnreadableReply:
            continue
        if any(_is_call(line) for line in lines[end:]):
            raise UnreadableReply("the reply holds several calls, and a step takes one")
        return action
    return parse_call(text, actions)


def parse_call(text: str, actions: Sequence[ActionSpec]) -> Action:
    """`text` is one call of one of `actions`, whose name may differ in case and in `_` for `-`.

    Where several of `actions` share the name, the first that fits is taken. Raises UnreadableReply.
    """
    check_size(text)
    call = _CALL.fullmatch(without_fence(text))
    if call is None:
        raise UnreadableReply(f"{text.strip()[:80]!r} is not a call such as tap(12)")
    name = _plain(call["name"])
    specs = [spec for spec in actions if _plain(spec.name) == name]
    if not specs:
        raise UnreadableReply(f"{call['name'][:60]} is not an offered action")
    written = (call["arguments"] or "").strip()
    for spec in specs:
        if (arguments := _arguments(written, spec.parameters)) is not None:
            return Action(spec.name, *arguments)
        # Models like to give a reason. Counting that as a mistake would hide a refusal.
        if spec.name in TERMINAL_ACTIONS and _arguments(written, ("reason",)) is not None:
            return Action(spec.name)
    raise UnreadableReply(f"{text.strip()[:80]!r} does not have the form {specs[0].signature}")


def _is_call(line: str) -> bool:
    call = _CALL.fullmatch(without_fence(line))
    return call is not None and call["arguments"] is not None


def _plain(name: str) -> str:
    return name.lower().replace("_", "-")


def _arguments(text: str, parameters: Sequence[str]) -> list[str | int] | None:
    """In the order of `parameters`, or None if they do not fit."""
    names = [_plain(parameter) for parameter in parameters]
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
        if name in names:
            return name, rest
        if keyword["sign"] == "=" and (rest[:1] in _QUOTES or name in ("tag", "index", "id")):
            return None, rest
    return None, text


def _argument(text: str, *, last: bool) -> tuple[str | int, str] | None:
    """The value that opens `text`, and what follows its comma. Without quotes, the last one takes all the rest."""
    if text[:1] in _QUOTES:
        quoted = (_QUOTED_LAST if last else _QUOTED)[text[0]].match(text)
        return (unescape(quoted[1]), text[quoted.end() :]) if quoted else None
    bare, _, rest = (text.removesuffix(","), "", "") if last else text.partition(",")
    bare = bare.strip()
    if not bare or not _stays_inside(bare):
        return None
    return int(bare) if _INTEGER.fullmatch(bare) else bare.replace("\\n", "\n"), rest.lstrip()


def _stays_inside(bare: str) -> bool:
    """False for the middle of two calls, `1) tap(2`, and for a call that was cut short. A smiley may close twice."""
    depth = 0
    for bracket in re.findall(r"[()]", bare):
        if bracket == "(" and depth < 0:
            return False
        depth += 1 if bracket == "(" else -1
    return depth <= 0
