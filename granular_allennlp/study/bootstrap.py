"""The paired bootstrap, over test rows and over seeds.

An array of counts has shape (num_runs, num_rows, 3): what was right, gold and proposed.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

_RESAMPLES = 2000


@dataclass(frozen=True)
class Difference:
    """In points, with a 95% interval and a two-sided p-value."""

    mean: float
    low: float
    high: float
    p: float


def scores(measures: list[np.ndarray]) -> np.ndarray:
    """Each run's F1 in percent, as a mean over the measures' counts."""
    return np.mean([_f1(counts.sum(1)) for counts in measures], 0)


def paired_bootstrap(ours: list[np.ndarray], theirs: list[np.ndarray]) -> Difference:
    """How far the mean of our `scores` lies above theirs.

    Each resample draws the same rows for both, and the runs of each by themselves.
    """
    generator = np.random.default_rng(0)
    first, second = (_resampled(measures, generator) for measures in (ours, theirs))
    differences = (first - second).round(9)
    rarer = min((differences <= 0).sum(), (differences >= 0).sum())
    low, high = np.percentile(differences, [2.5, 97.5])
    p = min(1.0, 2 * (rarer + 1) / (_RESAMPLES + 1))
    return Difference(scores(ours).mean() - scores(theirs).mean(), low, high, p)


def _resampled(measures: list[np.ndarray], generator: np.random.Generator) -> np.ndarray:
    # Shape: (num_runs, num_resamples)
    found = np.mean([_f1(_row_weights(counts.shape[1]) @ counts) for counts in measures], 0)
    # Means of n draws from n runs vary too little, by (n - 1) / n. Means of n - 1 draws do not.
    runs = generator.integers(len(found), size=(max(1, len(found) - 1), _RESAMPLES))
    return np.take_along_axis(found, runs, 0).mean(0)


@lru_cache(maxsize=4)
def _row_weights(num_rows: int) -> np.ndarray:
    """How often each resample draws each row."""
    generator = np.random.default_rng(num_rows)
    return generator.multinomial(num_rows, [1 / num_rows] * num_rows, _RESAMPLES).astype(float)


def _f1(totals: np.ndarray) -> np.ndarray:
    return 200 * totals[..., 0] / np.maximum(totals[..., 1] + totals[..., 2], 1)
