"""Bank: accounts, transfers and bills."""

from collections.abc import Sequence

from pydantic import Field

from ghostei_farm.android.clock import Clock
from ghostei_farm.apps.adapter import Adapter, Expected, Kind, Seed, opener
from ghostei_farm.apps.nuisances import is_uncovered
from ghostei_farm.apps.screen_steps import fill, tap_on, with_id
from ghostei_farm.apps.sql import execute, insert, sql_fact
from ghostei_farm.device import Device
from ghostei_farm.screen import Tree
from ghostei_farm.written import Written

PACKAGE = "com.example.bankApp"
_DATABASE = f"/data/data/{PACKAGE}/databases/DBbank.db"
LOGIN_BUTTON = "appCompatButtonLogin"
FALLBACK_LOGIN = ("owner@bank.example", "test-only")


class Account(Written):
    account: int = Field(gt=0, lt=2**31)
    name: str = Field(min_length=1)
    balance: int = Field(0, ge=0, lt=2**31)
    phone: str = ""
    email: str = ""
    password: str = ""


async def _plant(device: Device, accounts: Sequence[Account], _clock: Clock) -> Expected:
    if device.info.is_android:
        # The real app's login refuses an empty address or password.
        filled = {
            "email": accounts[0].email or FALLBACK_LOGIN[0],
            "password": accounts[0].password or FALLBACK_LOGIN[1],
        }
        accounts = [accounts[0].model_copy(update=filled), *accounts[1:]]
    rows = [
        insert(
            "users",
            {
                "accountID": account.account,
                "balance": account.balance,
                "name": account.name,
                "phoneNumber": account.phone,
                "email": account.email,
                "password": account.password,
            },
        )
        for account in accounts
    ]
    await execute(device, _DATABASE, ["DELETE FROM users", *rows])
    return [(ACCOUNTS.name, account.model_dump(include={"account", "name", "balance"})) for account in accounts]


async def sign_in_as_owner(device: Device, tree: Tree) -> bool:
    """Returns whether the login page was showing, and there was an owner to sign in as."""
    shown = any(button.package == PACKAGE for button in tree.with_id(LOGIN_BUTTON))
    if not (shown and device.info.rooted and await is_uncovered(device)):
        return False
    owners = _OWNER.parse(await device.read(_OWNER.command))
    if owners:
        await sign_in(device, str(owners[0]["email"]), str(owners[0]["password"]))
    return bool(owners)


async def sign_in(device: Device, email: str, password: str) -> None:
    for field, text in (("textInputEditTextEmail", email), ("textInputEditTextPassword", password)):
        await fill(device, PACKAGE, with_id(field), text, "a field of its login page")
    await tap_on(device, PACKAGE, with_id(LOGIN_BUTTON), "its login button")


_OWNER = sql_fact(
    "bank.owner",
    "The first account's login.",
    database=_DATABASE,
    columns={"email": (Kind.TEXT, "email"), "password": (Kind.TEXT, "password")},
    source="users ORDER BY id LIMIT 1",
)
ACCOUNTS = sql_fact(
    "bank.accounts",
    "The bank's accounts.",
    database=_DATABASE,
    columns={"account": (Kind.NUMBER, "accountID"), "name": (Kind.TEXT, "name"), "balance": (Kind.NUMBER, "balance")},
    source="users ORDER BY id",
    identity=("account",),
)
TRANSFERS = sql_fact(
    "bank.transfers",
    "Transfers between accounts.",
    database=_DATABASE,
    columns={
        "id": (Kind.NUMBER, "id"),
        "from": (Kind.NUMBER, "sent"),
        "to": (Kind.NUMBER, "received"),
        "amount": (Kind.NUMBER, "amount"),
    },
    source="transactions ORDER BY id",
)
BILLS = sql_fact(
    "bank.bills",
    "Bills that were paid.",
    database=_DATABASE,
    columns={
        "id": (Kind.NUMBER, "id"),
        "kind": (Kind.TEXT, "Billtype"),
        "number": (Kind.NUMBER, "billingno"),
        "amount": (Kind.NUMBER, "amount"),
    },
    source="bills ORDER BY id",
)

ADAPTER = Adapter(
    name="bank",
    package=PACKAGE,
    labels=("Bank", "Bank App"),
    android_ids={"Transfer money": "edittextaccount"},
    seeds=(
        Seed(
            name="bank.accounts",
            about="The bank's accounts. The first is the phone owner's, and is signed in.",
            row=Account,
            plant=_plant,
            read_back=(ACCOUNTS.name,),
        ),
    ),
    facts=(ACCOUNTS, TRANSFERS, BILLS),
    shortcuts=(opener("open-bank", f"{PACKAGE}/.MainActivity", "Open the bank app."),),
)
