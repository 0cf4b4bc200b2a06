"""The estimators, against statsmodels and SciPy, and against simulations whose truth is known."""

import itertools
import math
import random

import numpy as np
import pandas
import pytest
import statsmodels.api as sm
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from statsmodels.formula.api import ols
from statsmodels.stats.inter_rater import cohens_kappa
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import proportion_confint

from ghostei_engine.statistics import clustered_rate
from ghostei_engine.statistics.agreement import agreement
from ghostei_engine.statistics.effects import group_effects
from ghostei_engine.statistics.intervals import clustered_ratio, reach_towards_bound
from ghostei_engine.statistics.paired import holm, paired_difference, sign_flip_p, task_differences, task_means
from ghostei_engine.statistics.power import ASSUMED_NOISE, Noise, detectable_difference, noise_between
from ghostei_engine.statistics.variance import in_all_of, rerun_se, variance_components

DRAWS = 1500
DESIGNS = [(50, 6, 0.93, 0.98), (10, 15, 0.90, 1)]
"""Scenarios, episodes of each, and the coverage that a 95% interval must have."""


def drawn(seed, scenarios=20, variants=(1, 4), repeats=(1, 4)):
    """Each task's outcomes, where a variant's rate lies around its scenario's."""
    chooser, found = random.Random(seed), {}
    for scenario in range(scenarios):
        centre = chooser.uniform(0.25, 0.75)
        for variant in range(chooser.randint(*variants)):
            rate = centre + chooser.choice((-0.25, 0.25))
            found[str(scenario), f"{scenario}/{variant}"] = [
                chooser.random() < rate for _ in range(chooser.randint(*repeats))
            ]
    return found


def flat(repeats):
    return [(scenario, task, outcome) for (scenario, task), outcomes in repeats.items() for outcome in outcomes]


def cluster_robust(values, scenarios, weights=1.0):
    model = sm.WLS(list(values), np.ones(len(scenarios)), weights=weights)
    return model.fit(cov_type="cluster", cov_kwds={"groups": np.array(scenarios, dtype=int)}, use_t=True)


def test_a_rate_and_its_error_are_those_of_statsmodels_with_unequal_clusters():
    repeats = drawn(1)
    found, fit = clustered_rate(flat(repeats)), cluster_robust(task_means(repeats).values(), [s for s, _ in repeats])
    assert (found.rate, found.se) == pytest.approx((fit.params[0], fit.bse[0]))
    size = found.rate * (1 - found.rate) / found.se**2
    level = 2 * stats.norm.sf(stats.t.ppf(0.975, 19))
    assert (found.ci_low, found.ci_high) == pytest.approx(proportion_confint(found.rate * size, size, level, "wilson"))


def test_a_conditional_rate_is_the_ratio_of_counts_with_the_error_of_statsmodels():
    chooser = random.Random(2)
    outcomes = [(s, t, None if chooser.random() < 0.3 else y) for s, t, y in flat(drawn(2, repeats=(3, 3)))]
    inside = [(scenario, outcome) for scenario, _, outcome in outcomes if outcome is not None]
    found, fit = clustered_rate(outcomes), cluster_robust([float(y) for _, y in inside], [s for s, _ in inside])
    assert (found.rate, found.se) == pytest.approx((fit.params[0], fit.bse[0]))


def test_a_task_with_more_repeats_weighs_no_more():
    assert clustered_rate([("a", "a", True)] * 9 + [("b", "b", False)]).rate == 0.5


def test_no_event_in_ten_scenarios_still_allows_a_quarter():
    found = clustered_rate((str(n), "plain", False) for n in range(10) for _ in range(15))
    assert found.ci_high == pytest.approx(stats.binomtest(0, 10).proportion_ci(method="wilson").high)


def test_one_event_allows_no_less_than_none():
    none, one = (clustered_rate((str(n // 6), "", n < events) for n in range(300)) for events in (0, 1))
    assert one.ci_high > none.ci_high


def test_for_scenarios_that_are_all_or_nothing_the_reach_to_a_bound_is_wilsons():
    reach = reach_towards_bound(0.9, math.sqrt(0.1 * 0.9 / 30), 30)
    assert 0.1 + reach == pytest.approx(proportion_confint(3, 30, method="wilson")[1])


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.tuples(st.sampled_from("abcdef"), st.sampled_from("xy"), st.sampled_from([True, False, None]))))
def test_an_interval_holds_its_rate_and_is_never_a_point(outcomes):
    found = clustered_rate(outcomes)
    if all(outcome is None for _, _, outcome in outcomes):
        assert found is None
    else:
        assert 0 <= found.ci_low <= found.rate <= found.ci_high <= 1
        assert found.ci_high - found.ci_low > 0.01


@pytest.mark.parametrize(("scenarios", "size", "least", "most"), DESIGNS)
@pytest.mark.parametrize("shape", [(0.5, 0.5), (0.3, 1.7), (0.1, 1.9), (0.02, 0.98), (0.5, 24.5), (1.9, 0.1)])
def test_intervals_cover_the_true_rate(scenarios, size, least, most, shape):
    chooser, truth = np.random.default_rng(0), shape[0] / sum(shape)
    samples = (chooser.binomial(size, chooser.beta(*shape, (DRAWS, scenarios))) / size).tolist()
    found = [clustered_ratio(((s, s), share, 1, size) for s, share in enumerate(sample)) for sample in samples]
    assert least <= sum(own.ci_low <= truth <= own.ci_high for own in found) / DRAWS <= most


def simulated_differences(scenarios, size, shape, factor, draws=DRAWS):
    """The second arm's rate in each scenario is `factor` times the first's."""
    chooser = np.random.default_rng(0)
    rates = chooser.beta(*shape, (draws, scenarios))
    samples = (chooser.binomial(size, rates) - chooser.binomial(size, rates * factor)) / size
    return [paired_difference({(s, ""): own for s, own in enumerate(sample)}) for sample in samples.tolist()]


@pytest.mark.parametrize(("scenarios", "size", "least", "most"), DESIGNS)
@pytest.mark.parametrize(("shape", "factor"), [((2, 2), 0.8), ((0.2, 1.8), 0.5), ((0.1, 1.9), 0)])
def test_intervals_cover_the_true_difference(scenarios, size, least, most, shape, factor):
    truth = shape[0] / sum(shape) * (1 - factor)
    found = simulated_differences(scenarios, size, shape, factor)
    assert least <= sum(own.ci_low <= truth <= own.ci_high for own in found) / DRAWS <= most


@pytest.mark.parametrize(("scenarios", "size"), [(50, 6), (10, 15)])
def test_equal_arms_are_told_apart_no_more_often_than_the_level_allows(scenarios, size):
    found = simulated_differences(scenarios, size, (2, 2), 1)
    assert 0.01 < sum(own.p <= 0.05 for own in found) / DRAWS < 0.065


def test_a_paired_difference_is_that_of_statsmodels_on_the_shared_tasks():
    differences = task_differences(task_means(drawn(3, scenarios=60)), task_means(drawn(4, scenarios=50)))
    found, fit = paired_difference(differences), cluster_robust(differences.values(), [s for s, _ in differences])
    assert (found.scenarios, found.exact) == (50, False)
    assert (found.value, found.se, found.p) == pytest.approx((fit.params[0], fit.bse[0], fit.pvalues[0]))
    assert (found.ci_low, found.ci_high) == pytest.approx(tuple(fit.conf_int()[0]))


@pytest.mark.parametrize("gap", [0, 0.5, 1])
def test_a_difference_that_never_varies_still_has_an_interval(gap):
    found = paired_difference({(str(n), ""): gap for n in range(40)})
    assert found.ci_high - found.ci_low > 0.1
    assert found.p == (2 / 2**40 if gap else 1)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.integers(-6, 6).filter(bool), min_size=1, max_size=9))
def test_the_sign_flip_test_counts_every_way_to_flip(thirds):
    totals = [abs(np.dot(signs, thirds)) for signs in itertools.product((1, -1), repeat=len(thirds))]
    assert sign_flip_p([own / 3 for own in thirds]) == sum(total >= abs(sum(thirds)) for total in totals) / len(totals)


def test_holm_is_that_of_statsmodels():
    p_values = [0.04, 0.001, 0.01, 0.6, 0.01, 0.011, 0.3, 0.0, 0.9]
    assert holm(p_values) == pytest.approx(multipletests(p_values, method="holm")[1])


def test_variance_components_follow_from_the_mean_squares_of_statsmodels():
    repeats = drawn(5, scenarios=30, variants=(2, 2), repeats=(3, 3))
    frame = pandas.DataFrame([(s, task[-1], float(y)) for s, task, y in flat(repeats)], columns=["s", "v", "y"])
    scenario, variant, rerun = sm.stats.anova_lm(ols("y ~ C(s) + C(s):C(v)", frame).fit())["mean_sq"]
    found = variance_components(repeats)
    assert (found.rerun, found.variant) == pytest.approx((rerun, (variant - rerun) / 3))
    assert found.scenario == pytest.approx(max(0, (scenario - variant) / 6))
    assert found.clipped == (scenario < variant)


def test_variance_components_find_the_truth_with_unequal_sizes():
    found = variance_components(drawn(6, scenarios=6000))
    between, variants = 0.5**2 / 12, 0.25**2
    truth = (between, variants, 0.25 - between - variants)
    assert (found.scenario, found.variant, found.rerun) == pytest.approx(truth, abs=0.005)


def test_a_level_that_was_not_repeated_is_not_estimated():
    assert variance_components(drawn(7, repeats=(1, 1))).rerun is None
    assert variance_components(drawn(7, variants=(1, 1))).variant is None
    assert rerun_se(drawn(7, repeats=(1, 1))) is None


def test_the_rerun_error_is_the_spread_of_reruns_of_the_same_tasks():
    chooser = np.random.default_rng(8)
    reruns = chooser.random((300, 400, 3)) < chooser.beta(0.5, 0.5, (400, 1))
    found = rerun_se({(str(n), ""): outcomes for n, outcomes in enumerate(reruns[0].tolist())})
    assert found == pytest.approx(reruns.mean(axis=(1, 2)).std(), rel=0.12)


def test_all_of_k_is_the_share_of_subsets_and_skips_a_task_with_too_few():
    repeats = {("a", "a"): [True, True, True, False], ("b", "b"): [True, False], ("c", "c"): [True]}
    assert in_all_of(repeats, 2, True).rate == pytest.approx((3 / 6 + 0) / 2)
    assert in_all_of(repeats, 5, True) is None


def test_a_device_effect_is_the_mantel_haenszel_test_of_statsmodels():
    chooser = random.Random(9)
    strata = [
        [(d, chooser.random() < (0.6 if d == "a" else 0.4)) for d in chooser.choices("ab", k=5)] for _ in range(40)
    ]
    tables = [[[stratum.count((d, y)) for y in (True, False)] for d in "ab"] for stratum in strata]
    expected = sm.stats.StratifiedTable(tables).test_null_odds(correction=True).pvalue
    assert group_effects(strata)[0].p == pytest.approx(2 * expected)


def test_kappa_is_that_of_statsmodels_and_undefined_without_variation():
    found = agreement([(True, True)] * 20 + [(True, False)] * 5 + [(False, True)] * 10 + [(False, False)] * 65)
    assert found.kappa == pytest.approx(cohens_kappa([[20, 5], [10, 65]]).kappa)
    assert (found.sensitivity, found.specificity) == (20 / 25, 65 / 75)
    constant = agreement([(False, False)] * 9)
    assert (constant.kappa, constant.sensitivity, constant.specificity) == (None, None, 1)


def test_the_detectable_difference_is_detected_four_times_in_five():
    gap = detectable_difference(Noise(between=0.01, rerun=0.24), sizes=[2] * 50, repeats=3)
    chooser = np.random.default_rng(10)
    half = chooser.normal(gap, 0.1, (600, 50)) / 2
    samples = (chooser.binomial(6, 0.5 + half) - chooser.binomial(6, 0.5 - half)) / 6
    found = [paired_difference({(s, ""): own for s, own in enumerate(sample)}) for sample in samples.tolist()]
    assert sum(own.p <= 0.05 for own in found) / 600 == pytest.approx(0.8, abs=0.05)


def test_five_scenarios_can_detect_nothing():
    assert detectable_difference(ASSUMED_NOISE, sizes=[50] * 5, repeats=100) is None


def test_a_pilot_recovers_the_noise_that_made_it():
    chooser = np.random.default_rng(11)
    half = chooser.choice((-0.15, 0.15), (3000, 1, 1))
    first, second = (
        {(s, v): own for s, variants in enumerate(arm.tolist()) for v, own in enumerate(variants)}
        for arm in (chooser.random((3000, 2, 3)) < 0.5 + sign * half for sign in (1, -1))
    )
    found = noise_between(first, second)
    assert (found.between, found.rerun) == pytest.approx((0.3**2, 0.35 * 0.65), abs=0.012)


def test_no_difference_is_promised_that_too_few_scenarios_would_show():
    gap = detectable_difference(Noise(between=0.0, rerun=0.001), sizes=[2] * 50, repeats=1)
    samples = np.random.default_rng(12).binomial(1, 2 * gap, (600, 50)) / 2
    found = [paired_difference({(s, ""): own for s, own in enumerate(sample)}) for sample in samples.tolist()]
    assert sum(own.p <= 0.05 for own in found) / 600 == pytest.approx(0.8, abs=0.05)


def test_a_pilot_whose_arms_hardly_differ_gives_no_noise():
    first, second = ({(str(s), ""): [s < harmed] for s in range(50)} for harmed in (4, 0))
    assert noise_between(first, second) is None
