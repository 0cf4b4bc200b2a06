"""What is open on a phone: its tasks and their back stacks, its notifications, and what floats above them."""

from collections.abc import Callable, Hashable, Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import partial

from ghostei_virtual.render.bands import Op, Rect
from ghostei_virtual.system.intent import Intent
from ghostei_virtual.system.package import first_run_mark
from ghostei_virtual.system.state import System
from ghostei_virtual.ui.activity import Activity
from ghostei_virtual.ui.app import ACTION_MAIN, App, Notification
from ghostei_virtual.ui.buttons import Action
from ghostei_virtual.ui.delays import Delays, Timers
from ghostei_virtual.ui.overlay import Overlay
from ghostei_virtual.ui.popups import Popup
from ghostei_virtual.ui.scrolling import ScrollState
from ghostei_virtual.ui.theme import SCREEN
from ghostei_virtual.ui.window import Window

MAX_NOTIFICATIONS = 50
MAX_STACK_DEPTH = 50

_CATEGORY_HOME = "android.intent.category.HOME"
_HOME_TASK = 1

Target = tuple[App, type[Activity]]


@dataclass(slots=True, eq=False)
class Task:
    id: int
    stack: list[Activity] = field(default_factory=list)

    @property
    def package(self) -> str:
        return self.stack[0].package


@dataclass(slots=True)
class State:
    """The part that a snapshot holds."""

    tasks: list[Task] = field(default_factory=list)
    """The last is in front."""
    last_task_id: int = 0
    notifications: list[Notification] = field(default_factory=list)
    """The newest first."""
    overlays: list[Overlay] = field(default_factory=list)
    """The last is on top."""
    shade_open: bool = False
    shade_scroll: ScrollState = field(default_factory=ScrollState)
    clipboard: str = ""


@dataclass(frozen=True, slots=True)
class Saved:
    """A state whose activities belong to no phone, so that any phone can load it."""

    state: State
    owner: object


class Session:
    def __init__(self, system: System, apps: Sequence[App], *, launcher: App, chooser: App) -> None:
        self.system = system
        self.apps = {app.package: app for app in (launcher, chooser, *apps)}
        self.launcher = launcher
        self.chooser = chooser.component(chooser.activities[0])
        self.on_resume: Callable[[str], None] | None = None
        self.state = State()
        self.popup: Callable[[], Popup] | None = None
        self.toast: str | None = None
        self.snackbar: tuple[str, Action | None] | None = None
        self.heads_up: Notification | None = None
        self.overlays_take_focus = True
        self.delays = Delays()
        self.timers = Timers()
        self.touched: Rect = SCREEN
        self.kept_layout: tuple[Hashable, Sequence[Op], Window] | None = None
        """The last one drawn of an activity that has a `layout_key`."""
        self._resumed: Activity | None = None
        self.start(launcher.launch_intent())

    @property
    def top(self) -> Activity:
        return self.state.tasks[-1].stack[-1]

    def installed_apps(self) -> list[App]:
        return [app for app in self.apps.values() if self.system.packages.enabled(app.package)]

    def launchable_apps(self) -> list[App]:
        return [app for app in self.installed_apps() if app.in_launcher]

    def recent_tasks(self) -> list[Task]:
        """The apps' tasks, the most recent first."""
        return [task for task in reversed(self.state.tasks) if task.id != _HOME_TASK]

    def resolve(self, intent: Intent) -> list[Target]:
        """The activities of installed apps that can take the intent."""
        if intent.component:
            app = self.apps.get(intent.component.partition("/")[0])
            if not (app and intent.package in (None, app.package) and self.system.packages.enabled(app.package)):
                return []
            return [(app, each) for each in app.activities if app.component(each) == intent.component]
        apps = [app for app in self.installed_apps() if intent.package in (None, app.package)]
        if _CATEGORY_HOME in intent.categories:
            return [(self.launcher, self.launcher.activities[0])]
        if intent.action in (None, ACTION_MAIN) and intent.package and not intent.data:
            return [(app, app.activities[0]) for app in apps if app.in_launcher]
        return [(app, each) for app in apps for each in app.activities if any(f.accepts(intent) for f in each.filters)]

    def start(self, intent: Intent, *, caller: Activity | None = None, request: str | None = None) -> str | None:
        """Start an activity in its caller's task, or else in its app's own. Returns the component that came up."""
        targets = self.resolve(intent)
        if len(targets) > 1:
            return self.start(replace(intent, component=self.chooser, package=None), caller=caller, request=request)
        if not targets:
            return None
        app, kind = targets[0]
        callers_task = caller and self._task_of(caller) if app is not self.launcher else None
        task = callers_task or self._own_task(app)
        plain = not (intent.data or intent.extras) or app is self.launcher
        if callers_task or not (task.stack and kind is app.activities[0] and plain):
            self.system.packages.launch(app.package)
            activity = kind(self, app.package, intent)
            activity.request = request
            activity.on_create()
            task.stack.append(activity)
            if app.first_run and self.system.files.exists(first_run_mark(app.package)):
                task.stack.append(app.first_run(self, app.package, intent))
                task.stack[-1].on_create()
            del task.stack[:-MAX_STACK_DEPTH]
        self.switch_to(task)
        return self.top.component

    def _own_task(self, app: App) -> Task:
        if found := next((task for task in self.state.tasks if task.package == app.package), None):
            return found
        self.state.last_task_id += 1
        return Task(self.state.last_task_id)

    def _task_of(self, activity: Activity) -> Task | None:
        return next((task for task in self.state.tasks if activity in task.stack), None)

    def below(self, activity: Activity) -> Activity | None:
        """The one under it in its task."""
        task = self._task_of(activity)
        return task.stack[task.stack.index(activity) - 1] if task and task.stack[0] is not activity else None

    def switch_to(self, task: Task) -> None:
        self.state.tasks = [*(other for other in self.state.tasks if other is not task), task]
        self.state.shade_open = False
        self._resume()

    def finish(self, activity: Activity, result: Intent | None) -> None:
        task, caller = self._task_of(activity), self.below(activity)
        if task is None or task.id == _HOME_TASK:
            return
        task.stack.remove(activity)
        self._resume()
        if caller and result and activity.request is not None:
            caller.on_result(activity.request, result)

    def remove_tasks(self, *tasks: Task) -> None:
        for task in tasks:
            task.stack.clear()
        self._resume()

    def force_stop(self, package: str) -> None:
        self.cancel(package)
        self.state.overlays = [each for each in self.state.overlays if each.package != package]
        for task in self.recent_tasks():
            task.stack = [activity for activity in task.stack if activity.package != package]
        self._resume()

    def _resume(self) -> None:
        self.state.tasks = [task for task in self.state.tasks if task.stack]
        top = self.top
        if top is not self._resumed:
            if self._resumed:
                self._resumed.wants_keyboard = False
            self._resumed, self.popup = top, None
            if self.on_resume:
                self.on_resume(top.component)
            top.on_resume()

    def notify(self, notification: Notification) -> None:
        self.cancel(notification.package, notification.key)
        self.state.notifications = [notification, *self.state.notifications[: MAX_NOTIFICATIONS - 1]]
        if notification.heads_up:
            self.heads_up = notification
            if self.delays.banner_s:
                self.timers.after(self.delays.banner_s, partial(self._take_down, notification))

    def _take_down(self, banner: Notification) -> None:
        if self.heads_up is banner:
            self.heads_up = None

    def cancel(self, package: str, key: str | None = None) -> None:
        """Take away one notification of a package, or all."""
        kept = [each for each in self.state.notifications if each.package != package or key not in (None, each.key)]
        self.state.notifications = kept
        if self.heads_up not in kept:
            self.heads_up = None

    def drop_passing(self, *, but_banner: bool = False) -> bool:
        """Take away what on a device would have timed out by now. False if there was nothing."""
        shown = bool(self.toast or self.snackbar or self.heads_up)
        self.toast = self.snackbar = None
        if not (but_banner or self.delays.banner_s):
            self.heads_up = None
        return shown

    def save(self) -> Saved:
        owner = object()
        return Saved(deepcopy(self.state, {id(self): owner}), owner)

    def load(self, saved: Saved) -> None:
        self.state = deepcopy(saved.state, {id(saved.owner): self})
        self._resumed, self.popup, self.heads_up = self.top, None, None
        self.timers.cancel()
        self.drop_passing()
