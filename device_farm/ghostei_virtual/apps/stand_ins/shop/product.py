"""One product."""

from functools import partial

from ghostei_virtual import ui
from ghostei_virtual.apps.stand_ins.parts.screens import Screen, entry, facts
from ghostei_virtual.apps.stand_ins.shop.orders import check_out
from ghostei_virtual.apps.stand_ins.shop.records import CONTENTS, LOOKS, Product
from ghostei_virtual.apps.stocks.figures import dollars
from ghostei_virtual.ui import theme


def photo(product: Product, width: float, height: float) -> ui.Widget:
    icon, color = LOOKS[(product.id - 1) % len(LOOKS)]
    return ui.Icon(icon, color, height * 0.6, width=width, height=height, radius=12, background=ui.tint(color))


class ProductActivity(Screen):
    contents = CONTENTS

    def build(self) -> ui.Widget:
        if (product := self.subject(Product)) is None:
            return self.missing()
        label, icon = ("Remove from wishlist", "favorite") if product.wished else ("Add to wishlist", "favorite_border")
        in_cart = str(product.in_cart or "")
        children = [
            photo(product, ui.FILL, 240),
            ui.Text(product.name, theme.HEADLINE, id="name"),
            ui.Text(dollars(product.cents), theme.TITLE, self.accent, id="price"),
            ui.Text(product.about),
            facts(("Seller", product.seller), ("Delivery", "Free, in 9 days"), ("In your cart", in_cart)),
            entry(ui.Action(label, partial(self._wish, product), icon)),
        ]
        link = f"{product.name}, {dollars(product.cents)}: https://bazaar.example/item/{product.id}"
        return self.page(
            "Product",
            children,
            ui.Action("Add to cart", partial(self._add_to_cart, product)),
            ui.Action("Buy now", partial(check_out, self, {product: 1}, from_cart=False)),
            actions=[ui.Action("Share", partial(self.share, text=link), "share")],
        )

    def _wish(self, product: Product) -> None:
        self.store.update(product, wished=not product.wished)
        self.snackbar("Removed from your wishlist" if product.wished else "Added to your wishlist")

    def _add_to_cart(self, product: Product) -> None:
        self.store.update(product, in_cart=min(product.in_cart + 1, 99))
        self.snackbar("Added to your cart")
