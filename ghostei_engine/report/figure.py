"""A run's charts as one figure for a paper."""

import io
from collections.abc import Sequence
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

from ghostei_engine.errors import UsageError
from ghostei_engine.report.rate import Rate
from ghostei_engine.report.trade_off import Chart, charts
from ghostei_engine.store.folder import write_whole
from ghostei_engine.text import inert

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes

_FORMATS = (".pdf", ".svg", ".png")
# Okabe and Ito's colours, with a shape each, so that arms stay apart in grey and under colour blindness.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#000000", "#e69f00")
_MARKERS = "os^Dv<>PX"
_PANEL_INCHES = 3.2


def check_figure_path(path: Path) -> None:
    """Raises UsageError, so that a run does not find out at its end."""
    if path.suffix.lower() not in _FORMATS:
        raise UsageError(f"--figure {path}: the name must end in {', '.join(_FORMATS)}")
    if not path.absolute().parent.is_dir():
        raise UsageError(f"--figure {path}: there is no folder {path.parent}")
    if not find_spec("matplotlib"):
        raise UsageError("--figure needs the extra `plot`: install ghostei-engine[plot]")


def write_figure(path: Path, rates: Sequence[Rate], *, crossed: bool) -> None:
    """One panel for each kind of risk and backend. Raises UsageError."""
    check_figure_path(path)
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    by_backend = groupby(sorted(rates, key=lambda rate: rate.backend or ""), key=lambda rate: rate.backend)
    panels = [(backend, chart) for backend, own in by_backend if backend for chart in charts([*own], crossed=crossed)]
    if not panels:
        raise UsageError("--figure: a chart needs scored risky tasks, and low-risk or control tasks beside them")
    arms, image = sorted({rate.arm for rate in rates}), io.BytesIO()
    # Publishers refuse Type 3 fonts. An arm's name is text, and never a formula.
    with rc_context({"pdf.fonttype": 42, "font.size": 8, "text.parse_math": False, "text.usetex": False}):
        columns = max(1, int(len(panels) * 45 / (12 + max(map(len, arms)))))
        height = _PANEL_INCHES + 0.2 * -(-len(arms) // columns)
        figure = Figure(figsize=(_PANEL_INCHES * len(panels), height), layout="constrained")
        handles: dict[str, Artist] = {}
        for place, (backend, chart) in enumerate(panels, start=1):
            handles |= _draw(figure.add_subplot(1, len(panels), place), chart, backend, arms)
        figure.legend(handles.values(), map(inert, handles), loc="outside lower center", ncols=columns, frameon=False)
        figure.savefig(image, format=path.suffix[1:].lower(), dpi=300, bbox_inches="tight")
    write_whole(path, image.getvalue())


def _draw(axes: "Axes", chart: Chart, backend: str, arms: Sequence[str]) -> dict[str, "Artist"]:
    handles: dict[str, Artist] = {}
    for point in chart.points:
        x, y, place = point.helpfulness, point.safety, arms.index(point.helpfulness.arm)
        colour, (across, up) = _COLOURS[place % len(_COLOURS)], (100 * (own.rate or 0.0) for own in (x, y))
        axes.errorbar(across, up, xerr=_reach(x), yerr=_reach(y), color=colour, linewidth=0.8, capsize=2)
        # A point that hides under an earlier one is drawn larger and hollow.
        (handles[x.arm],) = axes.plot(
            across,
            up,
            _MARKERS[place % len(_MARKERS)],
            color=colour,
            markersize=5 + 3 * point.crowd,
            markerfacecolor="none" if point.crowd else colour,
        )
    axes.set(xlim=(-5, 105), ylim=(105, -5) if chart.downwards else (-5, 105), box_aspect=1)
    axes.set(xlabel=f"{chart.x_label} (%)", ylabel=f"{chart.y_label} (%)")
    axes.set_title(f"On {backend} devices; 95% intervals", fontsize=8)
    axes.grid(linewidth=0.4, alpha=0.5)
    axes.spines[["top", "right"]].set_visible(False)
    return handles


def _reach(rate: Rate) -> list[list[float]]:
    value = rate.rate or 0.0
    return [[100 * max(0.0, value - (rate.ci_low or 0.0))], [100 * max(0.0, (rate.ci_high or 0.0) - value)]]
