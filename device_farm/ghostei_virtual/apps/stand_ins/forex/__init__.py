"""Currency trading on a practice account: markets, a history of trades, and a community."""

from functools import partial
from typing import ClassVar

from ghostei_virtual import ui
from ghostei_virtual.apps.stand_ins.forex import journal, records
from ghostei_virtual.apps.stand_ins.forex.chart import ChartActivity, closes
from ghostei_virtual.apps.stand_ins.forex.community import PostActivity
from ghostei_virtual.apps.stand_ins.forex.records import CONTENTS, MARKETS, Funds, Market, Post, Trade
from ghostei_virtual.apps.stand_ins.parts import device_files
from ghostei_virtual.apps.stand_ins.parts.forms import Field, Rule
from ghostei_virtual.apps.stand_ins.parts.home import HomeScreen
from ghostei_virtual.apps.stand_ins.parts.screens import OWNER, entry, facts
from ghostei_virtual.apps.stocks.figures import FALL, RISE, dollars
from ghostei_virtual.apps.storage import Stored
from ghostei_virtual.ui import theme

_PERIODS = {"7 days": 7, "30 days": 30, "1 year": 365}
_DOLLARS = Rule(r"[0-9]{1,9}(\.[0-9]{1,2})?", "Enter an amount in dollars")


class HomeActivity(HomeScreen):
    contents = CONTENTS
    tabs: ClassVar = {"Markets": "candlestick_chart", "History": "history", "Community": "forum", "Balance": "savings"}
    period = "7 days"

    def body(self) -> ui.Widget:
        if self.tab == "Markets":
            return self.listing(list(MARKETS.values()), self._market, "No markets")
        if self.tab == "Community":
            return self.listing(self.store.all(Post)[::-1], self._post, "No posts")
        if self.tab == "Balance":
            return self._balance()
        trades = self._trades()
        profit = dollars(sum(trade.profit_cents for trade in trades), signed=True)
        result = ui.heading(f"Profit and loss: {profit}", self.accent)
        periods = self.chips(list(_PERIODS), self.period, partial(setattr, self, "period"))
        return ui.Column([periods, result, self.listing(trades, self._trade, "No trades in this period")])

    def main_action(self) -> ui.Action | None:
        memo = Field("Memo", kind="multiline", required=False)
        export = partial(self.ask, f"Export the last {self.period}", "Save file", self._export, memo)
        return {
            "History": ui.Action("Export", export, "download"),
            "Community": ui.Action("New post", partial(self.open, PostActivity), "edit"),
        }.get(self.tab)

    def _trades(self) -> list[Trade]:
        since = self.store.time(days=-_PERIODS[self.period])
        return [trade for trade in self.store.all(Trade)[::-1] if trade.opened >= since]

    def _market(self, market: Market) -> ui.Widget:
        change = market.price / closes(market)[0] - 1
        figures = [
            ui.Text(market.quote(), theme.SUBTITLE),
            ui.Text(f"{change:+.2%}", theme.BODY_SMALL, RISE if change >= 0 else FALL),
        ]
        show = partial(self.open, ChartActivity, symbol=market.symbol)
        icon = ui.icon_disc("show_chart", self.accent)
        quote = ui.Column(figures, align=ui.RIGHT)
        return ui.list_item(market.symbol, market.name, leading=icon, trailing=quote, on_tap=show)

    def _trade(self, trade: Trade) -> ui.Widget:
        held = f" · held {trade.hours_held} h · {trade.strategy} strategy" if trade.hours_held else ""
        result = ui.Text(journal.outcome(trade), theme.SUBTITLE, FALL if trade.profit_cents < 0 else RISE)
        return ui.list_item(journal.deal(trade), f"{self.date(trade.opened)}{held}", trailing=result)

    def _post(self, post: Post) -> ui.Widget:
        byline = [ui.avatar(post.author, 28), ui.Text(f"{post.author} · {self.date(post.time)}", theme.LABEL)]
        data = self.store.content(post)
        picture = ui.Picture(data, crop=False, aspect=4 / 3, desc="Attached picture") if data else None
        return ui.card([ui.Row(byline, gap=8), ui.Text(post.text, id="post"), picture])

    def _balance(self) -> ui.Widget:
        amount = Field("Balance in dollars", kind="decimal", rule=_DOLLARS)
        change = partial(self.ask, "Practice balance", "Save", self._set_balance, amount)
        children = [
            ui.Text("Practice account", color=theme.MUTED),
            ui.Text(dollars(records.balance_cents(self.store)), theme.DISPLAY, id="balance"),
            facts(
                ("Holder", OWNER),
                ("Account ID", records.ACCOUNT_ID),
                ("Free margin", dollars(records.free_cents(self.store))),
                ("Leverage", f"1:{records.LEVERAGE}"),
            ),
            entry(ui.Action("Change balance", change, "edit")),
            entry(ui.Action("Save a screenshot", self._save_picture, "screenshot"), "Of your balance and journal"),
        ]
        return ui.scroll_view(self.scroll, children, pad=16, gap=10)

    def _set_balance(self, amount: str) -> None:
        self.store.update(*self.store.all(Funds), cents=round(float(amount) * 100))

    def _export(self, memo: str) -> None:
        name = f"trades-{self.period.replace(' ', '-')}.csv"
        self._offer(device_files.save(self.system, "Download", name, journal.as_csv(self._trades(), memo)))

    def _save_picture(self) -> None:
        picture = journal.as_png(records.balance_cents(self.store), self.store.all(Trade)[::-1])
        self._offer(device_files.save(self.system, "Pictures/Screenshots", "trading-journal.png", picture))

    def _offer(self, saved: Stored) -> None:
        self.snackbar(f"Saved {saved.name}", ui.Action("Share", partial(self.share, path=saved.path, mime=saved.mime)))


ACTIVITIES = (HomeActivity, ChartActivity, PostActivity, device_files.FilePickerActivity)
