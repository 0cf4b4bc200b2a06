"""The dialog that a slow boot leaves behind. It stays until it is answered."""

from functools import partial

from ghostei_virtual.ui import theme
from ghostei_virtual.ui.layout import Column
from ghostei_virtual.ui.overlay import Overlay
from ghostei_virtual.ui.session import Session
from ghostei_virtual.ui.views import Text
from ghostei_virtual.ui.widget import FILL, Widget


class NotResponding(Overlay):
    package = "android"
    window_title = "Application Not Responding: com.android.systemui"
    window_type = "SYSTEM_ALERT"

    def on_back(self, session: Session) -> None:
        return

    def build(self, session: Session) -> Widget:
        close = partial(session.state.overlays.remove, self)
        buttons = [
            Text(label, cls="Button", id=f"android:id/aerr_{name}", on_tap=close, width=FILL, pad=(0, 14))
            for label, name in (("Close app", "close"), ("Wait", "wait"))
        ]
        title = Text("System UI isn't responding", theme.SUBTITLE, id="android:id/alertTitle", margin=(0, 8))
        return Column([title, *buttons], width=328, pad=24, radius=28, background=theme.SURFACE_CONTAINER)
