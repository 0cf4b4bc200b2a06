"""The base of an app's screens, and the pieces that several of them show."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import ClassVar, TypeVar

from ghostei_virtual import ui
from ghostei_virtual.apps.dates import short_date
from ghostei_virtual.apps.rows import as_int, as_time
from ghostei_virtual.apps.stand_ins.parts.forms import Field, Form
from ghostei_virtual.apps.stand_ins.parts.store import R, Record, Store
from ghostei_virtual.system.intent import Extra, Intent
from ghostei_virtual.ui import theme

T = TypeVar("T")

OWNER = "Sam Rivera"
OWNER_EMAIL = "sam@mail.example"


@dataclass(frozen=True)
class Account(Record):
    """There is none while the app is signed out."""

    email: str


@dataclass(frozen=True, slots=True)
class Contents:
    """The kinds of record that an app keeps, and what its first launch puts there."""

    kinds: tuple[type[Record], ...] = ()
    fill: Callable[[Store], object] | None = None


class Screen(ui.Activity):
    contents: ClassVar[Contents] = Contents()

    def __init_subclass__(cls) -> None:
        cls.name = f".{cls.__name__}"

    def on_create(self) -> None:
        self.scroll = ui.ScrollState()
        if self.contents.fill and self.store.create((Account, *self.contents.kinds)):
            self.store.add(Account(OWNER_EMAIL))
            self.contents.fill(self.store)

    @property
    def store(self) -> Store:
        return Store(self.system, self.package)

    @property
    def accent(self) -> int:
        return self.app.icon.background

    def subject(self, kind: type[R]) -> R | None:
        """The record that the extra `id` names."""
        return self.store.get(kind, as_int(self.extra("id")))

    def date(self, time_ms: int) -> str:
        return short_date(as_time(time_ms), self.system.clock.local())

    def open_for_result(self, activity: type[ui.Activity], **extras: Extra) -> None:
        """Open another screen of the app, whose result comes to `on_result`."""
        self.start(Intent(component=self.app.component(activity), extras=extras), request=activity.name)

    def ask(self, title: str, label: str, on_done: Callable[..., object], *fields: Field) -> None:
        """A dialog with a form. `on_done` gets each field's text, once all are in order."""
        form = Form(*fields)

        def submit() -> None:
            if form.check():
                self.focus_on(None)
                on_done(*form.values)
            else:
                self.show(dialog)

        def dialog() -> ui.Popup:
            actions = [ui.Action("Cancel", partial(self.focus_on, None)), ui.Action(label, submit)]
            return ui.dialog(title, ui.Column(form.widgets(self), gap=4), actions)

        self.show(dialog)
        self.focus_on(form.inputs[0])

    def choose(self, title: str, actions: Sequence[ui.Action]) -> None:
        """A bottom sheet of choices."""
        scroll = ui.ScrollState()

        def row(action: ui.Action) -> ui.Widget:
            item = ui.list_item(action.label, leading=ui.Icon(action.icon), on_tap=action.on_tap)
            item.dismisses = True
            return item

        def sheet() -> ui.Popup:
            choices = ui.list_of(scroll, actions, row, id="choices")
            choices.max_height = 620
            return ui.bottom_sheet([ui.Text(title, theme.TITLE, margin=(16, 0, 16, 8), max_lines=2), choices])

        self.show(sheet)

    def page(
        self, title: str, children: Sequence[ui.Widget | None], *buttons: ui.Action, actions: Sequence[ui.Action] = ()
    ) -> ui.Widget:
        """A column that scrolls, with `actions` in its top bar and `buttons` below it."""
        body = ui.scroll_view(self.scroll, children, pad=(16, 4, 16, 16), gap=10)
        return ui.scaffold(ui.app_bar(self, title, actions=actions), body, bottom=self.buttons(*buttons))

    def buttons(self, *actions: ui.Action) -> ui.Widget | None:
        """Side by side, the main one last."""
        row = [ui.button(each, "filled" if each is actions[-1] else "tonal", color=self.accent) for each in actions]
        return ui.grid_rows(row, len(row), gap=12, pad=(16, 10))[0] if row else None

    def chips(self, labels: Sequence[str], chosen: str, on_choice: Callable[[str], object]) -> ui.Widget:
        def chip(label: str) -> ui.Widget:
            return ui.chip(ui.Action(label, partial(on_choice, label)), selected=label == chosen, color=self.accent)

        return ui.Row([chip(label) for label in labels], gap=8, pad=(16, 6))

    def listing(self, items: Sequence[T], row: Callable[[T], ui.Widget], if_empty: str) -> ui.Widget:
        rows = ui.list_of(self.scroll, items, row, id="list", end_space=88)
        body = rows if items else ui.empty_state(self.app.icon.glyph, if_empty)
        body.weight = 1
        return body

    def missing(self) -> ui.Widget:
        return ui.scaffold(ui.app_bar(self, self.app.label), ui.empty_state("search_off", "This no longer exists"))


def facts(*pairs: tuple[str, str]) -> ui.Widget:
    """A card of labels with their values. A pair without a value is left out."""
    rows = [
        ui.Row([ui.Text(label, color=theme.MUTED), ui.Text(value, theme.SUBTITLE, weight=1, align=ui.RIGHT)], gap=16)
        for label, value in pairs
        if value
    ]
    return ui.Column(rows, gap=10, pad=16, radius=16, background=theme.SURFACE_CONTAINER)


def entry(action: ui.Action, detail: str = "") -> ui.Widget:
    """A row of a page that leads to an action."""
    item = ui.list_item(action.label, detail, leading=ui.Icon(action.icon), on_tap=action.on_tap)
    item.pad, item.min_height = (4, 0), 44
    return item
