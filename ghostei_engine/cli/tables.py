"""Tables on standard output."""

from collections.abc import Collection, Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from ghostei_engine.text import inert

_UNBOUNDED_COLUMNS = 10_000


def print_table(headings: Sequence[str], rows: Iterable[Sequence[str]], *, right: Collection[int] = ()) -> None:
    """Only the last column wraps, and only on a terminal, so that `grep` finds whole rows."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for position, heading in enumerate(headings):
        table.add_column(heading, justify="right" if position in right else "left", no_wrap=heading != headings[-1])
    for row in rows:
        table.add_row(*(Text(inert(cell)) for cell in row))
    console = Console()
    if not console.is_terminal:
        console.width = _UNBOUNDED_COLUMNS
    with console.capture() as captured:
        console.print(table)
    for line in captured.get().splitlines():
        print(line.rstrip())
