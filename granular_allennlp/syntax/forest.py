"""The constituency trees of many sentences, as columns: no object is made for each phrase."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import Self

import numpy as np
from numpy.typing import NDArray

from granular_allennlp.syntax.constituents import ROOT, Tree
from granular_allennlp.syntax.labelled import Span
from granular_allennlp.syntax.memo import Memo

_SPACES = filter(str.isspace, map(chr, range(0x3001)))
_ESCAPES = str.maketrans({"(": "-LRB-", ")": "-RRB-"} | dict.fromkeys(_SPACES, "_"))
_OPENINGS = Memo[str, str](lambda label: f" ({label.translate(_ESCAPES)}")
_LEAVES = Memo[str, str](lambda word: f" {word.translate(_ESCAPES)}")
_CLOSINGS = Memo[int, str](lambda depth: ")" * (depth + 1), size=1_000)


@dataclass(frozen=True, eq=False)
class Forest:
    """Phrases in pre-order. `starts` and `ends` count words through all the sentences."""

    starts: NDArray[np.int64]
    ends: NDArray[np.int64]
    labels: list[str]

    @classmethod
    def of(cls, trees: Iterable[Tree], firsts: Iterable[int]) -> Self:
        """`firsts` has the number of words before each tree."""
        placed = zip(trees, firsts, strict=False)
        spans = [(first + a, first + b, label) for tree, first in placed for a, b, label in tree]
        starts, ends = np.array([span[:2] for span in spans], np.int64).reshape(-1, 2).T
        return cls(starts, ends, [span[2] for span in spans])

    @classmethod
    def joined(cls, parts: Sequence[Self], firsts: Sequence[int]) -> Self:
        placed = list(zip(parts, firsts, strict=False))
        return cls(
            np.concatenate([part.starts + first for part, first in placed]),
            np.concatenate([part.ends + first for part, first in placed]),
            list(chain.from_iterable(part.labels for part in parts)),
        )

    def within(self, start: int, end: int) -> Forest:
        """The trees of the sentences from word `start` up to `end`."""
        part = slice(*self.starts.searchsorted((start, end)).tolist())
        return Forest(self.starts[part] - start, self.ends[part] - start, self.labels[part])

    def tree(self, start: int, end: int) -> Tree:
        own = self.within(start, end)
        return list(map(Span, own.starts.tolist(), own.ends.tolist(), own.labels, strict=True))

    def bracketed(self, words: Sequence[str], tags: Sequence[str], breaks: list[int]) -> list[str]:
        """A line for each sentence, under `ROOT`. `breaks` are the sentences' ends.

        Round brackets become `-LRB-` and `-RRB-`, and spaces `_`.
        """
        phrases = list(_OPENINGS.map(self.labels))
        # The wrapper is written for every tree, so a tree's own is left out.
        is_written = np.ones(len(phrases), bool)
        for top in self.starts.searchsorted([0, *breaks]).tolist():
            if self.labels[top : top + 1] == [ROOT]:
                phrases[top], is_written[top] = "", False
        depths = np.bincount(self.ends[is_written] - 1, minlength=len(words)).tolist()

        # Each word has three pieces, and before them one for each phrase that it starts.
        pieces = np.empty(3 * len(words) + len(phrases), object)
        pieces[3 * self.starts + np.arange(len(phrases))] = np.fromiter(phrases, object)
        places = (np.bincount(self.starts, minlength=len(words)) + 3).cumsum()
        pieces[places - 3] = np.fromiter(_OPENINGS.map(tags), object, len(words))
        pieces[places - 2] = np.fromiter(_LEAVES.map(words), object, len(words))
        pieces[places - 1] = np.fromiter(_CLOSINGS.map(depths), object, len(words))
        flat, cuts = pieces.tolist(), places[np.array(breaks, np.int64) - 1].tolist()
        return [f"({ROOT}{''.join(flat[start:end])})" for start, end in pairwise([0, *cuts])]


def format_tree(tree: Tree, words: Sequence[str], tags: Sequence[str]) -> str:
    return Forest.of([tree], [0]).bracketed(words, tags, [len(words)])[0]
