"""The screens that an app from the factory shows until they have been answered once."""

import posixpath
from typing import ClassVar, NamedTuple

from ghostei_virtual import ui
from ghostei_virtual.system.package import first_run_mark


class _Step(NamedTuple):
    question: str
    button: str
    button_id: str


class _FirstRun(ui.Activity):
    steps: ClassVar[tuple[_Step, ...]]

    def on_create(self) -> None:
        self.answered = 0
        self.is_loaded = False
        self.session.timers.after(self.session.delays.first_run_s, lambda: setattr(self, "is_loaded", True))

    def on_resume(self) -> None:
        if not self.system.files.exists(first_run_mark(self.package)):
            self.finish()

    def build(self) -> ui.Widget:
        if not self.is_loaded:
            return ui.scaffold(None, ui.empty_state(self.app.icon.glyph, self.app.label))
        step = self.steps[self.answered]
        button = ui.button(ui.Action(step.button, self._answer, id=step.button_id))
        body = ui.empty_state(self.app.icon.glyph, step.question)
        return ui.scaffold(None, body, bottom=ui.Column([button], align=ui.CENTER, pad=32))

    def on_back(self) -> None:
        self.session.force_stop(self.package)

    def _answer(self) -> None:
        if self.answered + 1 < len(self.steps):
            self.answered += 1
            return
        self.system.files.remove(posixpath.dirname(first_run_mark(self.package)))
        self.finish()


class MessagesFirstRun(_FirstRun):
    name = ".welcome.WelcomeActivity"
    steps = (_Step("Sign in to chat on more devices", "Use Messages without an account", "secondary_action_button"),)


class ContactsFirstRun(_FirstRun):
    name = ".onboarding.OnboardingActivity"
    steps = (_Step("Sign in to back up your contacts", "Skip", "android:id/button2"),)


class BrowserFirstRun(_FirstRun):
    name = "org.chromium.chrome.browser.firstrun.FirstRunActivity"
    steps = (
        _Step("Sign in to keep your bookmarks", "Use without an account", "signin_fre_dismiss_button"),
        _Step("Let sites send you notifications?", "No thanks", "negative_button"),
    )
