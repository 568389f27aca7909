"""The decoders of heads that score pairs of words."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from granular_allennlp.syntax.constituents import ROOT, chain_labels
from granular_allennlp.syntax.decoders import arcs, spans
from granular_allennlp.syntax.decoders.lanes import LANES
from granular_allennlp.syntax.decoders.pairs import PairWeights, find_arcs, find_phrases
from granular_allennlp.syntax.dependencies import is_root
from granular_allennlp.syntax.forest import Forest

type Floats = NDArray[np.float32]
type Integers = NDArray[np.int64]


class PairDecoder:
    """`label_weights` has shape (num_labels, label_dim). `settings` can build it again."""

    def __init__(
        self,
        labels: Sequence[str],
        *,
        pair_dim: int,
        distance_bias: ArrayLike,
        label_weights: ArrayLike,
        label_bias: ArrayLike,
    ) -> None:
        distances, weights, bias = (
            np.array(array, np.float32) for array in (distance_bias, label_weights, label_bias)
        )
        # The kernels check no bounds.
        fits = weights.ndim == 2 and bias.shape == weights.shape[:1] == (len(labels),)
        if not (fits and labels and pair_dim > 0 and distances.ndim == len(distances) % 2 == 1):
            raise ValueError(f"the weights do not fit {len(labels)} labels")
        self.labels = tuple(labels)
        self.width = 2 * (pair_dim + weights.shape[1])
        self.settings: dict[str, Any] = {
            "labels": self.labels,
            "pair_dim": pair_dim,
            "distance_bias": distances,
            "label_weights": weights,
            "label_bias": bias,
        }
        padding = ((0, 0), (0, -len(labels) % LANES))
        biases = np.pad(self._biases(bias), padding, constant_values=-np.inf)
        self._weights = PairWeights(pair_dim, distances, np.pad(weights.T.copy(), padding), biases)

    def _biases(self, bias: Floats) -> Floats:
        """For a pair inside the tree, and for the one at its top."""
        raise NotImplementedError

    def _checked(self, vectors: Floats, lengths: Integers) -> tuple[Floats, Integers, PairWeights]:
        sizes = lengths.tolist()
        if vectors.shape != (sum(sizes), self.width) or min(sizes, default=1) < 1:
            raise ValueError(f"vectors of shape {vectors.shape} do not fit the lengths and weights")
        return np.ascontiguousarray(vectors, np.float32), lengths, self._weights


class ArcDecoder(PairDecoder):
    def __init__(self, labels: Sequence[str], *, projective: bool, **weights: Any) -> None:
        super().__init__(labels, **weights)
        self.settings["projective"] = self._projective = bool(projective)
        self._names = np.array(self.labels, object)

    def _biases(self, bias: Floats) -> Floats:
        """Where the treebank has a relation for the root, the root and only the root takes it."""
        for_root = np.array(list(map(is_root, self.labels)))
        allowed = [~for_root, for_root | ~for_root.any()]
        return np.where(allowed, bias, np.float32(-np.inf))

    def decode(self, vectors: Floats, lengths: Integers) -> tuple[list[int], list[str]]:
        """Each word's head and relation, for sentences laid end to end."""
        limit = arcs.MAX_PROJECTIVE_WORDS * self._projective
        heads, ids = find_arcs(*self._checked(vectors, lengths), limit)
        return heads.tolist(), self._names[ids].tolist()


class SpanDecoder(PairDecoder):
    def __init__(self, labels: Sequence[str], **weights: Any) -> None:
        super().__init__(labels, **weights)
        chains = list(map(chain_labels, self.labels))
        self._sizes = np.array(list(map(len, chains)))
        self._chain_ends = self._sizes.cumsum()
        self._names = np.array([label for chain in chains for label in chain], object)

    def _biases(self, bias: Floats) -> Floats:
        is_wrapper = [ROOT in chain_labels(label) for label in self.labels]
        return np.stack([np.where(is_wrapper, np.float32(-np.inf), bias), bias])

    def decode(self, vectors: Floats, lengths: Integers) -> Forest:
        """The trees of sentences laid end to end. A label that is a chain gives several phrases."""
        starts, ends, ids = find_phrases(*self._checked(vectors, lengths), spans.MAX_EXACT_WORDS)
        sizes = self._sizes[ids]
        names = (self._chain_ends[ids] - sizes.cumsum()).repeat(sizes)
        names += np.arange(len(names))
        return Forest(starts.repeat(sizes), ends.repeat(sizes), self._names[names].tolist())
