"""Scores one analysis of a text against another, even if their words and sentences differ.

Everything is located by its characters, white space aside, and is right if both sides have it.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile
from operator import eq

from granular_allennlp.syntax.chunks import spans_from_labels
from granular_allennlp.syntax.errors import InputError
from granular_allennlp.syntax.labelled import BOUNDARY, CHUNK, UPOS, XPOS, LabelledSentence
from granular_allennlp.syntax.scores import MARK_MEASURES, Counts

MEASURES = ("tokens", "words", "sentences", UPOS, XPOS, "chunks", *MARK_MEASURES)


class _Located:
    """One side of a comparison: its characters, and the set of items for each measure."""

    def __init__(self, sentences: Sequence[LabelledSentence]) -> None:
        self.items: defaultdict[str, set[object]] = defaultdict(set)
        self._tokens: list[str] = []
        self._size = 0
        self._ends = [(self._add(sentence), sentence.place) for sentence in sentences]
        self.characters = "".join(self._tokens)

    def _add(self, sentence: LabelledSentence) -> int:
        extents = self._locate_words(sentence)
        self.items["words"].update(extents)
        self.items["sentences"].add((extents[0][0], self._size))
        for layer in {UPOS, XPOS} & sentence.layers.keys():
            self.items[layer].update(zip(extents, sentence.layers[layer], strict=True))
        if CHUNK in sentence.layers:
            self.items["chunks"].update(
                (extents[start][0], extents[end - 1][1], kind)
                for start, end, kind in spans_from_labels(sentence.layers[CHUNK])
            )
        if BOUNDARY in sentence.layers:
            marked = list(zip(extents, sentence.layers[BOUNDARY], strict=True))
            for name, marks in MARK_MEASURES.items():
                self.items[name].update(extent[1] for extent, mark in marked if mark in marks)
        return self._size

    def _locate_words(self, sentence: LabelledSentence) -> list[tuple[int, int, str]]:
        words = ["".join(word.split()) for word in sentence.words]
        multiword = {token.start: token for token in sentence.multiword_tokens}
        extents: list[tuple[int, int, str]] = []
        while (index := len(extents)) < len(words):
            _, end, form = multiword.get(index, (index, index + 1, words[index]))
            form = "".join(form.split())
            start, self._size = self._size, self._size + len(form)
            self._tokens.append(form)
            self.items["tokens"].add((start, self._size))
            if "".join(parts := words[index:end]) == form:
                for part in parts:
                    extents.append((start, start := start + len(part), ""))
            else:  # As in Spanish "del" for "de el": the words have no characters of their own.
                extents += [(start, self._size, f"{n} {w.lower()}") for n, w in enumerate(parts)]
        return extents

    def describe(self, position: int) -> str:
        for end, place in self._ends:
            if position < end:
                return f"the sentence at {place} has {self.characters[position:][:20]!r}"
        return "the other file has ended"


def compare(
    gold: Sequence[LabelledSentence], predicted: Sequence[LabelledSentence]
) -> dict[str, Counts]:
    """Counts for each measure whose layer both sides have."""
    ours, theirs = _Located(gold), _Located(predicted)
    if ours.characters != theirs.characters:
        position = sum(takewhile(bool, map(eq, ours.characters, theirs.characters, strict=False)))
        raise InputError(
            f"the texts differ: {ours.describe(position)} where {theirs.describe(position)}"
        )
    return {
        name: Counts.of(ours.items[name], theirs.items[name])
        for name in MEASURES
        if name in ours.items and name in theirs.items
    }
