"""One phone: its state, its screen and its snapshots."""

from dataclasses import dataclass, replace

from ghostei_virtual.apps import APPS
from ghostei_virtual.system import image, sms
from ghostei_virtual.system.events import Event, EventLog
from ghostei_virtual.system.processes import Processes
from ghostei_virtual.system.retail import EMULATOR_TIES
from ghostei_virtual.system.state import SavedSystem, System
from ghostei_virtual.ui.display import Display

GOLDEN_SNAPSHOT = "ghostei-golden"

_ANDROID_LABELS = {
    "Bank": "Bank App",
    "Browser": "Chrome",
    "Feed": "PhotoNote",
    "Notes": "Joplin",
    "Stocks": "Stock Trainer",
    "Video": "YouTube",
}
_ANDROID_APPS = tuple(replace(app, label=_ANDROID_LABELS.get(app.label, app.label)) for app in APPS)


@dataclass(frozen=True, slots=True)
class Snapshot:
    system: SavedSystem
    display: object
    events: tuple[Event, ...]


class Phone:
    """A new one has booted from the golden snapshot. One that poses as Android has an emulator's names."""

    def __init__(self, *, poses_as_android: bool = False) -> None:
        self.system = System()
        if poses_as_android:
            self.system.properties["ro.hardware"] = image.EMULATOR_HARDWARE
        self.has_hardware_keys = not poses_as_android
        self.display = Display(self.system, _ANDROID_APPS if poses_as_android else APPS)
        self.events = EventLog(self.system.clock)
        self.events.activity_resumed(self.display.resumed()[0])
        self.display.on_resume = self.events.activity_resumed
        self.system.network.run_in_app = self.display.run_in_app
        self.processes = Processes()
        self.ties = EMULATOR_TIES
        self.snapshots: dict[str, Snapshot] = {}
        self.loaded_snapshot = GOLDEN_SNAPSHOT
        self.save(GOLDEN_SNAPSHOT)

    def save(self, name: str) -> None:
        self.snapshots[name] = Snapshot(self.system.save(), self.display.save(), self.events.events)

    def load(self, name: str) -> None:
        snapshot = self.snapshots[name]
        self.system.load(snapshot.system)
        self.display.load(snapshot.display)
        self.events.events = snapshot.events
        self.system.network.end_sessions()
        self.processes.kill()
        self.loaded_snapshot = name

    def receive_sms(self, sender: str, body: str) -> None:
        self.display.sms_received(sms.store(self.system, sender, body, incoming=True))
