"""Pairs the words of two analyses of one text, by the method of the CoNLL 2018 shared task.

Words are located by their characters, white space aside. Two words are a pair if they have the same
characters or, within multiword tokens, by the longest common subsequence of their forms.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, takewhile
from operator import eq

from granular_allennlp.syntax.errors import InputError
from granular_allennlp.syntax.labelled import Extent, LabelledSentence


class Located:
    """An analysis with all its words in one list, and the characters of each unit."""

    def __init__(self, sentences: Sequence[LabelledSentence]) -> None:
        self.sentences = sentences
        self.forms = ["".join(word.split()) for sentence in sentences for word in sentence.words]
        #: The index of each sentence's first word.
        self.firsts = [0, *accumulate(len(sentence.words) for sentence in sentences)][:-1]
        self.tokens: list[Extent] = []
        self.multiword_tokens: list[Extent] = []
        #: A word of a multiword token has its own characters if the words spell the token.
        self.words: list[Extent] = []
        multiword = {
            first + token.start: (first + token.end, "".join(token.form.split()))
            for first, sentence in zip(self.firsts, sentences, strict=True)
            for token in sentence.multiword_tokens
        }
        pieces, size = [], 0
        while (index := len(self.words)) < len(self.forms):
            end, form = multiword.get(index, (index + 1, self.forms[index]))
            extent = (size, size + len(form))
            pieces.append(form)
            self.tokens.append(extent)
            if index in multiword:
                self.multiword_tokens.append(extent)
            if "".join(parts := self.forms[index:end]) == form:
                self.words += [(size, size := size + len(part)) for part in parts]
            else:
                self.words += [extent] * len(parts)
            size = extent[1]
        self.characters = "".join(pieces)

    def layer(self, name: str) -> list[str] | None:
        """Every word's label, or `None` if no sentence has the layer."""
        if not any(name in sentence.layers for sentence in self.sentences):
            return None
        return [label for sentence in self.sentences for label in sentence.layer(name)]

    def extent(self, start: int, end: int) -> Extent:
        """The characters of the words from `start` up to `end`."""
        return self.words[start][0], self.words[end - 1][1]

    def within(self, region: Extent) -> range:
        first = bisect_left(self.words, region[0], key=lambda word: word[0])
        return range(first, bisect_right(self.words, region[1], key=lambda word: word[1]))

    def describe(self, position: int) -> str:
        if position >= len(self.characters):
            return "the other file has ended"
        word = bisect_right(self.words, position, key=lambda word: word[1])
        place = self.sentences[bisect_right(self.firsts, word) - 1].place
        return f"the sentence at {place} has {self.characters[position : position + 20]!r}"


def align(gold: Located, predicted: Located) -> dict[int, int]:
    """The gold word of each predicted word that has one."""
    if gold.characters != predicted.characters:
        position = sum(
            takewhile(bool, map(eq, gold.characters, predicted.characters, strict=False))
        )
        raise InputError(
            f"the texts differ: {gold.describe(position)} where {predicted.describe(position)}"
        )
    by_extent = {extent: index for index, extent in enumerate(gold.words)}
    pairs = {
        i: by_extent[extent] for i, extent in enumerate(predicted.words) if extent in by_extent
    }
    for region in _merged(gold.multiword_tokens + predicted.multiword_tokens):
        ours, theirs = predicted.within(region), gold.within(region)
        for index in ours:
            pairs.pop(index, None)
        forms = [predicted.forms[i].lower() for i in ours], [gold.forms[i].lower() for i in theirs]
        pairs.update((ours[a], theirs[b]) for a, b in _common_subsequence(*forms))
    return pairs


def _merged(extents: list[Extent]) -> list[Extent]:
    regions: list[Extent] = []
    for start, end in sorted(extents):
        if regions and start < regions[-1][1]:
            regions[-1] = (regions[-1][0], max(end, regions[-1][1]))
        else:
            regions.append((start, end))
    return regions


def _common_subsequence(first: list[str], second: list[str]) -> Iterator[tuple[int, int]]:
    # rest[a][b]: the length of the longest one in first[a:] and second[b:].
    rest = [[0] * (len(second) + 1) for _ in range(len(first) + 1)]
    for a in reversed(range(len(first))):
        for b in reversed(range(len(second))):
            matched = rest[a + 1][b + 1] + (first[a] == second[b])
            rest[a][b] = max(matched, rest[a + 1][b], rest[a][b + 1])
    a = b = 0
    while rest[a][b]:
        if first[a] == second[b]:
            yield a, b
            a, b = a + 1, b + 1
        elif rest[a][b] == rest[a][b + 1]:
            b += 1
        else:
            a += 1
