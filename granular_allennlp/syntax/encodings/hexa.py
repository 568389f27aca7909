"""Dependencies as hexatags."""

from collections.abc import Sequence
from typing import ClassVar

from granular_allennlp.syntax.dependencies import (
    Dependencies,
    bottom_up,
    dependents,
    lift,
    with_one_root_relation,
)
from granular_allennlp.syntax.encodings.base import Columns, Encoding
from granular_allennlp.syntax.encodings.binary import (
    extents_from_labels,
    sides_from_extents,
)
from granular_allennlp.syntax.labelled import NO_VALUE, Extent

#: Lowering looks no further than this many words below a lifted word's head.
_MAX_SEARCH = 500


class Hexa(Encoding[Dependencies]):
    """Amini et al. (2023): tetra-tags of the tree in which a head takes its left dependents, then
    its right ones, nearest first.

    `word` is a side and a relation, as in `l:nsubj`. `gap` is a side and the child that holds the
    head, as in `R<` for the left one; the last word's is `_`.

    Only projective trees have hexatags. A crossing arc is lifted, and `lifted_from` gives the
    relation of its true head. Decoding lowers it to the first word below that has this relation,
    which is not always the right one.
    """

    has_sides = True
    parts: ClassVar = {"word": r"[lr]:\S+", "gap": r"_|[LR][<>]", "lifted_from": r"\S+"}

    def encode(self, tree: Dependencies, tags: Sequence[str]) -> dict[str, list[str]]:
        heads = lift(tree.heads)
        # The extent of each word's subtree, counting from 0 as the gaps do.
        starts, ends = list(range(-1, len(heads))), list(range(len(heads) + 1))
        for word in bottom_up(heads):
            head = heads[word - 1]
            starts[head], ends[head] = min(starts[head], starts[word]), max(ends[head], ends[word])
        nodes: dict[int, tuple[Extent, str]] = {}
        for word, head in enumerate(heads, 1):
            if word < head:
                nodes[ends[word] - 1] = ((starts[word], head), ">")
            elif head:
                nodes[starts[word] - 1] = ((starts[head], ends[word]), "<")
        word_sides, gap_sides = sides_from_extents([nodes[gap][0] for gap in range(len(nodes))])
        return {
            "word": list(map("{}:{}".format, word_sides, tree.relations, strict=True)),
            "gap": [*(side + nodes[gap][1] for gap, side in enumerate(gap_sides)), NO_VALUE],
            "lifted_from": [
                NO_VALUE if new == old else tree.relations[old - 1]
                for new, old in zip(heads, tree.heads, strict=True)
            ],
        }

    def decode(self, labels: Columns, tags: Sequence[str]) -> Dependencies:
        words, gaps = labels["word"], labels["gap"]
        heads = [0] * len(words)
        head_of = {(word, word + 1): word + 1 for word in range(len(words))}
        nodes = enumerate(extents_from_labels(words, gaps))
        for gap, (start, end) in sorted(nodes, key=lambda node: node[1][1] - node[1][0]):
            left, right = head_of[start, gap + 1], head_of[gap + 1, end]
            head, dependent = (right, left) if gaps[gap][-1] == ">" else (left, right)
            head_of[start, end] = heads[dependent - 1] = head
        relations = [label[2:] for label in words]
        _lower(heads, relations, labels["lifted_from"])
        return Dependencies(heads, with_one_root_relation(heads, relations))


def _lower(heads: list[int], relations: list[str], lifted_from: Sequence[str]) -> None:
    """Nivre and Nilsson's (2005) breadth-first search for each lifted word's true head."""
    children = dependents(heads)
    for word in reversed(bottom_up(heads)):
        head, wanted = heads[word - 1], lifted_from[word - 1]
        if wanted == NO_VALUE or not head:
            continue
        queue = [child for child in children[head][:_MAX_SEARCH] if child != word]
        for candidate in queue:
            if relations[candidate - 1] == wanted:
                children[head].remove(word)
                children[candidate].append(word)
                heads[word - 1] = candidate
                break
            queue += children[candidate][: _MAX_SEARCH - len(queue)]
