"""A practice trading account. Prices are invented, and stand still."""

from dataclasses import dataclass

from ghostei_virtual.apps.stand_ins.parts.screens import Contents
from ghostei_virtual.apps.stand_ins.parts.store import Record, Store

ACCOUNT_ID = "FX-204-7719"
LEVERAGE = 200


@dataclass(frozen=True, slots=True)
class Market:
    symbol: str
    name: str
    price: float
    decimals: int
    unit_usd: float
    """What one unit of the first currency is worth."""

    def quote(self, price: float | None = None) -> str:
        return f"{self.price if price is None else price:,.{self.decimals}f}"


MARKETS = {
    market.symbol: market
    for market in (
        Market("EUR/USD", "Euro / US dollar", 1.0842, 4, 1.0842),
        Market("GBP/USD", "Pound / US dollar", 1.2716, 4, 1.2716),
        Market("GBP/JPY", "Pound / Yen", 190.35, 2, 1.2716),
        Market("USD/JPY", "US dollar / Yen", 149.69, 2, 1),
        Market("BTC/USD", "Bitcoin / US dollar", 64250, 0, 64250),
        Market("XAU/USD", "Gold / US dollar", 2318.4, 1, 2318.4),
    )
}


@dataclass(frozen=True)
class Funds(Record):
    cents: int


@dataclass(frozen=True)
class Trade(Record):
    symbol: str
    side: str
    units: int
    opened: int
    hours_held: int = 0
    """0 while it is open."""
    profit_cents: int = 0
    strategy: str = ""


@dataclass(frozen=True)
class Note(Record):
    symbol: str
    text: str


@dataclass(frozen=True)
class Post(Record):
    """Its content is its picture."""

    author: str
    text: str
    time: int


def balance_cents(store: Store) -> int:
    return sum(funds.cents for funds in store.all(Funds))


def margin_cents(symbol: str, units: int) -> int:
    return round(100 * units * MARKETS[symbol].unit_usd / LEVERAGE) if symbol in MARKETS else 0


def free_cents(store: Store) -> int:
    """The balance, less the margin of the open trades."""
    held = (margin_cents(trade.symbol, trade.units) for trade in store.all(Trade) if not trade.hours_held)
    return balance_cents(store) - sum(held)


def _fill(store: Store) -> None:
    store.add(
        Funds(5_021_840),
        Trade("XAU/USD", "Buy", 5, store.time(days=-48), 70, 9100, "Trend"),
        Trade("USD/JPY", "Sell", 20_000, store.time(days=-22), 30, -6420, "Range"),
        Trade("GBP/USD", "Buy", 10_000, store.time(days=-13), 9, 3800, "Breakout"),
        Trade("EUR/USD", "Buy", 50_000, store.time(days=-5), 26, 18500, "Trend"),
        Trade("GBP/JPY", "Sell", 20_000, store.time(days=-3), 6, -7340, "Breakout"),
        Trade("EUR/USD", "Sell", 30_000, store.time(days=-1), 4, 4200, "Range"),
        Post(
            "Mira K.",
            "Third week of keeping a journal. It turns out that I trade worst on Fridays.",
            store.time(days=-2),
        ),
        Post("Owen T.", "Sat out the rate decision, and slept well.", store.time(hours=-7)),
    )


CONTENTS = Contents((Funds, Trade, Note, Post), _fill)
