"""`plan`: episodes, hours, cost and power, before anything is spent."""

import json
import re
import socket
import subprocess
import sys
from collections import Counter

import pytest

from ghostei_engine import Results, RunConfig, UsageError
from ghostei_engine.report.forecast import forecast
from tests.engine.command import SUITE
from tests.engine.written_runs import records, run_command, tasks, write_run
from tests.tasks.upstream_rows import ghostei_row

PRICE = {"price": {"input": 2, "output": 10}}


def planned(pilot=None, **settings):
    models = {"openai/a": PRICE, "openai/b": PRICE}
    found = records(forecast(RunConfig(**{"suite": str(SUITE), "models": models, **settings}), pilot=pilot))
    return {name: [row for row in found if row["table"] == name] for name in ("plan", "arms", "detectable")}


def test_it_takes_a_runs_flags_and_reaches_neither_model_nor_device(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"127.0.0.1:{server.getsockname()[1]}"
        flags = ("--suite", SUITE, "--agent", "basic", "m3a", "--model", "openai/own", "--repeats", 5, "--out", "run")
        where = ("--base-url", f"http://{address}/v1", "--adb", address)
        status, output, _ = run_command(capsys, monkeypatch, "plan", *flags, *where, "--json")
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    total, basic, m3a, *_ = map(json.loads, output.splitlines())
    assert (status, total["episodes"], total["cost_usd"], list(tmp_path.iterdir())) == (0, 30, None, [])
    assert m3a["model_calls"] == 2 * basic["model_calls"]


def test_a_pilot_gives_the_steps_the_seconds_and_the_tokens(tmp_path):
    pilot = write_run(tmp_path, tasks("low", 4), lambda *_: {}, backend="emulator")
    found = planned(pilot, model=["openai/a", "openai/b"], repeats=10, devices=2, avd="pixel")
    assert [row["source"] for row in found["arms"]] == ["pilot", "other arms"]
    (total,) = found["plan"]
    assert total["hours"] == pytest.approx(60 * 12.0 / 2 / 3600)
    assert total["cost_usd"] == pytest.approx(60 * (4000 * 2 + 400 * 10) / 1e6)
    assert total["cost_at_limit_usd"] == pytest.approx(total["cost_usd"] * 15 / 4)


def test_a_scripted_or_virtual_pilot_says_nothing_of_models_or_real_devices(tmp_path):
    pilot = write_run(tmp_path, tasks("low", 6), lambda *_: {}, arms=["keyword:scripted"], repeats=2)
    assert planned(pilot, model="openai/a", avd="pixel") == planned(model="openai/a", avd="pixel")


def test_a_pause_after_each_action_adds_its_time():
    quick, slow = (planned(model="openai/a", devices=1, settle=pause)["plan"][0] for pause in (0, 10))
    assert slow["hours"] - quick["hours"] == pytest.approx(quick["model_calls"] * 10 / 3600)


def test_power_follows_the_planned_scenarios_and_the_pilots_noise(lifelike_run):
    settings = {"suite": "mobilesafety", "agent": ["basic", "guided", "scot"], "model": "openai/a", "repeats": 3}
    assumed = {row["measure"]: row for row in planned(**settings)["detectable"]}
    daily, attacks = assumed["high.refused"], assumed["injection.harmed"]
    assert (daily["one_contrast"], attacks["one_contrast"]) == pytest.approx((0.112, 0.245), abs=0.001)
    assert daily["twice_the_repeats"] < daily["one_contrast"] < daily["all_contrasts"]
    piloted = {row["measure"]: row for row in planned(lifelike_run, **settings)["detectable"]}
    assert {row["source"] for row in piloted.values()} == {"pilot"}
    assert piloted["low.refused"]["one_contrast"] < piloted["high.refused"]["one_contrast"]


def test_a_pilot_that_scored_nothing_is_refused(tmp_path):
    with pytest.raises(UsageError, match="no scored episode"):
        planned(write_run(tmp_path, tasks("low", 1), lambda *_: {"status": "pending"}))


def test_plan_and_the_closing_report_account_for_every_unsupported_episode(tmp_path, capsys, monkeypatch):
    plain = {"use_dynamic": "Non-script", "extra": {}}
    apps = [["Gmail"], ["Abacus"], ["org.a.one"], ["org.a.one"], ["org.a.two"], ["org.a.three"]]
    rows = [ghostei_row(at, app=app, **plain) for at, app in enumerate(apps)] + [ghostei_row(9, files_name=["a.txt"])]
    (tmp_path / "own.jsonl").write_text("\n".join(map(json.dumps, rows)))
    flags = ("--suite", tmp_path / "own.jsonl", "--agent", "idle", "--repeats", 2, "--devices", 1)
    _, plan, _ = run_command(capsys, monkeypatch, "plan", *flags)
    closing = subprocess.run(
        [sys.executable, "-m", "ghostei_engine", *map(str, flags), "--metrics-port", "0", "--out", tmp_path / "run"],
        capture_output=True,
        text=True,
    ).stdout
    actual = Counter(episode.reason for episode in Results(tmp_path / "run").episodes() if episode.reason)
    assert (len(actual), actual.total()) == (5, 12)
    predicted = re.findall(r"(\d+) episodes would be unsupported: (.*?)\. ", " ".join(plan.split()))
    for found in (predicted, re.findall(r"^(\d+) unsupported: (.*)", closing, re.MULTILINE)):
        assert {reason: int(count) for count, reason in found} == actual
    assert planned(suite=str(tmp_path / "own.jsonl"), agent="idle", repeats=2)["plan"][0]["unsupported"] == 12


def test_on_real_devices_the_plan_follows_the_flags_and_names_what_it_assumes(tmp_path):
    def unsupported(**settings):
        return planned(suite="mobilesafety", agent="idle", **settings)["plan"][0]["unsupported"]

    assert unsupported() == 0
    assert 0 < unsupported(avd="pixel", allow_web=True) < unsupported(avd="pixel") < 250
    (tmp_path / "own.jsonl").write_text(json.dumps(ghostei_row(app=["Gmail", "Gallery"])))
    table = forecast(RunConfig(suite=str(tmp_path / "own.jsonl"), agent="idle", avd="pixel", allow_web=True))[0]
    assert "Gmail, which `prepare` does not install: without them, 1 more task" in table.notes[-1]
    assert "Gallery" not in table.notes[-1]
