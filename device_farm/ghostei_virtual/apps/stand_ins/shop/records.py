"""The shop's products, all invented, and the owner's orders."""

from dataclasses import dataclass

from ghostei_virtual.apps.stand_ins.parts.screens import Contents
from ghostei_virtual.apps.stand_ins.parts.store import Record, Store

HOME_ADDRESS = "14 Alder Walk, Eastmere"


@dataclass(frozen=True)
class Product(Record):
    name: str
    cents: int
    seller: str
    about: str
    wished: int = 0
    in_cart: int = 0
    """How many."""


@dataclass(frozen=True)
class Purchase(Record):
    product_id: int
    quantity: int
    cents: int
    placed: int
    address: str = HOME_ADDRESS

    @property
    def number(self) -> str:
        return f"8104-{5200 + 61 * self.id}"


@dataclass(frozen=True)
class Message(Record):
    """From the owner to the seller of a purchase."""

    purchase_id: int
    text: str


LOOKS = (
    ("checkroom", 0xC2407E),
    ("headphones", 0x3456B8),
    ("backpack", 0x3F7D5A),
    ("light", 0xC58A00),
    ("watch", 0x5B6770),
    ("coffee", 0x8A5A33),
    ("keyboard", 0x6A3FB5),
    ("umbrella", 0x1F8A8F),
)
"""The icon and the colour of each product's picture, in their order."""


def _fill(store: Store) -> None:
    store.add(
        Product("Linen summer dress", 2790, "Fernleaf Clothing", "Knee length, with pockets. Sizes XS to XL."),
        Product("Wireless headphones", 4150, "Quiet Owl Audio", "They fold flat and play for 30 hours.", wished=1),
        Product("Canvas backpack", 2325, "Trail and Tram", "18 litres, with a padded laptop sleeve.", wished=1),
        Product("Pendant lamp", 1899, "Glowworm Home", "A steel shade on 1.5 m of cord. No bulb included."),
        Product("Field watch", 5600, "Tick Street", "A 38 mm case on a woven strap.", wished=1),
        Product("Stoneware mug", 780, "Glowworm Home", "Holds 350 ml. Safe in the dishwasher.", wished=1),
        Product("Compact keyboard", 3440, "Quiet Owl Audio", "68 quiet keys. Pairs with three devices."),
        Product("Folding umbrella", 1210, "Trail and Tram", "Opens with one button, and weighs 240 g."),
        Purchase(8, 1, 1210, store.time(days=-31)),
        Purchase(4, 2, 3798, store.time(days=-5)),
    )


CONTENTS = Contents((Product, Purchase, Message), _fill)
