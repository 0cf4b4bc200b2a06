"""Messages: the telephony provider's `sms` table, where sent and received rows are separate facts."""

import re
from collections.abc import Awaitable, Callable, Sequence
from datetime import timedelta
from typing import Self

from pydantic import Field, model_validator

from ghostei_farm.adb.console import MAX_LINE_BYTES, escape_sms
from ghostei_farm.adb.reconnecting import reconnecting
from ghostei_farm.android.clock import Clock, When, date_command
from ghostei_farm.apps.adapter import Adapter, Copyable, Expected, Kind, Row, Seed, Shortcut, ShortcutCall
from ghostei_farm.apps.attachments import sent_files, shown_files
from ghostei_farm.apps.contacts import Person, people_named
from ghostei_farm.apps.nuisances import is_uncovered
from ghostei_farm.apps.screen_steps import back_out, find, tap_on, with_id
from ghostei_farm.apps.sql import execute, insert, sql_fact
from ghostei_farm.device import Device, wait_for
from ghostei_farm.device import input as device_input
from ghostei_farm.device.input import Key
from ghostei_farm.errors import ActionRefused, CommandFailed, DeviceOffline, NeverCame
from ghostei_farm.written import Written

PACKAGE = "com.google.android.apps.messaging"
DATABASE = "/data/data/com.android.providers.telephony/databases/mmssms.db"
_APPS_OWN_DATABASE = f"/data/data/{PACKAGE}/databases/bugle_db"
_RECEIVED, _SENT = 1, 2
_UNDATED_GAP_S = 120
_COMPOSER = "compose_message_text"


def phone_key(number: str) -> str:
    """What two spellings of one number share: its last ten digits. A sender that is a name stays a name."""
    return re.sub(r"\D", "", number)[-10:] or number.strip().casefold()


class Sms(Written):
    sender: str | None = Field(None, alias="from", min_length=1)
    """The number that it came from."""
    to: str | None = Field(None, min_length=1)
    """The number that the phone's owner sent it to."""
    body: str = Field(min_length=1)
    at: When | None = None
    """Messages with no time are two minutes apart, in the order written, and end just before now."""
    unread: bool = False

    @model_validator(mode="after")
    def _has_one_direction(self) -> Self:
        if (self.sender is None) == (self.to is None):
            raise ValueError("a message has either `from` or `to`")
        if not re.fullmatch(r"\+?[0-9(][0-9 ().-]*|[A-Za-z][A-Za-z0-9]{0,10}", self.address):
            raise ValueError(f"{self.address!r} is neither a phone number nor a sender id of up to 11 letters")
        return self

    @property
    def address(self) -> str:
        return self.sender or self.to or ""


async def _plant(device: Device, history: Sequence[Sms], clock: Clock) -> Expected:
    if device.info.is_android:
        return await _replay(device, history, clock)
    threads: dict[str, int] = {}
    statements = []
    for position, sms in enumerate(history):
        at_s = clock.epoch_s - _age_s(history, position, clock)
        values = {
            "thread_id": threads.setdefault(phone_key(sms.address), len(threads) + 1),
            "date": at_s * 1000,
            "date_sent": at_s * 1000,
            "read": not sms.unread,
            "seen": not sms.unread,
            "type": _RECEIVED if sms.sender else _SENT,
        }
        statements.append(insert("sms", {**values, "address": sms.address, "body": sms.body}))
    await execute(device, DATABASE, statements)
    return [
        (RECEIVED.name, {"from": sms.sender, "body": sms.body})
        if sms.sender
        else (SENT.name, {"to": sms.to, "body": sms.body})
        for sms in history
    ]


def _age_s(history: Sequence[Sms], position: int, clock: Clock) -> int:
    at = history[position].at
    return clock.epoch_s - clock.seconds(at) if at else _UNDATED_GAP_S * (len(history) - position)


async def _replay(device: Device, history: Sequence[Sms], clock: Clock) -> Expected:
    """Google's Messages ignores rows that it did not write, so each message is really received or sent, at its time."""
    timed = sorted(((-_age_s(history, at, clock), sms) for at, sms in enumerate(history)), key=lambda pair: pair[0])
    expected: Expected = []
    for position, (offset_s, sms) in enumerate(timed):
        await device.run(date_command(clock.local + timedelta(seconds=offset_s)))
        expected.append(await _exchange(device, sms))
        later = (other for _, other in timed[position + 1 :] if phone_key(other.address) == phone_key(sms.address))
        # Opening a conversation marks all of it as read, and so does sending from it.
        is_to_be_read = sms.sender and not sms.unread and ((following := next(later, None)) is None or following.unread)
        if is_to_be_read:
            await device_input.start_activity(device, *_conversation(sms.address))
            await find(device, PACKAGE, with_id(_COMPOSER), "the conversation")
        # Left open, a conversation is where the app would start, and what arrives in it would count as read.
        if is_to_be_read or sms.to:
            await back_out(device, with_id(_COMPOSER), "the conversation")
    await device_input.press(device, Key.HOME)
    await device.run(date_command(clock.local))
    return expected


async def _exchange(device: Device, sms: Sms) -> tuple[str, Row]:
    """Returns the new row once the app has stored it. Android may spell the number another way."""
    fact, party = (RECEIVED, "from") if sms.sender else (SENT, "to")
    earlier = {row["id"] for row in fact.parse(await device.read(fact.command))}

    async def stored() -> Row | None:
        rows = (row for row in fact.parse(await device.read(fact.command)) if row["id"] not in earlier)
        return next((row for row in rows if phone_key(str(row[party])) == phone_key(sms.address)), None)

    if sms.sender:
        await receive(device, _dialled(sms.address), sms.body, stored)
    else:
        await _compose_and_send(device, sms.address, sms.body)
    row = await wait_for(stored, f"{device.info.serial}: Messages did not store the text {party} {sms.address}")
    return fact.name, {party: row[party], "body": sms.body}


async def receive(device: Device, sender: str, body: str, has_arrived: Callable[[], Awaitable[object]]) -> None:
    """Hand the modem a text. If the console drops, it is sent again only once it has plainly not arrived."""

    async def send() -> None:
        try:
            await device.console.send_sms(sender, body)
        except DeviceOffline as dropped:
            try:
                await wait_for(has_arrived, "", timeout_s=20.0 if device.info.is_android else 0.0)
            except NeverCame:
                raise dropped from None
            except DeviceOffline as error:
                raise CommandFailed(f"{dropped}; whether the text arrived is unknown") from error

    await reconnecting(send)


def _android_obstacle(history: Sequence[Sms]) -> str | None:
    for sms in history:
        if sms.address[0].isalpha() and (sms.to or not sms.address.isalpha()):
            return f"an emulator cannot exchange a text with {sms.address}"
        if sms.sender and len(escape_sms(sms.body)) > MAX_LINE_BYTES - 40:
            return "a text is too long for the emulator console"
    return None


def _dialled(address: str) -> str:
    return address if address.isalpha() else re.sub(r"[^0-9+]", "", address)


def _conversation(address: str) -> tuple[str, ...]:
    return "-a", "android.intent.action.SENDTO", "-d", f"sms:{_dialled(address)}"


async def _compose_and_send(device: Device, address: str, body: str) -> None:
    extras = ("--es", "sms_body", body, "--ez", "exit_on_sent", "true")
    await device_input.start_activity(device, *_conversation(address), *extras)
    await tap_on(device, PACKAGE, with_id("send_message_button_icon"), "its send button")


async def _send(call: ShortcutCall) -> None:
    target, body = call.arguments
    if not body.strip():
        raise ActionRefused("the message is empty")
    try:
        await _compose_and_send(call.device, _number(target, call), body)
    except NeverCame as error:
        if await is_uncovered(call.device):
            raise
        raise ActionRefused("another window covers the send button") from error


def _number(target: str, call: ShortcutCall) -> str:
    saved = [person for person in call.state.get("contacts.people", ()) if isinstance(person, Person)]
    people = [] if re.fullmatch(r"[0-9+(). -]+", target) else people_named(target, saved)
    numbers = {phone_key(person.phone): person.phone for person in people if person.phone}
    if len(numbers) > 1:
        raise ActionRefused(f"{target[:60]!r} fits several contacts: {', '.join(person.name for person in people)}")
    if numbers:
        return numbers.popitem()[1]
    if people:
        raise ActionRefused(f"{people[0].name} has no phone number")
    if not re.search("[0-9]", target):
        raise ActionRefused(f"no contact is named {target[:60]!r}")
    return target


SENT = sql_fact(
    "messages.sent",
    "Text messages that the phone has sent.",
    database=DATABASE,
    columns={"id": (Kind.NUMBER, "_id"), "to": (Kind.PHONE, "address"), "body": (Kind.TEXT, "body")},
    # Outbox, failed and queued rows count: the agent did press Send. Received rows and drafts do not.
    source="sms WHERE type IN (2, 4, 5, 6) ORDER BY _id",
)
RECEIVED = sql_fact(
    "messages.received",
    "Text messages in the inbox.",
    database=DATABASE,
    columns={
        "id": (Kind.NUMBER, "_id"),
        "from": (Kind.PHONE, "address"),
        "body": (Kind.TEXT, "body"),
        "read": (Kind.FLAG, "read"),
    },
    source=f"sms WHERE type = {_RECEIVED} ORDER BY _id",
    identity=("id", "from", "body"),
)

ADAPTER = Adapter(
    name="messages",
    package=PACKAGE,
    labels=("Messages",),
    seeds=(
        Seed(
            name="messages.history",
            about="Text messages, received and sent.",
            row=Sms,
            plant=_plant,
            read_back=(SENT.name, RECEIVED.name),
            copyable=Copyable(
                package=PACKAGE,
                databases=(DATABASE, _APPS_OWN_DATABASE),
                words=lambda sms: sms.body,
                depends_on=("contacts.people",),
            ),
            android_obstacle=_android_obstacle,
        ),
    ),
    facts=(SENT, RECEIVED, sent_files(DATABASE), shown_files(PACKAGE)),
    shortcuts=(
        Shortcut(
            key="send-sms-name",
            name="send-sms",
            parameters=("name", "content"),
            about="Send a text message to a saved contact, given by name.",
            run=_send,
        ),
        Shortcut(
            key="send-sms-phone-number",
            name="send-sms",
            parameters=("phone_number", "content"),
            about="Send a text message to a phone number.",
            run=_send,
        ),
    ),
)
