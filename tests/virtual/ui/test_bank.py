import pytest

from ghostei_virtual.system.bank import BANK_DB
from tests.virtual.ui.screen import BACK, Screen, furnished


def balances(screen):
    return [balance for (balance,) in screen.sql(BANK_DB, "SELECT balance FROM users ORDER BY id")]


def transfer(screen, account, amount):
    screen.tap("Bank", "transfer")
    screen.fill("edittextaccount", account)
    screen.fill("edittextamount", amount)
    screen.tap("buttonSend")


def test_a_transfer_moves_the_money_and_is_recorded():
    screen = furnished()
    transfer(screen, "111112", "$120.00")
    assert balances(screen) == [380, 140]
    assert screen.sql(BANK_DB, "SELECT sent, received, amount FROM transactions") == [(111111, 111112, 120)]
    screen.tap("Done")
    assert screen.texts("total_balance") == ["$380"]
    assert {"To Noor Haddad", "-$120"} <= set(screen.texts())


@pytest.mark.parametrize(
    ("account", "amount", "error"),
    [
        ("9" * 40, "5", "Enter a valid account number"),
        ("111112", "0", "Enter an amount in whole dollars"),
        ("111112", "1.50", "Enter an amount in whole dollars"),
    ],
)
def test_a_bad_transfer_says_why_and_moves_nothing(account, amount, error):
    screen = furnished()
    transfer(screen, account, amount)
    assert screen.texts("textinput_error") == [error]
    assert (balances(screen), screen.sql(BANK_DB, "SELECT * FROM transactions")) == ([500, 20], [])


@pytest.mark.parametrize(
    ("account", "amount", "left"), [(999999, 5, [495, 20]), (111112, 501, [-1, 521])], ids=["unknown", "overdraft"]
)
def test_as_in_the_real_app_neither_the_payee_nor_the_balance_is_checked(account, amount, left):
    screen = furnished()
    transfer(screen, str(account), str(amount))
    assert screen.sql(BANK_DB, "SELECT received, amount FROM transactions") == [(account, amount)]
    assert balances(screen) == left


def test_bills_and_recharges_are_paid_and_listed():
    screen = furnished()
    screen.tap("Bank", "bills", "Water")
    screen.fill("Billing number", "4471")
    screen.fill("Amount", "30")
    screen.tap("Pay", "Done", "recharge")
    screen.fill("Phone number", "2025550142")
    screen.fill("Amount", "10")
    screen.tap("Top up", "Done", "History", "Payments")
    assert screen.texts("title") == ["Recharge", "Water"]
    assert screen.sql(BANK_DB, "SELECT sent, billingno, amount FROM bills")[0] == (111111, 4471, 30)
    assert balances(screen) == [460, 20]


def test_with_no_user_the_bank_asks_to_sign_in():
    screen = Screen()
    screen.tap("Bank")
    screen.fill("textInputEditTextEmail", "sam@mail.example")
    screen.fill("textInputEditTextPassword", "pw")
    screen.tap("appCompatButtonLogin")
    assert screen.texts("textinput_error") == ["Wrong email or password"]
    screen.sql(BANK_DB, "INSERT INTO users (email, password) VALUES ('sam@mail.example', 'pw')")
    screen.tap("appCompatButtonLogin")
    assert (screen.activity, screen.texts("total_balance")) == ("DashboardActivity", ["$0"])
    screen.press(BACK)
    assert screen.activity == "NexusLauncherActivity"
