"""Trees from a vector for each word: pairs are scored, the best tree found, and its pairs named.

A vector has four parts: the word as first and as second of a pair, for finding the pair and then
for naming it. A pair's score is the scaled dot product of its two finding parts plus a bias for its
distance. Its labels' scores are a linear layer over the rectified sum of its two naming parts.
"""

from typing import NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

from granular_allennlp.syntax.decoders.arcs import fill_heads
from granular_allennlp.syntax.decoders.charts import Table
from granular_allennlp.syntax.decoders.compiling import kernel
from granular_allennlp.syntax.decoders.lanes import LANES, load, multiply_add, splat, store
from granular_allennlp.syntax.decoders.spans import fill_spans

type Integers = NDArray[np.int64]

#: `_add_products` fills this many rows at a time.
_ROWS = 8


class PairWeights(NamedTuple):
    pair_dim: int
    #: By distance from the first word to the second, with zero in the middle.
    distance_bias: Table
    #: Shape: (label_dim, num_labels), then padded to whole vectors.
    label_weights: Table
    #: Shape: (num_kinds, padded num_labels). The second kind is for the root, or the whole span.
    label_biases: Table


@kernel
def find_arcs(
    vectors: Table, lengths: Integers, weights: PairWeights, max_projective: int
) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """Each word's head and label, for sentences laid end to end."""
    heads, labels = np.zeros(len(vectors), np.int32), np.empty(len(vectors), np.int32)
    start = 0
    for n in lengths:
        words, own = vectors[start : start + n], heads[start : start + n]
        fill_heads(_pair_scores(words, weights), n, max_projective, own)
        pairs = np.empty((n, 3), np.int64)
        for word in range(n):
            pairs[word, 0], pairs[word, 2] = word, own[word] == 0
            pairs[word, 1] = own[word] - 1 if own[word] else word
        _name(words, pairs, weights, labels[start:])
        start += n
    return heads, labels


@kernel
def find_phrases(
    vectors: Table, lengths: Integers, weights: PairWeights, max_exact: int
) -> tuple[Integers, Integers, NDArray[np.int32]]:
    """Each phrase's start, end and label, in pre-order, counting words through all sentences."""
    spans, labels = np.zeros((2 * len(vectors), 3), np.int64), np.empty(2 * len(vectors), np.int32)
    start = count = 0
    for n in lengths:
        words = vectors[start : start + n]
        scores = _pair_scores(words, weights)
        if n > 1 or scores[0, 0] > 0:  # A lone word need not be a phrase.
            found = spans[count : count + fill_spans(scores, n, max_exact, spans[count:])]
            found[0, 2] = 1
            _name(words, found, weights, labels[count:])
            for span in range(len(found)):
                found[span, 0] += start
                found[span, 1] += start + 1
            count += len(found)
        start += n
    return spans[:count, 0].copy(), spans[:count, 1].copy(), labels[:count]


@numba.njit
def _pair_scores(words: Table, weights: PairWeights) -> Table:
    n, dim, reach = len(words), weights.pair_dim, len(weights.distance_bias) // 2
    height, width, scale = n + -n % _ROWS, n + -n % LANES, np.float32(dim**-0.5)
    firsts, seconds = np.zeros((height, dim), np.float32), np.zeros((dim, width), np.float32)
    for word in range(n):
        for k in range(dim):
            firsts[word, k] = words[word, k] * scale
        for k in range(dim):
            seconds[k, word] = words[word, np.uint64(dim + k)]
    by_distance = np.empty(height + width, np.float32)
    for place in range(len(by_distance)):
        by_distance[place] = weights.distance_bias[reach + max(-reach, min(place - height, reach))]
    scores = np.empty((height, width), np.float32)
    for word in range(height):
        for other in range(0, width, LANES):
            store(scores, word * width + other, load(by_distance, height + other - word))
    _add_products(firsts, seconds, scores)
    return scores


@numba.njit
def _name(words: Table, pairs: Integers, weights: PairWeights, labels: NDArray[np.int32]) -> None:
    """Each of `pairs` is a first word, a second word and a kind."""
    (dim, width), height = weights.label_weights.shape, len(pairs) + -len(pairs) % _ROWS
    hidden, scores = np.zeros((height, dim), np.float32), np.zeros((height, width), np.float32)
    for pair in range(len(pairs)):
        first = words[pairs[pair, 0], 2 * weights.pair_dim :]
        second = words[pairs[pair, 1], 2 * weights.pair_dim + dim :]
        for k in range(dim):
            hidden[pair, k] = max(first[k] + second[k], np.float32(0))
        for label in range(0, width, LANES):
            bias = load(weights.label_biases, pairs[pair, 2] * width + label)
            store(scores, pair * width + label, bias)
    _add_products(hidden, weights.label_weights, scores)
    for pair in range(len(pairs)):
        choice, best = 0, -np.inf
        for label in range(width):
            if scores[pair, label] > best:
                choice, best = label, scores[pair, label]
        labels[pair] = choice


@numba.njit
def _add_products(left: Table, right: Table, sums: Table) -> None:
    """`sums += left @ right`. Unlike NumPy's, a row's result does not depend on the other rows."""
    height, width = sums.shape
    for column in range(0, width, LANES):
        for row in range(0, height, _ROWS):
            at, rows = row * width + column, left[row:]
            a, b, c, d = (
                load(sums, at),
                load(sums, at + width),
                load(sums, at + 2 * width),
                load(sums, at + 3 * width),
            )
            e, f, g, h = (
                load(sums, at + 4 * width),
                load(sums, at + 5 * width),
                load(sums, at + 6 * width),
                load(sums, at + 7 * width),
            )
            for k in range(len(right)):
                factor = load(right, k * width + column)
                a = multiply_add(splat(rows[0, k]), factor, a)
                b = multiply_add(splat(rows[1, k]), factor, b)
                c = multiply_add(splat(rows[2, k]), factor, c)
                d = multiply_add(splat(rows[3, k]), factor, d)
                e = multiply_add(splat(rows[4, k]), factor, e)
                f = multiply_add(splat(rows[5, k]), factor, f)
                g = multiply_add(splat(rows[6, k]), factor, g)
                h = multiply_add(splat(rows[7, k]), factor, h)
            for number, total in enumerate((a, b, c, d, e, f, g, h)):
                store(sums, at + number * width, total)
