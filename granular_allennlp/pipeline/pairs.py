"""Trees from heads that score pairs of words.

The network gives each word a vector. From those, a `PairScorer` scores every pair; the best tree is
found; and only its arcs or spans are then labelled.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from granular_allennlp.pipeline.rows import batches
from granular_allennlp.syntax.constituents import Tree, split_chains
from granular_allennlp.syntax.decoders.arcs import best_heads
from granular_allennlp.syntax.decoders.spans import best_spans
from granular_allennlp.syntax.dependencies import is_root
from granular_allennlp.syntax.labelled import Span

type Floats = NDArray[np.float32]
type Integers = NDArray[np.int64]

#: Pairs are labelled this many at a time.
_LABEL_BATCH = 2048


class PairScorer(Protocol):
    def pairs(self, vectors: Floats) -> Floats:
        """For rows of shape (num_rows, num_words, width), the tables that the decoder takes."""

    def labels(self, first: Floats, second: Floats) -> Floats:
        """For pairs of words, each side of shape (num_pairs, width), a score for each label."""


@dataclass(frozen=True)
class PairDecoder:
    labels: Sequence[str]
    #: Of a word's vector.
    width: int
    scorer: PairScorer

    def _tables(self, vectors: Floats, lengths: Integers) -> Iterator[tuple[Integers, Floats]]:
        """For each batch of equally long sentences: their words' positions, and their scores."""
        starts = lengths.cumsum() - lengths
        for rows in batches(lengths, padding=False):
            positions = starts[rows, None] + np.arange(lengths[rows[0]])
            yield positions, self.scorer.pairs(vectors[positions])

    def _label_scores(self, vectors: Floats, first: Integers, second: Integers) -> Floats:
        """A position of -1 is the root, whose vector is zero."""
        scores = np.empty((len(first), len(self.labels)), np.float32)
        for start in range(0, len(first), _LABEL_BATCH):
            part = slice(start, start + _LABEL_BATCH)
            others = vectors[second[part]]
            others[second[part] < 0] = 0
            scores[part] = self.scorer.labels(vectors[first[part]], others)
        return scores


@dataclass(frozen=True)
class ArcDecoder(PairDecoder):
    projective: bool

    def decode(self, vectors: Floats, lengths: Integers) -> tuple[list[int], list[str]]:
        """Each word's head and relation, for sentences laid end to end."""
        heads = np.empty(len(vectors), np.int64)
        for positions, scores in self._tables(vectors, lengths):
            sizes = np.full(len(positions), positions.shape[1])
            heads[positions.ravel()] = best_heads(scores, sizes, projective=self.projective)
        firsts = np.repeat(lengths.cumsum() - lengths, lengths)
        governors = np.where(heads > 0, firsts + heads - 1, -1)
        scores = self._label_scores(vectors, np.arange(len(vectors)), governors)
        # Where the treebank has a relation for the root, the root and only the root takes it.
        for_root = np.array(list(map(is_root, self.labels)))
        if for_root.any():
            scores[(heads == 0)[:, None] != for_root] = -np.inf
        return heads.tolist(), [self.labels[index] for index in scores.argmax(1).tolist()]


@dataclass(frozen=True)
class SpanDecoder(PairDecoder):
    def decode(self, vectors: Floats, lengths: Integers) -> list[Tree]:
        """Each sentence's tree."""
        found = []
        for positions, scores in self._tables(vectors, lengths):
            rows, starts, ends = best_spans(scores, np.full(len(positions), positions.shape[1])).T
            # A lone word need not be a phrase.
            is_phrase = (scores[rows, starts, ends - 1] > 0) | (positions.shape[1] > 1)
            found.append(np.stack([positions[rows, 0], starts, ends])[:, is_phrase])
        firsts, starts, ends = np.concatenate(found, axis=1)
        ids = self._label_scores(vectors, firsts + starts, firsts + ends - 1).argmax(1).tolist()
        spans = map(
            Span, starts.tolist(), ends.tolist(), [self.labels[i] for i in ids], strict=True
        )
        by_sentence = groupby(zip(firsts.tolist(), spans, strict=True), key=lambda pair: pair[0])
        trees = {first: [span for _, span in pairs] for first, pairs in by_sentence}
        sentences = zip((lengths.cumsum() - lengths).tolist(), lengths.tolist(), strict=True)
        return [split_chains(trees.get(first, []), length) for first, length in sentences]
