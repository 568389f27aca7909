"""Heads: each scores one layer of labels from one tower's states."""

from typing import Any

from allennlp.common import Registrable
from allennlp.common.checks import ConfigurationError
from overrides import override
from torch import Tensor, nn
from torchcrf import CRF

from granular_allennlp.pipeline.decoding import Decoder
from granular_allennlp.plugin.modules.crf import log_likelihoods
from granular_allennlp.syntax.decoders.viterbi import Viterbi
from granular_allennlp.syntax.labelled import PERIOD


class Head(nn.Module, Registrable):
    """The model passes each constructor the layer's `labels` and every tower's `widths`.

    An `auxiliary` head only trains its tower: its labels are not part of an analysis.
    """

    default_implementation = "crf"
    #: The one layer that this kind of head is for; `None` if it takes any layer of labels.
    layer: str | None = None
    #: Turns a word's state into what the decoder takes.
    output: nn.Linear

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
        self.input_dim = widths[tower]
        self.tower = tower
        self.weight = weight
        self.is_auxiliary = auxiliary

    def forward(self, states: Tensor) -> Tensor:
        """Shape: (batch_size, num_words, width), where the width is the decoder's."""
        return self.output(states)

    def loss(self, outputs: Tensor, gold: Tensor, mask: Tensor) -> Tensor:
        """The mean over rows of each row's negative log-likelihood."""
        raise NotImplementedError

    def decoder(self) -> Decoder:
        """A decoder with the head's present weights."""
        raise NotImplementedError


@Head.register("softmax")
class SoftmaxHead(Head):
    """Scores each word's labels by themselves. Decoding still keeps BIOES legal."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.output = nn.Linear(self.input_dim, len(self.labels))

    @override
    def loss(self, outputs: Tensor, gold: Tensor, mask: Tensor) -> Tensor:
        losses = nn.functional.cross_entropy(
            outputs.flatten(0, 1), gold.flatten().clamp(min=0), reduction="none"
        )
        return (losses * mask.flatten()).sum() / len(mask)

    @override
    def decoder(self) -> Viterbi:
        return Viterbi(self.labels)


@Head.register("dictionary")
class DictionaryHead(SoftmaxHead):
    """`softmax` for tags, except that each word in `fixed` always takes the tag given there.

    Where corpora disagree on a word's tag, a model would otherwise guess the corpus from the style.
    """

    def __init__(self, fixed: dict[str, str], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        if PERIOD in self.labels:
            raise ConfigurationError("a dictionary head is for tags, not for boundaries")
        self._tags = Viterbi(self.labels, fixed=fixed)

    @override
    def decoder(self) -> Viterbi:
        return self._tags


@Head.register("crf")
class CrfHead(SoftmaxHead):
    """Those scores under a linear-chain CRF."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.crf = CRF(len(self.labels), batch_first=True)

    @override
    def loss(self, outputs: Tensor, gold: Tensor, mask: Tensor) -> Tensor:
        return -log_likelihoods(self.crf, outputs, gold.clamp(min=0), mask).mean()

    @override
    def decoder(self) -> Viterbi:
        return Viterbi.from_crf(
            self.labels,
            transitions=self.crf.transitions.numpy(force=True),
            first=self.crf.start_transitions.numpy(force=True),
            last=self.crf.end_transitions.numpy(force=True),
        )
