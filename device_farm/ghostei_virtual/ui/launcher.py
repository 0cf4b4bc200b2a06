"""The launcher: home screen, app drawer and recents, which on a Pixel are one activity."""

from collections.abc import Hashable
from functools import partial
from typing import Literal

from ghostei_virtual.render.canvas import Canvas
from ghostei_virtual.render.painters import Color
from ghostei_virtual.ui import theme
from ghostei_virtual.ui.activity import Activity
from ghostei_virtual.ui.app import App, AppIcon
from ghostei_virtual.ui.bars import scaffold, search_bar
from ghostei_virtual.ui.editing import Editable
from ghostei_virtual.ui.items import app_icon, empty_state
from ghostei_virtual.ui.layout import Column, Row, Stack, grid_rows, spacer
from ghostei_virtual.ui.recents import recents
from ghostei_virtual.ui.reuse import Reused
from ghostei_virtual.ui.scrolling import ScrollState, scroll_view
from ghostei_virtual.ui.session import Session
from ghostei_virtual.ui.views import Icon, Text
from ghostei_virtual.ui.wallpaper import wallpaper
from ghostei_virtual.ui.widget import CENTER, FILL, LEFT, TOP_RIGHT, Direction, Widget

Page = Literal["home", "drawer", "recents"]

_COLUMNS = 4
_HOME_ROWS = 5
_BACKGROUNDS = {"home": 0x16275A, "drawer": theme.SURFACE_CONTAINER, "recents": 0xC9D0E6}


class Launcher(Activity):
    name = ".NexusLauncherActivity"

    def on_create(self) -> None:
        self.query = Editable()
        self.scroll = ScrollState()
        self.turn_to("home")

    def on_resume(self) -> None:
        self.turn_to("home")

    def on_back(self) -> None:
        if self.page == "recents" and self.came_from_app:
            self.resume_last_app()
        self.turn_to("home")

    def turn_to(self, page: Page, *, came_from_app: bool = False) -> None:
        self.page = page
        self.came_from_app = came_from_app
        self.card = 0
        self.background = _BACKGROUNDS[page]
        self.query.set("")
        self.scroll.reset()
        self.focus_on(None)

    def resume_last_app(self) -> None:
        if tasks := self.session.recent_tasks():
            self.session.switch_to(tasks[0])

    def draw_background(self, canvas: Canvas) -> None:
        if self.page == "home":
            canvas.group(0, 0, wallpaper())
        else:
            super().draw_background(canvas)

    def build(self) -> Widget:
        if self.page == "recents":
            return recents(self.session, self.card, self._show_card, partial(self.turn_to, "home"))
        return self._home() if self.page == "home" else self._drawer()

    def layout_key(self) -> Hashable | None:
        """Every episode starts on the home screen, which has more widgets than most."""
        if self.page != "home":
            return None
        notified = frozenset(each.package for each in self.session.state.notifications)
        packages = self.system.packages
        return self.system.clock.local().date(), packages.removed, packages.disabled, notified

    def _show_card(self, index: int) -> None:
        self.card = index

    def _home(self) -> Widget:
        apps, now = self.session.launchable_apps(), self.system.clock.local()
        date = f"{now:%a, %b} {now.day}"
        icons = [self._icon(app, theme.WHITE) for app in apps[: _COLUMNS * _HOME_ROWS]]
        dock = [self._icon(app, None) for app in apps if app.in_dock]
        search = Row(
            [Icon("search", theme.PRIMARY), Text("Search apps", color=theme.MUTED, listed=False)],
            id="search_container_hotseat",
            desc="Search apps",
            on_tap=partial(_search, self.session),
            height=52,
            gap=12,
            pad=(18, 0),
            margin=(16, 16, 16, 20),
            radius=26,
            background=theme.SURFACE,
        )
        children = [
            Text(date, theme.TITLE, theme.WHITE, id="date", desc=date, margin=(16, 48, 0, 44), gravity=LEFT),
            Column(grid_rows(icons, _COLUMNS), id="workspace", cls="ScrollView"),
            spacer(),
            Row(dock[:_COLUMNS], id="hotseat", cls="android.view.ViewGroup", align=CENTER),
            search,
        ]
        on_swipe = partial(_swipe_home, self.session)
        return Column(children, id="launcher", cls="FrameLayout", pad=(16, 0), on_swipe=on_swipe)

    def _drawer(self) -> Widget:
        apps = sorted(self.session.launchable_apps(), key=lambda app: app.label.casefold())
        icons = [
            self._icon(app, theme.ON_SURFACE) for app in apps if self.query.text.casefold() in app.label.casefold()
        ]
        grid = scroll_view(self.scroll, grid_rows(icons, _COLUMNS), pad=16)
        grid.id = "apps_list_view"
        screen = scaffold(
            search_bar(self.query, "Search apps", id="input"), grid if icons else empty_state("apps", "No apps found")
        )
        screen.id, screen.on_swipe = "apps_view", self._swipe_drawer
        return screen

    def _icon(self, app: App, ink: Color | None) -> Widget:
        """With no `ink` for its name, it is one of the dock's."""
        session = self.session
        notified = any(each.package == app.package for each in session.state.notifications)
        return Reused(
            _artwork,
            (app.icon, app.label, ink, notified),
            cls="TextView",
            label="" if ink is None else app.label,
            desc=f"Predicted app: {app.label}" if ink is None else app.label,
            on_tap=lambda: session.start(app.launch_intent()),
        )

    def _swipe_drawer(self, direction: Direction) -> None:
        if direction == "down":
            self.turn_to("home")


def _open_drawer(session: Session) -> Launcher:
    launcher = session.top
    assert isinstance(launcher, Launcher)
    launcher.turn_to("drawer")
    return launcher


def _search(session: Session) -> None:
    launcher = _open_drawer(session)
    launcher.focus_on(launcher.query)


def _swipe_home(session: Session, direction: Direction) -> None:
    if direction == "up":
        _open_drawer(session)
    elif direction == "down":
        session.state.shade_open = True


def _artwork(icon: AppIcon, label: str, ink: Color | None, notified: bool) -> Widget:
    dot = Widget(width=15, height=15, radius=8, background=0xF2B8DE, gravity=TOP_RIGHT) if notified else None
    disc = Stack([app_icon(icon, 60), dot])
    if ink is None:
        return Stack([disc], width=94, height=76, align=CENTER)
    return Column([disc, Text(label, theme.BODY_SMALL, ink, max_lines=1)], width=FILL, height=110, gap=7, align=CENTER)


LAUNCHER = App(
    "com.google.android.apps.nexuslauncher", "Launcher", AppIcon("home", theme.PRIMARY), (Launcher,), in_launcher=False
)
