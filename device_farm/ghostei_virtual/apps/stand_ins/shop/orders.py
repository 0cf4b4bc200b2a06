"""Placing an order, following it, and writing to its seller."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from ghostei_virtual import ui
from ghostei_virtual.apps.stand_ins.parts.forms import Field
from ghostei_virtual.apps.stand_ins.parts.screens import Screen, facts
from ghostei_virtual.apps.stand_ins.parts.store import Store
from ghostei_virtual.apps.stand_ins.shop.records import CONTENTS, HOME_ADDRESS, Message, Product, Purchase
from ghostei_virtual.apps.stocks.figures import dollars
from ghostei_virtual.ui import theme

_DAY_MS = 86_400_000
_DAYS_AFTER = {"Order placed": 0, "Shipped": 2, "In transit": 4, "Out for delivery": 8, "Delivered": 9}


class Stage(NamedTuple):
    name: str
    time_ms: int
    reached: bool


def stages(store: Store, purchase: Purchase) -> list[Stage]:
    times = {name: purchase.placed + days * _DAY_MS for name, days in _DAYS_AFTER.items()}
    return [Stage(name, time, time <= max(store.time(), purchase.placed)) for name, time in times.items()]


def check_out(screen: Screen, quantities: Mapping[Product, int], *, from_cart: bool) -> None:
    def place(address: str) -> None:
        now = screen.store.time()
        orders = [Purchase(each.id, count, each.cents * count, now, address) for each, count in quantities.items()]
        if from_cart:
            screen.store.update(*quantities, in_cart=0)
        screen.open(OrderActivity, id=screen.store.add(*orders))

    total = dollars(sum(product.cents * count for product, count in quantities.items()))
    screen.ask(f"Pay {total} with your saved card", "Place order", place, Field("Deliver to", HOME_ADDRESS))


class OrderActivity(Screen):
    contents = CONTENTS

    def build(self) -> ui.Widget:
        purchase = self.subject(Purchase)
        product = self.store.get(Product, purchase.product_id) if purchase else None
        if purchase is None or product is None:
            return self.missing()
        sent = [each.text for each in self.store.all(Message) if each.purchase_id == purchase.id]
        children = [
            ui.Text(f"{purchase.quantity} × {product.name}", theme.TITLE),
            facts(("Total", dollars(purchase.cents)), ("Seller", product.seller), ("Deliver to", purchase.address)),
            ui.Text("Delivery status", theme.LABEL, self.accent),
            *map(self._stage, stages(self.store, purchase)),
            ui.Text("Your messages to the seller", theme.LABEL, self.accent) if sent else None,
            *(ui.Text(text, id="message", pad=12, radius=16, background=ui.tint(self.accent)) for text in sent),
        ]
        write = partial(self.ask, f"To {product.seller}", "Send", partial(self._send, purchase))
        link = f"Order {purchase.number}, {product.name}: https://bazaar.example/track/{purchase.number}"
        return self.page(
            f"Order {purchase.number}",
            children,
            ui.Action("Message the seller", partial(write, Field("Message", kind="multiline")), "chat"),
            actions=[ui.Action("Share", partial(self.share, text=link), "share")],
        )

    def _stage(self, stage: Stage) -> ui.Widget:
        icon, color = ("check_circle", self.accent) if stage.reached else ("radio_button_unchecked", theme.OUTLINE)
        when = ui.Text(f"{'' if stage.reached else 'Expected '}{self.date(stage.time_ms)}", color=theme.MUTED)
        return ui.Row([ui.Icon(icon, color), ui.Text(stage.name, weight=1), when], gap=12, height=32)

    def _send(self, purchase: Purchase, text: str) -> None:
        self.store.add(Message(purchase.id, text))
        self.snackbar("Message sent")
