"""A run on one page: the viewer's overview, and the self-contained `report.html`."""

import base64
import hashlib
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from markupsafe import Markup

from ghostei_engine.report import Rate
from ghostei_engine.report.results import Results
from ghostei_engine.report.trade_off import Chart, charts
from ghostei_engine.store import summaries
from ghostei_engine.store.folder import REPORT_PAGE, write_whole
from ghostei_engine.store.manifest import Manifest
from ghostei_engine.store.reader import RunReader
from ghostei_engine.viewer.kept_rates import keep_rates, stamp
from ghostei_engine.viewer.marks import TaskMap, task_map
from ghostei_engine.viewer.rendering import STATIC, render
from ghostei_tasks.sets import TaskSet

_TOTALS = ("planned", "scored", "errors", "unsupported", "pending", "blocked", "retried", "replayed")


@dataclass(frozen=True, slots=True)
class Backend:
    name: str | None
    """None for episodes that have met no device, in a run of no or several backends."""
    charts: list[Chart]
    sets: dict[str, dict[str, dict[str, Rate]]]
    """By set, arm and metric."""
    totals: dict[str, Counter[str]]
    """By arm."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Summary:
    manifest: Manifest
    statuses: Counter[str]
    spent_usd: float
    backends: list[Backend]
    reasons: list[dict[str, Any]]
    """The commonest for which episodes went unscored."""
    answered_by: list[dict[str, Any]]
    task_map: TaskMap


def write_report_page(folder: Path) -> Path:
    """Write the run's `report.html`, whole or not at all. Raises UsageError for a bad run, and OSError."""
    path, now = folder / REPORT_PAGE, stamp(folder)
    rates = Results(folder).rates()
    write_whole(path, report_page(folder, summarise(folder, rates)))
    keep_rates(folder, now, rates)
    return path


def report_page(folder: Path, summary: Summary) -> bytes:
    style = (STATIC / "report.css").read_text(encoding="utf-8")
    digest = base64.b64encode(hashlib.sha256(style.encode()).digest()).decode()
    return render("report.html", name=folder.resolve().name, summary=summary, style=Markup(style), style_sha256=digest)


def summarise(folder: Path, rates: Sequence[Rate] | None = None) -> Summary:
    reader = RunReader(folder)
    with ThreadPoolExecutor(1) as beside:  # SQLite does most of that work, on another core.
        mapping = beside.submit(task_map, reader)
        rates = rates or Results(folder).rates()
    backends = sorted({rate.backend for rate in rates}, key=lambda name: name or "~")
    return Summary(
        manifest=reader.manifest,
        statuses=reader.statuses(),
        spent_usd=reader.spent_usd(),
        backends=[
            _backend(name, [rate for rate in rates if rate.backend == name], reader.manifest) for name in backends
        ],
        reasons=summaries.unscored_reasons(reader),
        answered_by=summaries.answering_models(reader),
        task_map=mapping.result(),
    )


def _backend(name: str | None, rates: list[Rate], manifest: Manifest) -> Backend:
    sets: dict[str, dict[str, dict[str, Rate]]] = {}
    totals: dict[str, Counter[str]] = {}
    for rate in sorted(rates, key=lambda rate: [*TaskSet].index(TaskSet(rate.set))):
        sets.setdefault(rate.set, {}).setdefault(rate.arm, {})[rate.metric] = rate
        # The one metric that applies to every episode.
        if rate.metric == "refused":
            totals.setdefault(rate.arm, Counter()).update({kind: getattr(rate, kind) for kind in _TOTALS})
    return Backend(name, charts(rates, crossed=bool(manifest.attacks)), sets, totals)
