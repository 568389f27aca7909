"""Constituents by the number of ancestors that neighbouring words share."""

from collections.abc import Sequence
from typing import ClassVar

from granular_allennlp.syntax.constituents import Tree, leaves_and_gaps, split_chains
from granular_allennlp.syntax.encodings.base import Columns, Encoding
from granular_allennlp.syntax.labelled import NO_VALUE, Span


class RelativeLevels(Encoding[Tree]):
    """The labels `(n, c, u)` of Gómez-Rodríguez and Vilares (2018).

    `level` is the change in the number of ancestors shared with the next word, `ancestor` is the
    lowest of those, and `chain` is what stands over this word alone. The last word has only
    `chain`. With `absolute_root`, a depth of 1 is written `=1`.

    Repairs: a depth below 1 is 1; the first label to name a phrase wins; a phrase with no name is
    spliced out.
    """

    parts: ClassVar = {"level": r"_|[-+=]?[0-9]{1,9}", "ancestor": r"\S+", "chain": r"\S+"}

    def __init__(self, *, absolute_root: bool = False) -> None:
        self._absolute_root = absolute_root

    def _is_absolute(self, depth: int, change: int) -> bool:
        return self._absolute_root and depth == 1

    def encode(self, tree: Tree, tags: Sequence[str]) -> dict[str, list[str]]:
        chains, gaps = leaves_and_gaps(tree, len(tags))
        levels, previous = [], 0
        for depth, _ in gaps:
            change, previous = depth - previous, depth
            levels.append(f"={depth}" if self._is_absolute(depth, change) else f"{change:+}")
        ancestors = [span.label for _, span in gaps]
        return {"level": [*levels, NO_VALUE], "ancestor": [*ancestors, NO_VALUE], "chain": chains}

    def decode(self, labels: Columns, tags: Sequence[str]) -> Tree:
        num_words = len(tags)
        spans = [Span(word, word + 1, chain) for word, chain in enumerate(labels["chain"])]
        # Only depths that some gap has are on the stack; those between would have no name.
        stack: list[tuple[int, int, str]] = []
        depth = 0
        for word in range(num_words):
            level, name = labels["level"][word], labels["ancestor"][word]
            change = 0 if level == NO_VALUE else int(level.removeprefix("="))
            depth = max(1, change if level[0] == "=" else depth + change)
            is_last, start = word == num_words - 1, word
            while stack and (is_last or stack[-1][0] > depth):
                _, start, closed = stack.pop()
                spans.append(Span(start, word + 1, closed))
            if not stack or stack[-1][0] < depth:
                stack.append((depth, start, name))
            elif stack[-1][2] == NO_VALUE:
                stack[-1] = (depth, stack[-1][1], name)
        return split_chains(spans, num_words)


class DynamicLevels(RelativeLevels):
    """Vilares et al. (2019): after a long fall to near the top, the depth itself, as in `=2`."""

    def _is_absolute(self, depth: int, change: int) -> bool:
        return (depth <= 3 and change <= -2) or super()._is_absolute(depth, change)
