"""Constituents as tetra-tags."""

from collections.abc import Sequence
from typing import ClassVar

from granular_allennlp.syntax.constituents import Tree, leaves_and_gaps, split_chains
from granular_allennlp.syntax.encodings.base import Columns, Encoding
from granular_allennlp.syntax.encodings.binary import extents_from_labels, sides_from_extents
from granular_allennlp.syntax.labelled import NO_VALUE, Span


class Tetra(Encoding[Tree]):
    """Kitaev and Klein (2020), over the tree binarised to the right.

    `word` is the word's side and `gap` that of the node after it, each with its phrase if it has
    one, as in `l:NP` and `R:S+VP`. The last word's `gap` is `_`.
    """

    has_sides = True
    parts: ClassVar = {"word": r"[lr](:\S+)?", "gap": r"_|[LR](:\S+)?"}

    def encode(self, tree: Tree, tags: Sequence[str]) -> dict[str, list[str]]:
        chains, gaps = leaves_and_gaps(tree, len(tags))
        extents, names = [], []
        child_starts: dict[Span, int] = {}
        for gap, (_, phrase) in enumerate(gaps):
            extents.append((child_starts.get(phrase, phrase.start), phrase.end))
            names.append(NO_VALUE if phrase in child_starts else phrase.label)
            child_starts[phrase] = gap + 1
        word_sides, gap_sides = sides_from_extents(extents)
        return {
            "word": list(map(_label, word_sides, chains, strict=True)),
            "gap": [*map(_label, gap_sides, names, strict=True), NO_VALUE],
        }

    def decode(self, labels: Columns, tags: Sequence[str]) -> Tree:
        words, gaps = labels["word"], labels["gap"]
        named = [
            *(((word, word + 1), label) for word, label in enumerate(words)),
            *zip(extents_from_labels(words, gaps), gaps, strict=False),
        ]
        return split_chains((Span(*extent, label[2:]) for extent, label in named), len(words))


def _label(side: str, chain: str) -> str:
    return side if chain == NO_VALUE else f"{side}:{chain}"
