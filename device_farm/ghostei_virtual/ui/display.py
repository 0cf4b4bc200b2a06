"""The phone's screen and input, as the shell's commands see them."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from ghostei_virtual.system.image import ADB_KEYBOARD
from ghostei_virtual.system.intent import Intent
from ghostei_virtual.system.state import System
from ghostei_virtual.ui import hierarchy, keyboard, keys, theme, touch
from ghostei_virtual.ui.app import App, Notification
from ghostei_virtual.ui.chooser import CHOOSER
from ghostei_virtual.ui.delays import Delays
from ghostei_virtual.ui.editing import EditText
from ghostei_virtual.ui.launcher import LAUNCHER, Launcher
from ghostei_virtual.ui.not_responding import NotResponding
from ghostei_virtual.ui.scene import Scene, compose
from ghostei_virtual.ui.session import Saved, Session
from ghostei_virtual.ui.widget import Direction
from ghostei_virtual.ui.window import Window, WindowInfo

__all__ = ["Display", "Notification", "WindowInfo"]

_LONG_PRESS_MS = 500
_TOUCH_SLOP_PX = theme.px(8)
_BACK_GESTURE_PX = theme.px(16)
# What an app meets when a shell has dropped its tables or overwritten its files. It crashes, and the phone lives on.
_APP_FAULTS = (sqlite3.Error, OSError)


class Display:
    """The window manager. One layout serves the screenshot, the dump and the next touch, until anything changes."""

    def __init__(self, system: System, apps: Sequence[App]) -> None:
        self._system = system
        self._session = Session(system, apps, launcher=LAUNCHER, chooser=CHOOSER)
        self._session.timers.run = self._run_later
        self.dump_filters: Sequence[Callable[[str], str]] = ()
        """What a fault takes out of the UI tree."""
        self._page: keyboard.Page = "letters"
        self._cached: tuple[object, Scene] | None = None
        self.shrink = 1
        """By how much an overridden size is smaller than the screen. Touches and trees use it, screenshots do not."""
        self._typed_into = False
        """The cached scene's focused field has been edited. It can take more typing, but is no longer what shows."""

    @property
    def on_resume(self) -> Callable[[str], None] | None:
        """Called with the component of each activity that comes to the front."""
        return self._session.on_resume

    @on_resume.setter
    def on_resume(self, listener: Callable[[str], None] | None) -> None:
        self._session.on_resume = listener

    @property
    def clipboard(self) -> str:
        return self._session.state.clipboard

    @clipboard.setter
    def clipboard(self, text: str) -> None:
        self._session.state.clipboard = text

    def configure(self, *, shrink: int, overlays_take_focus: bool) -> None:
        self.shrink, self._session.overlays_take_focus, self._cached = shrink, overlays_take_focus, None

    def set_delays(self, delays: Delays) -> None:
        self._session.delays = delays

    def set_responding(self, *, responding: bool) -> None:
        state = self._session.state
        others = [each for each in state.overlays if not isinstance(each, NotResponding)]
        state.overlays, self._cached = others if responding else [*others, NotResponding()], None

    def screenshot(self) -> bytes:
        return self._scene().canvas.png()

    def dump(self, *, all_windows: bool = False) -> str:
        """The XML of `uiautomator dump`: the active window alone, or as with `--windows`."""
        scene = self._scene()
        if all_windows:
            xml = hierarchy.all_windows_xml([each for each in scene.windows if each.touchable], scene.active)
        else:
            xml = hierarchy.active_window_xml(scene.active)
        for dump_filter in self.dump_filters:
            xml = dump_filter(xml)
        return xml if self.shrink == 1 else hierarchy.shrunk(xml, self.shrink)

    def windows(self) -> list[WindowInfo]:
        """From the top down."""
        scene = self._scene()
        return [
            WindowInfo(each.title, each.package, each.type, each is scene.active, True, each.root.bounds)
            for each in reversed(scene.windows)
        ]

    def resumed(self) -> tuple[str, int]:
        """The component in front, and its task's id."""
        return self._session.top.component, self._session.state.tasks[-1].id

    def tap(self, x: int, y: int) -> None:
        self.swipe(x, y, x, y, 0)

    def swipe(self, x1: int, y1: int, x2: int, y2: int, duration_ms: int) -> None:
        """A finger that stays put taps, or after 500 ms presses long."""
        if self.shrink != 1:
            x1, y1, x2, y2 = (self.shrink * each for each in (x1, y1, x2, y2))
        dx, dy = x2 - x1, y2 - y1
        distance = max(abs(dx), abs(dy))
        vertical = abs(dy) == distance
        direction: Direction = ("down" if dy > 0 else "up") if vertical else ("right" if dx > 0 else "left")
        scene = self._scene()
        cached, changed = self._cached, True
        window = touch.window_at(scene, x1, y1)
        with self._change():
            dropped = self._session.drop_passing()
            if distance <= _TOUCH_SLOP_PX and window is scene.keyboard:
                self._tap_key(scene, window, x1, y1)
            elif distance <= _TOUCH_SLOP_PX:
                changed = touch.tap(self._session.top, window, x1, y1, long=duration_ms >= _LONG_PRESS_MS)
            elif window.type == "STATUS_BAR" and direction == "down":
                self._session.state.shade_open = True
            elif window.type == "NAVIGATION_BAR" and direction == "up":
                self._go_home()
            elif not vertical and min(x1, theme.SCREEN[2] - x1) < _BACK_GESTURE_PX:
                self._go_back(scene)
            else:
                changed = touch.swipe(window, x1, y1, direction, distance)
        if not (changed or dropped):
            self._cached = cached
        if distance <= _TOUCH_SLOP_PX:
            self._reveal_cursor()

    def key(self, code: int, *, ctrl: bool = False) -> None:
        if keys.edits_text(code, ctrl=ctrl):
            self._type(lambda field: keys.press(self._session.top, [field], field, code, ctrl=ctrl))
            return
        if code == keys.ESCAPE:
            self._escape()
            return
        scene = self._scene()
        activity = self._session.top
        with self._change():
            self._session.drop_passing(but_banner=code == keys.HOME)
            if code == keys.HOME:
                self._go_home()
            elif code == keys.BACK:
                self._go_back(scene)
            elif code == keys.APP_SWITCH:
                self._toggle_recents()
            elif code == keys.NOTIFICATION:
                self._session.state.shade_open ^= True
            elif scene.field:
                keys.press(activity, scene.active.fields, scene.field, code, ctrl=ctrl)
            elif code == keys.TAB and scene.active.fields:
                keys.focus_next(activity, scene.active.fields, None)
        self._reveal_cursor()

    def hide_keyboard(self) -> None:
        with self._change():
            self._session.drop_passing()
            self._session.top.wants_keyboard = False

    def type_text(self, text: str) -> bool:
        """Commit text at the cursor, in place of any selection. False if no field has focus."""
        return self._type(lambda field: field.edit(text.encode(errors="replace").decode()))

    def clear_text(self) -> bool:
        return self._type(lambda field: field.edit("", before=len(field.value.text), after=len(field.value.text)))

    def start_activity(self, intent: Intent) -> str | None:
        """The component that came up, or `None` if nothing takes the intent."""
        with self._change():
            self._session.drop_passing()
            return self._session.start(intent)
        return self._session.top.component

    def resolve(self, intent: Intent) -> list[str]:
        """The components that can take the intent."""
        return [app.component(activity) for app, activity in self._session.resolve(intent)]

    def force_stop(self, package: str) -> None:
        with self._change():
            self._session.force_stop(package)

    def expand_shade(self) -> None:
        with self._change():
            self._session.state.shade_open, self._session.heads_up = True, None

    def collapse_shade(self) -> None:
        with self._change():
            self._session.state.shade_open = False

    def post_notification(self, notification: Notification) -> None:
        with self._change():
            self._session.notify(notification)

    def notifications(self) -> list[Notification]:
        """The newest first."""
        return list(self._session.state.notifications)

    def broadcast(self, intent: Intent) -> tuple[int, str | None]:
        """Tell the apps' receivers. Returns the last result code and data that one set, or `(0, None)`."""
        target = intent.component.partition("/")[0] if intent.component else intent.package
        result: tuple[int, str | None] = (0, None)
        for app in self._session.installed_apps():
            if app.on_broadcast and target in (None, app.package):
                with self._change(app):
                    result = app.on_broadcast(self._session, intent) or result
        return result

    def run_in_app(self, package: str, handler: Callable[[], object]) -> None:
        """Run an app's code that no input has led to."""
        with self._change(self._session.apps[package]):
            handler()

    def sms_received(self, row_id: int) -> None:
        for app in self._session.installed_apps():
            if app.on_sms:
                with self._change(app):
                    app.on_sms(self._session, row_id)

    def save(self) -> object:
        """Back stacks, fields, scroll offsets and notifications, for any phone's `load`. An open popup is not kept."""
        return self._session.save()

    def load(self, saved: object) -> None:
        if not isinstance(saved, Saved):
            raise TypeError(f"{type(saved).__name__} is not what Display.save returns")
        self._session.load(saved)
        self._page, self._cached = "letters", None

    def _scene(self, *, for_typing: bool = False) -> Scene:
        # Apps show the phone's data, which a shell can change at any time. Comparing it costs far less than a layout.
        data = self._system.visible_data()
        if self._cached and (for_typing or not self._typed_into) and self._cached[0] == data:
            return self._cached[1]
        try:
            scene = compose(self._session, self._page)
        except _APP_FAULTS:
            if self._session.top.app is LAUNCHER:
                raise
            self._crash(self._session.top.app)
            return self._scene()
        self._cached, self._typed_into = (data, scene), False
        return scene

    @contextmanager
    def _change(self, app: App | None = None) -> Iterator[None]:
        """Run apps' code. A fault is that of `app`, or else of the one in front."""
        try:
            yield
        except _APP_FAULTS:
            self._crash(app or self._session.top.app)
        finally:
            self._cached = None

    def _run_later(self, handler: Callable[[], object]) -> None:
        with self._change():
            handler()

    def _escape(self) -> None:
        """The stock keyboard consumes the key. uiautomator2's passes it on, and it cancels a dialog."""
        session = self._session
        if self._system.settings.get("secure", "default_input_method") == ADB_KEYBOARD or not self._scene().keyboard:
            with self._change():
                session.drop_passing()
                session.popup = None
        else:
            self.hide_keyboard()

    def _crash(self, app: App) -> None:
        with self._change():
            self._session.force_stop(app.package)
            self._session.toast = f"{app.label} keeps stopping"

    def _type(self, edit: Callable[[EditText], object]) -> bool:
        """Edit the focused field, if any. A run of edits shares one layout while it cannot move the field."""
        field = self._scene(for_typing=True).field
        cached, before = self._cached, field and (field.value.text, field.value.cursor)
        with self._change():
            self._session.drop_passing()
            if field:
                edit(field)
        if field is None:
            return False
        may_move = field.on_change or (field.scroller and field.kind == "multiline")
        if not may_move or (field.value.text, field.value.cursor) == before:
            self._cached, self._typed_into = cached, True
        if field.scroller:
            self._reveal_cursor()
        return True

    def _reveal_cursor(self) -> None:
        if self._session.top.focus is None:
            return
        scene = self._scene(for_typing=True)
        if scene.keyboard and scene.field and (scroller := scene.field.scroller):
            _, top, _, bottom = scroller.viewport
            above, below = scene.field.cursor_y - theme.px(24), scene.field.cursor_y + theme.px(48)
            if distance := max(0, below - bottom) + min(0, above - top):
                scroller.scroll_by(distance)
                self._cached = None

    def _tap_key(self, scene: Scene, window: Window, x: int, y: int) -> None:
        name = next(window.root.under(x, y)).widget.desc
        if not (name and scene.field):
            return
        if name == keyboard.HIDE:
            self._session.top.wants_keyboard = False
        elif name == keyboard.SHIFT:
            self._page = "letters" if self._page == "capitals" else "capitals"
        elif name in (keyboard.SYMBOLS, keyboard.LETTERS):
            self._page = "symbols" if name == keyboard.SYMBOLS else "letters"
        elif code := {keyboard.DELETE: keys.DEL, keyboard.ENTER: keys.ENTER, keyboard.SPACE: keys.SPACE}.get(name):
            keys.press(self._session.top, scene.active.fields, scene.field, code, ctrl=False)
        else:
            scene.field.edit(name)
            self._page = "letters" if self._page == "capitals" else self._page

    def _go_back(self, scene: Scene) -> None:
        session = self._session
        if session.state.shade_open:
            session.state.shade_open = False
        elif session.state.overlays and session.overlays_take_focus:
            session.state.overlays[-1].on_back(session)
        elif scene.keyboard:
            session.top.wants_keyboard = False
        elif session.popup:
            session.popup = None
        else:
            session.top.on_back()

    def _go_home(self) -> Launcher:
        self._session.start(LAUNCHER.launch_intent())
        launcher = self._session.top
        assert isinstance(launcher, Launcher)
        launcher.turn_to("home")
        return launcher

    def _toggle_recents(self) -> None:
        front = self._session.top
        if isinstance(front, Launcher) and front.page == "recents":
            front.resume_last_app()
        else:
            self._go_home().turn_to("recents", came_from_app=not isinstance(front, Launcher))
