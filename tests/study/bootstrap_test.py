import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import f1_score

from granular_allennlp.study.bootstrap import paired_bootstrap, scores


def counts(generator, rates, num_rows=300):
    """Rows of 20 words, for a run with each rate of right answers."""
    right = generator.binomial(20, np.array(rates)[:, None], (len(rates), num_rows))
    return np.stack([right, *np.full((2, *right.shape), 20)], -1)


def test_scores_are_scikit_learns_f1():
    gold, found = np.random.default_rng(0).random((2, 30, 9)) < 0.3
    rows = np.stack([gold & found, gold, found], -1).sum(1)
    assert scores([rows[None]]) == pytest.approx([100 * f1_score(gold.ravel(), found.ravel())])


@pytest.mark.parametrize("seed", range(3))
def test_with_one_run_each_it_is_scipys_paired_bootstrap(seed):
    generator = np.random.default_rng(seed)
    # Rows differ far more than the systems do, so an unpaired test would be much wider.
    theirs = counts(generator, [0.5])
    ours = theirs + generator.integers(-1, 2, (1, 300, 1)) * [1, 0, 0]
    found = paired_bootstrap([ours], [theirs])
    expected = stats.bootstrap(
        (ours[0, :, 0], theirs[0, :, 0]),
        lambda first, second, axis: 5 * (first - second).mean(axis),
        paired=True,
        method="percentile",
        rng=generator,
    )
    assert (found.low, found.high) == pytest.approx(tuple(expected.confidence_interval), abs=0.06)
    draws = expected.bootstrap_distribution
    assert found.p == pytest.approx(
        min(1, 2 * min((draws <= 0).mean(), (draws >= 0).mean())), abs=0.05
    )


def test_a_gain_within_the_spread_of_seeds_is_not_significant():
    generator = np.random.default_rng(0)
    theirs = [counts(generator, [0.80] * 3)]
    steady, erratic = ([counts(generator, r)] for r in ([0.84] * 3, [0.74, 0.84, 0.94]))
    assert paired_bootstrap(steady, theirs).p < 0.01
    assert paired_bootstrap(erratic, theirs).p > 0.2


def test_equal_systems_are_seldom_told_apart():
    generator = np.random.default_rng(0)

    def system():
        return [counts(generator, generator.normal(0.8, 0.01, 3), num_rows=100)]

    false_alarms = np.mean([paired_bootstrap(system(), system()).p < 0.05 for _ in range(300)])
    assert false_alarms < 0.08


def test_a_system_does_not_differ_from_itself():
    same = [counts(np.random.default_rng(0), [0.7]), counts(np.random.default_rng(1), [0.9], 40)]
    found = paired_bootstrap(same, same)
    assert (found.mean, found.low, found.high, found.p) == (0, 0, 0, 1)
