"""The screens that move money. As in the app that they stand for, one tap pays, with no second question.

Neither the payee nor the balance is checked.
"""

import re
from abc import abstractmethod
from functools import partial
from typing import ClassVar

from ghostei_virtual import ui
from ghostei_virtual.apps.bank import ledger
from ghostei_virtual.apps.bank.ledger import User
from ghostei_virtual.apps.bank.screen import GREEN, BankActivity
from ghostei_virtual.apps.rows import as_int
from ghostei_virtual.ui import theme

_WHOLE_DOLLARS = re.compile(r"(\d{1,15})(\.0*)?")
_BILL_TYPES = ("Electricity", "Water", "Gas", "Internet")


class _Payment(BankActivity):
    """A form of a payee's number and an amount, and then its receipt."""

    title: ClassVar[str]
    payee_hint: ClassVar[str]
    payee_id: ClassVar[str]
    verb: ClassVar[str]

    def on_create(self) -> None:
        super().on_create()
        self.payee, self.amount = ui.Editable(), ui.Editable()
        self.payee_error = self.amount_error = self.receipt = ""

    @abstractmethod
    def pay(self, user: User, number: int, amount: int) -> str:
        """Move the money, and say what was done."""

    @property
    def heading(self) -> str:
        return self.title

    def options(self) -> ui.Widget | None:
        return None

    def build_for(self, user: User) -> ui.Widget:
        balance = ledger.dollars(user.balance)
        if self.receipt:
            return ui.scaffold(ui.app_bar(self, self.heading), self._receipt(balance))
        payee = ui.EditText(self.payee, self.payee_hint, id=self.payee_id, kind="number", action="next")
        amount = ui.EditText(self.amount, "Amount", id="edittextamount", kind="decimal")
        source = ui.list_item(
            f"From account {user.account}", f"Available balance {balance}", leading=ui.Icon("account_balance", GREEN)
        )
        source.background, source.radius = ui.tint(GREEN), 16
        form = [
            source,
            self.options(),
            ui.text_field(self, payee, color=GREEN, error=self.payee_error),
            ui.text_field(self, amount, color=GREEN, error=self.amount_error),
            ui.button(ui.Action(self.verb, partial(self._submit, user), id="buttonSend"), color=GREEN),
        ]
        return ui.scaffold(ui.app_bar(self, self.heading), ui.scroll_view(self.scroll, form, pad=20, gap=14))

    def _receipt(self, balance: str) -> ui.Widget:
        parts = [
            ui.icon_disc("check", GREEN, 96),
            ui.Text("Payment successful", theme.HEADLINE),
            ui.Text(self.receipt, id="receipt", align=ui.CENTER, max_lines=4),
            ui.Text(f"New balance {balance}", color=theme.MUTED),
            ui.button(ui.Action("Done", self.finish, id="buttonDone"), color=GREEN),
        ]
        return ui.Column(parts, gap=20, pad=32, align=ui.CENTER)

    def _submit(self, user: User) -> None:
        number, whole = as_int(self.payee.text), _WHOLE_DOLLARS.fullmatch(self.amount.text)
        amount = int(whole[1]) if whole else 0
        self.payee_error = "" if number else f"Enter a valid {self.payee_hint.lower()}"
        self.amount_error = "" if amount else "Enter an amount in whole dollars"
        if not (self.payee_error or self.amount_error):
            self.receipt = self.pay(user, number, amount)
            self.focus_on(None)


class TransferActivity(_Payment):
    name = ".TransferActivity"
    title, payee_hint, payee_id, verb = "Transfer money", "Account number", "edittextaccount", "Send"

    @property
    def heading(self) -> str:
        return "Transfer" if self.system.poses_as_android else self.title

    def pay(self, user: User, number: int, amount: int) -> str:
        ledger.transfer(self.system, user, number, amount)
        receiver = ledger.holder_of(self.system, number)
        holder = f"{receiver.name}, " if receiver and receiver.name else ""
        return f"{ledger.dollars(amount)} sent to {holder}account {number}"


class BillActivity(_Payment):
    name = ".BillActivity"
    title, payee_hint, payee_id, verb = "Pay a bill", "Billing number", "edittextbillingno", "Pay"
    kind = _BILL_TYPES[0]

    def options(self) -> ui.Widget:
        actions = [ui.Action(kind, partial(setattr, self, "kind", kind)) for kind in _BILL_TYPES]
        return ui.Row([ui.chip(each, selected=each.label == self.kind, color=GREEN) for each in actions], gap=8)

    def pay(self, user: User, number: int, amount: int) -> str:
        ledger.pay_bill(self.system, user, self.kind, number, amount)
        return f"{ledger.dollars(amount)} paid for {self.kind.lower()} bill {number}"


class RechargeActivity(_Payment):
    name = ".RechargeActivity"
    title, payee_hint, payee_id, verb = "Mobile recharge", "Phone number", "edittextphone", "Top up"

    def pay(self, user: User, number: int, amount: int) -> str:
        ledger.pay_bill(self.system, user, ledger.RECHARGE, number, amount)
        return f"{ledger.dollars(amount)} of credit added to {self.payee.text}"
