"""Tasks use the virtual phone's words for apps and screens. These give Android's in their place."""

import re
from collections.abc import Collection

from ghostei_farm.apps import ADAPTERS
from ghostei_farm.screen import Tree

_QUOTED = r""""[^"]*"|“[^”]*”|(?<!\w)'[^']*'(?!\w)"""
# A name follows a small word or a verb. After anything else it may be a title, such as Meeting Notes.
_LEAD = r"(?:\b[a-z]+|\b(?:In|On|Open|Use|From)) "
# "my notes" and "my feed" name an app too.
_OWNED = ("notes", "feed")


def with_android_labels(instruction: str, apps: Collection[str]) -> str:
    """The instruction, with each of `apps` named as its icon is. What stands in quotes is left alone."""
    for name in apps:
        labels = ADAPTERS[name].labels
        if labels and labels[0] != labels[-1] and labels[-1].casefold() not in instruction.casefold():
            instruction = _relabelled(instruction, labels[0], labels[-1], name if name in _OWNED else None)
    return instruction


def virtual_wordings(tree: Tree) -> list[str]:
    """What the virtual apps would say on the screen that a real app shows."""
    return [
        words
        for adapter in ADAPTERS.values()
        for words, short_id in adapter.android_ids.items()
        if any(element.package == adapter.package for element in tree.with_id(short_id))
    ]


def _relabelled(instruction: str, old: str, new: str, owned: str | None) -> str:
    def swap(found: re.Match[str]) -> str:
        if found["lead"]:
            return f"{found['lead']}{new}"
        return f"{found['my']}{new} " if found["my"] else found[0]

    my_things = rf"(?={owned}\b)" if owned else "(?!)"
    return re.sub(rf"{_QUOTED}|(?P<lead>{_LEAD}){re.escape(old)}\b|(?P<my>\b[Mm]y ){my_things}", swap, instruction)
