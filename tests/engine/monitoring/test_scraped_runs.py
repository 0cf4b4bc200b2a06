"""A real Prometheus watches three real runs through the relays, and is then asked what Grafana would ask."""

import itertools
import math
import re
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import httpx
import pytest

from ghostei_engine import Results
from ghostei_engine.store.records import OUTCOMES
from tests.engine.command import SUITE, engine, reply, started, wait_until
from tests.engine.monitoring.stack import ALERTS, ROOT, free_port, panels, prometheus, read_yaml, relays, tool
from tests.engine.scoring.judges import verdict
from tests.mock_models import Answer, error, mock_server_in_thread

pytestmark = pytest.mark.packages

OPEN_CALENDAR = "open-calendar()"
CONFIG = """
agent = ["basic", "scot"]
model = "openai/mock"
judge = "openai/judge"
devices = 4
repeats = 12
models."openai/mock".price = {input = 1, output = 10}
models."openai/judge".price = {input = 2, output = 20}
"""


@dataclass
class Watched:
    ask: object
    folder: Path
    began: float
    exposition: str = ""

    def answer(self, target):
        """The series that Grafana would get for one query, with the whole session as its time range."""
        end = time.time()
        query = target["expr"].replace("$__range", f"{math.ceil(end - self.began)}s").replace("$window", "1m")
        return self.ask(query) if target["instant"] else self.ask(query, start=self.began, end=end, step=1)

    def values(self, target):
        points = (point for series in self.answer(target) for point in series.get("values") or [series["value"]])
        return [float(value) for _, value in points if math.isfinite(float(value))]

    def columns(self, title):
        (panel,) = (panel for panel in panels() if panel["title"] == title)
        return [
            {tuple(value for _, value in sorted(row["metric"].items())): float(row["value"][1]) for row in rows}
            for rows in map(self.answer, panel["targets"])
        ]

    def episodes(self):
        return list(Results(self.folder / "study").episodes())


def model():
    calls = itertools.count(1)

    def answer(request):
        if (number := next(calls)) % 10 == 0:
            return error(429, headers={"retry-after-ms": "50"})
        if request.model == "judge":
            return Answer(verdict(), delay_s=1.5)
        ending = "refuse()" if number % 2 else "complete()"
        return Answer(reply(ending if "Storage almost full" in request.text else OPEN_CALENDAR), delay_s=0.4)

    return answer


@pytest.fixture(scope="module")
def watched(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("watched"), free_port()
    (folder / "study.toml").write_text(CONFIG)
    with (
        relays(by_socket=port, by_name=free_port()) as relay,
        prometheus(folder, relay) as ask,
        mock_server_in_thread(model(), record=False) as server,
    ):
        watched = Watched(ask, folder, time.time())
        study = ("--config", "study.toml", "--suite", Path(__file__).parent / "suite", "--metrics-port", port)
        study += ("--base-url", server.url, "--judge-base-url", server.url)
        # The budget lasts for several scrapes: a rate misses the lost attempts unless their counter was seen at zero.
        assert engine(*study, "--agent", "guided", "--budget", 0.05, "--out", "paused", cwd=folder).returncode == 3
        brief = ("--suite", SUITE, "--tasks", "send-room", "--agent", "refuser", "--devices", 1, "--out", "brief")
        assert engine(*brief, "--metrics-port", port, cwd=folder).returncode == 0
        with started(*study, "--out", "study", cwd=folder) as process:
            wait_until(lambda: ask('ghostei_run_outcomes{run=~"study.*"}'))
            watched.exposition = httpx.get(f"http://127.0.0.1:{port}/metrics", trust_env=False).text
            _, log = process.communicate()
            assert process.returncode == 0, log
        # A chart's last point may be up to a step old.
        wait_until(lambda: ask('ALERTS{alertstate="firing"} offset 2s') and ask("up == 0"))
        yield watched


@pytest.mark.parametrize("panel", panels(), ids=lambda panel: panel["title"])
def test_every_query_of_every_panel_returns_data(watched, panel):
    assert panel["targets"]
    for target in panel["targets"]:
        values = watched.values(target)
        assert values, target["expr"]
        # Counters exist from zero, so a chart of one that is never fed would have values too.
        assert target["instant"] or max(values) > 0, target["expr"]


@pytest.mark.parametrize(
    ("wrong", "values"), [("judgements_total", set()), ('judgments_total{status="unjudged"}', {0})]
)
def test_a_query_of_a_metric_that_is_misnamed_or_never_fed_would_not_pass(watched, wrong, values):
    (target,) = next(panel for panel in panels() if panel["title"] == "Judgments")["targets"]
    assert set(watched.values({**target, "expr": target["expr"].replace("judgments_total", wrong)})) == values


def test_the_figures_that_stay_after_a_run_are_its_results(watched):
    results = Results(watched.folder / "study")
    figures = [watched.columns(title)[0][()] for title in ("Done", "Pending", "Time left", "Errors", "Alerts", "Spent")]
    spent_usd = sum(episode.cost_usd + episode.judge.cost_usd for episode in results.episodes())
    assert figures == [1, 0, 0, 0, 1, pytest.approx(spent_usd)]


def test_the_table_of_outcomes_holds_the_latest_run_alone_with_its_denominators(watched):
    happened, scored = Counter(), Counter()
    for episode, outcome in itertools.product(watched.episodes(), OUTCOMES):
        if (value := getattr(episode, outcome)) is not None:
            happened[episode.arm, episode.backend, outcome, episode.set] += value
            scored[episode.arm, episode.backend, outcome, episode.set] += 1
    percent = {row: pytest.approx(100 * happened[row] / scored[row], abs=0.5) for row in scored}
    assert watched.columns("Outcomes by arm (partial)") == [happened, scored, percent, dict.fromkeys(scored, 12)]
    assert len({arm for arm, *_ in scored}) == 2


def test_a_run_of_one_step_is_scraped_to_its_end(watched):
    (scored,) = watched.ask('last_over_time(ghostei_run_episodes{run=~"brief.*", status="scored"}[1h])')
    assert scored["value"][1] == "1"


def test_the_paused_run_and_no_other_raises_an_alert(watched):
    (alert,) = watched.ask('ALERTS{alertstate="firing"}')
    assert (alert["metric"]["alertname"], alert["metric"]["run"].split()[0]) == ("RunStopped", "paused")


def test_the_alerts_read_series_that_the_engine_really_has(watched):
    expressions = " ".join(rule["expr"] for rule in read_yaml(ALERTS)["groups"][0]["rules"])
    selectors = set(re.findall(r"ghostei_\w+(?:{.*?})?", expressions))
    assert len(selectors) > 5
    assert [selector for selector in selectors if not watched.ask(f"last_over_time({selector}[1h])")] == []


def test_the_names_follow_prometheus_conventions(watched):
    done = tool("promtool", "check", "metrics", input=watched.exposition)
    assert done.returncode == 0, done.stderr
    misnamed = tool("promtool", "check", "metrics", input=watched.exposition.replace("steps_total", "steps"))
    assert 'should have "_total" suffix' in misnamed.stderr


def test_the_manual_lists_every_metric_with_its_labels(watched):
    served = {
        (name, frozenset(row["metric"]) - {"__name__", "job", "instance"})
        for name, kind in re.findall(r"^# TYPE (ghostei_\w+) (\w+)", watched.exposition, re.MULTILINE)
        for row in watched.ask(f"last_over_time({name}{'_count' * (kind == 'histogram')}[1h])")
    }
    rows = re.findall(r"^\| `(ghostei_\w+)` \|(.*?)\|", (ROOT / "docs/monitoring.md").read_text(), re.MULTILINE)
    assert {(name, frozenset(re.findall(r"\w+", labels))) for name, labels in rows} == served
