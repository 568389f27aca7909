"""The best set of spans that do not cross."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from granular_allennlp.syntax.decoders.batches import best_split, checked, finite
from granular_allennlp.syntax.decoders.compiling import kernel

#: CKY is cubic. Past this length, each span is split greedily by its two halves' own scores.
MAX_EXACT_WORDS = 600


def best_spans(scores: ArrayLike, lengths: ArrayLike) -> NDArray[np.int64]:
    """`(row, start, end)` of each span chosen, in pre-order. Each row's whole extent is one.

    `scores[row, first, last]` is the gain of making the words `first` to `last` a phrase, so only
    spans that score above zero are chosen.
    """
    return _best_spans(*checked(scores, lengths, extra_columns=0), MAX_EXACT_WORDS)


@kernel
def _best_spans(
    scores: NDArray[np.float32], lengths: NDArray[np.int64], max_exact: int
) -> NDArray[np.int64]:
    spans = np.empty((2 * lengths.sum(), 3), np.int64)
    count = 0
    for row, n in enumerate(lengths):
        if n == 0:
            continue
        # Both chart[first, last] and chart[last, first] hold a span, so inner loops run along rows.
        chart = finite(scores[row], n, n)
        for width in range(n):
            for first in range(n - width):
                last = first + width
                total = chart[first, last]
                if n <= max_exact:
                    inside = (
                        best_split(chart[first], chart[last], first, last, 1)[0] if width else 0.0
                    )
                    total = max(total, 0.0) + inside
                chart[first, last] = chart[last, first] = total
        stack = [(0, n - 1)]
        while stack:
            first, last = stack.pop()
            if scores[row, first, last] > 0 or last - first == n - 1:
                spans[count, 0], spans[count, 1], spans[count, 2] = row, first, last + 1
                count += 1
            if first < last:
                split = best_split(chart[first], chart[last], first, last, 1)[1]
                stack.append((split + 1, last))
                stack.append((first, split))
    return spans[:count]
