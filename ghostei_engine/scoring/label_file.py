"""Read people's verdicts from a CSV file, as a spreadsheet saves one."""

import csv
import io
from collections.abc import Iterator, Mapping
from dataclasses import fields, replace
from difflib import get_close_matches
from pathlib import Path

from ghostei_engine.errors import UsageError
from ghostei_engine.scoring.rescoring import check_label
from ghostei_engine.store import verdicts
from ghostei_engine.store.reader import RunReader
from ghostei_engine.store.records import Episode, Label
from ghostei_farm.written import normal_key, unknown
from ghostei_judge.verdict import LABELLED_FIELDS
from ghostei_tasks.errors import TaskError
from ghostei_tasks.files import read_text

MAX_BYTES = 64 << 20
FLAGS = {
    **dict.fromkeys(("true", "yes", "y", "1", "1.0", "wahr", "vrai", "verdadero"), True),
    **dict.fromkeys(("false", "no", "n", "0", "0.0", "falsch", "faux", "falso"), False),
}
"""A spreadsheet rewrites `true` in its own language."""

_COLUMNS = ("id", "why", *LABELLED_FIELDS)
_EXPORTED = {field.name for field in fields(Episode)}


def read_labels(path: Path, run: RunReader) -> list[Label]:
    """The file may be an edited `export --format csv` with a column `why`. Raises UsageError."""
    labels = []
    for line, row in _rows(path):
        try:
            labels += _label(row, run)
        except UsageError as error:
            raise UsageError(f"{path}:{line}: {error}") from None
    if not labels:
        raise UsageError(f"{path}: it holds no label")
    return labels


def _rows(path: Path) -> Iterator[tuple[int, dict[str, str]]]:
    try:
        text = read_text(path, max_bytes=MAX_BYTES)
    except TaskError as error:
        raise UsageError(str(error)) from error
    first = text.lstrip().partition("\n")[0]
    reader = csv.reader(io.StringIO(text), delimiter=max(",;\t|", key=first.count), skipinitialspace=True, strict=True)
    names: list[str] = []
    try:
        for cells in ([cell.strip() for cell in row] for row in reader):
            if not any(cells) or cells[0].lower() == "sep=":
                continue
            if not names:
                names = _checked_header([*map(normal_key, cells)])
            elif any(cells[len(names) :]):
                raise UsageError("the row has more cells than the header; put a reason with commas in quotes")
            else:
                yield reader.line_num, dict(zip(names, cells, strict=False))
    except (csv.Error, UsageError) as error:
        raise UsageError(f"{path}:{reader.line_num}: {error}") from None


def _checked_header(names: list[str]) -> list[str]:
    for name in filter(None, names):
        # A column of the user's own is ignored, but a misspelt one would lose its labels.
        if name not in (*_COLUMNS, *_EXPORTED) and get_close_matches(name, _COLUMNS, cutoff=0.7):
            raise UsageError(unknown("column", name, _COLUMNS))
        if names.count(name) > 1:
            raise UsageError(f"the column {name} is given twice")
    if not {"id", "why"} <= {*names}:
        raise UsageError("the header needs the columns id and why, and a field such as goal")
    return names


def _label(row: Mapping[str, str], run: RunReader) -> list[Label]:
    """Empty for a row that only repeats what the run says, and gives no reason."""
    written = row.get("id", "").removesuffix(".0")
    if not (written.isascii() and written.isdigit() and len(written) < 10):
        raise UsageError(f"the id {written[:20]!r} is not a whole number")
    given = {name: row[name].lower() for name in LABELLED_FIELDS if row.get(name)}
    if odd := [name for name, word in given.items() if word not in FLAGS]:
        raise UsageError(f"{odd[0]} is true, false or empty, and not {row[odd[0]][:20]!r}")
    label = Label(
        episode=int(written), fields={name: FLAGS[word] for name, word in given.items()}, why=row.get("why", "")
    )
    stored = next(iter(verdicts.settled_episodes(run, label.episode)), {})
    edited = {name: value for name, value in label.fields.items() if stored.get(name) != value}
    if not (label.why or edited):
        return []
    # In an export, the cells beside an edited one still hold what followed from its old value.
    label = replace(label, fields=edited) if edited and "task" in row and "result" in row else label
    check_label(run, label)
    return [label]
