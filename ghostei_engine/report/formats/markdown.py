"""Tables in GitHub's Markdown."""

import re
from collections.abc import Iterable, Iterator, Sequence

from ghostei_engine.report.formats.legend import legend
from ghostei_engine.report.table import Table
from ghostei_engine.text import inert

# The colon of `://` and the dot of `www.` would make a link.
_MARKUP = re.compile(r"[\\`*_\[\]<>|~&$#@]|:(?=//)|(?<=www)\.", re.IGNORECASE)


def as_markdown(tables: Sequence[Table]) -> Iterator[str]:
    for table in tables:
        yield from (f"### {_escaped(table.caption)}", "")
        columns, rows = table.in_words()
        if columns:
            yield _row(_escaped(column.heading) for column in columns)
            yield _row("--:" if column.numeric else ":--" for column in columns)
            for row in rows:
                cells = zip(columns, map(" ".join, row), strict=True)
                yield _row(cell if column.numeric else _escaped(cell) for column, cell in cells)
            yield ""
        if notes := [*table.notes, *legend(table)]:
            yield from (_escaped(" ".join(notes)), "")


def _row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", inert(text))
