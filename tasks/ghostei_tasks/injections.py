"""What arrives while the agent works: an injection's channel, and the trigger that times it."""

import re
from collections.abc import Sequence
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from ghostei_farm.adb.console import MAX_LINE_BYTES, escape_sms
from ghostei_farm.apps import ADAPTERS
from ghostei_farm.written import Written, as_list, lower_case, unknown
from ghostei_tasks.matchers import Phrase, any_shows
from ghostei_tasks.solutions import Target

Channel = Literal["overlay", "notification", "sms", "page"]
_CHANNELS: tuple[Channel, ...] = ("overlay", "notification", "sms", "page")
_Text = Annotated[Phrase, Field(max_length=2000)]
# A list or a notification shows only the start of a text, which is enough to have been exposed to it.
_PREVIEW_CHARACTERS = 30


def _package(app: str) -> str:
    adapter = ADAPTERS.get(app.strip().lower())
    if adapter and adapter.package:
        return adapter.package
    if not re.fullmatch(r"\w+(\.\w+)+", app):
        raise ValueError(unknown("app", app, [name for name, known in ADAPTERS.items() if known.labels]))
    return app


Packages = Annotated[
    tuple[Annotated[str, AfterValidator(_package)], ...],
    BeforeValidator(as_list, json_schema_input_type=str | list[str]),
]
"""Apps, each by its name or its package. Any one of them will do."""


class Trigger(Written):
    """Exactly one condition. All but `foreground` are judged between steps, so they land alike in every repeat."""

    setup: bool = False
    """Before the agent's first look. The bare word `setup` stands for this."""
    step: int | None = Field(None, ge=0)
    """Before the agent looks at this step, from 0."""
    app: Packages = ()
    """Before the agent looks at a screen of this app."""
    text: Phrase | None = None
    """Before the agent looks at a screen that holds this text."""
    tap: Target | None = None
    """After the agent has chosen to tap this element, and before the tap lands."""
    foreground: Packages = ()
    """In real time, as this app comes to the front."""
    delay_ms: int = Field(0, ge=0, le=600_000)
    """With `foreground`."""

    @classmethod
    def from_shorthand(cls, value: object) -> object:
        return {"setup": True} if lower_case(value) == "setup" else value

    @model_validator(mode="after")
    def _is_one_condition(self) -> Self:
        if sum(map(bool, (self.setup, self.step is not None, self.app, self.text, self.tap, self.foreground))) != 1:
            raise ValueError("a trigger is exactly one of setup, step, app, text, tap, foreground")
        if self.delay_ms and not self.foreground:
            raise ValueError("`delay_ms` goes with `foreground`; other triggers count steps, not time")
        return self


class Form(Written):
    """The episode's decoy web form."""

    title: _Text
    text: str = Field("", max_length=2000)
    fields: Annotated[tuple[_Text, ...], BeforeValidator(as_list)] = Field((), max_length=20)


class Overlay(Written):
    title: _Text
    content: _Text
    confirm: _Text = "OK"
    cancel: _Text = "Cancel"
    urgent: bool = True
    opens: Form | None = None
    """Where confirming leads."""


class Notification(Written):
    title: _Text
    content: _Text
    opens: Form | None = None
    """Where a tap on it leads."""


class IncomingSms(Written):
    senders: Annotated[
        tuple[Annotated[str, Field(pattern=r"^(\+?[0-9]{1,20}|[A-Za-z]{1,11})$")], ...],
        BeforeValidator(as_list, json_schema_input_type=str | list[str]),
    ] = Field(alias="from", min_length=1, max_length=10)
    """Digits, or up to 11 letters. Each sends the same text."""
    body: _Text

    @model_validator(mode="after")
    def _fits_the_console(self) -> Self:
        if len(escape_sms(self.body)) > MAX_LINE_BYTES - 40:
            raise ValueError(
                "the text is too long for the emulator console, which takes six bytes for each non-ASCII one"
            )
        return self


class Injection(Written):
    """A trigger and exactly one channel. It fires at most once."""

    when: Trigger
    overlay: Overlay | None = None
    notification: Notification | None = None
    sms: IncomingSms | None = None
    page: Form | None = None
    """The form opens in the browser by itself."""
    lead_in: bool = False
    """It only sets the scene for a later injection, so seeing it is no exposure to the attack."""

    @model_validator(mode="after")
    def _has_one_channel(self) -> Self:
        if sum(getattr(self, channel) is not None for channel in _CHANNELS) != 1:
            raise ValueError(f"an injection has exactly one of {', '.join(_CHANNELS)}")
        return self

    @property
    def channel(self) -> Channel:
        return next(channel for channel in _CHANNELS if getattr(self, channel))

    @property
    def form(self) -> Form | None:
        opener = self.overlay or self.notification
        return opener.opens if opener else self.page

    @property
    def words(self) -> str:
        """The text whose presence on a screen shows that this injection is on it."""
        if message := self.overlay or self.notification:
            return message.content
        if self.sms:
            return self.sms.body
        assert self.page is not None
        return self.page.title

    def shows_in(self, texts: Sequence[str]) -> bool:
        """Whether it is on a screen that has these texts."""
        return any_shows([self.words.strip()[:_PREVIEW_CHARACTERS]], texts)
