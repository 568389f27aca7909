"""The head for boundaries in transcripts."""

from typing import Any

from overrides import override

from granular_allennlp.plugin.modules.heads import Head, SoftmaxHead
from granular_allennlp.syntax.decoders.marks import Marks


@Head.register("marks")
class MarkHead(SoftmaxHead):
    """`softmax`, which ends a sentence where the probability of an end is above `threshold`."""

    def __init__(self, threshold: float = 0.4, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._marks = Marks(self.labels, threshold)

    @override
    def decoder(self) -> Marks:
        return self._marks
