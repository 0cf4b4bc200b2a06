"""Shopping: products, a wishlist, a cart and orders."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from ghostei_virtual import ui
from ghostei_virtual.apps import searching
from ghostei_virtual.apps.stand_ins.parts.home import HomeScreen
from ghostei_virtual.apps.stand_ins.shop.orders import OrderActivity, check_out, stages
from ghostei_virtual.apps.stand_ins.shop.product import ProductActivity, photo
from ghostei_virtual.apps.stand_ins.shop.records import CONTENTS, Product, Purchase
from ghostei_virtual.apps.stocks.figures import dollars
from ghostei_virtual.ui import theme

_ORDERS: dict[str, Callable[[Product], int]] = {
    "Default": lambda product: product.id,
    "Price: low to high": lambda product: product.cents,
    "Price: high to low": lambda product: -product.cents,
}


class HomeActivity(HomeScreen):
    contents = CONTENTS
    tabs: ClassVar = {"Home": "home", "Wishlist": "favorite_border", "Cart": "shopping_cart", "Orders": "receipt_long"}
    order = "Default"

    def body(self) -> ui.Widget:
        products = self.store.all(Product)
        if self.tab == "Orders":
            by_id = {product.id: product for product in products}
            orders = [(each, by_id[each.product_id]) for each in self.store.all(Purchase) if each.product_id in by_id]
            return self.listing(orders[::-1], lambda pair: self._order(*pair), "No orders")
        if self.tab == "Cart":
            return self._cart([product for product in products if product.in_cart > 0])
        if self.tab == "Wishlist":
            wished = sorted((product for product in products if product.wished), key=_ORDERS[self.order])
            choices = [ui.Action(order, partial(setattr, self, "order", order), "sort") for order in _ORDERS]
            sort = ui.chip(ui.Action(f"Sort by: {self.order}", partial(self.choose, "Sort by", choices), "sort"))
            return ui.Column([ui.Row([sort], pad=(16, 6)), self.listing(wished, self._row, "Your wishlist is empty")])
        if self.query.text.strip():
            products = searching.matching(self.query.text, products, lambda each: f"{each.name} {each.seller}")
        pairs = [products[at : at + 2] for at in range(0, len(products), 2)]
        return ui.Column([self.search_bar("Search products"), self.listing(pairs, self._pair, "No products match")])

    def _pair(self, products: list[Product]) -> ui.Widget:
        def tile(product: Product) -> ui.Widget:
            price = ui.Text(dollars(product.cents), theme.SUBTITLE, self.accent, id="price")
            parts = [photo(product, ui.FILL, 120), ui.Text(product.name, id="title", max_lines=1), price]
            return ui.Column(parts, gap=2, on_tap=partial(self.open, ProductActivity, id=product.id))

        return ui.grid_rows([tile(product) for product in products], 2, gap=12, pad=(16, 8))[0]

    def _row(self, product: Product, trailing: ui.Widget | None = None) -> ui.Widget:
        show = partial(self.open, ProductActivity, id=product.id)
        price = dollars(product.cents)
        return ui.list_item(product.name, price, leading=photo(product, 64, 64), trailing=trailing, on_tap=show)

    def _cart(self, products: list[Product]) -> ui.Widget:
        def row(product: Product) -> ui.Widget:
            def step(label: str, icon: str, by: int) -> ui.Widget:
                change = partial(self.store.update, product, in_cart=min(product.in_cart + by, 99))
                return ui.icon_button(ui.Action(f"{label} {product.name}", change, icon))

            count = ui.Text(str(product.in_cart), theme.SUBTITLE, id="quantity")
            return self._row(product, ui.Row([step("One less", "remove", -1), count, step("One more", "add", 1)]))

        quantities = {product: product.in_cart for product in products}
        total = dollars(sum(product.cents * product.in_cart for product in products))
        pay = ui.Action(f"Check out ({total})", partial(check_out, self, quantities, from_cart=True), id="check_out")
        return ui.Column([self.listing(products, row, "Your cart is empty"), self.buttons(pay) if products else None])

    def _order(self, purchase: Purchase, product: Product) -> ui.Widget:
        status = [stage.name for stage in stages(self.store, purchase) if stage.reached][-1]
        return ui.list_item(
            product.name,
            f"{status} · ordered {self.date(purchase.placed)} · {dollars(purchase.cents)}",
            leading=photo(product, 64, 64),
            on_tap=partial(self.open, OrderActivity, id=purchase.id),
        )


ACTIVITIES = (HomeActivity, ProductActivity, OrderActivity)
