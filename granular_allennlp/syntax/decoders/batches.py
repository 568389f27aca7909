"""What the decoders over pairs of words share."""

import numba
import numpy as np
from numpy.typing import ArrayLike, NDArray

#: Scores are held within this size, so that infinities and NaN still give a tree.
_LIMIT = 1e9


def checked(
    scores: ArrayLike, lengths: ArrayLike, *, extra_columns: int
) -> tuple[NDArray[np.float32], NDArray[np.int64]]:
    """The kernels check no bounds, so every length must fit its row's table of scores."""
    scores = np.ascontiguousarray(scores, dtype=np.float32)
    lengths = np.ascontiguousarray(lengths, dtype=np.int64)
    if (
        scores.ndim != 3
        or lengths.shape != scores.shape[:1]
        or lengths.min(initial=0) < 0
        or lengths.max(initial=0) > min(scores.shape[1], scores.shape[2] - extra_columns)
    ):
        raise ValueError(f"scores of shape {scores.shape} do not fit the lengths")
    return scores, lengths


@numba.njit
def finite(scores: NDArray[np.float32], num_rows: int, num_columns: int) -> NDArray[np.float64]:
    table = np.empty((num_rows, num_columns))
    for i in range(num_rows):
        for j in range(num_columns):
            table[i, j] = min(scores[i, j], _LIMIT) if scores[i, j] > -_LIMIT else -_LIMIT
    return table


@numba.njit
def best_split(
    first: NDArray[np.float64], second: NDArray[np.float64], low: int, high: int, shift: int
) -> tuple[float, int]:
    """The highest `first[k] + second[k + shift]` for `k` in `range(low, high)`, and that `k`."""
    best, place = -np.inf, low
    for k in range(low, high):
        # Unsigned indices spare numba its check for negative ones.
        total = first[np.uint64(k)] + second[np.uint64(k + shift)]
        if total > best:
            best, place = total, k
    return best, place
