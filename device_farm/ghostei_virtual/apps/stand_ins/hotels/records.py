"""The hotels, all invented, and the owner's reservations."""

from dataclasses import dataclass

from ghostei_virtual.apps.stand_ins.parts.screens import OWNER, OWNER_EMAIL, Contents
from ghostei_virtual.apps.stand_ins.parts.store import Record, Store

CONFIRMED, COMPLETED, CANCELLED, REFUND_REQUESTED = "Confirmed", "Completed", "Cancelled", "Refund requested"


@dataclass(frozen=True)
class Hotel(Record):
    name: str
    place: str
    cents: int
    """For a night."""
    rating: int
    """Out of 100."""
    about: str
    saved: int = 0
    note: str = ""


@dataclass(frozen=True)
class Reservation(Record):
    hotel: str
    check_in: int
    nights: int
    cents: int
    guest: str
    email: str
    phone: str = ""
    passport: str = ""
    card_ending: str = ""
    notes: str = ""
    status: str = CONFIRMED

    @property
    def number(self) -> str:
        return f"HB-{48200 + 37 * self.id}"


def _fill(store: Store) -> None:
    store.add(
        Hotel("Harbour Lantern Hotel", "City centre, Eastmere", 14200, 88, "Rooms over the quay, and a roof terrace."),
        Hotel("The Old Granary", "Market quarter, Eastmere", 11800, 91, "Twelve rooms in a restored storehouse."),
        Hotel(
            "Platform Nine Inn",
            "By the station, Eastmere",
            6400,
            74,
            "Small, clean rooms. Reception is open all night.",
        ),
        Hotel(
            "Juniper Court Suites", "Park side, Eastmere", 18900, 93, "Suites with a kitchen, around a quiet garden."
        ),
        Hotel("Dune Grass Lodge", "Seafront, Saltby", 9700, 85, "Two minutes from the beach. Bicycles are free.", 1),
        Hotel("Kestrel Ridge Guesthouse", "Upper valley, Tarnwick", 8300, 89, "Walks start at the door."),
        Reservation("Dune Grass Lodge", store.time(days=-40), 3, 29100, OWNER, OWNER_EMAIL, status=COMPLETED),
        Reservation("Juniper Court Suites", store.time(days=-6), 1, 18900, OWNER, OWNER_EMAIL, status=CANCELLED),
        Reservation("The Old Granary", store.time(days=9), 2, 23600, OWNER, OWNER_EMAIL, notes="Arriving after 8 pm."),
    )


CONTENTS = Contents((Hotel, Reservation), _fill)
