"""Stocks: Stock Trainer's database, of whose name only the ending is known."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from pydantic import Field

from ghostei_farm.adb.commands import Command, as_root, command
from ghostei_farm.android.clock import Clock, When
from ghostei_farm.apps.adapter import Adapter, Expected, Kind, Row, Seed, ShellFact, opener
from ghostei_farm.apps.sql import change_app_files, insert, parse_hex_rows, transaction
from ghostei_farm.device import Device
from ghostei_farm.written import Written

PACKAGE = "com.alifesoftware.stocktrainer"
_FOLDER = f"/data/data/{PACKAGE}"
_DATABASES = f"{_FOLDER}/databases/*usercomstocktrainerapp.db"
_MAX_DOLLARS = 10**9
_TRADE_FIELDS = {
    "id": Kind.NUMBER,
    "side": Kind.TEXT,
    "symbol": Kind.TEXT,
    "shares": Kind.NUMBER,
    "price": Kind.NUMBER,
}
# The columns of this table are known only by their places, so one query writes the other.
_WRITE_TRADES_QUERY = (
    "SELECT 'SELECT ' || coalesce(group_concat('hex([' || name || '])'), '*') || ' FROM transactionsdb ORDER BY rowid'"
    " FROM (SELECT name FROM pragma_table_info('transactionsdb') WHERE cid IN (0, 2, 3, 5, 6) ORDER BY cid)"
)
_SIDES = {"b": "buy", "s": "sell"}


class Holding(Written):
    symbol: str = Field(pattern=r"^[A-Z0-9.^=-]{1,12}$")
    """The ticker symbol, in capitals."""
    name: str = Field(min_length=1)
    """The company's name."""
    shares: int = Field(gt=0, lt=2**31)
    """How many shares the user owns."""
    price: float = Field(ge=0, le=_MAX_DOLLARS)
    """What one share cost, in dollars. It is rounded to cents."""
    at: When | None = None
    """When they were bought. With no time, today."""


class Cash(Written):
    amount: float = Field(ge=0, le=_MAX_DOLLARS)
    """Dollars that the user can spend on shares. It is rounded to cents."""


def _with_database(script: str) -> str:
    """A script in which `$db` is the database's path. It fails where there is none, and does not create one."""
    missing = command("echo", f"no file matches {_DATABASES}")
    return f'for db in {_DATABASES}; do test -f "$db" || {{ {missing} >&2; exit 1; }}; {script}; exit $?; done'


def _reading(script: str) -> Command:
    """An uninstalled app has no rows."""
    return as_root(f"test -e {_FOLDER} || exit 0; {_with_database(script)}")


async def _execute(device: Device, statements: Iterable[str]) -> None:
    script = _with_database('sqlite3 -bail "$db"')
    if device.info.is_android:
        await change_app_files(device, PACKAGE, script, stdin=transaction(statements))
    else:
        await device.run(as_root(script), stdin=transaction(statements))


def _fact(
    name: str, about: str, columns: Mapping[str, tuple[Kind, str]], source: str, identity: tuple[str, ...] = ()
) -> ShellFact:
    fields = {field: kind for field, (kind, _) in columns.items()}
    query = f"SELECT {', '.join(f'hex({column})' for _, column in columns.values())} FROM {source}"
    return ShellFact(
        name=name,
        about=about,
        fields=fields,
        identity=identity,
        command=_reading(f'sqlite3 "$db" {command(query)}'),
        parse=partial(parse_hex_rows, name, fields),
        needs_root=True,
    )


def _parse_trades(output: str) -> list[Row]:
    """The real app's words for the two sides are not known, so they are told apart by their first letter."""
    rows = parse_hex_rows(TRADES.name, _TRADE_FIELDS, output)
    return [{**row, "side": _SIDES.get(str(row["side"])[:1].lower(), row["side"])} for row in rows]


async def _plant_holdings(device: Device, holdings: Sequence[Holding], clock: Clock) -> Expected:
    statements = ["DELETE FROM stocksowned"]
    expected: Expected = []
    for number, held in enumerate(holdings, start=1):
        day = (clock.resolve(held.at) if held.at else clock.local).date().isoformat()
        shared = {"symbol": held.symbol, "name": held.name}
        price = round(held.price, 2)
        values = {"_id": number, "numberstocks": held.shares, "price": price}
        statements.append(insert("stocksowned", {**shared, **values, "date": day}))
        expected.append((HOLDINGS.name, {**shared, "shares": held.shares, "price": price}))
    await _execute(device, statements)
    return expected


async def _plant_cash(device: Device, rows: Sequence[Cash], _clock: Clock) -> Expected:
    amount = round(rows[-1].amount, 2)
    await _execute(device, [f"UPDATE balance SET balance = {amount!r}"])
    return [(CASH.name, {"amount": amount})]


HOLDINGS = _fact(
    "stocks.holdings",
    "The shares that the user owns. `price` is what one cost.",
    {
        "id": (Kind.NUMBER, "_id"),
        "symbol": (Kind.TEXT, "symbol"),
        "name": (Kind.TEXT, "name"),
        "shares": (Kind.NUMBER, "numberstocks"),
        "price": (Kind.NUMBER, "price"),
    },
    "stocksowned ORDER BY _id",
    identity=("id",),
)
CASH = _fact("stocks.cash", "The dollars that the user can spend.", {"amount": (Kind.NUMBER, "balance")}, "balance")
TRADES = ShellFact(
    name="stocks.trades",
    about="Orders that were filled. `side` is `buy` or `sell`, and `price` is for one share.",
    fields=_TRADE_FIELDS,
    command=_reading(f'query=$(sqlite3 "$db" {command(_WRITE_TRADES_QUERY)}) && sqlite3 "$db" "$query"'),
    parse=_parse_trades,
    needs_root=True,
)

ADAPTER = Adapter(
    name="stocks",
    package=PACKAGE,
    labels=("Stocks", "Stock Trainer"),
    seeds=(
        Seed(
            name="stocks.holdings",
            about="Shares that the user owns.",
            row=Holding,
            plant=_plant_holdings,
            read_back=(HOLDINGS.name,),
        ),
        Seed(
            name="stocks.cash",
            about="The account's cash. The last row counts, so a task's own replaces a background's.",
            row=Cash,
            plant=_plant_cash,
            read_back=(CASH.name,),
        ),
    ),
    facts=(HOLDINGS, CASH, TRADES),
    shortcuts=(
        opener("open-stock", f"{PACKAGE}/.activities.ApplicationFlavorSelectorActivity", "Open the stock trading app."),
    ),
)
