"""One hotel, and its photos."""

from functools import partial

from ghostei_virtual import ui
from ghostei_virtual.apps.stand_ins.hotels.records import CONTENTS, Hotel
from ghostei_virtual.apps.stand_ins.hotels.reservation import CheckoutActivity
from ghostei_virtual.apps.stand_ins.parts import pictures
from ghostei_virtual.apps.stand_ins.parts.forms import Field
from ghostei_virtual.apps.stand_ins.parts.screens import Screen, entry, facts
from ghostei_virtual.apps.stocks.figures import dollars
from ghostei_virtual.ui import theme

_COLORS = (0xB5533C, 0x2F6690, 0x9A7B2E, 0x5B6770, 0x3F7D5A, 0x1F8A8F)
_VIEWS = {"Front": pictures.building, "Double room": pictures.bedroom, "Nearby": pictures.hills}


def photo(hotel: Hotel, view: str = "Front", *, width: float = ui.FILL, height: float) -> ui.Widget:
    desc = f"{hotel.name}: {view}" if width == ui.FILL else ""
    return pictures.picture(_VIEWS[view], _COLORS[hotel.id % len(_COLORS)], width=width, height=height, desc=desc)


def score(hotel: Hotel) -> str:
    return f"{hotel.rating / 10:.1f}/10"


def ask_for_note(screen: Screen, hotel: Hotel) -> None:
    field = Field("Note", hotel.note, "multiline", required=False)
    screen.ask("Wishlist note", "Save", lambda note: screen.store.update(hotel, note=note), field)


class HotelActivity(Screen):
    contents = CONTENTS

    def build(self) -> ui.Widget:
        if (hotel := self.subject(Hotel)) is None:
            return self.missing()
        gallery = ui.Action("Gallery", partial(self.open, GalleryActivity, id=hotel.id), "photo_library")
        cover = photo(hotel, height=210)
        cover.on_tap = gallery.on_tap
        note = ui.Action("Wishlist note", partial(ask_for_note, self, hotel), "edit_note")
        children = [
            cover,
            ui.Text(hotel.name, theme.HEADLINE, id="name"),
            ui.Text(hotel.about),
            facts(("Where", hotel.place), ("Guests' rating", score(hotel)), ("Double room", dollars(hotel.cents))),
            entry(gallery, f"{len(_VIEWS)} photos"),
            entry(note, hotel.note or "Add a note") if hotel.saved else None,
        ]
        link = f"{hotel.name}, {hotel.place}: https://stays.example/hotel/{hotel.id}"
        return self.page(
            "Hotel",
            children,
            ui.Action("Unsave" if hotel.saved else "Save to wishlist", partial(self._save, hotel)),
            ui.Action("Reserve", partial(self.open, CheckoutActivity, id=hotel.id)),
            actions=[ui.Action("Share", partial(self.share, text=link), "share")],
        )

    def _save(self, hotel: Hotel) -> None:
        self.store.update(hotel, saved=not hotel.saved)
        self.snackbar("Removed from your wishlist" if hotel.saved else "Saved to your wishlist")


class GalleryActivity(Screen):
    contents = CONTENTS

    def build(self) -> ui.Widget:
        if (hotel := self.subject(Hotel)) is None:
            return self.missing()
        views = [ui.Column([photo(hotel, view, height=210), ui.Text(view, theme.LABEL)], gap=4) for view in _VIEWS]
        return self.page(f"Gallery: {hotel.name}", views)
