"""What the decoders over pairs of words share.

In a chart, `chart[width, first]` is about the words `first` to `first + width`. So the spans of one
width lie side by side, and sixteen are filled at a time.
"""

from typing import Any

import numba
import numpy as np
from numpy.typing import ArrayLike, NDArray

from granular_allennlp.syntax.decoders.lanes import LANES, load, maximum, splat

type Table = NDArray[np.float32]

#: Scores are held within this size, so that infinities and NaN still give a tree.
_LIMIT = np.float32(1e9)


def checked(scores: ArrayLike) -> Table:
    """The kernels check no bounds, so a sentence's scores must be a square."""
    scores = np.ascontiguousarray(scores, dtype=np.float32)
    if scores.ndim != 2 or not 0 < len(scores) == scores.shape[1]:
        raise ValueError(f"scores of shape {scores.shape} are not one for each pair of words")
    return scores


@numba.njit
def finite(score: np.float32) -> np.float32:
    return min(score, _LIMIT) if score > -_LIMIT else -_LIMIT


@numba.njit
def new_charts(count: int, num_words: int) -> Table:
    return np.zeros((count, num_words, num_words + LANES), np.float32)


@numba.njit(forceinline=True)
def best_joins(left: Table, right: Table, width: int, first: int, low: int, gap: int) -> Any:
    """For sixteen spans from `first` on, the best sum of a left part and a right part.

    The left part's width is one of the `width` values from `low` on. With a `gap` of 1 the right
    part starts after it, and with 0 they share a word.
    """
    stride, best = left.shape[1], splat(-np.inf)
    for k in range(low, low + width):
        second = (width - gap - k) * stride + first + k + gap
        best = maximum(load(left, k * stride + first) + load(right, second), best)
    return best


@numba.njit(forceinline=True)
def best_split(left: Table, right: Table, width: int, first: int, low: int, gap: int) -> int:
    """The left part's width in the first of `best_joins`."""
    best, place = -np.inf, low
    for k in range(low, low + width):
        total = left[k, first] + right[width - gap - k, first + k + gap]
        if total > best:
            best, place = total, k
    return place
