"""Heads: each scores one layer of labels from one tower's states."""

from typing import Any

import numpy as np
from allennlp.common import Registrable
from allennlp.common.checks import ConfigurationError
from overrides import override
from torch import Tensor, nn
from torchcrf import CRF

from granular_allennlp.syntax.decoders.viterbi import Viterbi


class Head(nn.Module, Registrable):
    """The model passes each constructor the layer's `labels` and every tower's `widths`.

    An `auxiliary` head only trains its tower: its labels are not part of an analysis.
    """

    default_implementation = "crf"

    def __init__(
        self,
        labels: list[str],
        widths: dict[str, int],
        tower: str,
        weight: float = 1.0,
        auxiliary: bool = False,
    ) -> None:
        super().__init__()
        if tower not in widths:
            raise ConfigurationError(f"no tower is named {tower!r}; there are {', '.join(widths)}")
        self.labels = labels
        self.tower = tower
        self.weight = weight
        self.is_auxiliary = auxiliary
        self.output = nn.Linear(widths[tower], len(labels))

    def forward(self, states: Tensor) -> Tensor:
        """Scores of shape (batch_size, num_words, num_labels)."""
        return self.output(states)

    def loss(self, scores: Tensor, labels: Tensor, mask: Tensor) -> Tensor:
        """The mean over rows of each row's negative log-likelihood."""
        raise NotImplementedError

    def decoder(self) -> Viterbi:
        """A decoder with the head's present weights."""
        raise NotImplementedError


@Head.register("crf")
class CrfHead(Head):
    """A linear-chain CRF. Its likelihood is pytorch-crf's."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.crf = CRF(len(self.labels), batch_first=True)

    @override
    def loss(self, scores: Tensor, labels: Tensor, mask: Tensor) -> Tensor:
        return -self.crf(scores, labels.clamp(min=0), mask, reduction="mean")

    @override
    def decoder(self) -> Viterbi:
        return Viterbi(
            self.labels,
            transitions=self.crf.transitions.numpy(force=True),
            first=self.crf.start_transitions.numpy(force=True),
            last=self.crf.end_transitions.numpy(force=True),
        )


@Head.register("softmax")
class SoftmaxHead(Head):
    """Scores each word by itself, which trains faster. Decoding still keeps BIOES legal."""

    @override
    def loss(self, scores: Tensor, labels: Tensor, mask: Tensor) -> Tensor:
        total = nn.functional.cross_entropy(scores[mask], labels[mask], reduction="sum")
        return total / len(scores)

    @override
    def decoder(self) -> Viterbi:
        zeros = np.zeros((len(self.labels), len(self.labels)))
        return Viterbi(self.labels, transitions=zeros, first=zeros[0], last=zeros[0])
