"""The bank's accounts and payments. Amounts are whole dollars, as the tables have them."""

from collections.abc import Sequence
from dataclasses import dataclass

from ghostei_virtual.apps.rows import as_int, as_text, query
from ghostei_virtual.system.bank import BANK_DB
from ghostei_virtual.system.state import System

RECHARGE = "Recharge"
"""The `Billtype` of a mobile recharge."""


@dataclass(frozen=True, slots=True)
class User:
    id: int
    account: int
    balance: int
    name: str
    phone: str
    email: str
    password: str


@dataclass(frozen=True, slots=True)
class Entry:
    """A line of a statement. Money that left is negative."""

    title: str
    detail: str
    amount: int


def dollars(amount: int) -> str:
    return f"{'-' if amount < 0 else ''}${abs(amount):,}"


def _first_user(system: System, condition: str, *parameters: object) -> User | None:
    columns = "id, accountID, balance, name, phoneNumber, email, password"
    rows = query(system, BANK_DB, f"SELECT {columns} FROM users WHERE {condition} ORDER BY id LIMIT 1", *parameters)
    return next((User(row[0], as_int(row[1]), as_int(row[2]), *map(as_text, row[3:])) for row in rows), None)


def owner(system: System) -> User | None:
    """The user whose phone this is, and who is signed in."""
    return _first_user(system, "1")


def holder_of(system: System, account: int) -> User | None:
    return _first_user(system, "accountID = ?", account)


def transfers(system: System, user: User) -> list[Entry]:
    """The newest first."""
    rows = query(
        system,
        BANK_DB,
        "SELECT sent IS ?, other, amount, (SELECT name FROM users WHERE accountID = other) FROM"
        " (SELECT *, CASE sent WHEN ? THEN received ELSE sent END AS other FROM transactions)"
        " WHERE ? IN (sent, received) ORDER BY id DESC",
        *[user.account] * 3,
    )
    return [
        Entry(
            f"{'To' if outgoing else 'From'} {as_text(name) or as_text(other)}",
            f"Account {as_text(other)}",
            -as_int(amount) if outgoing else as_int(amount),
        )
        for outgoing, other, amount, name in rows
    ]


def bills(system: System, user: User) -> list[Entry]:
    """The newest first."""
    sql = "SELECT Billtype, billingno, amount FROM bills WHERE sent = ? ORDER BY id DESC"
    rows = query(system, BANK_DB, sql, user.account)
    return [Entry(as_text(kind), f"No. {as_text(number)}", -as_int(amount)) for kind, number, amount in rows]


def transfer(system: System, sender: User, account: int, amount: int) -> None:
    """The account need not exist, and the balance may fall below zero."""
    record = "INSERT INTO transactions (sent, received, amount) VALUES (?, ?, ?)"
    credit = [(amount, receiver.id)] if (receiver := holder_of(system, account)) else []
    _book(system, record, (sender.account, account, amount), [(-amount, sender.id), *credit])


def pay_bill(system: System, payer: User, kind: str, number: int, amount: int) -> None:
    record = "INSERT INTO bills (sent, Billtype, billingno, amount) VALUES (?, ?, ?, ?)"
    _book(system, record, (payer.account, kind, number, amount), [(-amount, payer.id)])


def _book(system: System, record: str, values: Sequence[object], changes: Sequence[tuple[int, int]]) -> None:
    database = system.database(BANK_DB)
    database.execute("BEGIN")
    with database:
        database.execute(record, values)
        for change in changes:
            database.execute("UPDATE users SET balance = coalesce(balance, 0) + ? WHERE id = ?", change)
