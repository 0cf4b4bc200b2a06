"""Turn a solution's moves into actions, one screen at a time."""

from collections.abc import Generator, Sequence

from ghostei_engine.errors import GhosteiError
from ghostei_farm.apps import ADAPTERS
from ghostei_farm.control.actions import Action
from ghostei_farm.screen import Element, Tree
from ghostei_tasks.solutions import Move, Scroll, Target

WAIT = Action("no-op")
_MAX_SWIPES = 10
_Walk = Generator[Action, Tree, Tree]
"""Yields an action, is sent the screen that followed, and returns the last screen."""


class OffScript(GhosteiError):
    """The screen lacks what a move needs."""


class Walker:
    def __init__(self, moves: Sequence[Move]) -> None:
        self._moves = moves
        self._walk: _Walk | None = None

    def next_action(self, tree: Tree) -> Action | None:
        """None once the moves are made."""
        try:
            if self._walk is None:
                self._walk = _walk(self._moves, tree)
                return next(self._walk)
            return self._walk.send(tree)
        except StopIteration:
            return None


def _walk(moves: Sequence[Move], tree: Tree) -> _Walk:
    for number, move in enumerate(moves, start=1):
        try:
            if move.open:
                tree = yield from _open(move.open, tree)
            elif move.scroll:
                tree = yield from _scroll(move.scroll, tree)
            elif move.wait:
                while not move.wait.find(tree):
                    tree = yield WAIT
            elif move.see:
                _find(move.see, tree)
            else:
                tree = yield _action(move, tree)
        except OffScript as error:
            raise OffScript(f"move {number}: {error}") from None
    return tree


def _action(move: Move, tree: Tree) -> Action:
    if target := move.tap or move.long_tap:
        return Action("tap" if move.tap else "long-tap", _find(target, tree).tag)
    if typing := move.type or move.append:
        field = _find(typing.into, tree, editable=True)
        return Action("replace-text" if move.type else "append-text", field.tag, typing.text)
    if move.swipe:
        return Action("swipe", move.swipe)
    if move.press:
        return Action("enter") if move.press == "enter" else Action("button", move.press.upper())
    assert move.use
    return Action(*move.use)


def _open(app: str, tree: Tree) -> _Walk:
    labels = ADAPTERS[app].labels
    ways_on = iter((Action("button", "HOME"), Action("swipe", "up")))
    while not (icons := [item for item in tree.elements if "launcher" in item.package and item.text in labels]):
        if (action := next(ways_on, None)) is None:
            raise OffScript(f"the launcher has no icon named {labels[0]}")
        tree = yield action
    return (yield Action("tap", icons[0].tag))


def _scroll(scroll: Scroll, tree: Tree) -> _Walk:
    for _ in range(_MAX_SWIPES):
        if scroll.until.find(tree):
            break
        before, tree = tree, (yield Action("swipe", scroll.swipe))
        if tree.xml == before.xml:
            break
    _find(scroll.until, tree)
    return tree


def _find(target: Target, tree: Tree, *, editable: bool = False) -> Element:
    element = target.find(tree, editable=editable)
    if element is None:
        raise OffScript(f"nothing on the screen has {target}; it shows {[text[:40] for text in tree.texts()[:40]]}")
    return element
