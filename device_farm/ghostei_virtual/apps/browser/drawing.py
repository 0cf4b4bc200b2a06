"""Shows a page, with the classes that Chrome gives to web content in the UI tree."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import ClassVar
from urllib.parse import urlencode

from ghostei_virtual import ui
from ghostei_virtual.apps.browser.address import Address
from ghostei_virtual.apps.browser.page import (
    Banner,
    Block,
    Brand,
    Buttons,
    Field,
    Figure,
    Form,
    Heading,
    Link,
    Page,
    Paragraph,
    SearchBox,
    Submit,
)
from ghostei_virtual.apps.searching import tidy
from ghostei_virtual.ui import theme

_LINK = 0x1A4FB5
_VIEW = "android.view.View"


@dataclass(slots=True, eq=False)
class _WebView(ui.ListView):
    default_class: ClassVar[str] = "android.webkit.WebView"
    shares_focus: ClassVar[bool] = True

    title: str = field(kw_only=True)

    def node_text(self) -> str:
        return self.title


class PageView:
    """One visit to a page: how far it is scrolled and what its fields hold."""

    def __init__(self, address: Address, page: Page, go: Callable[[Address, bytes | None], None]) -> None:
        """`go` is given an address, and the body if it is to be posted to."""
        self._go = go
        self.show(address, page)

    def show(self, address: Address, page: Page) -> None:
        self.address = address
        self.page = page
        self.scroll = ui.ScrollState()
        forms = [block for block in page.blocks if isinstance(block, Form)]
        blocks = [*page.blocks, *(each for form in forms for each in form.fields)]
        self.fields = {block: ui.Editable(block.value) for block in blocks if isinstance(block, SearchBox | Field)}

    def go(self, address: Address) -> None:
        self._go(address, None)

    def build(self) -> ui.Widget:
        blocks = self.page.blocks
        return _WebView(
            self.scroll, len(blocks), lambda at: self._block(blocks[at]), end_space=24, title=self.page.title
        )

    def _block(self, block: Block, form: Form | None = None) -> ui.Widget:
        brand = self.page.brand
        match block:
            case Banner(home):
                return ui.Reused(_banner, (brand,), cls=_VIEW, on_tap=partial(self.go, home))
            case SearchBox():
                return self._search_box(block)
            case Form(blocks=blocks):
                # One row of the list, so that a field keeps the focus when it is scrolled out of view.
                return ui.Column([self._block(each, block) for each in blocks])
            case Field():
                return self._field(block, form)
            case Submit(label):
                button = ui.button(ui.Action(label, partial(self._submit, form)), color=brand.color)
                button.margin, button.radius = (16, 16, 16, 4), 8
                return button
            case Link(title, detail, target, icon):
                return ui.Reused(_link, (title, detail, icon, brand.color), cls=_VIEW, on_tap=partial(self.go, target))
            case Buttons(targets):
                actions = [ui.Action(label, partial(self.go, target)) for label, target in targets]
                return ui.Row([ui.button(action, "tonal", color=brand.color) for action in actions], gap=8, pad=(16, 8))
            case Figure(icon, description):
                picture = ui.Icon(icon, brand.color, 96, cls="Image", desc=description, height=190, margin=(16, 8))
                picture.radius, picture.background = 12, ui.tint(brand.color)
                return picture
            case Heading(text, minor):
                return ui.Text(text, theme.font(17 if minor else 22, "Bold"), margin=(16, 14, 16, 6), max_lines=5)
            case Paragraph(text):
                return ui.Text(text, color=theme.MUTED, margin=(16, 6))

    def _field(self, block: Field, form: Form | None) -> ui.Widget:
        if block.type == "hidden":
            return ui.Widget()
        entry = ui.EditText(self.fields[block], block.label, id=f"={block.id}", hint_color=None, action="go")
        entry.kind, entry.on_submit = "password" if block.type == "password" else "text", partial(self._submit, form)
        entry.height, entry.pad, entry.radius, entry.outline = 48, (12, 0), 8, theme.OUTLINE
        # The field's hint names it in the UI tree, so that the name leads to the field alone.
        label = ui.Text(block.label, theme.LABEL, listed=False, max_lines=3)
        return ui.Column([label, entry], gap=6, margin=(16, 8))

    def _submit(self, form: Form | None) -> None:
        if form is None:
            return
        values = urlencode([(each.name, self.fields[each].text) for each in form.fields if each.name])
        if form.posts:
            self._go(form.target, values.encode())
        else:
            self.go(form.target.at(f"{re.split('[?#]', form.target.rest)[0]}?{values}"))

    def _search_box(self, box: SearchBox) -> ui.Widget:
        value = self.fields[box]

        def submit() -> None:
            if words := tidy(value.text):
                self.go(box.target.plus(words))

        entry = ui.EditText(value, box.hint, id="=search", action="search", on_submit=submit, weight=1, height=48)
        button = ui.icon_button(ui.Action("Search", submit, "search"), self.page.brand.color)
        return ui.Row([entry, button], margin=(16, 12, 16, 4), pad=(18, 0, 2, 0), radius=24, outline=theme.OUTLINE)


def _banner(brand: Brand) -> ui.Widget:
    name = ui.Text(brand.name, theme.font(20, "Bold"), theme.WHITE, max_lines=1)
    return ui.Row(
        [ui.Icon(brand.icon, theme.WHITE, 28), name],
        width=ui.FILL,
        height=56,
        gap=10,
        pad=(16, 0),
        background=brand.color,
    )


def _link(title: str, detail: str, icon: str, color: int) -> ui.Widget:
    picture = ui.Icon(icon, color, 36, width=72, height=72, radius=10, background=ui.tint(color)) if icon else None
    lines = [
        ui.Text(title, theme.font(17, "Medium"), theme.ON_SURFACE if icon else _LINK, max_lines=2),
        ui.Text(detail, theme.BODY_SMALL, theme.MUTED, max_lines=2) if detail else None,
    ]
    return ui.Row([picture, ui.Column(lines, weight=1, gap=3)], gap=14, pad=(16, 8 if icon else 12))
