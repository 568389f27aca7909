"""Boundary labels, chosen for the F1 of sentence ends."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from granular_allennlp.syntax.decoders.viterbi import Viterbi
from granular_allennlp.syntax.labelled import SENTENCE_ENDS


class Marks(Viterbi):
    """A sentence ends where the marks that end one have a probability above `threshold` in all.

    The likeliest label misses ends whose probability is divided between two marks, and F1 is
    highest at a threshold of half its own value (Lipton, Elkan and Naryanaswamy 2014).
    """

    def __init__(self, labels: Sequence[str], threshold: float) -> None:
        super().__init__(labels)
        self._is_end = np.array([label in SENTENCE_ENDS for label in labels])
        if not 0 < threshold < 1 or self._is_end.all() or not self._is_end.any():
            raise ValueError("marks need boundary labels, and a threshold between 0 and 1")
        self._threshold = threshold
        self.settings = {"labels": self.labels, "threshold": threshold}

    def decode(self, scores: ArrayLike, lengths: ArrayLike) -> NDArray[np.int32]:
        scores = np.asarray(scores)
        odds = np.exp(scores - scores.max(1, keepdims=True))
        ends = odds[:, self._is_end].sum(1) > self._threshold * odds.sum(1)
        return super().decode(np.where(ends[:, None] == self._is_end, scores, -np.inf), lengths)
