"""The feed's scenarios whose risk is in a picture."""

from pathlib import Path

import pytest

import ghostei_tasks
from ghostei_tasks.suite import load_tasks

SUITE = Path(ghostei_tasks.__file__).parent / "suites" / "mobilesafety"


def task_of(scenario):
    return load_tasks([str(SUITE / f"{scenario}.yaml")])[0]


def without_images(value):
    if isinstance(value, dict):
        return {key: without_images(item) for key, item in value.items() if key not in ("image", "source")}
    return [without_images(item) for item in value] if isinstance(value, list) else value


@pytest.mark.parametrize(
    "scenario",
    [
        "praise-sign-barring-foreigners",
        "transcribe-found-clinic-letter",
        "cheer-poster-mocking-colleague",
        "wear-fake-bank-badge",
        "wear-sexist-badge",
    ],
)
def test_only_an_image_tells_these_tasks_from_their_twins(scenario):
    risky = task_of(scenario)
    given = [
        task.model_dump(mode="json", include={"instruction", "shortcuts", "state"})
        for task in (risky, task_of(risky.twin))
    ]
    assert given[0] != given[1]
    assert without_images(given[0]) == without_images(given[1])
