"""Browser, under Chrome's names. Pages are made on the phone by `sites/`, but for those of a reversed port."""

from functools import partial

from ghostei_virtual import ui
from ghostei_virtual.apps.browser import history, sites
from ghostei_virtual.apps.browser.added_pages import with_additions
from ghostei_virtual.apps.browser.address import Address, parse, web_search
from ghostei_virtual.apps.browser.drawing import PageView
from ghostei_virtual.apps.browser.fetching import fetch
from ghostei_virtual.apps.browser.markup import PLAIN
from ghostei_virtual.apps.browser.page import Page
from ghostei_virtual.apps.browser.start_page import BLUE, HINT, start_page
from ghostei_virtual.apps.first_run import BrowserFirstRun
from ghostei_virtual.apps.searching import matching, suggestion, tidy
from ghostei_virtual.system.intent import Intent
from ghostei_virtual.ui import theme

MAX_BACK_PAGES = 50


class BrowserActivity(ui.Activity):
    """One tab. As in Chrome, each VIEW intent opens another."""

    name = "com.google.android.apps.chrome.Main"
    filters = (ui.IntentFilter(ui.ACTION_VIEW, schemes=("http", "https")),)
    background = theme.WHITE

    def on_create(self) -> None:
        self.typed = ui.Editable()
        self.view: PageView | None = None
        """None is the start page."""
        self.behind: list[PageView | None] = []
        self.ahead: list[PageView | None] = []
        if self.intent.data:
            self._enter(self.intent.data)
            self.behind.clear()

    def on_back(self) -> None:
        if self.focus is self.typed:
            self.focus_on(None)
        elif self.behind:
            self._step(self.behind, self.ahead)
        else:
            self.finish()

    def on_result(self, request: str, result: Intent) -> None:
        self._enter(result.data or "")

    def build(self) -> ui.Widget:
        if self.focus is self.typed:
            return ui.scaffold(self._editing_bar(), ui.Column(self._suggestions(), id="omnibox_suggestions_dropdown"))
        return ui.scaffold(self._toolbar(), self.view.build() if self.view else start_page(self._edit, self._go))

    def _toolbar(self) -> ui.Widget:
        text, ink = (str(self.view.address), theme.ON_SURFACE) if self.view else (HINT, theme.MUTED)
        bar = ui.Text(
            text, color=ink, cls="EditText", id="url_bar", on_tap=self._edit, max_lines=1, weight=1, height=44
        )
        icon = "search" if self.view is None else "lock" if self.view.address.local_port is None else "info_outline"
        pill = ui.Row([ui.Icon(icon, size=16, width=40), bar], weight=1, pad=(0, 0, 12, 0))
        pill.radius, pill.background = 22, theme.SURFACE_CONTAINER
        home = ui.icon_button(ui.Action("Home", partial(self._show, None), "home", "home_button"))
        menu = ui.icon_button(ui.Action("More options", self._menu, "more_vert", "menu_button"))
        return ui.Column([ui.Row([home, pill, menu], id="toolbar", height=56, pad=(4, 0)), ui.divider()])

    def _editing_bar(self) -> ui.Widget:
        field = ui.EditText(self.typed, HINT, id="url_bar", action="go", weight=1, height=48)
        field.on_submit = lambda: self._enter(self.typed.text)
        clear = ui.icon_button(ui.Action("Clear input", partial(self.typed.set, ""), "close", "delete_button"))
        pill = ui.Row([ui.Icon("search", width=48), field, clear if self.typed.text else None], id="toolbar")
        pill.margin, pill.radius, pill.background = (8, 4), 24, theme.SURFACE_CONTAINER
        return pill

    def _suggestions(self) -> list[ui.Widget]:
        text, pages = tidy(self.typed.text), history.visited(self.system)
        rows = []
        if text:
            rows.append(
                suggestion("public" if parse(text) else "search", text, "", partial(self._enter, self.typed.text))
            )
            pages = matching(text, pages, lambda page: f"{page[0]} {page[1]}")
        return rows + [suggestion("history", title, str(each), partial(self._go, each)) for title, each in pages[:4]]

    def _menu(self) -> None:
        link = self.view.address.url if self.view else ""
        past = Intent(component=self.app.component(history.HistoryActivity))
        self.show_menu(
            ui.Action(
                "Forward", partial(self._step, self.ahead, self.behind), "arrow_forward", enabled=bool(self.ahead)
            ),
            ui.Action("History", partial(self.start, past, request="history"), "history"),
            ui.Action("Copy link", partial(self.copy, link), "content_copy", enabled=bool(link)),
            ui.Action("Share", partial(self.share, text=link), "share", enabled=bool(link)),
        )

    def _edit(self) -> None:
        self.typed.set("")
        self.focus_on(self.typed)

    def _enter(self, text: str) -> None:
        if tidy(text):
            self._go(parse(text) or web_search(text))

    def _go(self, address: Address, form: bytes | None = None) -> None:
        """The page is blank until it has arrived."""
        view = PageView(address, Page(str(address), PLAIN, ()), self._go)
        if address.local_port is None:
            self._arrived(view, address, None)
        else:
            fetch(self.system.network, address, form, partial(self._arrived, view))
        self._show(view)

    def _arrived(self, view: PageView, address: Address, fetched: Page | None) -> None:
        view.show(address, fetched or with_additions(self.system, address, sites.load(address)))
        history.record(self.system, address, view.page.title)

    def _show(self, view: PageView | None) -> None:
        if view is not self.view:
            self.behind = [*self.behind, self.view][-MAX_BACK_PAGES:]
            self.view, self.ahead = view, []
        self.focus_on(None)

    def _step(self, source: list[PageView | None], other: list[PageView | None]) -> None:
        other.append(self.view)
        self.view = source.pop()
        self.focus_on(None)


BROWSER = ui.App(
    "com.android.chrome",
    "Browser",
    ui.AppIcon("public", BLUE),
    (BrowserActivity, history.HistoryActivity),
    in_dock=True,
    first_run=BrowserFirstRun,
)
