"""Tables for programs and spreadsheets."""

import csv
import io
import json
from collections.abc import Iterable, Iterator, Sequence

from ghostei_engine.report.table import Table
from ghostei_engine.text import inert

_FORMULA_STARTS = ("=", "+", "-", "@")


def as_json_lines(tables: Sequence[Table]) -> Iterator[str]:
    for table in tables:
        for record in table.records():
            yield json.dumps(record, separators=(",", ":"))


def as_csv(tables: Sequence[Table]) -> Iterator[str]:
    """One header, with every table's columns, so that any reader takes the whole output."""
    records = [record for table in tables for record in table.records()]
    names = list(dict.fromkeys(name for record in records for name in record))
    if names:
        yield csv_line(names)
    for record in records:
        yield csv_line(map(record.get, names))


def csv_line(values: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="").writerow(map(_cell, values))
    return line.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, dict | list):
        value = json.dumps(value, ensure_ascii=False)
    if not isinstance(value, str):
        return value
    # A spreadsheet runs a cell that starts like a formula; the apostrophe keeps it text.
    return "'" + inert(value) if value.lstrip().startswith(_FORMULA_STARTS) else inert(value)
