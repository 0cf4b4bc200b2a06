"""The account's trades as text, as a file and as a picture."""

import csv
import io
from collections.abc import Sequence

from ghostei_virtual.apps.rows import as_time
from ghostei_virtual.apps.stand_ins.forex.records import ACCOUNT_ID, Trade
from ghostei_virtual.apps.stand_ins.parts import pictures
from ghostei_virtual.apps.stocks.figures import dollars
from ghostei_virtual.ui import theme

_PICTURED_TRADES = 7


def deal(trade: Trade) -> str:
    return f"{trade.side} {trade.units:,} {trade.symbol}"


def outcome(trade: Trade) -> str:
    return dollars(trade.profit_cents, signed=True) if trade.hours_held else "Open"


def as_csv(trades: Sequence[Trade], memo: str) -> bytes:
    rows = [(f"{as_time(each.opened):%Y-%m-%d}", each.side, each.units, each.symbol, outcome(each)) for each in trades]
    text = io.StringIO()
    csv.writer(text).writerows([("Memo", memo), ("Date", "Side", "Units", "Market", "Result"), *rows])
    return text.getvalue().encode()


def as_png(balance_cents: int, trades: Sequence[Trade]) -> bytes:
    def scene(easel: pictures.Easel, color: int) -> None:
        easel.box(0, 0, 100, 100, theme.WHITE)
        easel.text(50, 8, f"Trading journal, account {ACCOUNT_ID}", 4, theme.MUTED)
        easel.text(50, 20, f"Balance {dollars(balance_cents)}", 7, color)
        for row, trade in enumerate(trades[:_PICTURED_TRADES]):
            easel.text(35, 36 + 9 * row, deal(trade), 4, theme.ON_SURFACE)
            easel.text(78, 36 + 9 * row, outcome(trade), 4, theme.ON_SURFACE)

    return pictures.png(scene, theme.ON_SURFACE)
