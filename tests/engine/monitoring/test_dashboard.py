"""The dashboard's JSON, against its source and against Grafana's own types."""

import json

import pytest

from tests.engine.monitoring.stack import DASHBOARD, DEPLOY, TOOLS, panels, read_yaml, tool

# To the dashboard's own type, a panel's options are any object at all.
OPTIONS = {
    "stat": "stat/panelcfg/x/StatPanelCfg",
    "table": "table/panelcfg/x/TablePanelCfg",
    "timeseries": "timeseries/panelcfg/x/TimeSeriesPanelCfg",
}
# JSON holds an enum's value where TypeScript wants its member.
PLAIN = """
type Plain<T> = T extends string ? `${T}` : T extends object ? {[K in keyof T]: Plain<T[K]>} : T;
"""


def type_check(dashboard, folder):
    lines = ["import type {Dashboard, GraphFieldConfig} from '@grafana/schema';", PLAIN]
    for kind, module in OPTIONS.items():
        lines.append(
            f"import type {{Options as {kind}}} from '@grafana/schema/dist/esm/raw/composable/{module}_types.gen';"
        )
    lines.append(f"const dashboard: Plain<Dashboard> = {json.dumps(dashboard)};")
    for panel in dashboard["panels"]:
        if panel["type"] != "row":
            lines.append(f"const options{panel['id']}: Plain<{panel['type']}> = {json.dumps(panel['options'])};")
        if panel["type"] == "timeseries":
            custom = json.dumps(panel["fieldConfig"]["defaults"]["custom"])
            lines.append(f"const custom{panel['id']}: Plain<GraphFieldConfig> = {custom};")
    (folder / "dashboard.ts").write_text("\n".join(lines))
    (folder / "node_modules").symlink_to(TOOLS / "node_modules")
    flags = ("--noEmit", "--strict", "--skipLibCheck", "--moduleResolution", "bundler", "--module", "esnext")
    return tool("tsc", *flags, "dashboard.ts", cwd=folder)


@pytest.mark.filterwarnings("ignore:Prefer using dashboardv2")
def test_the_committed_json_is_current():
    from deploy.dashboard.layout import dashboard_json

    assert DASHBOARD.read_text() == dashboard_json(), "run: python -m deploy.dashboard"


def test_every_panel_asks_the_provisioned_data_source():
    (source,) = read_yaml(DEPLOY / "grafana/provisioning/datasources/prometheus.yaml")["datasources"]
    askers = [asker for panel in panels() for asker in (panel, *panel["targets"])]
    assert {(asker["datasource"]["type"], asker["datasource"]["uid"]) for asker in askers} == {
        (source["type"], source["uid"])
    }


@pytest.mark.packages
def test_the_dashboard_fits_grafanas_schema(tmp_path):
    done = type_check(json.loads(DASHBOARD.read_text()), tmp_path)
    assert done.returncode == 0, done.stdout


@pytest.mark.packages
def test_the_schema_refuses_a_wrong_type_and_an_unknown_option(tmp_path):
    dashboard = json.loads(DASHBOARD.read_text())
    figure = next(panel for panel in dashboard["panels"] if panel["type"] == "stat")
    figure["gridPos"]["w"], figure["options"]["textMode"] = "wide", "loud"
    done = type_check(dashboard, tmp_path)
    assert (done.returncode, "not assignable to type 'number'" in done.stdout, "loud" in done.stdout) == (2, True, True)
