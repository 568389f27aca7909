"""Dependency trees. Words are numbered from 1, and `heads[i]` is the head of word `i + 1`."""

from collections.abc import Sequence
from typing import NamedTuple

from granular_allennlp.syntax.errors import InputError
from granular_allennlp.syntax.labelled import RELATION, LabelledSentence

ROOT_RELATION = "root"
#: UD's relation for when nothing better is known.
ANY_RELATION = "dep"


class Dependencies(NamedTuple):
    heads: list[int]
    relations: list[str]


def dependencies_of(sentence: LabelledSentence) -> Dependencies:
    if sentence.heads is None:
        raise InputError(f"{sentence.place}: the sentence has no heads to encode")
    if (roots := sentence.heads.count(0)) != 1:
        raise InputError(f"{sentence.place}: the sentence has {roots} roots, and a tree has one")
    return Dependencies(sentence.heads, sentence.layer(RELATION))


def one_word_of_each_cycle(heads: Sequence[int]) -> list[int]:
    """Every head must be a word of the sentence, or 0. Time: linear."""
    found = []
    # The word from which each word was first reached.
    reached_from = [-1] + [0] * len(heads)
    for start in range(1, len(heads) + 1):
        word = start
        while not reached_from[word]:
            reached_from[word], word = start, heads[word - 1]
        if reached_from[word] == start:
            found.append(word)
    return found


def dependents(heads: Sequence[int]) -> list[list[int]]:
    """Each word's dependents from left to right, with the root's at index 0."""
    children: list[list[int]] = [[] for _ in range(len(heads) + 1)]
    for word, head in enumerate(heads, 1):
        children[head].append(word)
    return children


def bottom_up(heads: Sequence[int]) -> list[int]:
    """The words, each after all its dependents."""
    children = dependents(heads)
    order = children[0].copy()
    for word in order:
        order += children[word]
    return order[::-1]


def lift(heads: Sequence[int]) -> list[int]:
    """A projective tree in which each word hangs from its head, or from an ancestor of its head.

    Bottom up, each head keeps the dependents whose subtrees continue its own without a gap, and
    passes the rest to its own head. A projective tree is unchanged. The tree needs one root.
    """
    lifted = list(heads)
    # For each word, the subtrees on offer to it, by each of their two edges: (word, other edge).
    offers: list[dict[int, tuple[int, int]]] = [{} for _ in range(len(heads) + 1)]
    for word in bottom_up(heads):
        own, edges = offers[word], []
        for step in (-1, 1):
            edge = word
            while edge + step in own:
                dependent, edge = own.pop(edge + step)
                own.pop(edge, None)
                lifted[dependent - 1] = word
            edges.append(edge)
        own |= {edges[0]: (word, edges[1]), edges[1]: (word, edges[0])}
        # The smaller set joins the larger, so that long chains of lifts stay cheap.
        smaller, larger = sorted((own, offers[heads[word - 1]]), key=len)
        larger |= smaller
        offers[heads[word - 1]] = larger
    return lifted


def with_one_root_relation(heads: Sequence[int], relations: Sequence[str]) -> list[str]:
    """If the root's relation is on some other word, move it to the root."""
    misplaced = [
        name for head, name in zip(heads, relations, strict=True) if head and is_root(name)
    ]
    if not misplaced:
        return list(relations)
    return [
        misplaced[0] if head == 0 else ANY_RELATION if is_root(name) else name
        for head, name in zip(heads, relations, strict=True)
    ]


def is_root(relation: str) -> bool:
    return relation.lower() == ROOT_RELATION
