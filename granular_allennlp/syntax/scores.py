"""The official measures of each task, as counts that can be added up."""

from collections.abc import Sequence, Set
from dataclasses import dataclass
from typing import Self

from granular_allennlp.syntax.chunks import spans_from_labels
from granular_allennlp.syntax.labelled import COMMA, PERIOD, QUESTION, SENTENCE_ENDS

#: Measures of the boundary layer, and the marks that each one finds.
MARK_MEASURES: dict[str, Set[str]] = {
    "boundaries": SENTENCE_ENDS,
    "period": {PERIOD},
    "question": {QUESTION},
    "comma": {COMMA},
}


@dataclass(frozen=True, slots=True)
class Counts:
    """How many items were right, how many there are, and how many were proposed."""

    correct: int = 0
    gold: int = 0
    predicted: int = 0

    @classmethod
    def of(cls, gold: Set[object], predicted: Set[object]) -> Self:
        return cls(len(gold & predicted), len(gold), len(predicted))

    def __add__(self, other: Counts) -> Counts:
        return Counts(
            self.correct + other.correct, self.gold + other.gold, self.predicted + other.predicted
        )

    @property
    def precision(self) -> float:
        return self.correct / (self.predicted or 1)

    @property
    def recall(self) -> float:
        return self.correct / (self.gold or 1)

    @property
    def f1(self) -> float:
        return 2 * self.correct / (self.gold + self.predicted or 1)


def count_labels(gold: Sequence[str], predicted: Sequence[str]) -> Counts:
    """Equal labels. With one label a word on both sides, F1 is accuracy."""
    correct = sum(a == b for a, b in zip(gold, predicted, strict=True))
    return Counts(correct, len(gold), len(predicted))


def count_chunks(gold: Sequence[str], predicted: Sequence[str]) -> Counts:
    """Chunks with the same extent and kind, as conlleval counts them."""
    return Counts.of(set(spans_from_labels(gold)), set(spans_from_labels(predicted)))


def count_marks(gold: Sequence[str], predicted: Sequence[str], marks: Set[str]) -> Counts:
    """Words that both sides follow with one of `marks`."""
    return Counts.of(
        {index for index, mark in enumerate(gold) if mark in marks},
        {index for index, mark in enumerate(predicted) if mark in marks},
    )
