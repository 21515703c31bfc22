import numpy as np
import pytest
from scipy import stats

from cqa_models.rouge import COLUMNS
from pipelines.stages.statistics import Configuration, compare, interval, paired_test


def test_the_interval_is_about_two_standard_errors_each_way():
    scores = np.random.default_rng(1).normal(0.5, 0.1, 400)
    margin = 1.96 * stats.sem(scores)
    assert interval(scores) == pytest.approx(
        (scores.mean() - margin, scores.mean() + margin), abs=0.001
    )


def test_the_paired_test_agrees_with_students():
    differences = np.random.default_rng(2).normal([0.0, 0.01, 0.1], 0.1, (300, 3))
    assert paired_test(differences) == pytest.approx(
        stats.ttest_1samp(differences, 0).pvalue, abs=0.03
    )


def test_a_setting_is_scored_on_other_threads_than_picked_it():
    lucky_first = np.repeat([[0.9], [0.9], [0.1], [0.1]], len(COLUMNS), axis=1)
    scores = {
        Configuration("m", 0.1, None): lucky_first,
        Configuration("m", 0.2, None): 1 - lucky_first,
    }
    (row,) = compare(scores).table
    assert row.mean["rouge2_f"] == pytest.approx(0.1)


def test_one_thread_is_its_own_interval_and_proves_nothing():
    one = np.full((1, len(COLUMNS)), 0.5)
    best, other = compare({Configuration(n, None, None): one / len(n) for n in ("a", "bb")}).table
    assert best.low == best.mean == best.high
    assert other.p == 1
