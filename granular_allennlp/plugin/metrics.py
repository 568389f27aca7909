"""The scorers of `syntax.scores`, as an AllenNLP metric."""

from collections.abc import Callable, Sequence
from functools import partial

import torch.distributed as dist
from allennlp.common.util import is_distributed
from allennlp.training.metrics import Metric

from granular_allennlp.syntax.chunks import is_chunk_scheme
from granular_allennlp.syntax.labelled import BOUNDARY
from granular_allennlp.syntax.scores import (
    MARK_MEASURES,
    Counts,
    count_chunks,
    count_labels,
    count_marks,
)


class LayerMetric(Metric):
    """Accuracy, and F1 where the layer has chunks or boundaries. Silent until it sees a label."""

    supports_distributed = True

    def __init__(self, layer: str, labels: Sequence[str]) -> None:
        self._measures: dict[str, Callable[[Sequence[str], Sequence[str]], Counts]] = {}
        if layer == BOUNDARY:
            for name, marks in MARK_MEASURES.items():
                self._measures[f"{name}_f1"] = partial(count_marks, marks=marks)
        elif is_chunk_scheme(labels):
            self._measures[f"{layer}_f1"] = count_chunks
        self._measures[f"{layer}_accuracy"] = count_labels
        self.reset()

    def __call__(self, predicted: Sequence[str], gold: Sequence[str]) -> None:  # type: ignore[override]
        for name, count in self._measures.items():
            self._counts[name] += count(gold, predicted)

    def get_metric(self, reset: bool = False) -> dict[str, float]:
        """With `reset`, which ends an epoch, the counts of all processes are added up."""
        shares = [self._counts]
        if reset:
            if is_distributed():
                shares *= dist.get_world_size()
                dist.all_gather_object(shares, self._counts)
            self.reset()
        totals = {name: sum((share[name] for share in shares), Counts()) for name in self._measures}
        if not any(counts.gold for counts in totals.values()):
            return {}
        return {name: counts.f1 for name, counts in totals.items()}

    def reset(self) -> None:
        self._counts = dict.fromkeys(self._measures, Counts())
