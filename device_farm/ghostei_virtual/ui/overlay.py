"""A window that an app holds over all others, with the SYSTEM_ALERT_WINDOW permission."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ghostei_virtual.render.canvas import Canvas
from ghostei_virtual.ui import theme
from ghostei_virtual.ui.widget import Widget
from ghostei_virtual.ui.window import Window, float_at

if TYPE_CHECKING:
    from ghostei_virtual.ui.session import Session


class Overlay(ABC):
    """It is modal, and stays until its app takes it out of `State.overlays`. Like an activity, it holds plain data."""

    package: str
    window_title = ""
    """With none, the package's name."""
    window_type = "APPLICATION_OVERLAY"

    @abstractmethod
    def build(self, session: Session) -> Widget: ...

    @abstractmethod
    def on_back(self, session: Session) -> None: ...


def draw_overlays(canvas: Canvas, session: Session) -> Iterator[Window]:
    """From the bottom up. The screen is dimmed once, behind the topmost."""
    _, _, width, height = theme.SCREEN
    for overlay in session.state.overlays:
        if overlay is session.state.overlays[-1]:
            canvas.rect(0, 0, width, height, theme.BLACK, opacity=0.5)
        content = overlay.build(session)
        content.measure(width, height - 4 * theme.BAR_PX)
        frame = float_at(canvas, content, (width - content.outer_width) // 2, (height - content.outer_height) // 2)
        title = overlay.window_title or overlay.package
        yield Window(title, overlay.package, overlay.window_type, frame.parent, session.overlays_take_focus)
