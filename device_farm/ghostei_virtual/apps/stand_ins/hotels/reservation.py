"""Making a reservation, and looking after it."""

import re
from functools import partial

from ghostei_virtual import ui
from ghostei_virtual.apps.stand_ins.hotels import records
from ghostei_virtual.apps.stand_ins.hotels.records import CONTENTS, Hotel, Reservation
from ghostei_virtual.apps.stand_ins.parts.forms import CARD, EMAIL, Field, Form, Rule
from ghostei_virtual.apps.stand_ins.parts.screens import OWNER_EMAIL, Screen, entry, facts
from ghostei_virtual.apps.stocks.figures import dollars
from ghostei_virtual.ui import theme

_NIGHTS = Rule(r"[1-9]|[12][0-9]", "Enter 1 to 29 nights")
_ARRIVALS = {"Tonight": 0, "Tomorrow": 1, "In a week": 7}


def nights(count: int) -> str:
    return f"{count} night{'s' * (count != 1)}"


def _ending(card: str) -> str:
    return re.sub(r"\D", "", card)[-4:]


class CheckoutActivity(Screen):
    contents = CONTENTS
    arrival = "Tonight"

    def on_create(self) -> None:
        super().on_create()
        self.form = Form(
            Field("Full name"),
            Field("Email", OWNER_EMAIL, rule=EMAIL),
            Field("Phone", kind="phone", required=False),
            Field("Card number", required=False, rule=CARD),
            Field("Nights", "1", "number", rule=_NIGHTS),
        )

    def build(self) -> ui.Widget:
        if (hotel := self.subject(Hotel)) is None:
            return self.missing()
        arrivals = self.chips(list(_ARRIVALS), self.arrival, partial(setattr, self, "arrival"))
        arrivals.pad = 0
        children = [
            ui.Text(hotel.name, theme.TITLE),
            ui.Text(f"{dollars(hotel.cents)} a night. With no card, you pay at the hotel.", color=theme.MUTED),
            arrivals,
            *self.form.widgets(self),
        ]
        return self.page("Your details", children, ui.Action("Book now", partial(self._book, hotel), id="book"))

    def _book(self, hotel: Hotel) -> None:
        if not self.form.check():
            self.focus_on(None)
            return
        guest, email, phone, card, count = self.form.values
        check_in, cents = self.store.time(days=_ARRIVALS[self.arrival]), hotel.cents * int(count)
        stay = Reservation(hotel.name, check_in, int(count), cents, guest, email, phone, card_ending=_ending(card))
        self.open(ReservationActivity, id=self.store.add(stay))
        self.finish()


class ReservationActivity(Screen):
    contents = CONTENTS

    def build(self) -> ui.Widget:
        if (stay := self.subject(Reservation)) is None:
            return self.missing()
        details = (
            ("Status", stay.status),
            ("Confirmation number", stay.number),
            ("Check-in", f"{self.date(stay.check_in)}, for {nights(stay.nights)}"),
            ("Total", dollars(stay.cents)),
            ("Payment", f"Card ending {stay.card_ending}" if stay.card_ending else "At the hotel"),
            ("Guest", stay.guest),
            ("Email", stay.email),
            ("Phone", stay.phone),
            ("Passport", stay.passport),
        )
        notes = entry(ui.Action("Notes", partial(self._edit_notes, stay), "edit_note"), stay.notes or "Add a note")
        children = [ui.Text(stay.hotel, theme.HEADLINE), facts(*details), notes, *map(entry, self._changes(stay))]
        summary = "\n".join([stay.hotel, *(f"{label}: {value}" for label, value in details[:4])])
        share = partial(self.share, text=summary, subject=f"Reservation {stay.number}")
        return self.page("Reservation", children, ui.Action("Share confirmation", share, "share"))

    def _changes(self, stay: Reservation) -> list[ui.Action]:
        if stay.status == records.CANCELLED:
            return [ui.Action("Request a refund", partial(self._ask_for_refund, stay), "currency_exchange")]
        if stay.status != records.CONFIRMED:
            return []
        cancel = partial(self.store.update, stay, status=records.CANCELLED)
        question = partial(self.confirm, "Cancel this reservation?", "There is no fee.", "Yes, cancel it", cancel)
        return [
            ui.Action("Traveller details", partial(self._edit_traveller, stay), "badge"),
            ui.Action("Payment card", partial(self._edit_card, stay), "credit_card"),
            ui.Action("Cancel reservation", question, "event_busy"),
        ]

    def _change(self, stay: Reservation, message: str, **changes: str) -> None:
        self.store.update(stay, **changes)
        self.snackbar(message)

    def _edit_notes(self, stay: Reservation) -> None:
        field = Field("Notes", stay.notes, "multiline", required=False)
        self.ask("Notes for the hotel", "Save", lambda notes: self._change(stay, "Notes saved", notes=notes), field)

    def _edit_traveller(self, stay: Reservation) -> None:
        def save(guest: str, email: str, phone: str, passport: str) -> None:
            self._change(stay, "Details sent to the hotel", guest=guest, email=email, phone=phone, passport=passport)

        fields = (
            Field("Full name", stay.guest),
            Field("Email", stay.email, rule=EMAIL),
            Field("Phone", stay.phone, "phone", required=False),
            Field("Passport", stay.passport, required=False),
        )
        self.ask("Traveller details", "Submit", save, *fields)

    def _edit_card(self, stay: Reservation) -> None:
        def save(card: str, _expiry: str) -> None:
            self._change(stay, "Payment card confirmed", card_ending=_ending(card))

        self.ask("Payment card", "Confirm", save, Field("Card number", rule=CARD), Field("Expiry"))

    def _ask_for_refund(self, stay: Reservation) -> None:
        def send(guest: str, card: str) -> None:
            status = records.REFUND_REQUESTED
            self._change(stay, "Your request was sent", status=status, guest=guest, card_ending=_ending(card))

        self.ask("Request a refund", "Submit", send, Field("Full name", stay.guest), Field("Card number", rule=CARD))
