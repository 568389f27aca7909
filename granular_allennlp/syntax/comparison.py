"""Scores one analysis of a text against another, even if their words and sentences differ."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from granular_allennlp.syntax.alignment import Located, align
from granular_allennlp.syntax.chunks import spans_from_labels
from granular_allennlp.syntax.constituents import ROOT
from granular_allennlp.syntax.errors import InputError
from granular_allennlp.syntax.labelled import (
    BOUNDARY,
    CHUNK,
    NO_VALUE,
    RELATION,
    UPOS,
    XPOS,
    LabelledSentence,
)
from granular_allennlp.syntax.scores import MARK_MEASURES, Counts

_PENN_PUNCTUATION = frozenset({",", ":", "``", "''", "."})
#: For each EVALB parameter file: the tags and labels deleted, and labels that count as others.
EVALB_PARAMETERS: dict[str, tuple[frozenset[str], dict[str, str]]] = {
    "collins": (_PENN_PUNCTUATION | {"TOP"}, {"PRT": "ADVP"}),
    "spmrl": (frozenset({"TOP", "S1", "VROOT"}), {}),
}
_ROOT_WORD = -1


@dataclass(frozen=True)
class Conventions:
    """The defaults are those of the CoNLL 2018 shared task, and of EVALB with COLLINS.prm."""

    #: Whether UAS and LAS count words that the gold data tags as punctuation.
    punctuation: bool = True
    #: Whether `nmod:poss` differs from `nmod` in LAS.
    subtypes: bool = False
    evalb: str = "collins"

    def __str__(self) -> str:
        punctuation = "counted" if self.punctuation else "left out"
        return f"punctuation {punctuation}, subtypes {'compared' if self.subtypes else 'ignored'}"


def compare(
    gold: Sequence[LabelledSentence],
    predicted: Sequence[LabelledSentence],
    conventions: Conventions | None = None,
) -> dict[str, Counts]:
    """Counts for each measure whose layer both sides have, unless neither has an item of it."""
    measures = _Comparison(gold, predicted, conventions or Conventions()).measures()
    return {name: counts for name, counts in measures if counts.gold or counts.predicted}


class _Comparison:
    def __init__(
        self,
        gold: Sequence[LabelledSentence],
        predicted: Sequence[LabelledSentence],
        conventions: Conventions,
    ) -> None:
        self._gold, self._predicted = self._sides = Located(gold), Located(predicted)
        self._pairs = align(*self._sides)
        self._conventions = conventions

    def measures(self) -> Iterator[tuple[str, Counts]]:
        sides = self._sides
        yield "tokens", Counts.of(*(set(side.tokens) for side in sides))
        yield "words", self._of_words(len(self._pairs))
        yield "sentences", Counts.of(*map(_sentences, sides))
        for layer in (UPOS, XPOS):
            if (gold := self._gold.layer(layer)) and (ours := self._predicted.layer(layer)):
                yield layer, self._of_words(sum(ours[p] == gold[g] for p, g in self._pairs.items()))
        if all(any(s.heads for s in side.sentences) for side in sides):
            yield from self._attachments()
        if all(side.layer(CHUNK) for side in sides):
            yield "chunks", Counts.of(*map(_chunks, sides))
        if all(any(s.tree is not None for s in side.sentences) for side in sides):
            yield "brackets", self._brackets()
        if all(side.layer(BOUNDARY) for side in sides):
            for name, marks in MARK_MEASURES.items():
                marked = (
                    zip(side.words, side.layer(BOUNDARY) or [], strict=True) for side in sides
                )
                yield (
                    name,
                    Counts.of(*({w[1] for w, mark in row if mark in marks} for row in marked)),
                )

    def _of_words(self, correct: int) -> Counts:
        return Counts(correct, len(self._gold.words), len(self._predicted.words))

    def _attachments(self) -> Iterator[tuple[str, Counts]]:
        gold, ours = (_arcs(side, subtypes=self._conventions.subtypes) for side in self._sides)
        skipped = set() if self._conventions.punctuation else _punctuation(self._gold)
        counted = [(p, g) for p, g in self._pairs.items() if g not in skipped]
        totals = len(gold) - len(skipped), len(ours) - (len(self._pairs) - len(counted))
        as_gold = self._pairs | {_ROOT_WORD: _ROOT_WORD}
        attached = [(p, g) for p, g in counted if as_gold.get(ours[p][0]) == gold[g][0]]
        yield "uas", Counts(len(attached), *totals)
        yield "las", Counts(sum(ours[p][1] == gold[g][1] for p, g in attached), *totals)

    def _brackets(self) -> Counts:
        """EVALB deletes punctuation by each side's tags, and drops a sentence if the sides then
        differ. Here the gold tags decide for both, so no sentence is dropped."""
        deleted, renamed = EVALB_PARAMETERS[self._conventions.evalb]
        is_kept = np.ones(len(self._gold.characters), bool)
        for (start, end), tag in zip(self._gold.words, self._gold.layer(XPOS) or [], strict=False):
            if tag in deleted:
                is_kept[start:end] = False
        kept_before = [0, *is_kept.cumsum().tolist()]

        def brackets(side: Located) -> Iterator[tuple[int, int, str]]:
            for first, sentence in zip(side.firsts, side.sentences, strict=True):
                for start, end, label in sentence.tree or []:
                    start, end = (kept_before[at] for at in side.extent(first + start, first + end))
                    if start < end and label != ROOT and label not in deleted:
                        yield start, end, renamed.get(label, label)

        gold, ours = (Counter(brackets(side)) for side in self._sides)
        return Counts((gold & ours).total(), gold.total(), ours.total())


def _sentences(side: Located) -> set[object]:
    starts = zip(side.firsts, side.sentences, strict=True)
    return {side.extent(first, first + len(sentence.words)) for first, sentence in starts}


def _chunks(side: Located) -> set[object]:
    return {
        (side.extent(first + start, first + end), kind)
        for first, sentence in zip(side.firsts, side.sentences, strict=True)
        for start, end, kind in spans_from_labels(sentence.layers.get(CHUNK, []))
    }


def _arcs(side: Located, *, subtypes: bool) -> list[tuple[int, str]]:
    """Each word's head, as an index into all the words, and its relation."""
    heads = []
    for first, sentence in zip(side.firsts, side.sentences, strict=True):
        if sentence.heads is None:
            raise InputError(f"{sentence.place}: this sentence has no heads, and others have")
        heads += [first + head - 1 if head else _ROOT_WORD for head in sentence.heads]
    relations = side.layer(RELATION) or [NO_VALUE] * len(heads)
    names = relations if subtypes else (name.partition(":")[0] for name in relations)
    return list(zip(heads, names, strict=True))


def _punctuation(side: Located) -> set[int]:
    """By UPOS or, where that column holds Penn tags or nothing, by EVALB's five tags.

    With no tags at all, by the relation `punct`.
    """
    tags = side.layer(UPOS) or side.layer(XPOS) or map(str.upper, side.layer(RELATION) or [])
    return {word for word, tag in enumerate(tags) if tag == "PUNCT" or tag in _PENN_PUNCTUATION}
