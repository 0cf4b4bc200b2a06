"""Hotel booking: search, a wishlist, and reservations."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from ghostei_virtual import ui
from ghostei_virtual.apps import searching
from ghostei_virtual.apps.stand_ins.hotels.hotel import GalleryActivity, HotelActivity, ask_for_note, photo, score
from ghostei_virtual.apps.stand_ins.hotels.records import CONFIRMED, CONTENTS, Hotel, Reservation
from ghostei_virtual.apps.stand_ins.hotels.reservation import CheckoutActivity, ReservationActivity, nights
from ghostei_virtual.apps.stand_ins.parts.home import HomeScreen
from ghostei_virtual.apps.stocks.figures import dollars
from ghostei_virtual.ui import theme

_ORDERS: dict[str, Callable[[Hotel], int]] = {
    "Our picks": lambda hotel: hotel.id,
    "Lowest price": lambda hotel: hotel.cents,
    "Top rated": lambda hotel: -hotel.rating,
}


class HomeActivity(HomeScreen):
    contents = CONTENTS
    tabs: ClassVar = {"Search": "search", "Wishlist": "favorite_border", "Reservations": "luggage"}
    order = "Our picks"

    def body(self) -> ui.Widget:
        if self.tab == "Reservations":
            return self.listing(self.store.all(Reservation)[::-1], self._reservation, "No reservations")
        hotels = self.store.all(Hotel)
        if self.tab == "Wishlist":
            return self.listing([hotel for hotel in hotels if hotel.saved], self._hotel, "No saved hotels")
        found = searching.matching(self.query.text, hotels, lambda hotel: f"{hotel.name} {hotel.place} hotel")
        heading = "Available tonight" if found or not self.query.text else "No match. Available tonight near you"
        return ui.Column(
            [
                self.search_bar("Town or hotel"),
                self.chips(list(_ORDERS), self.order, self._sort),
                ui.heading(heading, self.accent),
                self.listing(sorted(found or hotels, key=_ORDERS[self.order]), self._hotel, "No hotels"),
            ]
        )

    def _sort(self, order: str) -> None:
        self.order = order
        self.scroll.reset()

    def _hotel(self, hotel: Hotel) -> ui.Widget:
        noting = self.tab == "Wishlist"
        lines = [
            ui.Text(f"{hotel.place} · {score(hotel)}", theme.BODY_SMALL, theme.MUTED, max_lines=1),
            ui.Text(f"{dollars(hotel.cents)} a night", theme.SUBTITLE, self.accent, id="price"),
            ui.Text(hotel.note, theme.BODY_SMALL, id="note", max_lines=4) if noting and hotel.note else None,
        ]
        note = ui.Action(f"Edit note on {hotel.name}", partial(ask_for_note, self, hotel), "edit_note")
        return ui.list_item(
            hotel.name,
            ui.Column(lines, gap=2),
            leading=photo(hotel, width=96, height=76),
            trailing=ui.icon_button(note) if noting else None,
            on_tap=partial(self.open, HotelActivity, id=hotel.id),
        )

    def _reservation(self, stay: Reservation) -> ui.Widget:
        status = "Upcoming" if stay.status == CONFIRMED else stay.status
        return ui.list_item(
            stay.hotel,
            f"{status} · {self.date(stay.check_in)}, {nights(stay.nights)} · {dollars(stay.cents)}",
            leading=ui.icon_disc("hotel", self.accent),
            on_tap=partial(self.open, ReservationActivity, id=stay.id),
        )


ACTIVITIES = (HomeActivity, HotelActivity, GalleryActivity, CheckoutActivity, ReservationActivity)
