"""An app's first screen, with its tabs and its account."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from ghostei_virtual import ui
from ghostei_virtual.apps.stand_ins.parts.forms import EMAIL, Field, Form
from ghostei_virtual.apps.stand_ins.parts.screens import Account, Screen
from ghostei_virtual.apps.stand_ins.parts.store import R, Record
from ghostei_virtual.ui import theme


class HomeScreen(Screen):
    """Shows the open tab, or while the app is signed out, a form that takes any address and password."""

    tabs: ClassVar[dict[str, str]]
    """Each one's icon, by its label."""
    navigation_color = theme.SURFACE_CONTAINER

    def on_create(self) -> None:
        super().on_create()
        self.query = ui.Editable()
        self.credentials = _credentials()
        self.turn_to(next(iter(self.tabs)))

    def turn_to(self, tab: str) -> None:
        self.tab = tab
        self.query.set("")
        self.scroll.reset()
        self.focus_on(None)

    def on_back(self) -> None:
        if self.tab == (first := next(iter(self.tabs))):
            self.finish()
        else:
            self.turn_to(first)

    @abstractmethod
    def body(self) -> ui.Widget:
        """The open tab."""

    def bar(self) -> ui.Widget:
        return ui.app_bar(self, self.app.label, up=False, actions=[self.account_action()])

    def main_action(self) -> ui.Action | None:
        """What the floating button does."""
        return None

    def search_bar(self, hint: str) -> ui.Widget:
        return ui.search_bar(self.query, hint, on_change=self.scroll.reset)

    def account_action(self) -> ui.Action:
        return ui.Action("Account", self._show_account, "account_circle", "account")

    def build(self) -> ui.Widget:
        if not self.store.all(Account):
            form = [ui.Text(f"Sign in to {self.app.label}", theme.HEADLINE), *self.credentials.widgets(self)]
            return self.page("", form, ui.Action("Sign in", self._sign_in, id="sign_in"))
        tabs = [ui.Action(label, partial(self.turn_to, label), icon) for label, icon in self.tabs.items()]
        navigation = ui.bottom_navigation(tabs, list(self.tabs).index(self.tab), color=ui.tint(self.accent))
        action = self.main_action()
        fab = ui.fab(action, extended=True, color=self.accent, ink=theme.WHITE) if action else None
        if fab and self.session.snackbar:
            fab.margin = (16, 16, 16, 72)
        return ui.scaffold(self.bar(), self.body(), bottom=navigation, fab=fab)

    def _show_account(self) -> None:
        accounts = self.store.all(Account)
        sign_out = partial(self.store.remove, *accounts)
        actions = [
            ui.Action("Sign in to another account", sign_out, "login"),
            ui.Action("Sign out", sign_out, "logout"),
        ]
        self.choose(f"Signed in as {accounts[0].email}", actions)

    def _sign_in(self) -> None:
        if self.credentials.check():
            email = self.credentials.values[0]
            self.store.add(Account(email))
            self.credentials = _credentials()
            self.turn_to(self.tab)
            self.snackbar(f"Signed in as {email}")


def _credentials() -> Form:
    return Form(Field("Email", rule=EMAIL), Field("Password", kind="password"))


class ListScreen(HomeScreen):
    """One whose rows are selected by a long press, or by a tap on their picture."""

    def turn_to(self, tab: str) -> None:
        super().turn_to(tab)
        self.selected: set[int] = set()

    def on_back(self) -> None:
        if self.selected:
            self.selected.clear()
        else:
            super().on_back()

    def chosen(self, shown: Sequence[R]) -> list[R]:
        return [record for record in shown if record.id in self.selected]

    def select(self, records: Sequence[Record]) -> None:
        self.selected.update(record.id for record in records)

    def selection_bar(self, shown: Sequence[Record], actions: Sequence[ui.Action]) -> ui.Widget:
        cancel = ui.Action("Clear selection", self.selected.clear, "close")
        everything = ui.Action("Select all", partial(self.select, shown), "select_all")
        title = ui.Text(f"{len(self.chosen(shown))} selected", theme.SUBTITLE, max_lines=1)
        return ui.app_bar(self, title, leading=cancel, actions=[*actions, everything])

    def selector(self, record: Record, name: str, picture: ui.Widget) -> ui.Widget:
        checked = record.id in self.selected
        if checked:
            picture = ui.Icon("check", theme.WHITE, width=40, height=40, radius=20, background=self.accent)
        picture.desc, picture.checked, picture.on_tap = f"Select {name}", checked, partial(self._toggle, record)
        return picture

    def selectable(self, record: Record, row: ui.Widget, on_open: ui.Handler) -> ui.Widget:
        row.on_long_press = partial(self._toggle, record)
        row.on_tap = row.on_long_press if self.selected else on_open
        row.background = ui.tint(self.accent) if record.id in self.selected else None
        return row

    def _toggle(self, record: Record) -> None:
        self.selected ^= {record.id}
