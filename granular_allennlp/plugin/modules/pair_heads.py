"""Heads that score pairs of words: biaffine arcs, and spans by their first and last words.

Their output is a vector for each word, which `syntax.decoders.pairs` describes.
"""

from typing import Any

import torch
from overrides import override
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from granular_allennlp.pipeline.pairs import ArcDecoder, SpanDecoder
from granular_allennlp.plugin.modules.heads import Head
from granular_allennlp.syntax.labelled import CONSTITUENTS, DEPENDENCIES

#: Distances beyond this share one bias.
_MAX_DISTANCE = 24


class PairHead(Head):
    """`pair_dim` and `label_dim` are the widths of each word's part in the two scorers."""

    def __init__(self, pair_dim: int = 64, label_dim: int = 96, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._parts = [pair_dim, pair_dim, label_dim, label_dim]
        self.output = nn.Linear(self.input_dim, sum(self._parts))
        self.distance_bias = nn.Parameter(torch.zeros(2 * _MAX_DISTANCE + 1))
        self.namer = nn.Linear(label_dim, len(self.labels))

    def pair_scores(self, vectors: Tensor) -> Tensor:
        """Shape: (batch_size, num_words, num_words)."""
        first, second, *_ = vectors.split(self._parts, -1)
        positions = torch.arange(vectors.size(1), device=vectors.device)
        distances = (positions - positions[:, None]).clamp(-_MAX_DISTANCE, _MAX_DISTANCE)
        bias = self.distance_bias[distances + _MAX_DISTANCE]
        return first @ second.transpose(1, 2) / self._parts[0] ** 0.5 + bias

    def label_scores(self, vectors: Tensor, rows: Tensor, first: Tensor, second: Tensor) -> Tensor:
        """Shape: (num_pairs, num_labels)."""
        *_, firsts, seconds = vectors.split(self._parts, -1)
        return self.namer((_pick(firsts, rows, first) + _pick(seconds, rows, second)).relu())

    def _decoder_settings(self) -> dict[str, Any]:
        return {
            "labels": self.labels,
            "pair_dim": self._parts[0],
            "distance_bias": self.distance_bias.numpy(force=True),
            "label_weights": self.namer.weight.numpy(force=True),
            "label_bias": self.namer.bias.numpy(force=True),
        }


def _pick(vectors: Tensor, rows: Tensor, words: Tensor) -> Tensor:
    return vectors.flatten(0, 1).index_select(0, rows * vectors.size(1) + words)


@Head.register("biaffine")
class ArcHead(PairHead):
    """Dozat and Manning's (2017) arc scores without their hidden layer, plus a distance bias.

    The root is the word that heads itself. The analysis is the best tree with one root; with
    `projective`, the best with no crossing arcs.
    """

    layer = DEPENDENCIES

    def __init__(self, projective: bool = False, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._projective = projective

    @override
    def loss(self, outputs: Tensor, gold: Tensor, mask: Tensor) -> Tensor:
        """`gold` has each word's relation and head on its last axis."""
        rows, words = mask.nonzero().unbind(1)
        relations, heads = gold[rows, words].unbind(-1)
        heads = torch.where(heads > 0, heads - 1, words)
        arcs = _pick(self.pair_scores(outputs).masked_fill(~mask[:, None], -torch.inf), rows, words)
        names = self.label_scores(outputs, rows, words, heads)
        losses = cross_entropy(arcs, heads, reduction="sum")
        return (losses + cross_entropy(names, relations, reduction="sum")) / len(mask)

    @override
    def decoder(self) -> ArcDecoder:
        return ArcDecoder(projective=self._projective, **self._decoder_settings())


@Head.register("spans")
class SpanHead(PairHead):
    """Scores each span as a phrase or not, for CKY, and names the phrases chosen."""

    layer = CONSTITUENTS

    @override
    def loss(self, outputs: Tensor, gold: Tensor, mask: Tensor) -> Tensor:
        """`gold[row, first, last]` is a phrase's label, or negative."""
        gold = gold[:, :, : mask.size(1)]
        is_span, is_phrase = (mask[:, :, None] & mask[:, None]).triu(), gold >= 0
        found = binary_cross_entropy_with_logits(
            self.pair_scores(outputs), is_phrase.float(), is_span.float(), reduction="sum"
        )
        phrases = is_phrase.nonzero().unbind(1)
        names = self.label_scores(outputs, *phrases)
        return (found + cross_entropy(names, gold[phrases].long(), reduction="sum")) / len(mask)

    @override
    def decoder(self) -> SpanDecoder:
        return SpanDecoder(**self._decoder_settings())
