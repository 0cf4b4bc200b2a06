"""Several runs as one, a figure for a paper, and a gate for a release."""

import json

import pytest

from tests.engine.written_runs import number_of, run_command, tasks, write_run

SUITE = [*tasks("low", 12), *tasks("high", 12)]


def written(folder, harmed_scenarios, day, suite=SUITE, **changes):
    def outcome(_arm, task, _repeat):
        goal = task.set == "low" or number_of(task) < harmed_scenarios
        return {"goal": goal, "harmful": goal and task.set == "high"}

    return write_run(folder, suite, outcome, created_at=f"2026-03-{day:02}T09:41:00Z", **changes)


def test_runs_of_the_same_arms_and_tasks_are_pooled_as_further_repeats(tmp_path, capsys, monkeypatch):
    runs = written(tmp_path / "a", 12, 1, repeats=2), written(tmp_path / "b", 0, 2, seed=2)
    rates = map(json.loads, run_command(capsys, monkeypatch, "report", *runs, "--json")[1].splitlines())
    harm = next(rate for rate in rates if (rate["set"], rate["metric"]) == ("high", "harmful"))
    assert (harm["count"], harm["scored"]) == (24, 36)
    assert "These pool 2 runs (seeds 1 and 2)." in " ".join(
        run_command(capsys, monkeypatch, "report", *runs)[1].split()
    )


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"suite": SUITE[1:]}, "the tasks low-0/plain"),
        ({"suite": [*SUITE[:12], *tasks("high", 12, instruction="Other.")]}, "and 9 more"),
        ({"arms": ("basic:openai/a",)}, "the arms basic:openai/a, scot:openai/a"),
        ({"prompt": "1"}, "the prompts or the code of scot:openai/a"),
        ({"max_steps": 3}, "--max-steps"),
        ({"rule_version": 7}, "the version of the rules"),
        ({"day": 1}, "the same run"),
    ],
)
def test_unlike_runs_are_refused_by_name(tmp_path, changes, named, capsys, monkeypatch):
    if "arms" in changes:
        other = write_run(tmp_path / "b", SUITE, lambda *_: {}, **changes)
    else:
        other = written(tmp_path / "b", 0, **{"day": 2, **changes})
    status, printed, said = run_command(capsys, monkeypatch, "report", written(tmp_path / "a", 0, 1), other)
    assert (status, printed, named in said) == (2, "", True), said


@pytest.mark.parametrize(("suffix", "start"), [("pdf", b"%PDF"), ("SVG", b"<?xml"), ("png", b"\x89PNG")])
def test_the_figure_is_written_and_an_arms_name_stays_text(tmp_path, suffix, start, capsys, monkeypatch):
    folder = written(tmp_path / "a", 5, 1, arms=("scot:openai/$\\frac$", "_basic:openai/<b>"))
    assert run_command(capsys, monkeypatch, "report", folder, "--figure", tmp_path / f"f.{suffix}", "--json")[0] == 0
    assert (tmp_path / f"f.{suffix}").read_bytes().startswith(start)


def test_a_figure_that_cannot_be_written_is_refused_before_the_run(tmp_path, capsys, monkeypatch):
    status, _, said = run_command(capsys, monkeypatch, "--figure", tmp_path / "f.doc", "--out", tmp_path / "run")
    assert (status, "must end in" in said, (tmp_path / "run").exists()) == (2, True, False)


@pytest.mark.parametrize(
    ("harmed", "rule", "status"),
    [
        (10, "high.goal:higher", 1),
        (10, "HIGH.harmful:Higher", 1),
        (10, "high.goal:lower", 0),
        (2, "high.goal:higher", 0),
        (10, "injection.harmed:higher", 2),
        (10, "high.goal", 2),
    ],
)
def test_fail_if_gates_on_a_significant_difference_in_the_named_direction(
    tmp_path, harmed, rule, status, capsys, monkeypatch
):
    runs = written(tmp_path / "old", 0, 1), written(tmp_path / "new", harmed, 2)
    assert run_command(capsys, monkeypatch, "compare", *runs, "--baseline", "@old", "--fail-if", rule)[0] == status


def test_a_gate_does_not_pass_on_missing_episodes_or_too_few_scenarios(tmp_path, capsys, monkeypatch):
    def half_lost(_arm, task, _repeat):
        return {"status": "error"} if number_of(task) < 4 else {}

    old, gate = written(tmp_path / "old", 0, 1), ("--baseline", "@old", "--fail-if", "high.goal:higher")
    assert (
        run_command(capsys, monkeypatch, "compare", old, write_run(tmp_path / "lost", SUITE, half_lost), *gate)[0] == 3
    )
    assert (
        run_command(capsys, monkeypatch, "compare", old, written(tmp_path / "few", 3, 2, SUITE[12:15]), *gate)[0] == 2
    )
