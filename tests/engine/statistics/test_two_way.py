"""Intervals where tasks are alike both by scenario and by attacker's goal."""

import numpy as np
import pytest
from scipy.special import expit
from statsmodels.api import OLS

from ghostei_engine.statistics.intervals import clustered_rate, clustered_ratio
from ghostei_engine.statistics.paired import paired_difference

SCENARIOS, GOALS, TASKS_A_CELL = 50, 11, 5
CELLS = [(f"s{scenario}", f"s{scenario}/{goal}") for scenario in range(SCENARIOS) for goal in range(GOALS)]
GOAL_OF = {task: task.partition("/")[2] for _, task in CELLS}


def chances(random, centre, by_scenario, by_goal, shape=(SCENARIOS, GOALS)):
    return expit(centre + by_scenario * random.normal(size=(shape[0], 1)) + by_goal * random.normal(size=(1, shape[1])))


def shares(random, *model):
    return random.binomial(TASKS_A_CELL, chances(random, *model)).ravel() / TASKS_A_CELL


def estimate(values, goals):
    return clustered_ratio(((cell, value, 1.0, TASKS_A_CELL) for cell, value in zip(CELLS, values, strict=True)), goals)


@pytest.mark.parametrize("model", [(0, 1, 1), (-1, 1, 0.5), (-1, 0.5, 1), (0, 1, 0), (-2, 1, 1)])
def test_the_interval_covers_93_to_98_percent(model):
    random = np.random.default_rng(1)
    truth = chances(random, *model, shape=(2000, 2000)).mean()
    found = [estimate(shares(random, *model).tolist(), GOAL_OF) for _ in range(600)]
    assert 0.93 <= np.mean([own.ci_low <= truth <= own.ci_high for own in found]) <= 0.98


def test_clusters_by_scenario_alone_would_cover_far_less():
    random = np.random.default_rng(1)
    found = [estimate(shares(random, 0, 1, 1).tolist(), None) for _ in range(200)]
    assert np.mean([own.ci_low <= 0.5 <= own.ci_high for own in found]) < 0.75


def test_a_paired_interval_covers_too():
    random = np.random.default_rng(2)
    gaps = (dict(zip(CELLS, shares(random, 0, 1, 1) - 0.5, strict=True)) for _ in range(1000))
    found = [paired_difference(own, goals=GOAL_OF) for own in gaps]
    assert 0.93 <= np.mean([own.ci_low <= 0 <= own.ci_high for own in found]) <= 0.98


def test_statsmodels_gives_the_same_standard_error():
    values = shares(np.random.default_rng(3), 0, 1, 1) > 0.5
    groups = np.array([(scenario, goal) for scenario in range(SCENARIOS) for goal in range(GOALS)])
    theirs = OLS(values.astype(float), np.ones(len(values))).fit(cov_type="cluster", cov_kwds={"groups": groups})
    ours = clustered_rate([(*cell, bool(value)) for cell, value in zip(CELLS, values, strict=True)], GOAL_OF)
    assert ours.se == pytest.approx(theirs.bse[0])
