"""Contacts: seeded through the provider, which needs no root, and read from its database, which escapes text."""

import re
import secrets
import unicodedata
from collections.abc import Sequence
from dataclasses import replace

from pydantic import Field

from ghostei_farm.adb.commands import Command, all_of, command
from ghostei_farm.android.clock import Clock
from ghostei_farm.android.outputs import parse_content_rows
from ghostei_farm.apps.adapter import Adapter, Copyable, Expected, Kind, Row, Seed
from ghostei_farm.apps.sql import sql_fact
from ghostei_farm.device import Device
from ghostei_farm.errors import BadOutput, CommandFailed
from ghostei_farm.together import for_each
from ghostei_farm.written import Written

PROVIDER = "com.android.providers.contacts"
_DATABASE = f"/data/data/{PROVIDER}/databases/contacts2.db"
_PHONE = "vnd.android.cursor.item/phone_v2"
_EMAIL = "vnd.android.cursor.item/email_v2"
_MOBILE = 2
# `content query` escapes nothing, so each has its one free text last.
_PERSON_COLUMNS = ("_id", "starred", "display_name")
_DETAIL_COLUMNS = ("raw_contact_id", "mimetype", "data1")
_BETWEEN_QUERIES = f"details-{secrets.token_hex(8)}"
_INSERTS_A_CALL = 16
# Android 10 takes a bound value literally and 14 wants its colons escaped. A wrong guess between fails the read-back.
_ESCAPING_FROM_API = 30


class Person(Written):
    name: str = Field(min_length=1, max_length=200)
    phone: str = Field("", max_length=40)
    email: str = Field("", max_length=200)


def people_named(name: str, people: Sequence[Person]) -> list[Person]:
    """Those with just this name, or else those whose name has all its words. Case, accents and marks do not count."""
    words = _words(name)
    exact = [person for person in people if person.name == name]
    alike = [person for person in people if words and _words(person.name) == words]
    return exact or alike or [person for person in people if words and words <= _words(person.name)]


def _words(name: str) -> set[str]:
    letters = (letter for letter in unicodedata.normalize("NFKD", name) if not unicodedata.combining(letter))
    return set(re.findall(r"[^\W_]+", "".join(letters).casefold()))


async def _plant(device: Device, people: Sequence[Person], _clock: Clock) -> Expected:
    def insert(uri: str, **values: str | int) -> Command:
        bindings = [_binding(column, value, device.info.api_level) for column, value in values.items()]
        return command("content", "insert", "--uri", uri, *(word for pair in bindings for word in ("--bind", pair)))

    async def run(inserts: Sequence[Command]) -> None:
        for start in range(0, len(inserts), _INSERTS_A_CALL):
            # `content` exits 0 on failure, and prints nothing on success.
            if output := await device.run(all_of(*inserts[start : start + _INSERTS_A_CALL]), timeout_s=90):
                raise CommandFailed(f"{device.info.serial}: content insert: {output[:300]}")

    # `content insert` does not print the new id. The snapshot has no contacts, so they count from 1.
    names = [insert("content://contacts/people", name=person.name) for person in people]
    details = [
        insert("content://com.android.contacts/data", raw_contact_id=number, mimetype=kind, data1=text, data2=_MOBILE)
        for number, person in enumerate(people, start=1)
        for kind, text in ((_PHONE, person.phone), (_EMAIL, person.email))
        if text
    ]
    if device.info.is_android:
        await run(names)
        # Each starts Java, which keeps one of an emulator's cores busy, so two run at once.
        await for_each((details[::2], details[1::2]), run)
    else:
        await run([*names, *details])
    return [(PEOPLE.name, person.model_dump()) for person in people]


def _binding(column: str, value: str | int, api_level: int) -> str:
    if isinstance(value, int):
        return f"{column}:i:{value}"
    escaped = value.replace("\\", "\\\\").replace(":", "\\:") if api_level >= _ESCAPING_FROM_API else value
    return f"{column}:s:{escaped}"


def _detail(mimetype: str) -> str:
    return (
        "(SELECT data1 FROM data JOIN mimetypes m ON m._id = mimetype_id"
        f" WHERE raw_contact_id = r._id AND m.mimetype = '{mimetype}' ORDER BY data._id LIMIT 1)"
    )


_STORED = sql_fact(
    "contacts.people",
    "Saved contacts, each with its first number and address.",
    database=_DATABASE,
    columns={
        "id": (Kind.NUMBER, "r._id"),
        "name": (Kind.TEXT, "r.display_name"),
        "phone": (Kind.PHONE, _detail(_PHONE)),
        "email": (Kind.TEXT, _detail(_EMAIL)),
        "starred": (Kind.FLAG, "r.starred"),
    },
    source="raw_contacts r WHERE r.deleted = 0 ORDER BY r._id",
    identity=("id",),
)


def _query(table: str, columns: Sequence[str], where: str) -> Command:
    uri = f"content://com.android.contacts/{table}"
    return command(
        "content", "query", "--uri", uri, "--projection", ":".join(columns), "--where", where, "--sort", "_id"
    )


def _parse_provided(output: str) -> list[Row]:
    tables = output.split(f"{_BETWEEN_QUERIES}\n")
    if len(tables) != 2:
        raise BadOutput(f"{_STORED.name}: content query printed {output[:200]!r}")
    details = reversed(parse_content_rows(tables[1], _DETAIL_COLUMNS))
    first = {(row["raw_contact_id"], row["mimetype"]): row["data1"] for row in details}
    return [
        {
            "id": int(row["_id"]),
            "name": "" if row["display_name"] == "NULL" else row["display_name"],
            "phone": first.get((row["_id"], _PHONE), ""),
            "email": first.get((row["_id"], _EMAIL), ""),
            "starred": row["starred"] == "1",
        }
        for row in parse_content_rows(tables[0], _PERSON_COLUMNS)
    ]


_QUERIES = all_of(
    _query("raw_contacts", _PERSON_COLUMNS, "deleted = 0"),
    command("echo", _BETWEEN_QUERIES),
    _query("data", _DETAIL_COLUMNS, f"mimetype IN ('{_PHONE}', '{_EMAIL}')"),
)
PEOPLE = replace(_STORED, without_root=replace(_STORED, command=_QUERIES, parse=_parse_provided, needs_root=False))

_PACKAGE = "com.google.android.contacts"
_COPYABLE: Copyable[Person] = Copyable(
    package=_PACKAGE,
    databases=(_DATABASE,),
    words=lambda person: person.name,
    # Any update, even of no row, makes the provider drop its cached index of initials.
    announce=(
        command(
            *("content", "update", "--uri", "content://com.android.contacts/raw_contacts"),
            *("--bind", "starred:i:0", "--where", "_id < 0"),
        ),
    ),
)

ADAPTER = Adapter(
    name="contacts",
    package=_PACKAGE,
    labels=("Contacts",),
    seeds=(
        Seed(
            name="contacts.people",
            about="Saved contacts.",
            row=Person,
            plant=_plant,
            read_back=(PEOPLE.name,),
            copyable=_COPYABLE,
        ),
    ),
    facts=(PEOPLE,),
)
