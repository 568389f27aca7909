"""Binary trees as the sides of their nodes, which tetra-tags and hexatags share.

Each gap between two words has one node: the one whose children meet there. A tree is the list of
those nodes' extents. Walked in order, word, gap, word, it is `l` or `r` for each word and `L` or
`R` for each gap, by which child each one is.
"""

from collections.abc import Sequence

import numpy as np

from granular_allennlp.syntax.decoders.sides import best_sides

type Extent = tuple[int, int]


def sides_from_extents(extents: Sequence[Extent]) -> tuple[list[str], list[str]]:
    """The words' sides and the gaps'. The root counts as a left child."""

    def is_left(start: int, end: int) -> bool:
        return start == 0 or (end <= len(extents) and extents[end - 1][0] == start)

    words = ["l" if is_left(word, word + 1) else "r" for word in range(len(extents) + 1)]
    return words, ["L" if is_left(*extent) else "R" for extent in extents]


def extents_from_labels(words: Sequence[str], gaps: Sequence[str]) -> list[Extent]:
    """The tree that agrees with the most labels, each of which starts with its side."""
    leanings = np.zeros(2 * len(words) - 1, np.float32)
    leanings[0::2] = [1 if label[0] == "r" else -1 for label in words]
    leanings[1::2] = [1 if label[0] == "R" else -1 for label in gaps[: len(words) - 1]]
    is_right = best_sides(leanings).tolist()

    extents: list[Extent] = [(0, 0)] * (len(words) - 1)
    # For each unfinished left child: its start, and its right edge's nodes with their starts.
    stack: list[tuple[int, list[Extent]]] = []
    for word in range(len(words)):
        if is_right[2 * word]:
            for gap, start in stack[-1][1]:
                extents[gap] = (start, word + 1)
            stack[-1][1].clear()
        else:
            stack.append((word, []))
        if word < len(extents):
            start = stack.pop()[0] if is_right[2 * word + 1] else stack[-1][0]
            stack[-1][1].append((word, start))
    return extents
