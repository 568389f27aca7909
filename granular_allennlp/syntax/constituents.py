"""Constituency trees, held flat so that no depth needs recursion.

A tree is its phrases as spans in pre-order, without the tags or an outer wrapper. A unary chain
repeats a span, outermost first. If several phrases or words stand directly under the wrapper, it
stays, as `ROOT`, so one span always covers a sentence of two or more words.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from granular_allennlp.syntax.labelled import NO_VALUE, Span

ROOT = "ROOT"

type Tree = list[Span]

_CHAIN_PART = re.compile(r"(?:\\.?|[^\\+])+", re.DOTALL)


def make_tree(spans: Iterable[Span], num_words: int) -> Tree:
    """Order spans that do not cross. Equal spans must come outermost first."""
    tree = sorted(spans, key=lambda span: (span.start, -span.end))
    if num_words > 1 and not (tree and tree[0][:2] == (0, num_words)):
        tree.insert(0, Span(0, num_words, ROOT))
    return tree


def merge_chains(tree: Tree) -> Tree:
    """One span for each unary chain, labelled as in `S+VP`. `\\` escapes a label's own `+`."""
    return [
        Span(start, end, "+".join([_escaped(span.label) for span in chain]))
        for (start, end), chain in groupby(tree, key=itemgetter(0, 1))
    ]


@lru_cache(maxsize=4096)
def _escaped(label: str) -> str:
    return re.sub(r"[\\+]|^_$", r"\\\g<0>", label)


def split_chains(spans: Iterable[Span], num_words: int) -> Tree:
    """The tree of merged spans. One labelled `_` is spliced out, and its children kept."""
    return make_tree(
        (Span(start, end, label) for start, end, chain in spans for label in chain_labels(chain)),
        num_words,
    )


@lru_cache(maxsize=4096)
def chain_labels(chain: str) -> list[str]:
    parts = [] if chain == NO_VALUE else _CHAIN_PART.findall(chain)
    return [re.sub(r"\\(.)", r"\1", part) for part in parts]


def leaves_and_gaps(tree: Tree, num_words: int) -> tuple[list[str], list[tuple[int, Span]]]:
    """With chains merged: each word's chain, and the depth and lowest phrase over each gap."""
    chains = [NO_VALUE] * num_words
    waiting = merge_chains(tree)[::-1]
    stack: list[Span] = []
    gaps = []
    for word in range(num_words):
        while waiting and waiting[-1].start == word:
            stack.append(waiting.pop())
        if stack and stack[-1][:2] == (word, word + 1):
            chains[word] = stack.pop().label
        while stack and stack[-1].end == word + 1:
            stack.pop()
        if stack:
            gaps.append((len(stack), stack[-1]))
    return chains, gaps
