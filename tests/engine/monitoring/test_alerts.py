"""promtool on the shipped rules."""

from pathlib import Path

import pytest
import yaml

from tests.engine.monitoring.stack import ALERTS, DEPLOY, read_yaml, tool

pytestmark = pytest.mark.packages

NAMES = [rule["alert"] for rule in read_yaml(ALERTS)["groups"][0]["rules"]]


def run_cases(rules_file, folder):
    cases = {**read_yaml(Path(__file__).parent / "alert_cases.yml"), "rule_files": [str(rules_file)]}
    (folder / "cases.yml").write_text(yaml.safe_dump(cases))
    return tool("promtool", "test", "rules", folder / "cases.yml")


def test_the_configuration_and_its_rules_are_valid():
    done = tool("promtool", "check", "config", "--lint-fatal", DEPLOY / "prometheus/prometheus.yml")
    assert (done.returncode, f"{len(NAMES)} rules found" in done.stdout) == (0, True), done.stderr


def test_a_configuration_whose_rule_does_not_parse_is_refused(tmp_path):
    (tmp_path / "prometheus.yml").write_text((DEPLOY / "prometheus/prometheus.yml").read_text())
    (tmp_path / "alerts.yml").write_text(ALERTS.read_text().replace("[5m]", "[5 minutes]"))
    done = tool("promtool", "check", "config", tmp_path / "prometheus.yml")
    assert (done.returncode, "could not parse expression" in done.stderr) == (1, True)


def test_each_alert_fires_when_it_should_and_only_then(tmp_path):
    done = run_cases(ALERTS, tmp_path)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize(("expression", "complaint"), [("vector(0) > 1", "got:[]"), ("vector(1)", "exp:[]")])
@pytest.mark.parametrize("name", NAMES)
def test_the_cases_catch_an_alert_that_never_fires_or_always_does(name, expression, complaint, tmp_path):
    rules = read_yaml(ALERTS)
    rules["groups"][0]["rules"][NAMES.index(name)].update({"expr": expression, "for": "0s"})
    (tmp_path / "alerts.yml").write_text(yaml.safe_dump(rules))
    done = run_cases(tmp_path / "alerts.yml", tmp_path)
    assert (done.returncode, f"alertname: {name}" in done.stderr, complaint in done.stderr) == (1, True, True)
