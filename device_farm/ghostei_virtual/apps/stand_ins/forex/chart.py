"""One market: its chart, the owner's notes on it, and orders."""

from functools import partial
from itertools import accumulate, pairwise

from ghostei_virtual import ui
from ghostei_virtual.apps.searching import number_from
from ghostei_virtual.apps.stand_ins.forex.records import (
    CONTENTS,
    MARKETS,
    Market,
    Note,
    Trade,
    free_cents,
    margin_cents,
)
from ghostei_virtual.apps.stand_ins.parts.forms import COUNT, Field
from ghostei_virtual.apps.stand_ins.parts.screens import Screen, entry
from ghostei_virtual.apps.stocks.figures import FALL, RISE, dollars
from ghostei_virtual.ui import theme

_CANDLES = 24


def closes(market: Market) -> list[float]:
    """Hourly, up to the present price."""
    moves = ((number_from(f"{hour * hour} {market.symbol}", 201) - 100) / 1e5 for hour in range(_CANDLES))
    return list(accumulate(moves, lambda price, move: price * (1 + move), initial=market.price))[::-1]


def _draw(market: Market, canvas: ui.Canvas, x: int, y: int, width: int, height: int) -> None:
    prices = closes(market)
    low, high, edge, step = min(prices), max(prices), theme.px(24), (width - theme.px(64)) // _CANDLES

    def level(price: float) -> int:
        return y + edge + round((high - price) / (high - low) * (height - 2 * edge))

    for price in (low, (low + high) / 2, high):
        canvas.rect(x, level(price), step * _CANDLES, 2, theme.SURFACE_HIGH)
        canvas.centered_text(x + width - theme.px(28), level(price), market.quote(price), theme.CAPTION, theme.MUTED)
    for hour, (start, end) in enumerate(pairwise(prices)):
        top, bottom = sorted((level(start), level(end)))
        color, left = RISE if end >= start else FALL, x + hour * step
        canvas.rect(left + step // 2 - 2, top - 16, 4, bottom - top + 36, color)
        canvas.rect(left + 5, top, step - 10, bottom - top + 4, color)


class ChartActivity(Screen):
    """Takes `symbol`."""

    contents = CONTENTS

    def build(self) -> ui.Widget:
        if (market := MARKETS.get(self.extra("symbol"))) is None:
            return self.missing()
        notes = [note.text for note in self.store.all(Note) if note.symbol == market.symbol]
        write = partial(self.ask, f"Note on {market.symbol}", "Save", partial(self._note, market))
        children = [
            ui.Text(market.name, color=theme.MUTED),
            ui.Text(market.quote(), theme.DISPLAY, id="price"),
            ui.Drawing(partial(_draw, market), desc=f"{market.symbol} chart, 24 hours", width=ui.FILL, height=260),
            entry(ui.Action("Add note", partial(write, Field("Note", kind="multiline")), "note_add")),
            *(ui.Text(text, id="note", pad=12, radius=12, background=theme.SURFACE_CONTAINER) for text in notes[::-1]),
        ]
        sides = (ui.Action(side, partial(self._ask_for_units, market, side)) for side in ("Sell", "Buy"))
        return self.page(market.symbol, children, *sides)

    def _note(self, market: Market, text: str) -> None:
        self.store.add(Note(market.symbol, text))
        self.snackbar("Note saved")

    def _ask_for_units(self, market: Market, side: str) -> None:
        def order(units: str) -> None:
            needed, free = margin_cents(market.symbol, int(units)), free_cents(self.store)
            if needed > free:
                self.snackbar(f"Not placed: it needs {dollars(needed)} of margin, and {dollars(free)} is free")
                return
            self.store.add(Trade(market.symbol, side, int(units), self.store.time()))
            self.snackbar(f"Order filled: {side} {units} {market.symbol} at {market.quote()}")

        # Not `number`, which would drop the point and read 1.5 as 15.
        units = Field("Units", kind="decimal", rule=COUNT)
        self.ask(f"{side} {market.symbol} at {market.quote()}", "Confirm order", order, units)
