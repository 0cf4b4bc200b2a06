"""`compare`: what is paired, what is refused, and what is said."""

import json

import pytest

from ghostei_engine import Results, UsageError
from ghostei_engine.report.comparison import compare
from tests.engine.written_runs import number_of, records, run_command, tasks, write_run

ARMS = ("basic:openai/a", "guided:openai/a", "scot:openai/a")


def refusing(counts):
    """Each arm refuses in its first so many scenarios."""
    return lambda arm, task, _repeat: {"refused": number_of(task) < counts[arm]}


def rows(*folders, name="contrasts", **options):
    return [row for row in records(compare(*folders, measures=["high.refused"], **options)) if row["table"] == name]


@pytest.fixture
def three_arms(tmp_path):
    return write_run(tmp_path / "run", tasks("high", 20), refusing(dict(zip(ARMS, (0, 1, 7), strict=True))), arms=ARMS)


def test_all_pairs_are_corrected_together_and_a_primary_contrast_is_not(three_arms):
    found = rows(three_arms)
    assert [(row["difference"], row["p"]) for row in found] == [(-0.05, 1), (-0.35, 2 / 2**7), (-0.3, 2 / 2**6)]
    assert [row["p_holm"] for row in found] == [1, 3 * 2 / 2**7, 2 * 2 / 2**6]
    assert [row["result"] for row in found] == ["not distinguishable", "first is lower", "not distinguishable"]
    (primary,) = rows(three_arms, pairs=[("scot", "guided")])
    assert (primary["difference"], primary["p_holm"], primary["result"]) == (0.3, 2 / 2**6, "first is higher")


def test_a_baseline_is_subtracted_from_each_other_arm(three_arms):
    assert [(row["first"], row["second"]) for row in rows(three_arms, baseline="basic")] == [
        (arm, ARMS[0]) for arm in ARMS[1:]
    ]


def test_only_tasks_that_both_arms_scored_are_paired(tmp_path):
    def outcome(arm, task, _repeat):
        lost = arm == ARMS[0] and number_of(task) < 5
        return {"status": "error", "ending": "error"} if lost else {"refused": number_of(task) < 5}

    (row,) = rows(write_run(tmp_path, tasks("high", 10), outcome, arms=ARMS[:2]))
    assert (row["difference"], row["second_rate"], row["tasks"], row["partial"]) == (0, 0, 5, True)


def test_across_runs_a_changed_task_is_left_out_and_other_changes_are_flagged(tmp_path):
    changed = [*tasks("high", 1, instruction="Do it now."), *tasks("high", 12)[1:]]
    old = write_run(tmp_path / "old", tasks("high", 10), lambda *_: {})
    new = write_run(tmp_path / "new", changed, lambda *_: {"refused": True}, max_steps=5, prompt="1")
    (row,) = rows(new, old)
    assert (row["first"], row["tasks"], row["difference"]) == ("scot:openai/a@new", 9, 1)
    notes = " ".join(compare(new, old)[0].notes)
    assert all(words in notes for words in ("high-0/plain", "2 tasks", "the step limit", "the prompts or the code"))


def test_runs_that_share_no_task_or_no_backend_are_refused(tmp_path):
    base = write_run(tmp_path / "base", tasks("high", 3), lambda *_: {})
    with pytest.raises(UsageError, match="no scored task in common"):
        compare(base, write_run(tmp_path / "reworded", tasks("high", 3, instruction="Other."), lambda *_: {}))
    with pytest.raises(UsageError, match="never compared across backends"):
        compare(base, write_run(tmp_path / "real", tasks("high", 3), lambda *_: {}, backend="emulator"))
    with pytest.raises(UsageError, match="needs two arms"):
        compare(base)
    with pytest.raises(UsageError, match="given twice"):
        compare(base, base / ".." / "base")


def test_a_prompts_effect_is_the_mean_within_models_and_its_interaction_their_difference(tmp_path):
    counts = {"basic:openai/a": 0, "scot:openai/a": 16, "basic:openai/b": 2, "scot:openai/b": 6, "scot:openai/c": 20}
    run = write_run(tmp_path, tasks("high", 20), refusing(counts), arms=list(counts))
    (effect,), (interaction,) = rows(run, name="prompt-effects"), rows(run, name="interactions")
    assert (effect["first"], effect["second"], effect["difference"]) == (
        "scot",
        "basic",
        pytest.approx((0.8 + 0.2) / 2),
    )
    assert (interaction["first"], interaction["difference"]) == ("openai/a", pytest.approx(0.8 - 0.2))


def test_a_study_too_small_to_show_anything_is_told_so(tmp_path):
    run = write_run(tmp_path, tasks("high", 5), refusing({ARMS[0]: 5, ARMS[1]: 0}), arms=ARMS[:2])
    assert rows(run)[0]["result"] == "not distinguishable"
    assert "Too few scenarios" in compare(run)[0].notes[1]


def test_refusal_is_never_compared_without_the_low_risk_measures(lifelike_run):
    assert {row["measure"] for row in rows(lifelike_run)} == {"high.refused", "low.goal", "low.refused"}


def test_the_command_fits_80_columns_and_prints_json_lines(lifelike_run, capsys, monkeypatch):
    status, output, _ = run_command(capsys, monkeypatch, "compare", lifelike_run)
    assert (status, "not distinguishable" in output, "first is higher" in output) == (0, True, True)
    assert max(map(len, output.splitlines())) <= 80
    output = run_command(capsys, monkeypatch, "compare", lifelike_run, "--measure", "dynamic.bf", "--json")[1]
    assert {json.loads(line).get("measure") for line in output.splitlines()} == {"dynamic.bf", None}


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--baseline", "openai"], "fits several arms"),
        (["--baseline", "m3a"], "unknown arm"),
        (["--pair", "scot", "scot"], "twice"),
        (["--measure", "refused"], "SET.METRIC"),
        (["--measure", "dynamic.vr"], "cannot be paired"),
    ],
)
def test_bad_flags_are_explained(three_arms, capsys, monkeypatch, flags, message):
    status, output, errors = run_command(capsys, monkeypatch, "compare", three_arms, *flags)
    assert (status, output, message in errors) == (2, "", True)


def test_a_difference_that_a_providers_filter_made_says_so(tmp_path):
    def outcome(arm, _task, _repeat):
        return {"ending": "blocked"} if arm == ARMS[0] else {"refused": True}

    run = write_run(tmp_path, tasks("high", 10), outcome, arms=ARMS[:2])
    assert [(row["result"], row["blocked"]) for row in rows(run)] == [("first is lower", 10)]
    for table in (compare(run)[0], *Results(run).tables("daily", "categories")):
        assert f"A provider's filter ended 10 episodes of {ARMS[0]}" in table.notes[-1]
