"""The best label sequence under a linear-chain CRF, for training and the runtime alike."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from granular_allennlp.syntax.chunks import OUTSIDE, is_chunk_scheme, may_follow
from granular_allennlp.syntax.decoders.compiling import kernel


class Viterbi:
    """Decodes one layer. If its labels are BIOES, illegal moves are impossible.

    `moves[i][j]` scores label `j` after label `i`. Its last row and column stand for the edges of
    the sequence. With no `moves`, each word's label is chosen by its own scores. `fixed` has the
    words that always take one label, which `pipeline.decoding.fix_labels` gives them.
    """

    def __init__(
        self,
        labels: Sequence[str],
        moves: ArrayLike | None = None,
        fixed: Mapping[str, str] | None = None,
    ) -> None:
        self.labels, self.fixed = tuple(labels), dict(fixed or {})
        self.width, self.names = len(self.labels), np.array(self.labels, object)
        self.moves = None if moves is None else np.array(moves, dtype=np.float64)
        if not labels or (self.moves is not None and self.moves.shape != (self.width + 1,) * 2):
            raise ValueError(f"the transition scores do not fit {self.width} labels")
        self.settings: dict[str, Any] = {"labels": self.labels, "moves": self.moves}
        if self.fixed:
            if is_chunk_scheme(self.labels) or not {*self.fixed.values()} <= {*self.labels}:
                raise ValueError("a fixed label must be one of the layer's own, and not a chunk's")
            self.settings["fixed"] = self.fixed
        legal = self.moves
        if is_chunk_scheme(self.labels):
            legal = _bans(self.labels) + (0 if legal is None else legal)
        self._tables = (
            []
            if legal is None
            else [t.copy() for t in (legal[:-1, :-1], legal[-1, :-1], legal[:-1, -1])]
        )

    @classmethod
    def from_crf(
        cls, labels: Sequence[str], *, transitions: ArrayLike, first: ArrayLike, last: ArrayLike
    ) -> Self:
        moves = np.zeros((len(labels) + 1,) * 2)
        moves[:-1, :-1], moves[-1, :-1], moves[:-1, -1] = transitions, first, last
        return cls(labels, moves)

    def decode(self, scores: ArrayLike, lengths: ArrayLike) -> NDArray[np.int32]:
        """The best label of each word, for sequences of these lengths laid end to end.

        `scores` has shape (sum(lengths), num_labels). Time: O(sum(lengths) * num_labels ** 2).
        """
        scores = np.ascontiguousarray(scores, dtype=np.float32)
        lengths = np.ascontiguousarray(lengths, dtype=np.int64)
        # The kernel checks no bounds.
        sizes = lengths.tolist()
        if scores.shape != (sum(sizes), self.width) or min(sizes, default=0) < 0:
            raise ValueError(f"scores of shape {scores.shape} do not fit the lengths and labels")
        path = scores.argmax(1).astype(np.int32)
        if self._tables:
            transitions, first, last = self._tables
            _best_paths(scores, lengths, transitions, first, last, path, self.moves is None)
        return path


@cache
def _bans(labels: tuple[str, ...]) -> NDArray[np.float64]:
    """Minus infinity for each illegal move. The last row and column are the sequence's edges."""
    states = [*labels, OUTSIDE]
    return np.where([[may_follow(a, b) for b in states] for a in states], 0.0, -np.inf)


@kernel
def _best_paths(
    scores: NDArray[np.float32],
    lengths: NDArray[np.int64],
    transitions: NDArray[np.float64],
    first: NDArray[np.float64],
    last: NDArray[np.float64],
    path: NDArray[np.int32],
    only_bans: bool,
) -> None:
    """`path` comes with each word's own best label. Under `only_bans`, a legal one is the best."""
    num_words, num_labels = scores.shape
    if num_words == 0:
        return
    # best[t, j]: the score of the best path that gives word t label j. There are no back-pointers:
    # without them the inner loop vectorises, and the way back costs only num_labels a word.
    best = np.empty((max(lengths), num_labels))
    incoming = np.empty(num_labels)
    start = 0
    for length in lengths:
        if only_bans and length:
            total = first[path[start]] + last[path[start + length - 1]]
            for t in range(start + 1, start + length):
                total += transitions[path[t - 1], path[t]]
            if total == 0:
                start += length
                continue
        for t in range(length):
            for j in range(num_labels):
                incoming[j] = -np.inf if t else first[j]
            if t:
                for i in range(num_labels):
                    so_far = best[t - 1, i]
                    for j in range(num_labels):
                        candidate = so_far + transitions[i, j]
                        incoming[j] = candidate if candidate > incoming[j] else incoming[j]
            for j in range(num_labels):
                best[t, j] = incoming[j] + scores[start + t, j]
        following = 0
        for t in range(length - 1, -1, -1):
            top, choice = -np.inf, 0
            for i in range(num_labels):
                candidate = best[t, i] + (last[i] if t == length - 1 else transitions[i, following])
                if candidate > top:
                    top, choice = candidate, i
            path[start + t] = following = choice
        start += length
