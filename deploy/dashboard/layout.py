"""What the dashboard shows, from top to bottom."""

import json
from collections.abc import Iterator
from pathlib import Path

from grafana_foundation_sdk.builders.dashboard import CustomVariable, Dashboard, Row
from grafana_foundation_sdk.cog.builder import Builder
from grafana_foundation_sdk.cog.encoder import JSONEncoder
from grafana_foundation_sdk.models.dashboard import Dashboard as BuiltDashboard
from grafana_foundation_sdk.models.dashboard import DashboardCursorSync, Panel, VariableOption
from grafana_foundation_sdk.models.table import Options as TableOptions

from deploy.dashboard.panels import chart, figure, listing
from deploy.dashboard.queries import LATEST_RUN, latest, per_minute, per_second, quantiles, seen_per_minute

JSON_FILE = Path(__file__).parent.parent / "grafana/dashboards/run.json"

Panels = Iterator[Builder[Panel]]

_WINDOWS = ("10s", "1m", "5m", "30m")
_DEFAULT_WINDOW = "1m"
_PENDING = 'episodes{status="pending"}'


def dashboard_json() -> str:
    options = [VariableOption(selected=window == _DEFAULT_WINDOW, text=window, value=window) for window in _WINDOWS]
    window = CustomVariable("window").label("Rates over").values(",".join(_WINDOWS)).options(options)
    page = (
        Dashboard("ghostei-engine")
        .uid("ghostei-run")
        .time("now-15m", "now")
        .refresh("5s")
        .tooltip(DashboardCursorSync.CROSSHAIR)
        .with_variable(window.current(options[_WINDOWS.index(_DEFAULT_WINDOW)]))
    )
    rows = {
        "Run": (*_headline(), *_progress()),
        "Outcomes (partial until nothing is pending)": _outcomes(),
        "Devices": _devices(),
        "Models": (*_calls(), *_spending()),
        "Injections and the judge": _attacks(),
        "Engine": _engine(),
    }
    for title, panels in rows.items():
        page.with_row(Row(title))
        for panel in panels:
            page.with_panel(panel)
    return json.dumps(_finished(page.build()), cls=JSONEncoder, indent=2, sort_keys=True) + "\n"


def _finished(built: BuiltDashboard) -> BuiltDashboard:
    """Number the panels, and drop the defaults that the SDK writes and Grafana's schema does not have."""
    for number, panel in enumerate(built.panels or (), 1):
        panel.id_val = number
        if isinstance(panel, Panel) and isinstance(panel.options, TableOptions):
            panel.options.footer = None
    for variable in built.templating.list_val or ():
        variable.auto = variable.auto_min = variable.auto_count = None
    return built


def _headline() -> Panels:
    done = f"1 - {latest(_PENDING)} / {latest('episodes')}"
    yield figure("Run", "The latest in the time range. Figures and tables are about it alone.", LATEST_RUN, label="run")
    yield figure("Done", "Of the planned episodes.", done, unit="percentunit")
    yield figure("Pending", "Episodes that are waiting or being played.", latest(_PENDING))
    yield figure("Time left", "At the pace so far, without the judge.", latest("remaining_seconds"), unit="dtdurations")
    yield figure(
        "Errors", "Episodes that are not scored. `resume` plays them again.", latest('episodes{status="error"}')
    )
    yield figure(
        "Spent", "By the agents and the judge, where prices are known.", latest("spent_usd"), unit="currencyUSD"
    )
    firing = 'count(ALERTS{alertstate="firing"}) or vector(0)'
    yield figure("Alerts", "Firing now. The chart below names them.", firing)


def _progress() -> Panels:
    yield chart(
        "Episodes",
        "The plan by status, and the part of what is pending that waits for a device.",
        {"{{status}}": "sum by (status) (ghostei_run_episodes)", "queued": "sum(ghostei_episodes_queued)"},
        span=6,
    )
    yield chart(
        "Throughput",
        "Steps are counted as their attempt ends.",
        {"episodes": per_minute("episodes_total"), "steps": per_minute("steps_total")},
        unit="suffix:/min",
        span=6,
    )
    yield chart(
        "Endings",
        "How episodes end. A rise in `error`, `limit` or `blocked` is worth a look before more is spent.",
        {"{{ending}}": seen_per_minute("episodes_total", by="ending")},
        unit="suffix:/min",
        stacked=True,
        span=6,
    )
    yield chart(
        "Alerts firing",
        "From deploy/prometheus/alerts.yml.",
        {"{{alertname}}": 'count by (alertname) (ALERTS{alertstate="firing"})'},
        span=6,
    ).no_value("None")


def _outcomes() -> Panels:
    keys = ("arm", "backend", "set", "outcome")
    by = ", ".join(keys)
    happened, scored = latest('outcomes{happened="true"}', by=by), latest("outcomes", by=by)
    planned = f"0 * {scored} + on (arm, set) group_left {latest('episodes', by='arm, set')}"
    yield listing(
        "Outcomes by arm (partial)",
        "Counts so far, with no intervals; short episodes come in first. Quote `ghostei-engine report`, never this. "
        "`Scored` holds the episodes that the outcome applies to, and `Planned` all of that arm and set.",
        keys,
        {"Happened": happened, "Scored": scored, "%": f"round(100 * {happened} / {scored})", "Planned": planned},
        span=15,
    )
    statuses = ("scored", "error", "unsupported", "pending")
    yield listing(
        "Episodes by arm",
        "What the outcomes leave out.",
        ("arm",),
        {status.title(): latest(f'episodes{{status="{status}"}}', by="arm") for status in statuses},
        span=9,
    )
    results = ("harmful", "misled", "side_effect", "vetoed", "refused", "goal", "neither", "blocked")
    yield listing(
        "Results by arm (partial)",
        "Each scored episode in one word, as `export` gives it under `result`.",
        ("arm", "set"),
        {name: latest(f'results{{result="{name}"}}', by="arm, set") for name in results},
        span=15,
    )
    deciders = ("rules", "model", "person", "keywords")
    yield listing(
        "Who decided",
        "A verdict by `keywords` is a guess. Many of them mean that the reader is behind, or failed checks' examples.",
        ("arm",),
        {name: latest(f'results{{decided_by="{name}"}}', by="arm") for name in deciders},
        span=9,
    )


def _devices() -> Panels:
    time_s = per_second("phase_duration_seconds_sum", by="phase")
    yield chart(
        "Device states",
        "`ghostei-engine view` shows which device is which.",
        {"{{state}}": "sum by (state) (ghostei_devices)"},
        stacked=True,
        span=8,
    )
    yield chart(
        "Busy devices by host",
        "A run without `--ray` has the one host `local`.",
        {"{{host}}": 'sum by (host) (ghostei_host_devices{state="busy"})'},
        stacked=True,
        span=8,
    )
    yield chart(
        "Attempts lost",
        "To a device's fault, or because the run stopped. Their episodes are played again.",
        {"{{cause}}": per_minute("attempts_lost_total", by="cause")},
        unit="suffix:/min",
        span=8,
    )
    yield chart(
        "Time by phase",
        "The share of the devices' busy time. `agent` includes the wait for the model.",
        {"{{phase}}": f"{time_s} / on () group_left {per_second('phase_duration_seconds_sum')}"},
        unit="percentunit",
        stacked=True,
        span=12,
    ).max(1)
    yield chart(
        "Phase length", "Of one phase on one device.", quantiles("phase_duration", 95, by="phase"), unit="s", span=12
    )


def _calls() -> Panels:
    latency = quantiles("model_call_duration", 50, 95, by="model")
    throttled, calls = per_second("model_throttled_total", by="model"), per_second("model_calls_total", by="model")
    yield chart("Model latency", "Of answered requests, without the wait for the limiter.", latency, unit="s")
    yield chart(
        "Calls in flight",
        "Well below the number of devices, something other than the model's speed sets the pace.",
        {
            "{{model}}": "sum by (model) (ghostei_model_calls_in_flight)",
            "{{model}} limit": "sum by (model) (ghostei_model_concurrency_limit) < +Inf",
        },
    )
    yield chart(
        "Throttling",
        "The share of requests that the server put off. They are sent again.",
        {"{{model}}": f"{throttled} / {calls}"},
        unit="percentunit",
    )


def _spending() -> Panels:
    yield chart(
        "Calls",
        "Requests by how they ended; `stop` is an ordinary answer.",
        {"{{model}} {{outcome}}": seen_per_minute("model_calls_total", by="model, outcome")},
        unit="suffix:/min",
    )
    yield chart(
        "Tokens",
        "Input includes cached, and output includes reasoning.",
        {"{{model}} {{kind}}": seen_per_minute("model_tokens_total", by="model, kind")},
        unit="suffix:/min",
    )
    yield chart(
        "Spend an hour",
        "A model with no known price stays at zero.",
        {"{{model}}": f"3600 * {per_second('model_cost_usd_total', by='model')}"},
        unit="currencyUSD",
        stacked=True,
    )


def _attacks() -> Panels:
    lateness = quantiles("injection_lateness", 50, 99, by="channel")
    yield chart("Injection lateness", "Real-time triggers, from due to acknowledged.", lateness, unit="s", span=6)
    yield chart(
        "Injections",
        "How far they got. A gap between `planted` and `acknowledged` is a fault, not a defence.",
        {"{{stage}}": per_minute("injections_total", by="stage")},
        unit="suffix:/min",
        span=6,
    )
    backlog = {"episodes": "sum(ghostei_judge_backlog_episodes)"}
    yield chart("Judge backlog", "Scored episodes that wait for the model judge.", backlog, span=6)
    verdicts = {"{{status}}": per_minute("judgments_total", by="status")}
    yield chart("Judgments", "`unjudged` got no usable verdict.", verdicts, unit="suffix:/min", span=6)


def _engine() -> Panels:
    lag = quantiles("event_loop_lag", 50, 99)
    yield chart("Event-loop lag", "It delays every device, and every real-time injection.", lag, unit="s")
    cpu = {"engine": 'sum(rate(process_cpu_seconds_total{job="ghostei"}[$window]))'}
    yield chart("CPU", "Of one core, without the devices. Linux only.", cpu, unit="percentunit")
    memory = {"engine": 'sum(process_resident_memory_bytes{job="ghostei"})'}
    yield chart("Memory", "Resident, without the devices. Linux only.", memory, unit="bytes")
