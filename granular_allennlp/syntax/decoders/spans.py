"""The best set of spans that do not cross."""

import numba
import numpy as np
from numpy.typing import ArrayLike, NDArray

from granular_allennlp.syntax.decoders.charts import (
    Table,
    best_joins,
    best_split,
    checked,
    finite,
    new_charts,
)
from granular_allennlp.syntax.decoders.compiling import kernel
from granular_allennlp.syntax.decoders.lanes import LANES, load, maximum, splat, store

#: CKY is cubic. Past this length, each span is split greedily by its two halves' own scores.
MAX_EXACT_WORDS = 600


def best_spans(scores: ArrayLike) -> NDArray[np.int64]:
    """The first and last word of each span chosen, in pre-order. The whole sentence is one.

    `scores[first, last]` is the gain of making the words `first` to `last` a phrase, so only spans
    that score above zero are chosen.
    """
    scores = checked(scores)
    return _best_spans(scores, len(scores), MAX_EXACT_WORDS)


@kernel
def _best_spans(scores: Table, n: int, max_exact: int) -> NDArray[np.int64]:
    spans = np.empty((2 * n, 2), np.int64)
    return spans[: fill_spans(scores, n, max_exact, spans)]


@numba.njit
def fill_spans(scores: Table, n: int, max_exact: int, spans: NDArray[np.int64]) -> int:
    """`best_spans` for compiled code. It writes up to `2 * n - 1` spans, and gives their number."""
    is_exact = n <= max_exact
    chart = new_charts(1, n * is_exact)[0]
    for first in range(len(chart)):
        for last in range(first, n):
            chart[last - first, first] = finite(scores[first, last])
    for width in range(len(chart)):
        for first in range(0, n - width, LANES):
            place = width * chart.shape[1] + first
            inside = best_joins(chart, chart, width, first, 0, 1) if width else splat(0.0)
            store(chart, place, maximum(load(chart, place), splat(0.0)) + inside)

    # The spans that wait lie side by side, so the last words are enough.
    waiting, size, first, count = np.full(n, n - 1), 1, 0, 0
    while size:
        last = waiting[size - 1]
        if scores[first, last] > 0 or last - first == n - 1:
            spans[count, 0], spans[count, 1] = first, last
            count += 1
        if first < last:
            if is_exact:
                waiting[size] = first + best_split(chart, chart, last - first, first, 0, 1)
            else:
                waiting[size] = _greedy_split(scores, first, last)
            size += 1
        else:
            first, size = first + 1, size - 1
    return count


@numba.njit
def _greedy_split(scores: Table, first: int, last: int) -> int:
    """The last word of the left half."""
    best, place = -np.inf, first
    for word in range(first, last):
        total = float(finite(scores[first, word]) + finite(scores[word + 1, last]))
        if total > best:
            best, place = total, word
    return place
