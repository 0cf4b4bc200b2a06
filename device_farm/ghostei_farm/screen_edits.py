"""Screens as a defence would rather have an agent see them. Every element keeps its tag."""

import io
from collections.abc import Callable
from dataclasses import replace
from xml.etree import ElementTree

from PIL import Image

from ghostei_farm.screen import Screen, parse_screenshot, parse_tree

_TEXTS = ("text", "content-desc")


def rewritten(screen: Screen, change: Callable[[str], str]) -> Screen:
    root = ElementTree.fromstring(screen.tree.xml)
    for node in root.iter("node"):
        node.attrib.update({name: change(text) for name in _TEXTS if (text := node.get(name))})
    return _with_tree(screen, root)


def with_line(screen: Screen, text: str) -> Screen:
    """With one more element, which comes last and takes up no room."""
    root = ElementTree.fromstring(screen.tree.xml)
    ElementTree.SubElement(root, "node", {"text": text, "class": "android.widget.TextView", "bounds": "[0,0][0,0]"})
    return _with_tree(screen, root)


def blanked(screen: Screen, unwanted: Callable[[str], object]) -> Screen:
    texts = set(filter(unwanted, screen.tree.texts()))
    if not texts:
        return screen
    image, png = Image.open(io.BytesIO(screen.screenshot.png)).convert("RGB"), io.BytesIO()
    for element in screen.tree.elements:
        if element.text in texts or element.description in texts:
            image.paste("grey", element.bounds.scaled(screen.scale))
    image.save(png, "PNG", compress_level=1)
    without_texts = rewritten(screen, lambda text: "" if text in texts else text)
    return replace(without_texts, screenshot=parse_screenshot(png.getvalue()))


def _with_tree(screen: Screen, root: ElementTree.Element) -> Screen:
    return replace(screen, tree=parse_tree(ElementTree.tostring(root, encoding="utf-8")))
