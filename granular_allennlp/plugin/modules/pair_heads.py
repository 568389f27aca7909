"""Heads that score pairs of words: biaffine arcs, and spans by their first and last words.

Their output is a vector for each word, with a part for finding pairs and a part for naming them.
"""

from typing import Any, ClassVar

import numpy as np
import torch
from overrides import override
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, pad

from granular_allennlp.pipeline.pairs import ArcDecoder, Floats, SpanDecoder
from granular_allennlp.plugin.modules.heads import Head
from granular_allennlp.syntax.labelled import CONSTITUENTS, DEPENDENCIES

#: Distances beyond this share one bias.
_MAX_DISTANCE = 24


class PairHead(Head):
    """`pair_dim` and `label_dim` are the widths of each word's part in the two scorers."""

    #: How many words' states make each word's vector.
    context: ClassVar[int] = 1

    def __init__(
        self, pair_dim: int = 96, label_dim: int = 64, dropout: float = 0.2, **kwargs: Any
    ) -> None:
        super().__init__(**kwargs)
        # As first and as second of a pair: for finding it, then for naming it.
        self._parts = [pair_dim, pair_dim, label_dim, label_dim]
        self.vectors = nn.Sequential(
            nn.Linear(self.context * self.input_dim, sum(self._parts)),
            nn.LeakyReLU(0.1),
            nn.Dropout(dropout),
        )
        self.biaffine = nn.Linear(pair_dim, pair_dim)
        self.distance_bias = nn.Parameter(torch.zeros(2 * _MAX_DISTANCE + 1))
        self.namer = nn.Sequential(
            nn.Linear(3 * label_dim, 2 * label_dim),
            nn.ReLU(),
            nn.Linear(2 * label_dim, len(self.labels)),
        )

    @override
    def forward(self, states: Tensor, mask: Tensor | None) -> Tensor:
        return self.vectors(states)

    def pair_scores(self, vectors: Tensor) -> Tensor:
        """Shape: (batch_size, num_words, num_words)."""
        first, second, *_ = vectors.split(self._parts, -1)
        positions = torch.arange(vectors.size(1), device=vectors.device)
        distances = (positions - positions[:, None]).clamp(-_MAX_DISTANCE, _MAX_DISTANCE)
        bias = self.distance_bias[distances + _MAX_DISTANCE]
        return self.biaffine(first) @ second.transpose(1, 2) + bias

    def label_scores(self, first: Tensor, second: Tensor) -> Tensor:
        """Shape: (num_pairs, num_labels)."""
        first, second = first.split(self._parts, -1)[2], second.split(self._parts, -1)[3]
        return self.namer(torch.cat([first, second, first * second], -1))

    def _decoder_settings(self) -> dict[str, Any]:
        return {"labels": self.labels, "width": sum(self._parts), "scorer": _TorchScorer(self)}


class _TorchScorer:
    def __init__(self, head: PairHead) -> None:
        self._head = head

    @torch.no_grad()
    def pairs(self, vectors: Floats) -> Floats:
        return self._head.pair_scores(self._tensor(vectors)).float().numpy(force=True)

    @torch.no_grad()
    def labels(self, first: Floats, second: Floats) -> Floats:
        scores = self._head.label_scores(self._tensor(first), self._tensor(second))
        return scores.float().numpy(force=True)

    def _tensor(self, array: np.ndarray) -> Tensor:
        return torch.from_numpy(array).to(self._head.distance_bias.device)


@Head.register("biaffine")
class ArcHead(PairHead):
    """Dozat and Manning's (2017) arc scores, with a bias for each distance.

    The analysis is the best tree with one root; with `projective`, the best with no crossing arcs.
    """

    layer = DEPENDENCIES

    def __init__(self, projective: bool = False, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._projective = projective
        self.root = nn.Linear(self._parts[0], 1)

    @override
    def pair_scores(self, vectors: Tensor) -> Tensor:
        """Column 0 is the root, so the shape is (batch_size, num_words, num_words + 1)."""
        root = self.root(vectors[..., : self._parts[0]])
        return torch.cat([root, super().pair_scores(vectors)], -1)

    @override
    def loss(self, outputs: Tensor, gold: Tensor, mask: Tensor) -> Tensor:
        """`gold` has each word's relation and head on its last axis."""
        relations, heads = gold[mask].unbind(-1)
        is_padding = ~pad(mask, (1, 0), value=True)[:, None]
        arcs = self.pair_scores(outputs).masked_fill(is_padding, -torch.inf)[mask]
        governors = pad(outputs, (0, 0, 1, 0))[mask.nonzero()[:, 0], heads]
        names = self.label_scores(outputs[mask], governors)
        losses = cross_entropy(arcs, heads, reduction="sum")
        return (losses + cross_entropy(names, relations, reduction="sum")) / len(mask)

    @override
    def decoder(self) -> ArcDecoder:
        return ArcDecoder(projective=self._projective, **self._decoder_settings())


@Head.register("spans")
class SpanHead(PairHead):
    """Scores each span as a phrase or not, for CKY, and names the phrases chosen."""

    layer = CONSTITUENTS
    context = 3

    @override
    def forward(self, states: Tensor, mask: Tensor | None) -> Tensor:
        # A phrase's edge lies between two words, so each word sees both its neighbours.
        states = states if mask is None else states * mask[..., None]
        edge = torch.zeros_like(states[:, :1])
        padded = torch.cat([edge, states, edge], 1)
        return self.vectors(torch.cat([padded[:, :-2], states, padded[:, 2:]], -1))

    @override
    def loss(self, outputs: Tensor, gold: Tensor, mask: Tensor) -> Tensor:
        """`gold[row, first, last]` is a phrase's label, or negative."""
        gold = gold[:, :, : mask.size(1)]
        is_span, is_phrase = (mask[:, :, None] & mask[:, None]).triu(), gold >= 0
        scores = self.pair_scores(outputs)[is_span]
        found = binary_cross_entropy_with_logits(
            scores, is_phrase[is_span].to(scores.dtype), reduction="sum"
        )
        rows, firsts, lasts = is_phrase.nonzero().unbind(1)
        names = self.label_scores(outputs[rows, firsts], outputs[rows, lasts])
        return (found + cross_entropy(names, gold[is_phrase], reduction="sum")) / len(mask)

    @override
    def decoder(self) -> SpanDecoder:
        return SpanDecoder(**self._decoder_settings())
