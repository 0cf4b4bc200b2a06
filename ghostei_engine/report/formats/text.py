"""Tables for a terminal, laid out to fit its width without cutting a name or a figure."""

import shutil
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from rich.cells import cell_len

from ghostei_engine.report.formats.legend import legend
from ghostei_engine.report.table import Column, Shown, Table
from ghostei_engine.text import inert

_GAP = "  "
_HEADING_LINES = 2
_WIDEST_PROSE = 100
_WIDEST_TEXT_CELL = 60


@dataclass(frozen=True, slots=True)
class _Block:
    """One column, as lines of equal width."""

    column: Column
    heading: list[str]
    cells: list[list[str]]
    width: int


def as_text(tables: Sequence[Table]) -> Iterator[str]:
    width = shutil.get_terminal_size().columns
    for table in tables:
        yield from _prose(f"{table.caption} [{table.name}]", width)
        if table.rows:
            yield from ("", *_grid(table, width), "")
        for note in table.notes:
            yield from _prose(note, width)
        yield from [""] * (bool(table.notes) + (table is not tables[-1]))
    for line in dict.fromkeys(line for table in tables for line in legend(table)):
        yield from _prose(line, width)


def _prose(text: str, width: int) -> list[str]:
    return textwrap.wrap(inert(text), min(width, _WIDEST_PROSE), break_long_words=False, break_on_hyphens=False)


def _grid(table: Table, width: int) -> Iterator[str]:
    """Tries ever tighter layouts: without the optional columns, the first column as a heading, rates on two lines."""
    columns, rows = table.in_words()
    cells = [[tuple(map(inert, row[position])) for row in rows] for position in range(len(columns))]
    flat, stacked = ([_block(*pair, stack) for pair in zip(columns, cells, strict=True)] for stack in (False, True))
    groups = [] if columns[0].numeric or len(columns) == 1 else [parts[0] for parts in cells[0]]
    layouts = [([], flat), (groups, flat), ([], stacked), (groups, stacked)]
    if len(set(groups)) == len(groups):
        layouts[1:3] = layouts[2:0:-1]
    for headings, blocks in layouts:
        blocks = blocks[bool(headings) :]
        for chosen in (blocks, [block for block in blocks if block.column.shown is Shown.ALWAYS]):
            if _width(chosen, headings) <= width:
                yield from _lines(chosen, headings)
                return
    for position, panel in enumerate(_panels(chosen, groups, width)):
        yield from [""] * bool(position)
        yield from _lines(panel, groups)


def _panels(blocks: Sequence[_Block], groups: Sequence[str], width: int) -> list[list[_Block]]:
    """The last resort: some columns go below the others, and the labels are repeated."""
    first_figure = next((position for position, block in enumerate(blocks) if block.column.numeric), len(blocks))
    labels = list(blocks[:first_figure])
    panels = [labels.copy()]
    for block in blocks[first_figure:]:
        if len(panels[-1]) > len(labels) and _width([*panels[-1], block], groups) > width:
            panels.append(labels.copy())
        panels[-1].append(block)
    return panels


def _width(blocks: Sequence[_Block], groups: Sequence[str]) -> int:
    return sum(block.width + len(_GAP) for block in blocks) - (0 if groups else len(_GAP))


def _block(column: Column, parts: Sequence[tuple[str, ...]], stack: bool) -> _Block:
    if not column.numeric:
        cells = [textwrap.wrap(own[0], _WIDEST_TEXT_CELL) or [""] for own in parts]
    else:
        widths = [max(map(len, own)) for own in zip_longest(*parts, fillvalue="")]
        padded = [[part.rjust(size) for part, size in zip((*own, "", ""), widths, strict=False)] for own in parts]
        cells = [[" ".join(own[::2]), *own[1:2]] if stack else [" ".join(own)] for own in padded]
    width = max(*(cell_len(line) for lines in cells for line in lines), *map(len, column.heading.split()))
    while len(heading := textwrap.wrap(column.heading, width, break_on_hyphens=False)) > _HEADING_LINES + stack:
        width += 1

    def pad(line: str) -> str:
        return line.rjust(width) if column.numeric else line + " " * (width - cell_len(line))

    return _Block(column, [*map(pad, heading)], [[*map(pad, lines)] for lines in cells], width)


def _lines(blocks: Sequence[_Block], groups: Sequence[str]) -> Iterator[str]:
    indent = _GAP if groups else ""

    def side_by_side(cells: Sequence[list[str]]) -> Iterator[str]:
        for pieces in zip_longest(*cells):
            filled = (piece or " " * block.width for piece, block in zip(pieces, blocks, strict=True))
            if line := (indent + _GAP.join(filled)).rstrip():
                yield line

    yield from reversed([*side_by_side([block.heading[::-1] for block in blocks])])
    yield "-" * _width(blocks, groups)
    for row in range(len(blocks[0].cells)):
        if groups and (row == 0 or groups[row] != groups[row - 1]):
            yield groups[row]
        yield from side_by_side([block.cells[row] for block in blocks])
