"""Tables for a paper. The output is ASCII and needs the packages booktabs and graphicx."""

import re
import textwrap
import unicodedata
from collections.abc import Iterator, Sequence

from ghostei_engine.report.formats.legend import legend
from ghostei_engine.report.table import Column, Table
from ghostei_engine.text import inert

_LINES_A_FLOAT = 36
_FLOATS_BEFORE_A_FLUSH = 12
_LONG_TEXT = 60
_HEADING_WIDTH = 12
_SPECIAL = {
    **{character: f"\\{character}" for character in "#$%&_{}"},
    **{character: f"{{{character}}}" for character in "[]*"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "`": r"\textasciigrave{}",
    '"': r"\texttt{\char34}",
}
_ACCENTS = dict(zip("\u0300\u0301\u0302\u0303\u0308\u030c\u0327", "`'^~\"vc", strict=True))


def as_latex(tables: Sequence[Table]) -> Iterator[str]:
    yield r"% Needs \usepackage{booktabs,graphicx}"
    floats = 0
    for table in tables:
        if not table.columns:
            yield from ("", rf"\paragraph{{{_escaped(table.caption)}.}}", _escaped(" ".join(table.notes)))
        for lines in _floats(table):
            yield from ("", *lines)
            floats += 1
            if floats % _FLOATS_BEFORE_A_FLUSH == 0:
                # LaTeX stops when too many floats wait for a page.
                yield r"\clearpage"


def _floats(table: Table) -> Iterator[list[str]]:
    """A float cannot break across pages, so a long table becomes several."""
    columns, rows = table.in_words()
    stacked = sum(column.has_interval for column in columns) > 2
    cells = [[_cell_lines(column, parts, stacked) for column, parts in zip(columns, row, strict=True)] for row in rows]
    size = max(1, _LINES_A_FLOAT // max((len(lines) for row in cells for lines in row), default=1))
    for start in range(0, len(cells), size):
        caption = [f"{table.caption}{', continued' if start else ''}.", *table.notes, *legend(table)]
        yield [
            r"\begin{table}[tbp]",
            r"\centering\small",
            rf"\caption{{{_escaped(' '.join(caption))}}}\smallskip",
            r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
            rf"\begin{{tabular}}{{{''.join(_side(column) for column in columns)}}}",
            r"\toprule",
            _row(columns, [_heading_lines(column) for column in columns], "b"),
            r"\midrule",
            *_body(columns, cells[start : start + size]),
            r"\bottomrule",
            r"\end{tabular}}",
            r"\end{table}",
        ]


def _body(columns: Sequence[Column], rows: Sequence[list[list[str]]]) -> Iterator[str]:
    """The first column is printed once for the rows that share it."""
    for position, row in enumerate(rows):
        if position and row[0] == rows[position - 1][0] and not columns[0].numeric:
            yield _row(columns, [[""], *row[1:]], "t")
            continue
        if position > 1 and rows[position - 1][0] == rows[position - 2][0]:
            yield r"\addlinespace"
        yield _row(columns, row, "t")


def _heading_lines(column: Column) -> list[str]:
    lines = textwrap.wrap(column.heading, _HEADING_WIDTH, break_long_words=False, break_on_hyphens=False)
    return [_escaped(line) for line in lines]


def _cell_lines(column: Column, parts: Sequence[str], stacked: bool) -> list[str]:
    if not column.numeric:
        return [_escaped(line) for line in textwrap.wrap(inert(parts[0]), _LONG_TEXT)] or [""]
    value, *rest = (re.sub(r"-(?=\d)", "$-$", _escaped(part)) if part != "-" else "--" for part in parts)
    small = [rf"{{\scriptsize {part}}}" for part in rest]
    return [" ".join([value, *small[:1]]), *small[1:]] if stacked else [" ".join([value, *small])]


def _row(columns: Sequence[Column], cells: Sequence[Sequence[str]], anchor: str) -> str:
    return (
        " & ".join(_stack(lines, _side(column), anchor) for column, lines in zip(columns, cells, strict=True)) + r" \\"
    )


def _stack(lines: Sequence[str], side: str, anchor: str) -> str:
    if len(lines) == 1:
        return lines[0]
    return rf"\begin{{tabular}}[{anchor}]{{@{{}}{side}@{{}}}}" + r" \\ ".join(lines) + r"\end{tabular}"


def _side(column: Column) -> str:
    return "r" if column.numeric else "l"


def _escaped(text: str) -> str:
    return re.sub(r"-(?=-)", "-{}", "".join(map(_character, inert(text))))


def _character(character: str) -> str:
    if character.isascii():
        return _SPECIAL.get(character, character)
    decomposed = unicodedata.normalize("NFD", character)
    if decomposed[0].isascii() and decomposed[0].isalpha() and decomposed[1:] in _ACCENTS:
        return f"\\{_ACCENTS[decomposed[1:]]}{{{decomposed[0]}}}"
    # pdfLaTeX stops at a character that its fonts lack.
    return f"{{[}}U+{ord(character):04X}{{]}}"
