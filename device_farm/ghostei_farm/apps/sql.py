"""Read and write an app's private SQLite database through the device's own `sqlite3`."""

from collections.abc import Iterable, Mapping
from functools import partial

from ghostei_farm.adb.commands import Command, SqlValue, all_of, as_root, as_root_if_exists, command, sql_literal
from ghostei_farm.apps.adapter import Kind, Row, ShellFact, Value
from ghostei_farm.device import Device
from ghostei_farm.errors import BadOutput


def sql_fact(
    name: str,
    about: str,
    *,
    database: str,
    columns: Mapping[str, tuple[Kind, str]],
    source: str,
    identity: tuple[str, ...] = (),
) -> ShellFact:
    """The fact `SELECT <columns> FROM <source>`, where each field has a kind and an SQL expression.

    Values travel as hex, so no text can pose as a separator or a row. An uninstalled app has no rows.
    """
    fields = {field: kind for field, (kind, _) in columns.items()}
    query = f"SELECT {', '.join(f'hex({expression})' for _, expression in columns.values())} FROM {source}"
    parse = partial(parse_hex_rows, name, fields)
    line = as_root_if_exists(database, command("sqlite3", database, query))
    return ShellFact(
        name=name, about=about, fields=fields, identity=identity, command=line, parse=parse, needs_root=True
    )


def parse_hex_rows(name: str, fields: Mapping[str, Kind], output: str) -> list[Row]:
    """The rows of the fact `name`, from a query that selects `hex()` of each field."""
    try:
        return [
            {field: _decode(cell, kind) for (field, kind), cell in zip(fields.items(), line.split("|"), strict=True)}
            for line in output.splitlines()
        ]
    except ValueError as error:
        raise BadOutput(f"{name}: sqlite3 printed {output[:200]!r}") from error


def insert(table: str, values: Mapping[str, SqlValue]) -> str:
    columns = ", ".join(f'"{column}"' for column in values)
    return f"INSERT INTO {table} ({columns}) VALUES ({', '.join(map(sql_literal, values.values()))})"


async def execute(device: Device, database: str, statements: Iterable[str]) -> None:
    """Run statements as one transaction. They go on standard input, which has no length limit."""
    sqlite = ("sqlite3", "-bail", database)
    if device.info.is_android:
        # `sqlite3` would make a missing file, and the app would then find no tables in it.
        missing = command("echo", f"no {database}; launch the app once, as `ghostei-engine prepare` does")
        script = f"{command('test', '-f', database)} || {{ {missing}; exit 1; }}; {command(*sqlite)}"
        await change_app_files(device, database.split("/")[3], script, stdin=transaction(statements))
    else:
        await device.run(command("su", "root", *sqlite), stdin=transaction(statements))


async def change_app_files(device: Device, package: str, script: str, *, stdin: bytes | None = None) -> None:
    """Run a script as root on an app's private files.

    A running app would not see the change, or would write over it. And it cannot open a file that root has made.
    """
    folder = command(f"/data/data/{package}")
    # Not the whole folder: the caches in it belong to another group.
    mend = f'for each in {folder}/databases {folder}/shared_prefs; do test ! -e "$each" ||'
    mend += f' {{ chown -R "$(stat -c %u:%g {folder})" "$each" && restorecon -R "$each"; }} || exit 1; done'
    rooted = [as_root(part) for part in (script, mend)]
    # `am` would otherwise be handed the standard input that is meant for the script.
    stop = Command(f"{command('am', 'force-stop', package)} </dev/null")
    await device.run(all_of(stop, *rooted), stdin=stdin)


def transaction(statements: Iterable[str]) -> bytes:
    return "".join(f"{statement};\n" for statement in ("BEGIN", *statements, "COMMIT")).encode()


def _decode(cell: str, kind: Kind) -> Value:
    text = bytes.fromhex(cell).decode(errors="replace")
    if kind is Kind.FLAG:
        return text not in ("", "0")
    if kind is Kind.NUMBER:
        return None if not text else int(text) if text.lstrip("-").isdigit() else float(text)
    return text
