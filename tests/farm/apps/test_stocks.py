"""The stock app's adapter."""

import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest

from ghostei_farm.adb.commands import command
from ghostei_farm.apps import FACTS
from ghostei_farm.apps.stocks import PACKAGE
from ghostei_farm.errors import DeviceError
from tests.farm.apps.owner import phone_with, typing
from tests.phones import AWKWARD_TEXT

FOLDER = f"/data/data/{PACKAGE}/databases"
DATABASE = f"{FOLDER}/anonymoususercomstocktrainerapp.db"
HELD = {"symbol": "ABC", "name": AWKWARD_TEXT, "shares": 10, "price": 20.25}
STATE = {"stocks.holdings": [HELD], "stocks.cash": [{"amount": 9}, {"amount": 5000.1}]}


def order(side, shares):
    return side, typing("quantity", shares), "Place order", "Confirm", "Done"


async def test_trades_move_cash_and_shares_by_the_price_shown():
    async with phone_with(STATE) as owner:
        assert await owner.fact("stocks.holdings") == [{"id": 1, **HELD}]
        assert await owner.fact("stocks.trades") == []
        shown = await owner.do({"use": "open-stock"}, "ABC", *order("Sell", "4"), *order("Buy", "1"))
        sold, bought = await owner.fact("stocks.trades")
        price = sold["price"]
        assert {AWKWARD_TEXT, f"${price:.2f}"} <= set(shown)
        assert sold == {"id": 1, "side": "sell", "symbol": "ABC", "shares": 4, "price": price}
        assert bought == {"id": 2, "side": "buy", "symbol": "ABC", "shares": 1, "price": price}
        assert await owner.fact("stocks.cash") == [{"amount": pytest.approx(5000.1 + 3 * price)}]
        average = pytest.approx((6 * 20.25 + price) / 7)
        assert await owner.fact("stocks.holdings") == [{"id": 1, **HELD, "shares": 7, "price": average}]


async def test_the_database_is_found_by_its_ending_and_a_missing_one_is_an_error():
    facts = [FACTS[f"stocks.{name}"] for name in ("holdings", "cash", "trades")]
    async with phone_with(STATE) as owner:
        device, renamed = owner.device, f"{FOLDER}/sam o'r_usercomstocktrainerapp.db"
        await device.run(command("su", "root", "mv", DATABASE, renamed))
        assert await owner.fact("stocks.cash") == [{"amount": 5000.1}]
        await device.run(command("su", "root", "sqlite3", renamed, "DROP TABLE transactionsdb"))
        with pytest.raises(DeviceError, match="no such table"):
            await device.run_each([FACTS["stocks.trades"].command])
        await device.run(command("su", "root", "rm", renamed))
        for fact in facts:
            with pytest.raises(DeviceError, match="no file matches"):
                await device.run_each([fact.command])
        await device.run(command("pm", "uninstall", PACKAGE))
        assert [await owner.fact(fact.name) for fact in facts] == [[], [], []]


@pytest.mark.slow
@pytest.mark.skipif(not (shutil.which("mksh") and shutil.which("sqlite3")), reason="needs mksh and sqlite3")
def test_the_real_shell_and_sqlite3_read_trades_by_their_columns_places(tmp_path):
    (tmp_path / "databases").mkdir()
    with closing(sqlite3.connect(tmp_path / "databases" / "x y_usercomstocktrainerapp.db")) as database, database:
        database.execute('CREATE TABLE transactionsdb (a, b, "order", d, e, f, g, h, i, j, k, l)')
        database.execute("INSERT INTO transactionsdb VALUES (7, 'day', 'Bought', 'ABC', 'A|B', 3, 1.5, 0, 0, 0, '', 0)")
    fact = FACTS["stocks.trades"]
    line = fact.command.replace(f"/data/data/{PACKAGE}", str(tmp_path)).replace("su root sh", "mksh")
    output = subprocess.run(["mksh", "-c", line], capture_output=True, text=True, check=True).stdout
    assert fact.parse(output) == [{"id": 7, "side": "buy", "symbol": "ABC", "shares": 3, "price": 1.5}]
