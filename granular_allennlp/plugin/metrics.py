"""The scorers of `syntax`, as AllenNLP metrics."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import torch.distributed as dist
from allennlp.common.util import is_distributed
from allennlp.training.metrics import Metric

from granular_allennlp.plugin.data.fields import Row
from granular_allennlp.syntax.chunks import is_chunk_scheme
from granular_allennlp.syntax.comparison import Conventions, compare
from granular_allennlp.syntax.labelled import (
    BOUNDARY,
    CONSTITUENTS,
    DEPENDENCIES,
    RELATION,
    LabelledSentence,
)
from granular_allennlp.syntax.scores import (
    MARK_MEASURES,
    Counts,
    count_chunks,
    count_labels,
    count_marks,
)

#: As in the CoNLL 2018 shared task, and as in Strzyz, Vilares and Gómez-Rodríguez.
_CONLL_LAS, _PAPER_LAS = "las_punct_nosubtypes", "las_nopunct_subtypes"


class SyntaxMetric(Metric):
    """The measures of whichever layers and trees it is shown.

    `labels` gives each layer's label set, and `evalb` the parameter file for brackets.
    """

    supports_distributed = True

    def __init__(self, labels: Mapping[str, Sequence[str]], evalb: str = "collins") -> None:
        self._chunk_layers = {layer for layer in labels if is_chunk_scheme(labels[layer])}
        self._evalb = evalb
        self.reset()

    def __call__(self, counts: Mapping[str, Counts]) -> None:  # type: ignore[override]
        for name, more in counts.items():
            self._counts[name] = self._counts.get(name, Counts()) + more

    def add_row(self, row: Row, analysis: Mapping[str, Any]) -> None:
        self(self.count_row(row, analysis))

    def count_row(self, row: Row, analysis: Mapping[str, Any]) -> dict[str, Counts]:
        """One row's share in each measure."""
        counts: dict[str, Counts] = {}
        for layer in row.layers.keys() & analysis.keys():
            gold, found = row.layers[layer][row.scored], analysis[layer][row.scored]
            counts.update(self._count_labels(layer, gold, found))
        if row.parsed and row.parsed.tree_kinds & analysis.keys():
            predicted = replace(
                row.parsed,
                layers={RELATION: analysis.get(RELATION, [])},
                heads=analysis.get(DEPENDENCIES),
                tree=analysis.get(CONSTITUENTS),
            )
            counts.update(self._count_trees(row.parsed, predicted))
        return counts

    def _count_labels(
        self, layer: str, gold: Sequence[str], predicted: Sequence[str]
    ) -> Iterator[tuple[str, Counts]]:
        if layer == BOUNDARY:
            for name, marks in MARK_MEASURES.items():
                yield f"{name}_f1", count_marks(gold, predicted, marks)
        elif layer in self._chunk_layers:
            yield f"{layer}_f1", count_chunks(gold, predicted)
        yield f"{layer}_accuracy", count_labels(gold, predicted)

    def _count_trees(
        self, gold: LabelledSentence, predicted: LabelledSentence
    ) -> Iterator[tuple[str, Counts]]:
        for conventions, names in (
            (Conventions(evalb=self._evalb), ("uas_punct", _CONLL_LAS, "brackets_f1")),
            (Conventions(punctuation=False, subtypes=True), ("uas_nopunct", _PAPER_LAS)),
        ):
            counts = compare([gold], [predicted], conventions)
            measures = zip(names, ("uas", "las", "brackets"), strict=False)
            yield from ((name, counts[measure]) for name, measure in measures if measure in counts)

    def get_metric(self, reset: bool = False) -> dict[str, float]:
        """With `reset`, which ends an epoch, the counts of all processes are added up."""
        if reset and is_distributed():
            shares = [self._counts] * dist.get_world_size()
            dist.all_gather_object(shares, self._counts)
            self.reset()
            for share in shares:
                self(share)
        scores = {name: self._counts[name].f1 for name in sorted(self._counts)}
        if scores.keys() >= {_PAPER_LAS, "brackets_f1"}:
            las, f1 = scores[_PAPER_LAS], scores["brackets_f1"]
            scores["trees_harmonic_mean"] = 2 * las * f1 / (las + f1 or 1)
        if reset:
            self.reset()
        return scores

    def reset(self) -> None:
        self._counts: dict[str, Counts] = {}
