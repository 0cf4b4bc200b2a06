"""UI Automator's selectors, on the tree of an observation."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any
from xml.etree import ElementTree

from ghostei_farm.screen import Bounds, Tree

_TEXTS = {
    "text": "text",
    "description": "content-desc",
    "className": "class",
    "packageName": "package",
    "resourceId": "resource-id",
}
_STATES = {
    **{name: name for name in ("checkable", "checked", "clickable", "enabled", "focusable", "focused")},
    "scrollable": "scrollable",
    "selected": "selected",
    "longClickable": "long-clickable",
}
_FIELD = re.compile(rf"({'|'.join(_TEXTS)})(Contains|StartsWith|Matches|)")
_STRUCTURE = ("mask", "instance", "childOrSibling", "childOrSiblingSelector")

Selector = Mapping[str, Any]


@dataclass(slots=True, eq=False)
class Node:
    attributes: dict[str, str]
    parent: "Node | None"
    children: list["Node"] = field(default_factory=list)
    tag: int = -1
    bounds: Bounds = Bounds(0, 0, 0, 0)  # noqa: RUF009 - a tuple

    def descendants(self) -> Iterator["Node"]:
        for child in self.children:
            yield child
            yield from child.descendants()

    def info(self) -> dict[str, object]:
        """As `objInfo` gives it."""
        get, bounds = self.attributes.get, self.bounds._asdict()
        return {
            "bounds": bounds,
            "visibleBounds": bounds,
            "childCount": len(self.children),
            "className": get("class"),
            "contentDescription": get("content-desc") or None,
            "packageName": get("package"),
            "resourceName": get("resource-id") or None,
            "text": get("text", ""),
            **{name: get(attribute) == "true" for name, attribute in _STATES.items()},
        }


def select(tree: Tree, selector: Selector) -> list[Node]:
    """In the order of the dump. Raises ValueError for a field that UI Automator does not have."""
    found = _among(_root(tree).descendants(), selector)
    for relation, inner in zip(selector["childOrSibling"], selector["childOrSiblingSelector"], strict=True):
        scopes = (node if relation == "child" else node.parent for node in found)
        found = _among(iter(dict.fromkeys(node for scope in scopes if scope for node in scope.descendants())), inner)
    return found


def _among(nodes: Iterator[Node], selector: Selector) -> list[Node]:
    wanted = [(name, value) for name, value in selector.items() if name not in _STRUCTURE]
    found = [node for node in nodes if node.tag >= 0 and all(_fits(node, name, value) for name, value in wanted)]
    return found[selector["instance"] :][:1] if "instance" in selector else found


def _fits(node: Node, name: str, wanted: Any) -> bool:
    if name in _STATES or name == "index":
        return node.attributes.get(_STATES.get(name, name)) == str(wanted).lower()
    if (parts := _FIELD.fullmatch(name)) is None:
        raise ValueError(f"no selector has the field {name}")
    value = node.attributes.get(_TEXTS[parts[1]], "")
    match parts[2]:
        case "Contains":
            return bool(wanted.lower() in value.lower())
        case "StartsWith":
            return value.lower().startswith(wanted.lower())
        case "Matches":
            return re.fullmatch(wanted, value, re.DOTALL) is not None
    return bool(value == wanted)


@lru_cache(maxsize=256)
def _root(tree: Tree) -> Node:
    elements = iter(tree.elements)

    def built(source: ElementTree.Element, parent: Node | None) -> Node:
        node = Node(source.attrib, parent)
        node.children = [built(child, node) for child in source]
        # Tags count the nodes that have bounds, children first.
        if source.tag == "node" and source.get("bounds") and (element := next(elements, None)):
            node.tag, node.bounds = element.tag, element.bounds
        return node

    return built(ElementTree.fromstring(tree.xml), None)
