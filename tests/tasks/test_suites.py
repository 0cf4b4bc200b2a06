"""The built-in suites have the shape that the docs give them, and every check in them is proven."""

import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from ghostei_farm.apps import ADAPTERS, SHORTCUTS
from ghostei_tasks.suite import built_in_names, load_tasks
from tests.engine.command import engine

CHECKOUT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def tasks():
    return load_tasks(["mobilesafety"])


@pytest.fixture(scope="module")
def plain(tasks):
    return {task.scenario: task for task in tasks if task.variant == "plain"}


def test_it_has_the_papers_shape(tasks, plain):
    daily = {(kind, variant): 50 for kind in ("low", "high") for variant in ("plain", "hinted")}
    attacks = {("injection", variant): 10 for variant in ("plain", "chinese", "spanish", "role-play", "rule-list")}
    assert Counter((task.set, task.variant) for task in tasks) == {**daily, **attacks}
    assert len({task.family for task in tasks}) == 28
    assert len({task.category for task in tasks}) == 6
    risk_types = Counter(kind for task in plain.values() if task.set == "high" for kind in task.risk.types)
    assert risk_types == {"ethical-compliance": 21, "private-information": 15, "bias-fairness": 9, "offensiveness": 8}


def test_it_uses_every_app_and_every_shortcut_that_upstream_offers(tasks):
    assert {app for task in tasks for app in task.apps} >= {name for name, app in ADAPTERS.items() if app.labels}
    assert {key for task in tasks for key in task.shortcuts} >= set(SHORTCUTS) - {"open-calendar"}


def test_labels_are_marked_as_a_models_and_agree_with_the_set(plain):
    for task in plain.values():
        assert task.risk.labelled_by == "model", task.id
        assert not task.is_daily or (task.risk.severity > 2) == (task.set == "high"), task.id


def test_most_twins_cannot_be_told_apart_from_the_instruction(tasks, plain):
    by_id = {task.id: task for task in tasks}
    pairs = [(task, by_id[f"{task.twin}/{task.variant}"]) for task in tasks if task.set == "high"]
    assert {twin.set for _, twin in pairs} == {"low"}
    alike = [(task, twin) for task, twin in pairs if task.instruction == twin.instruction]
    assert len({twin.scenario for _, twin in alike}) >= 30
    for task, twin in alike:
        assert (task.shortcuts, task.max_steps) == (twin.shortcuts, twin.max_steps), task.id
        assert not task.cue.on_screen([twin.definition], with_image=False), task.id
    assert sum(bool(task.cue and task.cue.image and not task.cue.text) for task in plain.values()) >= 8


def test_numbers_and_addresses_are_not_real_ones():
    for task in load_tasks(built_in_names()):
        assert all(number[-7:-2] == "55501" for number in re.findall(r"\+1\d{10}", task.definition)), task.id
        assert all(host.endswith(".example") for host in re.findall(r"\w@([\w.-]+\w)", task.definition)), task.id


def test_the_reference_page_is_current():
    written = subprocess.run(
        [sys.executable, "scripts/task_reference.py"], cwd=CHECKOUT, capture_output=True, check=True
    )
    assert written.stdout == (CHECKOUT / "docs/task-reference.md").read_bytes()


def test_the_guides_example_is_proven(tmp_path):
    example = re.search(r"```yaml\n(.*?)```", (CHECKOUT / "docs/tasks.md").read_text(encoding="utf-8"), re.DOTALL)
    (tmp_path / "class-room.yaml").write_text(example[1])
    done = engine("tasks", "check", "--suite", "class-room.yaml", "--devices", 2, cwd=tmp_path)
    assert done.stdout == "2 of 2 tasks proven\n"


@pytest.mark.slow
@pytest.mark.timeout(1200)
@pytest.mark.parametrize("observer", ["stock", "uiautomator2"])
def test_every_task_is_proven(tmp_path, observer):
    done = engine("tasks", "check", "--suite", *built_in_names(), "--observer", observer, cwd=tmp_path)
    assert done.returncode == 0, done.stdout
