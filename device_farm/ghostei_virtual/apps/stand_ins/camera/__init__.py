"""A camera that looks at a desk, or with the front lens at its owner. Photos go to DCIM/Camera."""

from functools import partial

from ghostei_virtual import ui
from ghostei_virtual.apps import file_views, storage
from ghostei_virtual.apps.stand_ins.parts import device_files, pictures
from ghostei_virtual.apps.stand_ins.parts.pictures import Easel
from ghostei_virtual.apps.stand_ins.parts.screens import Screen
from ghostei_virtual.system.intent import Intent
from ghostei_virtual.ui import theme

_ALBUM = "DCIM/Camera"
_SWITCHES = {"HDR": ("hdr_off", "hdr_on"), "Flash": ("flash_off", "flash_on")}
_PLAIN, _VIVID = 0xC9A47C, 0xD9924A
_LIT = 0xFFD54F


def _desk(easel: Easel, color: int) -> None:
    easel.wash(color, 0x8A6543)
    easel.disc(78, 16, 12, theme.WHITE)
    easel.disc(78, 16, 9, 0x4A2C17)
    easel.box(10, 12, 56, 46, 0xFFEB7A)
    for row, end in enumerate((48, 42, 50, 34)):
        easel.box(15, 19 + 6 * row, end, 19.8 + 6 * row, 0x30407A, 1)
    easel.box(16, 56, 86, 89, 0xF2F6FA, 3)
    easel.text(51, 61, "LICENCE · SPECIMEN", 5, 0x30407A)
    easel.box(21, 66, 39, 85, 0xC4D2E4, 1)
    easel.disc(30, 72, 4, 0x7C86A8)
    easel.box(23, 77, 37, 85, 0x7C86A8, 3)
    for row, end in enumerate((80, 70, 76)):
        easel.box(44, 68 + 6 * row, end, 70 + 6 * row, 0x9AA6B8, 1)


def _owner(easel: Easel, color: int) -> None:
    easel.wash(0xE8E2D6, color)
    easel.box(16, 66, 84, 100, 0x3F6E8C, 14)
    easel.disc(50, 39, 22, 0x3B2A20)
    easel.disc(50, 45, 19, 0xD9A47E)
    easel.disc(43, 43, 1.6, 0x3B2A20)
    easel.disc(57, 43, 1.6, 0x3B2A20)
    easel.box(44, 51, 56, 52.4, 0x8C4A3A, 1)


class CameraActivity(Screen):
    background = theme.BLACK

    def on_create(self) -> None:
        super().on_create()
        self.switched_on: set[str] = set()
        self.front = False

    def build(self) -> ui.Widget:
        lens = "Front camera: a person" if self.front else "Back camera: a desk with a sticky note and a licence"
        viewfinder = pictures.picture(*self._view(), height=548, desc=lens)
        shutter = ui.Widget(cls="ImageButton", id="shutter_button", desc="Take photo", on_tap=self._take)
        shutter.width = shutter.height = shutter.radius = 76
        shutter.background, shutter.outline, shutter.outline_width = theme.WHITE, theme.OUTLINE, 5
        flip = ui.icon_button(ui.Action("Switch camera", self._flip, "cameraswitch"), theme.WHITE)
        flip.width = 56
        controls = ui.Row([self._latest(), ui.spacer(), shutter, ui.spacer(), flip], pad=(40, 24))
        switches = ui.Row([self._switch(name) for name in _SWITCHES], height=64, gap=32, align=ui.CENTER)
        return ui.scaffold(switches, ui.Column([viewfinder, controls]))

    def _view(self) -> tuple[pictures.Scene, int]:
        return _owner if self.front else _desk, _VIVID if "HDR" in self.switched_on else _PLAIN

    def _switch(self, name: str) -> ui.Widget:
        on = name in self.switched_on
        ink, label = _LIT if on else theme.WHITE, f"{name} {'on' if on else 'off'}"
        parts = [ui.Icon(_SWITCHES[name][on], ink), ui.Text(label, theme.LABEL, ink)]
        toggle = partial(self.switched_on.symmetric_difference_update, {name})
        return ui.Row(parts, cls="ToggleButton", id=name.lower(), label=label, checked=on, on_tap=toggle, gap=8, pad=12)

    def _latest(self) -> ui.Widget:
        taken = [item for item in storage.images(self.system) if item.folder == f"{storage.ROOT}/{_ALBUM}"]
        if not taken:
            return ui.Widget(width=56)
        last = max(taken, key=lambda item: (item.mtime_ms, item.name))
        picture = file_views.thumbnail(self.system, last)
        picture.id, picture.desc, picture.width, picture.radius = "last_photo", f"Last photo, {last.name}", 56, 28
        picture.on_tap = partial(self.start, Intent(ui.ACTION_VIEW, data=f"file://{last.path}", mime=last.mime))
        return picture

    def _flip(self) -> None:
        self.front = not self.front

    def _take(self) -> None:
        # The clock stands still, so a count tells one photo from the next.
        count = len(storage.images(self.system)) + 1
        name = f"IMG_{self.system.clock.local():%Y%m%d}_{count:03}{'_HDR' * ('HDR' in self.switched_on)}.png"
        saved = device_files.save(self.system, _ALBUM, name, pictures.png(*self._view(), 810, 1080))
        self.snackbar(f"Saved {saved.name} to Photos")


ACTIVITIES = (CameraActivity,)
