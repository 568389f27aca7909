"""Binary trees as the sides of their nodes, which tetra-tags and hexatags share.

Each gap between two words has one node: the one whose children meet there. A tree is the list of
those nodes' extents. Walked in order, word, gap, word, it is `l` or `r` for each word and `L` or
`R` for each gap, by which child each one is.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from granular_allennlp.syntax.decoders.sides import best_sides
from granular_allennlp.syntax.labelled import Extent

type Scores = NDArray[np.float32]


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


def keep_best_sides(
    words: tuple[Scores, Sequence[str]], gaps: tuple[Scores, Sequence[str]], sentences: list[slice]
) -> list[Scores]:
    """A tagger's scores for its word and gap labels, less those that are not in the best tree."""
    tables = [
        (scores, np.array([label[0] for label in labels])) for scores, labels in (words, gaps)
    ]
    # Shape: (num_words, 2), so that it flattens to word, gap, word, gap.
    leanings = np.stack(
        [
            scores[:, sides == right].max(1, initial=-1e9)
            - scores[:, sides == left].max(1, initial=-1e9)
            for (scores, sides), (left, right) in zip(tables, (("l", "r"), ("L", "R")), strict=True)
        ],
        axis=1,
    )
    is_right = np.zeros(leanings.shape, bool)
    for sentence in sentences:
        is_right[sentence].flat[:-1] = best_sides(leanings[sentence].ravel()[:-1])
    chosen = np.where(is_right, ["r", "R"], ["l", "L"])
    return [
        np.where(chosen[:, column, None] == sides, scores, np.float32(-np.inf))
        for column, (scores, sides) in enumerate(tables)
    ]
